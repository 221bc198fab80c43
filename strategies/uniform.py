"""The `random` strategy plays every legal move with the same chance."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Engine, Moves, Position
from sim.core.datatypes.records import Record
from sim.core.datatypes.streams import Stream, below
from strategies.contract import Strategy, strategy_of


@compiled
def choose_at_random(memory: Record, engine: Engine, position: Position, moves: Moves, stream: Stream) -> int:
    return moves.items[below(stream, moves.count)]


def make_random() -> Strategy:
    """Return the random strategy."""
    return strategy_of(choose_at_random, Record())
