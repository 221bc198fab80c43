"""The root: sequential halving (Karnin, Koren and Somekh, 2013), with every move tried on the same sampled futures."""

import math

from sim.core.compiler import compiled
from sim.core.contract.engine import Engine, Moves, Position
from sim.core.datatypes.streams import Stream
from strategies.search.memory import Candidate, Search, sample_future
from strategies.search.rollout import roll_out
from strategies.search.tree import add_child, plant

SURE_ERRORS = 3.0
NEGLIGIBLE_POINTS = 0.4
"""A round ends early once no move that it would drop could beat the leader by this, within so many standard errors."""
UNSEEN_SQUARES = 1.0
"""Added to each move's scatter, since a few futures that agree prove little."""
LEAST_OF_A_ROUND = 0.25
"""Even where nothing is left to chance, the tree needs visits to find better replies."""


@compiled
def choose_by_search(search: Search, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    """The true position is only ever copied and resampled."""
    sample_future(search, engine, position, stream)
    list_candidates(search, engine, moves)
    left, budget = moves.count, search.rollouts
    while left > 1:
        planned, played = max(1, budget // (halvings(left) * left)), 0
        for index in range(left):
            search.candidates[index].edge = search.candidates[index].squares = 0.0
        while played < planned and not (played >= LEAST_OF_A_ROUND * planned and is_settled(search, left, played)):
            if engine.signal.stop:
                return moves.items[0]
            sample_future(search, engine, position, stream)
            try_candidates(search, engine, left)
            rank_candidates(search, left)
            played += 1
        left, budget = (left + 1) // 2, budget - played * left
    return search.tree.nodes[search.candidates[0].node].move


@compiled
def list_candidates(search: Search, engine: Engine, moves: Moves) -> None:
    guide = search.guide
    guide.rate(search.future, engine.tables, guide.lookups, moves, guide.ratings)
    plant(search.tree)
    for index in range(moves.count):
        search.candidates[index].node = add_child(search.tree, 0, search.future.mover, moves.items[index])
        search.candidates[index].prior = guide.ratings.of[index]


@compiled
def halvings(candidates: int) -> int:
    count = 0
    while candidates > 1:
        candidates = (candidates + 1) // 2
        count += 1
    return count


@compiled
def try_candidates(search: Search, engine: Engine, count: int) -> None:
    """One rollout each, in the sampled future."""
    mean = 0.0
    for index in range(count):
        roll_out(search, engine, search.candidates[index].node)
        search.candidates[index].latest = search.rewards[search.future.mover]
        mean += search.candidates[index].latest / count
    for index in range(count):
        candidate = search.candidates[index]
        candidate.edge += candidate.latest - mean
        candidate.squares += (candidate.latest - mean) ** 2


@compiled
def rank_candidates(search: Search, count: int) -> None:
    """Sort the first candidates, best first. They have all been tried on the same futures."""
    candidates, weight = search.candidates, search.prior_rollouts
    for index in range(count):
        node = search.tree.nodes[candidates[index].node]
        candidates[index].estimate = (node.total + weight * candidates[index].prior) / (node.visits + weight)
        place = index
        while place > 0 and candidates[place - 1].estimate < candidates[place].estimate:
            search.held = candidates[place]
            candidates[place] = candidates[place - 1]
            candidates[place - 1] = search.held
            place -= 1


@compiled
def is_settled(search: Search, count: int, played: int) -> bool:
    leader = search.candidates[0]
    futures = search.tree.nodes[leader.node].visits
    for index in range((count + 1) // 2, count):
        candidate = search.candidates[index]
        error = (scatter(leader, played) + scatter(candidate, played)) / math.sqrt(futures)
        if candidate.estimate + SURE_ERRORS * error > leader.estimate + NEGLIGIBLE_POINTS:
            return False
    return True


@compiled
def scatter(candidate: Candidate, played: int) -> float:
    return math.sqrt((UNSEEN_SQUARES + max(0.0, candidate.squares - candidate.edge**2 / played)) / played)
