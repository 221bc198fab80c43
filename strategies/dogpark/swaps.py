"""Swaps and Scouts."""

import math
from typing import Annotated

from sim.core.bits import has, without_lowest
from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.exact_lanes import QUAD, Quad, equal, four, larger, largest, quad_of, where
from sim.core.primitives import lowest_bit
from sim.core.records import I16, Array, Real, Record
from sim.core.scratch import unfilled
from sim.games.dogpark.actions import leaving_bonus_at_stake, reputation_from_swap, tokens_from_swap
from sim.games.dogpark.kennel import dogs_at_home
from sim.games.dogpark.limits import MAX_FIELD, MAX_KENNEL, MAX_SCOUT_CARDS
from sim.games.dogpark.moves import Do, first_of, kind_of, second_of
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import NONE, State, Walker, dog_in
from sim.games.dogpark.words import GAIN_CUES, Gain
from strategies.dogpark.breeds import BreedWorth
from strategies.dogpark.dogs import weigh_own_breeds, worth_of_gaining, worth_of_keeping
from strategies.dogpark.mind import Mind
from strategies.dogpark.outlook import Outlook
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
def gains_that_allow_a_swap(player: Walker, parts: Parts, slots: int) -> int:
    """The set of gains that the dogs in these Kennel slots answer with a Swap."""
    gains = 0
    while slots != 0:
        ability = dog_in(player, parts, lowest_bit(slots)).ability
        gains |= (ability.cues & GAIN_CUES) * (ability.gives == Gain.SWAP)
        slots = without_lowest(slots)
    return gains


@compiled
def weigh_market(state: State, parts: Parts, mind: Mind, outlook: Outlook, market: Market, leaving_bonus: int) -> None:
    """For a Swap on that Leaving Bonus, or for an ordinary one if it is NONE."""
    weigh_field(state, parts, mind, outlook, market, leaving_bonus)
    weigh_kennel(state, parts, mind, outlook, market)


@compiled
def weigh_field(state: State, parts: Parts, mind: Mind, outlook: Outlook, market: Market, leaving_bonus: int) -> None:
    weigh_own_breeds(state, parts, mind, outlook, market.breeds)
    tokens = tokens_from_swap(state, parts, leaving_bonus)
    reputation = reputation_from_swap(state, parts, leaving_bonus)
    weigh_dogs(
        state, parts, mind, outlook, market.breeds, state.field, parts.field_size, tokens, reputation, market.field
    )


@compiled
def weigh_kennel(state: State, parts: Parts, mind: Mind, outlook: Outlook, market: Market) -> None:
    """After the Field, which weighs the breeds."""
    at_home = dogs_at_home(state.walkers[state.mover])
    while at_home != 0:
        slot, at_home = lowest_bit(at_home), without_lowest(at_home)
        market.keeping[slot] = worth_of_keeping(state, parts, mind, outlook, market.breeds, slot)


@compiled
def weigh_dogs(
    state: State,
    parts: Parts,
    mind: Mind,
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
        dogs.worth[index] = worth_of_gaining(state, parts, mind, outlook, breeds, cards[index], tokens) + reputation
        dogs.breed[index] = parts.dogs[cards[index]].breed


@compiled
def swap_gains(state: State, parts: Parts, mind: Mind, market: Market, slot: int, dogs: OnOffer, first: int) -> Quad:
    """Of giving up the dog in a Kennel slot for each of four others."""
    gains = quad_of(dogs.worth, first) - market.keeping[slot] - mind.weights.swap_threshold
    breed = dog_in(state.walkers[state.mover], parts, slot).breed
    same_breed = market.breeds.of_losing[breed] - market.breeds.of_gaining[breed]
    return gains + where(equal(quad_of(dogs.breed, first), breed), same_breed, 0.0)


@compiled
def best_swaps_for(state: State, parts: Parts, mind: Mind, market: Market, dogs: OnOffer, first: int) -> Quad:
    at_home, best = dogs_at_home(state.walkers[state.mover]), four(0.0)
    while at_home != 0:
        best = larger(best, swap_gains(state, parts, mind, market, lowest_bit(at_home), dogs, first))
        at_home = without_lowest(at_home)
    return best


@compiled
def best_swap(state: State, parts: Parts, mind: Mind, market: Market) -> float:
    """0 if no Swap is worth making."""
    best = 0.0
    for first in range(0, parts.field_size, QUAD):
        best = max(best, largest(best_swaps_for(state, parts, mind, market, market.field, first)))
    return best


@compiled
def rate_actions(state: State, parts: Parts, mind: Mind, outlook: Outlook, moves: Moves, ratings: Ratings) -> None:
    leaving_bonus, market = leaving_bonus_at_stake(state), unfilled(Market)
    weigh_market(state, parts, mind, outlook, market, leaving_bonus)
    for index in range(moves.count):
        move = moves.items[index]
        if kind_of(move) == Do.SWAP:
            lane = second_of(move) % QUAD
            gains = swap_gains(state, parts, mind, market, first_of(move), market.field, second_of(move) - lane)
            ratings.of[index] = gains[lane]
        elif kind_of(move) == Do.SCOUT:  # the Swap can still be made afterwards, with more to choose from
            ratings.of[index] = best_swap(state, parts, mind, market) + abs(mind.weights.scout_option)
        else:
            ratings.of[index] = 0.0 if leaving_bonus == NONE else parts.leaving[leaving_bonus].reputation


@compiled
def rate_scouted(state: State, parts: Parts, mind: Mind, outlook: Outlook, moves: Moves, ratings: Ratings) -> None:
    """Bring a good dog into the Field: for a Swap straight away if one is owed, and otherwise for later."""
    player, market, scouted = state.walkers[state.mover], unfilled(Market), unfilled(OnOffer)
    yet_to_act, tokens = player.lead & ~state.fired, tokens_from_swap(state, parts, NONE)
    can_swap = state.owed.swaps > 0 or has(gains_that_allow_a_swap(player, parts, yet_to_act), Gain.SCOUT)
    weigh_field(state, parts, mind, outlook, market, NONE)
    weigh_dogs(state, parts, mind, outlook, market.breeds, state.scouted, parts.rules.scout_cards, tokens, 0, scouted)
    as_it_is = 0.0
    if can_swap:
        weigh_kennel(state, parts, mind, outlook, market)
        as_it_is = best_swap(state, parts, mind, market)
    weights, threats, best = mind.weights, market.breeds.in_awards, -math.inf
    for slot in range(parts.field_size):
        best = max(best, market.field.worth[slot])
    for index in range(moves.count):
        move, rating = moves.items[index], 0.0
        if kind_of(move) == Do.REPLACE:
            slot, card = first_of(move), second_of(move)
            rating = weights.field_foresight * (scouted.worth[card] - market.field.worth[slot])
            rating += weights.best_in_field * max(0.0, scouted.worth[card] - best)
            threat = threats[parts.dogs[state.scouted[card]].breed] - threats[parts.dogs[state.field[slot]].breed]
            rating -= (outlook.recruits > 0) * weights.field_threat * threat
            if can_swap:
                swaps = best_swaps_for(state, parts, mind, market, scouted, card - card % QUAD)
                rating += max(0.0, swaps[card % QUAD] - as_it_is)
        ratings.of[index] = rating
