"""The heuristic with noise, as a casual player, or with some kinds of move forbidden."""

import math
from collections.abc import Callable

from sim.core.compiler import compiled
from sim.core.contract.engine import Engine, Moves, Position
from sim.core.datatypes.records import I64, Link, Real, Record
from sim.core.datatypes.streams import Stream, below
from strategies.contract import GameHeuristics, Strategy, strategy_of
from strategies.heuristic import Heuristic, Ratings, best_rated, choose_best_rated

NEAR_POINTS = 2.0
"""A noisy choice is always rated less than this many points below the best move."""
STEPS = 1 << 24


class Restriction(Record):
    """The kinds of move that a player gives up."""

    never: I64
    """The bit set of forbidden kinds of move."""
    kinds_of: Callable[[Record, int], int]
    """Return the bit set of kinds that a move belongs to, given the packed tables."""


class NoisyPolicy(Record):
    """The memory of a noisy or restricted heuristic."""

    heuristic: Link[Heuristic]
    noise: Real
    """The chance of playing a near-best move in place of the best."""
    restriction: Restriction


@compiled
def choose_with_noise(policy: NoisyPolicy, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    heuristic = policy.heuristic
    ratings = heuristic.ratings
    heuristic.rate(position, engine.tables, heuristic.lookups, moves, ratings)
    forbid_moves(policy.restriction, engine.tables, moves, ratings)
    # One draw for each decision, noisy or not, keeps a search's rollouts of different moves in step.
    best, draw = best_rated(ratings, moves.count), below(stream, STEPS) / STEPS
    return moves.items[near_best_move(ratings, moves.count, best, draw / policy.noise) if draw < policy.noise else best]


@compiled
def forbid_moves(restriction: Restriction, tables: Record, moves: Moves, ratings: Ratings) -> None:
    """Rate every forbidden move at minus infinity, unless all the moves are forbidden."""
    allowed = 0
    for index in range(moves.count if restriction.never != 0 else 0):
        allowed += restriction.kinds_of(tables, moves.items[index]) & restriction.never == 0
    for index in range(moves.count if allowed > 0 else 0):
        if restriction.kinds_of(tables, moves.items[index]) & restriction.never != 0:
            ratings.of[index] = -math.inf


@compiled
def near_best_move(ratings: Ratings, count: int, best: int, draw: float) -> int:
    """Return the index of another move near the best, or of the best if there is none.

    The nearer a move's rating is to the best, the likelier it is. `draw` is a random number from 0 to 1.
    """
    total = 0.0
    for index in range(count):
        total += nearness(ratings, index, best)
    left = draw * total
    for index in range(count):
        left -= nearness(ratings, index, best)
        if left < 0:
            return index
    return best


@compiled
def nearness(ratings: Ratings, index: int, best: int) -> float:
    return max(0.0, NEAR_POINTS + ratings.of[index] - ratings.of[best]) if index != best else 0.0


def make_player(heuristics: GameHeuristics, heuristic: Heuristic, noise: float = 0.0, never: int = 0) -> Strategy:
    """Return the strategy that plays by these ratings, with this noise and this bit set of forbidden kinds of move."""
    if not noise and not never:
        return strategy_of(choose_best_rated, heuristic)
    policy = NoisyPolicy()
    policy.heuristic, policy.noise = heuristic, noise
    if never:
        policy.restriction.kinds_of, policy.restriction.never = heuristics.tuned().kinds_of, never
    return strategy_of(choose_with_noise, policy)
