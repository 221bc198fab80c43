"""Sequential halving at the root (Karnin, Koren and Somekh, 2013), with every move tried in the same sampled worlds."""

import math

from sim.core.compiler import compiled
from sim.core.contract.engine import Engine, Moves, Position
from sim.core.datatypes.streams import Stream
from strategies.search.memory import Candidate, Search, sample_world
from strategies.search.rollout import roll_out
from strategies.search.tree import add_child, reset_tree

STANDARD_ERRORS = 3.0
NEGLIGIBLE_POINTS = 0.4
"""A round ends early once no move that it would drop could beat the leader by this, within so many standard errors."""
PRIOR_SQUARES = 1.0
"""This is added to each move's sum of squares, since a few worlds that agree prove little."""
MIN_ROUND_SHARE = 0.25
"""At least this share of a round is played, since the tree needs visits to find better replies."""


@compiled
def choose_by_search(search: Search, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    """Return the move that survives sequential halving. The true position is only copied and resampled."""
    sample_world(search, engine, position, stream)
    list_candidates(search, engine, moves)
    left, budget = moves.count, search.rollouts
    while left > 1:
        planned, played = max(1, budget // (halvings(left) * left)), 0
        for index in range(left):
            search.candidates[index].advantage_sum = search.candidates[index].advantage_squares = 0.0
        while played < planned and not (played >= MIN_ROUND_SHARE * planned and is_settled(search, left, played)):
            if engine.signal.stop:
                return moves.items[0]
            sample_world(search, engine, position, stream)
            try_candidates(search, engine, left)
            rank_candidates(search, left)
            played += 1
        left, budget = (left + 1) // 2, budget - played * left
    return search.tree.nodes[search.candidates[0].node].move


@compiled
def list_candidates(search: Search, engine: Engine, moves: Moves) -> None:
    heuristic = search.heuristic
    heuristic.rate(search.world, engine.tables, heuristic.lookups, moves, heuristic.ratings)
    reset_tree(search.tree)
    for index in range(moves.count):
        search.candidates[index].node = add_child(search.tree, 0, search.world.mover, moves.items[index])
        search.candidates[index].prior = heuristic.ratings.of[index]


@compiled
def halvings(candidates: int) -> int:
    count = 0
    while candidates > 1:
        candidates = (candidates + 1) // 2
        count += 1
    return count


@compiled
def try_candidates(search: Search, engine: Engine, count: int) -> None:
    """Play one rollout for each of the first candidates, in the sampled world."""
    mean = 0.0
    for index in range(count):
        roll_out(search, engine, search.candidates[index].node)
        search.candidates[index].latest = search.rewards[search.world.mover]
        mean += search.candidates[index].latest / count
    for index in range(count):
        candidate = search.candidates[index]
        candidate.advantage_sum += candidate.latest - mean
        candidate.advantage_squares += (candidate.latest - mean) ** 2


@compiled
def rank_candidates(search: Search, count: int) -> None:
    """Sort the first candidates, best first. They have all been tried in the same worlds."""
    candidates, weight = search.candidates, search.prior_rollouts
    for index in range(count):
        node = search.tree.nodes[candidates[index].node]
        candidates[index].estimate = (node.total + weight * candidates[index].prior) / (node.visits + weight)
        place = index
        while place > 0 and candidates[place - 1].estimate < candidates[place].estimate:
            search.swap_space = candidates[place]
            candidates[place] = candidates[place - 1]
            candidates[place - 1] = search.swap_space
            place -= 1


@compiled
def is_settled(search: Search, count: int, played: int) -> bool:
    """Return whether the worse half of the candidates is so far behind that the round can end."""
    leader = search.candidates[0]
    worlds = search.tree.nodes[leader.node].visits
    for index in range((count + 1) // 2, count):
        candidate = search.candidates[index]
        error = (standard_deviation(leader, played) + standard_deviation(candidate, played)) / math.sqrt(worlds)
        if candidate.estimate + STANDARD_ERRORS * error > leader.estimate + NEGLIGIBLE_POINTS:
            return False
    return True


@compiled
def standard_deviation(candidate: Candidate, played: int) -> float:
    return math.sqrt(
        (PRIOR_SQUARES + max(0.0, candidate.advantage_squares - candidate.advantage_sum**2 / played)) / played
    )
