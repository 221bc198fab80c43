"""Swaps and Scouts."""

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
from sim.games.dogpark.model.state import NONE, State, Walker, dog_in
from sim.games.dogpark.model.vocabulary import GAIN_TRIGGERS, Gain
from sim.games.dogpark.rules.actions import leaving_bonus_at_stake, reputation_from_swap, tokens_from_swap
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.breeds import BreedWorth
from strategies.dogpark.values.dogs import weigh_own_breeds, worth_of_gaining, worth_of_keeping
from strategies.dogpark.values.outlook import Outlook
from strategies.heuristic import Ratings

MOST_ON_OFFER = max(MAX_FIELD, MAX_SCOUT_CARDS)


class OnOffer(Record):
    """The dogs in the Field, or those scouted."""

    worth: Annotated[Array[Real], MOST_ON_OFFER]
    breed: Annotated[Array[Real], MOST_ON_OFFER]


class Market(Record):
    breeds: BreedWorth
    keeping: Annotated[Array[Real], MAX_KENNEL]
    field: OnOffer


@compiled
def gains_that_allow_a_swap(player: Walker, tables: PackedTables, slots: int) -> int:
    """The set of gains that the dogs in these Kennel slots answer with a Swap."""
    gains = 0
    while slots != 0:
        ability = dog_in(player, tables, lowest_bit(slots)).ability
        gains |= (ability.triggers & GAIN_TRIGGERS) * (ability.gives == Gain.SWAP)
        slots = without_lowest(slots)
    return gains


@compiled
def weigh_market(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, market: Market, leaving_bonus: int
) -> None:
    """For a Swap on that Leaving Bonus, or for an ordinary one if it is NONE."""
    weigh_field(state, tables, lookups, outlook, market, leaving_bonus)
    weigh_kennel(state, tables, lookups, outlook, market)


@compiled
def weigh_field(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, market: Market, leaving_bonus: int
) -> None:
    weigh_own_breeds(state, tables, lookups, outlook, market.breeds)
    tokens = tokens_from_swap(state, tables, leaving_bonus)
    reputation = reputation_from_swap(state, tables, leaving_bonus)
    weigh_dogs(
        state, tables, lookups, outlook, market.breeds, state.field, tables.field_size, tokens, reputation, market.field
    )


@compiled
def weigh_kennel(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, market: Market) -> None:
    """After the Field, which weighs the breeds."""
    at_home = dogs_at_home(state.walkers[state.mover])
    while at_home != 0:
        slot, at_home = lowest_bit(at_home), without_lowest(at_home)
        market.keeping[slot] = worth_of_keeping(state, tables, lookups, outlook, market.breeds, slot)


@compiled
def weigh_dogs(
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
    state: State, tables: PackedTables, lookups: Lookups, market: Market, slot: int, dogs: OnOffer, first: int
) -> F64x4:
    """Of giving up the dog in a Kennel slot for each of four others."""
    gains = F64x4.load(dogs.worth, first) - market.keeping[slot] - lookups.weights.swap_threshold
    breed = dog_in(state.walkers[state.mover], tables, slot).breed
    same_breed = market.breeds.of_losing[breed] - market.breeds.of_gaining[breed]
    return gains + where(equal(F64x4.load(dogs.breed, first), breed), same_breed, 0.0)


@compiled
def best_swaps_for(
    state: State, tables: PackedTables, lookups: Lookups, market: Market, dogs: OnOffer, first: int
) -> F64x4:
    at_home, best = dogs_at_home(state.walkers[state.mover]), F64x4.splat(0.0)
    while at_home != 0:
        best = maximum(best, swap_gains(state, tables, lookups, market, lowest_bit(at_home), dogs, first))
        at_home = without_lowest(at_home)
    return best


@compiled
def best_swap(state: State, tables: PackedTables, lookups: Lookups, market: Market) -> float:
    """0 if no Swap is worth making."""
    best = 0.0
    for first in range(0, tables.field_size, F64_LANES):
        best = max(best, reduce_max(best_swaps_for(state, tables, lookups, market, market.field, first)))
    return best


@compiled
def rate_actions(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    leaving_bonus, market = leaving_bonus_at_stake(state), uninitialized(Market)
    weigh_market(state, tables, lookups, outlook, market, leaving_bonus)
    for index in range(moves.count):
        move = moves.items[index]
        if kind_of(move) == MoveKind.SWAP:
            lane = second_of(move) % F64_LANES
            gains = swap_gains(state, tables, lookups, market, first_of(move), market.field, second_of(move) - lane)
            ratings.of[index] = gains[lane]
        elif kind_of(move) == MoveKind.SCOUT:  # the Swap can still be made afterwards, with more to choose from
            ratings.of[index] = best_swap(state, tables, lookups, market) + abs(lookups.weights.scout_option)
        else:
            ratings.of[index] = 0.0 if leaving_bonus == NONE else tables.leaving[leaving_bonus].reputation


@compiled
def rate_scouted(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Bring a good dog into the Field: for a Swap straight away if one is owed, and otherwise for later."""
    player, market, scouted = state.walkers[state.mover], uninitialized(Market), uninitialized(OnOffer)
    yet_to_act, tokens = player.lead & ~state.fired, tokens_from_swap(state, tables, NONE)
    can_swap = state.owed.swaps > 0 or has(gains_that_allow_a_swap(player, tables, yet_to_act), Gain.SCOUT)
    weigh_field(state, tables, lookups, outlook, market, NONE)
    weigh_dogs(
        state, tables, lookups, outlook, market.breeds, state.scouted, tables.rules.scout_cards, tokens, 0, scouted
    )
    as_it_is = 0.0
    if can_swap:
        weigh_kennel(state, tables, lookups, outlook, market)
        as_it_is = best_swap(state, tables, lookups, market)
    weights, threats, best = lookups.weights, market.breeds.in_awards, -math.inf
    for slot in range(tables.field_size):
        best = max(best, market.field.worth[slot])
    for index in range(moves.count):
        move, rating = moves.items[index], 0.0
        if kind_of(move) == MoveKind.REPLACE:
            slot, card = first_of(move), second_of(move)
            rating = weights.field_foresight * (scouted.worth[card] - market.field.worth[slot])
            rating += weights.best_in_field * max(0.0, scouted.worth[card] - best)
            threat = threats[tables.dogs[state.scouted[card]].breed] - threats[tables.dogs[state.field[slot]].breed]
            rating -= (outlook.recruits > 0) * weights.field_threat * threat
            if can_swap:
                swaps = best_swaps_for(state, tables, lookups, market, scouted, card - card % F64_LANES)
                rating += max(0.0, swaps[card % F64_LANES] - as_it_is)
        ratings.of[index] = rating
