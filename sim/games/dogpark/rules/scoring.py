"""Final scoring, the tie-break, and the solo result."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits
from sim.core.compiler.vectors import I32x16, to_bits
from sim.core.contract.engine import Result
from sim.core.datatypes.bits import has, only
from sim.games.dogpark.model.counts import (
    count_breeds,
    count_dogs_walked,
    count_resources,
    count_walked_tokens,
    most_among_rivals,
    most_of_one_breed,
)
from sim.games.dogpark.model.packed_tables import Condition, Objective, PackedTables
from sim.games.dogpark.model.state import NONE, State, Walker, is_solo
from sim.games.dogpark.model.tally import Tally
from sim.games.dogpark.model.vocabulary import REQUIREMENTS, RESOURCE_KINDS, Counts, Requirement
from sim.games.dogpark.rules.dog_scores import score_dogs_and_resources
from sim.games.dogpark.rules.measures import awards_held, missed_by


@compiled
def score(state: State, tables: PackedTables, result: Result) -> None:
    """Score every seat as if the game ended now."""
    tally = Tally()
    for seat in range(state.seats):
        tally_up(state, tables, seat, tally)
        result.score[seat] = tally.total
        result.tiebreak[seat] = tally.best_award
    result.shortfall = tally.shortfall


@compiled
def tally_up(state: State, tables: PackedTables, seat: int, tally: Tally) -> None:
    """Fill in a seat's column of the score pad."""
    player = state.walkers[seat]
    tally.track = player.reputation
    score_dogs_and_resources(state, tables, seat, tally)
    score_awards(state, tables, seat, tally)
    tally.objective = 0
    tally.objective_met = False
    if is_solo(state):
        check_solo_objective(state, tables, tally)
    elif player.kept != NONE:
        objective = tables.objectives[player.objectives[player.kept]]
        tally.objective_met = objective_count(player, objective, tally.awards_won) >= objective.need
        tally.objective = objective.points if tally.objective_met else 0
    tally.seat = player.seat_points
    tally.total = tally.track + tally.dogs + tally.awards + tally.objective + tally.resources + tally.seat


@compiled
def score_awards(state: State, tables: PackedTables, seat: int, tally: Tally) -> None:
    """Score the Breed Expert awards, and note the best one won, which breaks ties."""
    player = state.walkers[seat]
    won = awards_held(state, tables, seat, player)
    tally.awards_won = count_bits(won)
    tally.awards_outright = count_bits(to_bits(I32x16.load(player.breeds) > most_among_rivals(state, tables, seat)))
    tally.awards, tally.best_award = 0, 0
    for breed in range(tables.breed_count):
        points = has(won, breed) * tables.award_points[state.award_rank[breed]]
        tally.awards, tally.best_award = tally.awards + points, max(tally.best_award, points)


@compiled
def objective_count(player: Walker, objective: Objective, awards_won: int) -> int:
    """Return how many the player has of what an Objective counts."""
    if objective.counts == Counts.SAME_BREED:
        return most_of_one_breed(player)
    if objective.counts == Counts.BREEDS:
        return count_breeds(player)
    if objective.counts == Counts.WALKED:
        return count_walked_tokens(player)
    if objective.counts == Counts.WALKED_DOGS:
        return count_dogs_walked(player, objective.each)
    return awards_won


@compiled
def check_solo_objective(state: State, tables: PackedTables, tally: Tally) -> None:
    """Note which requirements of the Solo Objective are missed. Resources count before any is assigned to a dog."""
    tally.missed, tally.shortfall = 0, 0
    objective = tables.solo_objectives[state.solo_objective]
    for requirement in range(REQUIREMENTS + objective.conditions.count):
        if requirement < REQUIREMENTS:
            short = solo_shortfall(state.walkers[0], tally, requirement, objective.needs[requirement])
        else:
            short = condition_shortfall(state, tables, objective.conditions.each[requirement - REQUIREMENTS])
        if short > 0:
            tally.missed |= only(requirement)
            tally.shortfall += short
    tally.objective_met = tally.missed == 0


@compiled
def condition_shortfall(state: State, tables: PackedTables, condition: Condition) -> int:
    """Return by how much a solo condition is missed. Any one dog may meet a condition that speaks of "this dog"."""
    player = state.walkers[0]
    short = missed_by(state, tables, 0, player, 0, condition)
    for slot in range(1, player.dog_count):
        short = min(short, missed_by(state, tables, 0, player, slot, condition))
    return short


@compiled
def solo_shortfall(player: Walker, tally: Tally, requirement: int, need: int) -> int:
    if requirement == Requirement.ANY_RESOURCES:
        return need - count_resources(player)
    if requirement == Requirement.EACH_RESOURCE:
        short = 0
        for kind in range(RESOURCE_KINDS):
            short += max(0, need - player.resources[kind])
        return short
    if requirement == Requirement.WALKED:
        return need - count_walked_tokens(player)
    if requirement == Requirement.AWARDS:
        return need - tally.awards_won
    return need - tally.awards_outright


@compiled
def solo_rating(state: State, tables: PackedTables, total: int, scale: int) -> int:
    """Return the stars of a solo win: the Solo Objective's, and those of the highest band reached."""
    stars = 0
    for band in range(tables.band_count):
        if total >= tables.star_bands[band].min_score:
            stars = tables.star_bands[band].stars[scale]
    return min(stars + tables.solo_objectives[state.solo_objective].stars, tables.rules.max_stars)
