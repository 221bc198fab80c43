"""The `heuristic` strategy plays the move that the game's own rules of thumb rate best."""

from collections.abc import Callable
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.contract.engine import MAX_MOVES, Engine, Moves, Position
from sim.core.datatypes.records import I64, Array, Link, Real, Record
from sim.core.datatypes.streams import Stream
from strategies.contract import GameHeuristics, Strategy, strategy_of

NOTES_WORDS = 2048


class Notes(Record):
    """Room for a record of the game's own, in which the heuristic leaves the work that the expert would repeat."""

    words: Annotated[Array[I64], NOTES_WORDS]


class Ratings(Record):
    """The heuristic's rating of each listed move, in points."""

    of: Annotated[Array[Real], MAX_MOVES]
    notes: Notes


class Heuristic(Record):
    """A game's rating function, with its lookup tables and room for its result."""

    rate: Callable[[Position, Record, Record, Moves, Ratings], None]
    """Rate each listed move in points, given the packed tables and the lookups. Only differences matter."""
    lookups: Link[Record]
    ratings: Ratings


@compiled
def best_rated(ratings: Ratings, count: int) -> int:
    """Return the index of the highest rating, or of the first among equals."""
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
    """Return a `Heuristic` record. Play never changes the lookups, so any number of these can share them."""
    heuristic = Heuristic()
    heuristic.rate, heuristic.lookups = heuristics.rate, lookups
    return heuristic


def make_heuristic(heuristics: GameHeuristics, lookups: Record) -> Strategy:
    """Return the strategy that always plays the best-rated move."""
    return strategy_of(choose_best_rated, new_heuristic(heuristics, lookups))
