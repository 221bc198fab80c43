"""Evaluates a seat at the start of a round, so that the search can stop its rollouts there."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import uninitialized
from sim.core.compiler.vectors import F64x4, reduce_max, where
from sim.core.datatypes.records import Array, Record
from sim.games.dogpark.model.limits import MAX_KENNEL
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import State, Walker, dog_in, is_solo
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS
from strategies.dogpark.lookups import MAX_SPARES, Lookups
from strategies.dogpark.values.abilities import ability_value
from strategies.dogpark.values.breeds import BreedWorth
from strategies.dogpark.values.dogs import OwnWorth, value_own_breeds, value_own_dog
from strategies.dogpark.values.goals import Goal, expected_points
from strategies.dogpark.values.outlook import Outlook, compute_outlook, resource_worths
from strategies.dogpark.values.tokens import add_walk_outlook


class KennelWorth(Record):
    """What each dog in the Kennel is worth by itself."""

    of: Annotated[Array[OwnWorth], MAX_KENNEL]


class Piles(Record):
    worth: Annotated[Array[F64x4], MAX_SPARES]
    """The worth of the first resource of each kind, of the second, and so on. It is 0 for one that is not held."""


@compiled
def evaluate(state: State, tables: PackedTables, lookups: Lookups, seat: int) -> float:
    """Return the score that a seat is likely to end with. The seat becomes the mover."""
    state.mover = seat
    outlook, breeds, dogs = Outlook(), uninitialized(BreedWorth), uninitialized(KennelWorth)
    compute_outlook(state, tables, lookups, outlook)
    add_walk_outlook(state, tables, lookups, outlook)
    value_own_breeds(state, tables, lookups, outlook, breeds)
    for slot in range(state.walkers[seat].dog_count):
        value_own_dog(state.walkers[seat], tables, lookups, outlook, breeds, slot, dogs.of[slot])
    return likely_score(state, tables, lookups, outlook, breeds, dogs)


@compiled
def likely_score(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, breeds: BreedWorth, dogs: KennelWorth
) -> float:
    """Return the score that the mover is likely to end with, given its outlook and the worth of its breeds and dogs."""
    seat, player, w = state.mover, state.walkers[state.mover], lookups.weights
    score = player.reputation + player.seat_points + w.judged_first * (state.first == seat)
    score += w.judged_bidding * min(player.reputation, tables.rules.max_offer)
    for breed in range(tables.breed_count):
        score += w.judged_awards * breeds.chances[breed] * tables.award_points[state.award_rank[breed]]
        score += w.judged_forecasts * breeds.by_forecasts[breed] * player.breeds[breed]
    held, piles = F64x4.load(player.resources), uninitialized(Piles)
    highest = min(int(reduce_max(held)), MAX_SPARES)
    for height in range(highest):
        worths = resource_worths(lookups, outlook, F64x4.splat(height))
        piles.worth[height] = where(held > height, w.judged_resources * worths, 0)
    for kind in range(RESOURCE_KINDS):
        score += w.judged_held * player.resources[kind]
        for height in range(highest):
            score += piles.worth[height][kind]
    score += kennel_worth(player, tables, lookups, outlook, breeds, dogs)
    if outlook.unusual != 0:
        score += w.judged_walks * ability_value(state, tables, lookups, outlook, player)
    if is_solo(state):
        by_awards = chance_of(breeds.awards) * chance_of(breeds.outright)
        score += w.judged_solo_awards * by_awards + w.judged_solo_walked * chance_of(outlook.tokens)
        return score + w.judged_solo_win * by_awards * chance_of(outlook.tokens) * chance_of(outlook.savings)
    by_walks = expected_points(outlook.tokens) + expected_points(outlook.walked_dogs)
    by_breeds = expected_points(breeds.awards) + expected_points(breeds.pack) + expected_points(breeds.variety)
    return score + w.judged_walk_goals * by_walks + w.judged_breed_goals * by_breeds


@compiled
def kennel_worth(
    player: Walker, tables: PackedTables, lookups: Lookups, outlook: Outlook, breeds: BreedWorth, dogs: KennelWorth
) -> float:
    w, worth = lookups.weights, lookups.weights.judged_unwalked * outlook.unwalked * outlook.penalty_later
    for slot in range(player.dog_count):
        features, tokens = lookups.features[player.dogs[slot]], player.walked[slot]
        worth += w.judged_end_scoring * dogs.of[slot].at_end
        worth += w.judged_packs * features.per_own_breed * player.breeds[dog_in(player, tables, slot).breed]
        worth += w.judged_variety * features.per_breed * breeds.breeds + w.judged_tokens * features.per_token * tokens
        worth += w.judged_collectors * features.collector_rate * features.collector_room
        worth += w.judged_walks * dogs.of[slot].walking
    return worth


@compiled
def chance_of(goal: Goal) -> float:
    """Return the chance of meeting a goal, which is 1 if the player has no such goal."""
    return goal.chance if goal.stake > 0 else 1.0
