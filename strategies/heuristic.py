"""`heuristic`: the move that the game's own rules of thumb rate best."""

from collections.abc import Callable
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.contract.engine import MAX_MOVES, Engine, Moves, Position
from sim.core.datatypes.records import Array, Link, Real, Record
from sim.core.datatypes.streams import Stream
from strategies.contract import GameHeuristics, Strategy, strategy_of


class Ratings(Record):
    of: Annotated[Array[Real], MAX_MOVES]


class Heuristic(Record):
    rate: Callable[[Position, Record, Record, Moves, Ratings], None]
    """Rate each listed move in points, given the game's parts and `mind`. Only differences matter."""
    lookups: Link[Record]
    ratings: Ratings


@compiled
def best_rated(ratings: Ratings, count: int) -> int:
    """The index of the highest rating; of equal ones, the first."""
    best, highest = 0, ratings.of[0]
    for index in range(1, count):
        best, highest = (index, ratings.of[index]) if ratings.of[index] > highest else (best, highest)
    return best


@compiled
def choose_best_rated(heuristic: Heuristic, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    ratings = heuristic.ratings
    heuristic.rate(position, engine.tables, heuristic.lookups, moves, ratings)
    return moves.items[best_rated(ratings, moves.count)]


def new_heuristic(heuristics: GameHeuristics, lookups: Record) -> Heuristic:
    """Play never changes a mind, so any number of heuristics can share one."""
    heuristic = Heuristic()
    heuristic.rate, heuristic.lookups = heuristics.rate, lookups
    return heuristic


def make_heuristic(heuristics: GameHeuristics, lookups: Record) -> Strategy:
    return strategy_of(choose_best_rated, new_heuristic(heuristics, lookups))
