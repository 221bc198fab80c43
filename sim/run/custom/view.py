"""What a strategy written in Python sees of a custom game. docs/designers/own-game.md describes it."""

from functools import cached_property
from typing import Any

from sim.core.contract.engine import Position, Result
from sim.core.contract.game import Game, components_of
from sim.core.datatypes.records import Record
from sim.core.view.base import Player, View
from sim.run.custom.engine import position_of
from sim.run.custom.position import CustomPosition


class CustomLookahead:
    """Does for a custom game what `Lookahead` does for a compiled one."""

    def __init__(self, game: Game, tables: Record) -> None:
        self.tables, self.cards = tables, game.catalog(components_of(tables))

    def guess(self, position: Position | CustomPosition, key: int) -> CustomPosition:
        copy = (position if isinstance(position, CustomPosition) else position_of(position)).copy()
        copy.resample(key)
        return copy

    def after(self, position: CustomPosition, move: int) -> CustomPosition:
        copy = position.copy()
        copy.apply(copy.moves[move if copy.codes is None else copy.codes.index(move)])
        while len(copy.moves) == 1:
            copy.apply(copy.moves[0])
        return copy

    def result(self, position: CustomPosition) -> Result:
        return position.score(Result())


class CustomView(View):
    """A view whose moves are the game's own values. Any name that a view lacks is looked up in `game`."""

    _lookahead_type = CustomLookahead
    _state: Any

    @property
    def game(self) -> Any:
        """An object of the game's class, in which every secret has been dealt again."""
        return self._state.game

    @cached_property
    def moves(self) -> tuple[Any, ...]:
        return tuple(self._state.moves)

    @property
    def decision(self) -> str | None:
        return None if self.over else "move"

    def __getattr__(self, name: str) -> Any:
        return getattr(self.game, name)

    def __str__(self) -> str:
        return "\n".join([*self._state.describe(self._viewer.seat), f"You are seat {self._viewer.seat}."])

    def _player(self, seat: int) -> Player:
        return Player(seat, seat)

    def _code_of(self, move: object) -> int | None:
        if move not in self.moves:
            return None
        place = self.moves.index(move)
        codes: list[int] | None = self._state.codes
        return place if codes is None else codes[place]
