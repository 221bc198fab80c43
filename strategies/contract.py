"""The strategy contract."""

from collections.abc import Callable
from dataclasses import dataclass

from sim.core.engine import Engine, Moves, Position
from sim.core.game import Game
from sim.core.records import Link, Record
from sim.core.streams import Stream


class Strategy(Record):
    """A player, for use by one thread at a time."""

    choose: Callable[[Record, Engine, Position, Moves, Stream], int]
    """Return one of two or more legal moves, given `memory` and the seat's own stream.

    The choice depends on what the mover can see and on the stream, and on nothing else: neither on a secret in the
    position nor on an earlier call. The position and the moves are left as they are.
    """
    memory: Link[Record]
    """The strategy's settings and scratch space."""


def strategy_of(choose: Callable[..., int], memory: Record) -> Strategy:
    strategy = Strategy()
    strategy.choose, strategy.memory = choose, memory
    return strategy


@dataclass(frozen=True)
class Knowledge:
    """A game, with all that strategies know about playing it well."""

    game: Game
    study: Callable[..., Record]
    """Takes the game's parts, and returns its heuristic's `mind`: the weights, and tables worked out from them."""
    rate: Callable[..., None]
    """Compiled; described on `Heuristic`."""
    appraise: Callable[..., float] | None = None
    """Compiled; described on `Search`. A game that has checkpoints needs it."""
