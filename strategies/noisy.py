"""The heuristic as a casual player, or as one who gives up a kind of move."""

import math
from collections.abc import Callable

from sim.core.compiler import compiled
from sim.core.contract.engine import Engine, Moves, Position
from sim.core.datatypes.records import I64, Link, Real, Record
from sim.core.datatypes.streams import Stream, below
from strategies.contract import GameHeuristics, Strategy, strategy_of
from strategies.heuristic import Heuristic, Ratings, best_rated, new_heuristic

NEAR_POINTS = 2.0
"""A slip never loses this much, by the heuristic's own reckoning."""
STEPS = 1 << 24


class NoisyPolicy(Record):
    heuristic: Link[Heuristic]
    noise: Real
    """The chance of a slip."""
    never: I64
    kinds_of: Callable[[Record, int], int]
    """The set of kinds that a move belongs to, given the game's parts."""


@compiled
def choose_with_quirks(policy: NoisyPolicy, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    heuristic = policy.heuristic
    ratings = heuristic.ratings
    heuristic.rate(position, engine.tables, heuristic.lookups, moves, ratings)
    if policy.never != 0:
        rule_out(policy, engine, moves, ratings)
    # One draw for each decision, slip or not, keeps a search's rollouts of different moves in step.
    best, luck = best_rated(ratings, moves.count), below(stream, STEPS) / STEPS
    return moves.items[slip(ratings, moves.count, best, luck / policy.noise) if luck < policy.noise else best]


@compiled
def rule_out(policy: NoisyPolicy, engine: Engine, moves: Moves, ratings: Ratings) -> None:
    """Unless that would leave no move."""
    allowed = 0
    for index in range(moves.count):
        allowed += policy.kinds_of(engine.tables, moves.items[index]) & policy.never == 0
    for index in range(moves.count if allowed > 0 else 0):
        if policy.kinds_of(engine.tables, moves.items[index]) & policy.never != 0:
            ratings.of[index] = -math.inf


@compiled
def slip(ratings: Ratings, count: int, best: int, luck: float) -> int:
    """Another move near the best, the nearer the likelier; with none near, the best. `luck` is from 0 to 1."""
    total = 0.0
    for index in range(count):
        total += nearness(ratings, index, best)
    left = luck * total
    for index in range(count):
        left -= nearness(ratings, index, best)
        if left < 0:
            return index
    return best


@compiled
def nearness(ratings: Ratings, index: int, best: int) -> float:
    return max(0.0, NEAR_POINTS + ratings.of[index] - ratings.of[best]) if index != best else 0.0


def make_quirky(heuristics: GameHeuristics, lookups: Record, noise: float, never: int) -> Strategy:
    policy = NoisyPolicy()
    policy.heuristic, policy.kinds_of = new_heuristic(heuristics, lookups), heuristics.kinds_of
    policy.noise, policy.never = noise, never
    return strategy_of(choose_with_quirks, policy)
