"""Runs the compiled rules on small copies of a position, for the views that Python strategies get."""

import ctypes
from functools import lru_cache, partial
from typing import Annotated, Any

from sim.core.compiler import compiled, native
from sim.core.contract.engine import MAX_MOVES, OVER, Engine, Moves, Position, Result, copy_position, find_choice
from sim.core.contract.game import Game, components_of
from sim.core.datatypes.records import I64, Array, Link, Record
from sim.core.datatypes.streams import Stream

WORD_BYTES = 8
NAMES_KEPT = 1 << 16


class LookaheadContext(Record):
    """What the functions below work with. The rules run on `position`, since a copy has only the live bytes."""

    engine: Link[Engine]
    position: Link[Position]
    moves: Moves
    details: Annotated[Array[I64], MAX_MOVES]
    result: Result


@compiled
def copy_guess(context: LookaheadContext, target: Position, source: Position, key: int) -> None:
    stream = Stream()
    stream.counter = key
    copy_position(context.position, source)
    context.engine.resample(context.position, context.engine.tables, stream)
    copy_position(target, context.position)


@compiled
def copy_after(context: LookaheadContext, target: Position, source: Position, move: int) -> None:
    copy_position(context.position, source)
    context.engine.apply(context.position, context.engine.tables, move)
    find_choice(context.engine, context.position, context.moves)
    copy_position(target, context.position)


@compiled
def list_in_detail(context: LookaheadContext, source: Position) -> int:
    engine, moves = context.engine, context.moves
    copy_position(context.position, source)
    engine.list_moves(context.position, engine.tables, moves)
    for index in range(moves.count):
        context.details[index] = engine.detail(context.position, engine.tables, moves.items[index])
    return moves.count


@compiled
def score_copy(context: LookaheadContext, source: Position) -> None:
    copy_position(context.position, source)
    context.engine.score(context.position, context.engine.tables, context.result)


class Lookahead:
    """Tries moves on copies of a position, and never changes the one that it is given. Not thread-safe."""

    def __init__(self, game: Game, tables: Record) -> None:
        self.game, self.components = game, components_of(tables)
        self.tables: Any = tables
        self.cards = game.catalog(self.components)
        self.name_move = lru_cache(NAMES_KEPT)(partial(game.name_move, self.components))
        self._context = context = LookaheadContext()
        context.engine, context.position = game.engine(tables), game.state_type()
        self._guess, self._after = native(copy_guess), native(copy_after)
        self._list, self._score = native(list_in_detail), native(score_copy)

    def guess(self, position: Position, key: int) -> Any:
        """Return a copy in which all that the mover cannot see is drawn afresh, from a key of 63 bits."""
        copy = self._blank(position)
        self._guess(self._context, copy, position, key)
        return copy

    def after(self, position: Position, move: int) -> Any:
        """Return a copy on which the move has been made, and then every forced move."""
        copy = self._blank(position)
        self._after(self._context, copy, position, move)
        return copy

    def copy(self, position: Position) -> Any:
        """Return a copy of the position."""
        copy = self._blank(position)
        copy_position(copy, position)
        return copy

    def moves(self, position: Position) -> dict[int, int]:
        """Return the legal moves, by their detailed forms."""
        context: Any = self._context
        count = 0 if position.mover == OVER else self._list(context, position)
        return dict(zip(context.details[:count], context.moves.items[:count], strict=True))

    def result(self, position: Position) -> Result:
        """Return the scores as if the game ended now. The next call overwrites the result."""
        self._score(self._context, position)
        return self._context.result

    def _blank(self, like: Position) -> Any:
        memory = (ctypes.c_int64 * -(-like.live_bytes // WORD_BYTES))()
        blank = self.game.state_type.from_address(ctypes.addressof(memory))  # type: ignore[attr-defined]
        blank.memory = memory
        return blank
