"""Final scoring, the tie-break, and the solo result."""

from sim.core.bits import has, only
from sim.core.compiler import compiled
from sim.core.engine import Result
from sim.core.exact_lanes import strip_of
from sim.core.primitives import count_bits
from sim.games.dogpark.dog_scores import score_dogs_and_resources
from sim.games.dogpark.kennel import (
    awards_held,
    count_breeds,
    count_dogs_walked,
    count_resources,
    count_walked_tokens,
    largest_pack,
    most_among_rivals,
)
from sim.games.dogpark.parts import Objective, Parts
from sim.games.dogpark.state import NONE, State, Walker, is_solo
from sim.games.dogpark.tally import Tally
from sim.games.dogpark.words import REQUIREMENTS, RESOURCE_KINDS, Counts, Requirement


@compiled
def score(state: State, parts: Parts, result: Result) -> None:
    tally = Tally()
    for seat in range(state.seats):
        tally_up(state, parts, seat, tally)
        result.score[seat] = tally.total
        result.tiebreak[seat] = tally.best_award
    result.shortfall = tally.shortfall


@compiled
def tally_up(state: State, parts: Parts, seat: int, tally: Tally) -> None:
    player = state.walkers[seat]
    tally.track = player.reputation
    score_dogs_and_resources(state, parts, seat, tally)
    score_awards(state, parts, seat, tally)
    tally.objective = 0
    tally.objective_met = False
    if is_solo(state):
        check_solo_objective(state, parts, tally)
    elif player.kept != NONE:
        objective = parts.objectives[player.objectives[player.kept]]
        tally.objective_met = objective_count(player, objective, tally.awards_won) >= objective.need
        tally.objective = objective.points if tally.objective_met else 0
    tally.total = tally.track + tally.dogs + tally.awards + tally.objective + tally.resources


@compiled
def score_awards(state: State, parts: Parts, seat: int, tally: Tally) -> None:
    player = state.walkers[seat]
    won = awards_held(state, parts, seat, player)
    tally.awards_won = count_bits(won)
    tally.awards_outright = count_bits(strip_of(player.breeds) > most_among_rivals(state, parts, seat))
    tally.awards, tally.best_award = 0, 0
    for breed in range(parts.breed_count):
        points = has(won, breed) * parts.award_points[state.award_rank[breed]]
        tally.awards, tally.best_award = tally.awards + points, max(tally.best_award, points)


@compiled
def objective_count(player: Walker, objective: Objective, awards_won: int) -> int:
    if objective.counts == Counts.SAME_BREED:
        return largest_pack(player)
    if objective.counts == Counts.BREEDS:
        return count_breeds(player)
    if objective.counts == Counts.WALKED:
        return count_walked_tokens(player)
    if objective.counts == Counts.WALKED_DOGS:
        return count_dogs_walked(player, objective.each)
    return awards_won


@compiled
def check_solo_objective(state: State, parts: Parts, tally: Tally) -> None:
    """Resources count before any is assigned to a dog."""
    tally.missed, tally.shortfall = 0, 0
    for requirement in range(REQUIREMENTS):
        need = parts.solo_objectives[state.solo_objective].needs[requirement]
        short = solo_shortfall(state.walkers[0], tally, requirement, need)
        if short > 0:
            tally.missed |= only(requirement)
            tally.shortfall += short
    tally.objective_met = tally.missed == 0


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
def solo_rating(state: State, parts: Parts, total: int, scale: int) -> int:
    """The stars of a solo win: the Solo Objective's, and those of the highest band reached."""
    stars = 0
    for band in range(parts.band_count):
        if total >= parts.star_bands[band].min_score:
            stars = parts.star_bands[band].stars[scale]
    return min(stars + parts.solo_objectives[state.solo_objective].stars, parts.rules.max_stars)
