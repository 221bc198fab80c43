"""Swaps and Scouts."""

import math
from typing import Annotated

from sim.core.bits import has, without_lowest
from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.primitives import lowest_bit
from sim.core.records import Array, Real, Record
from sim.games.dogpark.actions import leaving_bonus_at_stake, reputation_from_swap, tokens_from_swap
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


class Market(Record):
    breeds: BreedWorth
    keeping: Annotated[Array[Real], MAX_KENNEL]
    gaining: Annotated[Array[Real], MAX_FIELD]
    scouted: Annotated[Array[Real], MAX_SCOUT_CARDS]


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
def weigh_kennel(state: State, parts: Parts, mind: Mind, outlook: Outlook, market: Market) -> None:
    player = state.walkers[state.mover]
    weigh_own_breeds(state, parts, mind, outlook, market.breeds)
    for slot in range(player.dog_count):
        if not has(player.lead, slot):
            market.keeping[slot] = worth_of_keeping(state, parts, mind, outlook, market.breeds, slot)


@compiled
def weigh_field(state: State, parts: Parts, mind: Mind, outlook: Outlook, market: Market, leaving_bonus: int) -> None:
    """For a Swap on that Leaving Bonus, or for an ordinary one if it is NONE."""
    tokens = tokens_from_swap(state, parts, leaving_bonus)
    reputation = reputation_from_swap(state, parts, leaving_bonus)
    for slot in range(parts.field_size):
        worth = worth_of_gaining(state, parts, mind, outlook, market.breeds, state.field[slot], tokens)
        market.gaining[slot] = worth + reputation


@compiled
def swap_gain(state: State, parts: Parts, mind: Mind, market: Market, slot: int, dog: int, worth: float) -> float:
    """Of giving up the dog in a Kennel slot for another of this worth."""
    gain = worth - market.keeping[slot] - mind.weights.swap_threshold
    breed = parts.dogs[dog].breed
    if dog_in(state.walkers[state.mover], parts, slot).breed == breed:
        gain += market.breeds.of_losing[breed] - market.breeds.of_gaining[breed]
    return gain


@compiled
def best_swap_for(state: State, parts: Parts, mind: Mind, market: Market, dog: int, worth: float) -> float:
    player, best = state.walkers[state.mover], 0.0
    for slot in range(player.dog_count):
        if not has(player.lead, slot):
            best = max(best, swap_gain(state, parts, mind, market, slot, dog, worth))
    return best


@compiled
def best_swap(state: State, parts: Parts, mind: Mind, market: Market) -> float:
    """0 if no Swap is worth making."""
    best = 0.0
    for slot in range(parts.field_size):
        best = max(best, best_swap_for(state, parts, mind, market, state.field[slot], market.gaining[slot]))
    return best


@compiled
def rate_actions(state: State, parts: Parts, mind: Mind, outlook: Outlook, moves: Moves, ratings: Ratings) -> None:
    leaving_bonus = leaving_bonus_at_stake(state)
    market = Market()
    weigh_kennel(state, parts, mind, outlook, market)
    weigh_field(state, parts, mind, outlook, market, leaving_bonus)
    for index in range(moves.count):
        move = moves.items[index]
        if kind_of(move) == Do.SWAP:
            dog, worth = state.field[second_of(move)], market.gaining[second_of(move)]
            ratings.of[index] = swap_gain(state, parts, mind, market, first_of(move), dog, worth)
        elif kind_of(move) == Do.SCOUT:  # the Swap can still be made afterwards, with more to choose from
            ratings.of[index] = best_swap(state, parts, mind, market) + abs(mind.weights.scout_option)
        else:
            ratings.of[index] = 0.0 if leaving_bonus == NONE else parts.leaving[leaving_bonus].reputation


@compiled
def rate_scouted(state: State, parts: Parts, mind: Mind, outlook: Outlook, moves: Moves, ratings: Ratings) -> None:
    """Bring a good dog into the Field: for a Swap straight away if one is owed, and otherwise for later."""
    player, market = state.walkers[state.mover], Market()
    weigh_kennel(state, parts, mind, outlook, market)
    weigh_field(state, parts, mind, outlook, market, NONE)
    tokens = tokens_from_swap(state, parts, NONE)
    for card in range(parts.rules.scout_cards):
        market.scouted[card] = worth_of_gaining(state, parts, mind, outlook, market.breeds, state.scouted[card], tokens)
    yet_to_act = player.lead & ~state.fired
    can_swap = state.owed.swaps > 0 or has(gains_that_allow_a_swap(player, parts, yet_to_act), Gain.SCOUT)
    as_it_is = best_swap(state, parts, mind, market) if can_swap else 0.0
    weights, threats, best = mind.weights, market.breeds.in_awards, -math.inf
    for slot in range(parts.field_size):
        best = max(best, market.gaining[slot])
    for index in range(moves.count):
        move = moves.items[index]
        ratings.of[index] = 0.0
        if kind_of(move) == Do.REPLACE:
            dog, worth = state.scouted[second_of(move)], market.scouted[second_of(move)]
            ratings.of[index] = weights.field_foresight * (worth - market.gaining[first_of(move)])
            ratings.of[index] += weights.best_in_field * max(0.0, worth - best)
            threat = threats[parts.dogs[dog].breed] - threats[parts.dogs[state.field[first_of(move)]].breed]
            ratings.of[index] -= (outlook.recruits > 0) * weights.field_threat * threat
            if can_swap:
                ratings.of[index] += max(0.0, best_swap_for(state, parts, mind, market, dog, worth) - as_it_is)
