"""Rates Swaps and Scouts."""

import math
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit, uninitialized
from sim.core.compiler.vectors import F64_LANES, F64x4, equal, maximum, reduce_max, where
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import has, without_lowest
from sim.core.datatypes.records import I16, Array, Real, Record
from sim.games.dogpark.model.counts import dogs_at_home
from sim.games.dogpark.model.limits import MAX_FIELD, MAX_KENNEL, MAX_SCOUT_CARDS
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of, second_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, Walker, dog_in, row_at
from sim.games.dogpark.model.vocabulary import GAIN_TRIGGERS, Gain
from sim.games.dogpark.rules.actions import leaving_bonus_at_stake, reputation_from_swap, tokens_from_swap
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.breeds import BreedWorth
from strategies.dogpark.values.dogs import value_own_breeds, worth_of_gaining, worth_of_keeping
from strategies.dogpark.values.outlook import Outlook
from strategies.heuristic import Ratings

MOST_ON_OFFER = max(MAX_FIELD, MAX_SCOUT_CARDS)


class OnOffer(Record):
    """The worth and the breed of each dog in the Field, or of each scouted dog."""

    worth: Annotated[Array[Real], MOST_ON_OFFER]
    breed: Annotated[Array[Real], MOST_ON_OFFER]


class SwapValues(Record):
    """The worth of each dog that a Swap could give up or take."""

    breeds: BreedWorth
    keeping: Annotated[Array[Real], MAX_KENNEL]
    field: OnOffer


@compiled
def gains_that_allow_a_swap(player: Walker, tables: PackedTables, spent: int) -> int:
    """Return the set of gains on which the dogs on the Lead allow a Swap, leaving out a set of ability rows."""
    gains, slots = 0, player.lead
    while slots != 0:
        slot, slots = lowest_bit(slots), without_lowest(slots)
        for index in range(dog_in(player, tables, slot).row_count):
            ability = dog_in(player, tables, slot).rows[index]
            allows = (ability.gives == Gain.SWAP) & (not has(spent, row_at(slot, index)))
            gains |= (ability.triggers & GAIN_TRIGGERS) * allows
    return gains


@compiled
def value_swaps(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, values: SwapValues, leaving_bonus: int
) -> None:
    """Value the dogs for a Swap on that Leaving Bonus, or for an ordinary Swap if it is NONE."""
    value_field(state, tables, lookups, outlook, values, leaving_bonus)
    value_kennel(state, tables, lookups, outlook, values)


@compiled
def value_field(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, values: SwapValues, leaving_bonus: int
) -> None:
    value_own_breeds(state, tables, lookups, outlook, values.breeds)
    tokens = tokens_from_swap(state, tables, leaving_bonus)
    reputation = reputation_from_swap(state, tables, leaving_bonus)
    value_dogs(
        state, tables, lookups, outlook, values.breeds, state.field, tables.field_size, tokens, reputation, values.field
    )


@compiled
def value_kennel(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, values: SwapValues) -> None:
    """Value the dogs at home. Call `value_field` first, which values the breeds."""
    at_home = dogs_at_home(state.walkers[state.mover])
    while at_home != 0:
        slot, at_home = lowest_bit(at_home), without_lowest(at_home)
        values.keeping[slot] = worth_of_keeping(state, tables, lookups, outlook, values.breeds, slot)


@compiled
def value_dogs(
    state: State,
    tables: PackedTables,
    lookups: Lookups,
    outlook: Outlook,
    breeds: BreedWorth,
    cards: Array[I16],
    count: int,
    tokens: int,
    reputation: int,
    dogs: OnOffer,
) -> None:
    for index in range(MOST_ON_OFFER):
        dogs.worth[index], dogs.breed[index] = -math.inf, NONE
    for index in range(count):
        dogs.worth[index] = worth_of_gaining(state, tables, lookups, outlook, breeds, cards[index], tokens) + reputation
        dogs.breed[index] = tables.dogs[cards[index]].breed


@compiled
def swap_gains(
    state: State, tables: PackedTables, lookups: Lookups, values: SwapValues, slot: int, dogs: OnOffer, first: int
) -> F64x4:
    """Return the gain from swapping the dog in a Kennel slot for each of four others."""
    gains = F64x4.load(dogs.worth, first) - values.keeping[slot] - lookups.weights.swap_threshold
    breed = dog_in(state.walkers[state.mover], tables, slot).breed
    same_breed = values.breeds.of_losing[breed] - values.breeds.of_gaining[breed]
    return gains + where(equal(F64x4.load(dogs.breed, first), breed), same_breed, 0.0)


@compiled
def best_swaps_for(
    state: State, tables: PackedTables, lookups: Lookups, values: SwapValues, dogs: OnOffer, first: int
) -> F64x4:
    at_home, best = dogs_at_home(state.walkers[state.mover]), F64x4.splat(0.0)
    while at_home != 0:
        best = maximum(best, swap_gains(state, tables, lookups, values, lowest_bit(at_home), dogs, first))
        at_home = without_lowest(at_home)
    return best


@compiled
def best_swap(state: State, tables: PackedTables, lookups: Lookups, values: SwapValues) -> float:
    """Return the gain from the best Swap, or 0 if none is worth making."""
    best = 0.0
    for first in range(0, tables.field_size, F64_LANES):
        best = max(best, reduce_max(best_swaps_for(state, tables, lookups, values, values.field, first)))
    return best


@compiled
def rate_actions(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Rate each Swap, a Scout, and doing neither."""
    leaving_bonus, values = leaving_bonus_at_stake(state), uninitialized(SwapValues)
    value_swaps(state, tables, lookups, outlook, values, leaving_bonus)
    for index in range(moves.count):
        move = moves.items[index]
        if kind_of(move) == MoveKind.SWAP:
            lane = second_of(move) % F64_LANES
            gains = swap_gains(state, tables, lookups, values, first_of(move), values.field, second_of(move) - lane)
            ratings.of[index] = gains[lane]
        elif kind_of(move) == MoveKind.SCOUT:  # the Swap can still be made afterwards, with more to choose from
            ratings.of[index] = best_swap(state, tables, lookups, values) + abs(lookups.weights.scout_option)
        else:
            ratings.of[index] = 0.0 if leaving_bonus == NONE else tables.leaving[leaving_bonus].reputation


@compiled
def rate_scouted(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Rate putting each scouted dog in the Field: for a Swap at once if one is owed, and otherwise for later."""
    player, values, scouted = state.walkers[state.mover], uninitialized(SwapValues), uninitialized(OnOffer)
    tokens = tokens_from_swap(state, tables, NONE)
    can_swap = state.owed.swaps > 0 or has(gains_that_allow_a_swap(player, tables, state.fired), Gain.SCOUT)
    value_field(state, tables, lookups, outlook, values, NONE)
    value_dogs(
        state, tables, lookups, outlook, values.breeds, state.scouted, tables.rules.scout_cards, tokens, 0, scouted
    )
    as_it_is = 0.0
    if can_swap:
        value_kennel(state, tables, lookups, outlook, values)
        as_it_is = best_swap(state, tables, lookups, values)
    weights, threats, best = lookups.weights, values.breeds.in_awards, -math.inf
    for slot in range(tables.field_size):
        best = max(best, values.field.worth[slot])
    for index in range(moves.count):
        move, rating = moves.items[index], 0.0
        if kind_of(move) == MoveKind.REPLACE:
            slot, card = first_of(move), second_of(move)
            rating = weights.field_foresight * (scouted.worth[card] - values.field.worth[slot])
            rating += weights.best_in_field * max(0.0, scouted.worth[card] - best)
            threat = threats[tables.dogs[state.scouted[card]].breed] - threats[tables.dogs[state.field[slot]].breed]
            rating -= (outlook.recruits > 0) * weights.field_threat * threat
            if can_swap:
                swaps = best_swaps_for(state, tables, lookups, values, scouted, card - card % F64_LANES)
                rating += max(0.0, swaps[card % F64_LANES] - as_it_is)
        ratings.of[index] = rating
