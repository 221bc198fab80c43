"""What a strategy written in Python sees of any game. Each game's `view` folder has subclasses.

Every name here without an underscore is a public interface, which docs/reference/views.md describes: add to it, but
never change it. A view's state is a guess at the secrets, so nothing that it shows or does can depend on the true ones.
"""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from random import Random
from typing import Any, ClassVar, Self

from sim.core.contract.engine import OVER, Position, win_share
from sim.core.contract.lookahead import Lookahead
from sim.core.text.catalog import Card, Catalog, ReadOnly
from sim.core.text.narrator import describe

KEY_BITS = 63


@dataclass(frozen=True)
class Player:
    """A player as a view shows it.

    It equals itself in every view, whatever it holds there, so a game's subclass is declared with `eq=False`.
    """

    _seat: int = field(repr=False)
    seat: int | None = field(compare=False)
    """The player's place in the starting order, or None while that is a secret."""


@dataclass(frozen=True)
class Viewer:
    """The seat that looks at a view. Every view that follows from that one shares it."""

    lookahead: Lookahead
    seat: int
    knows_seats: bool
    rng: Random


class Move:
    """A legal move. Two moves are equal if they do the same with the same cards, whichever views listed them."""

    __slots__ = ("_code", "_detailed", "_view")

    def __init__(self, view: Any, detailed: int, code: int) -> None:
        self._view, self._detailed, self._code = view, detailed, code

    @property
    def kind(self) -> str:
        return self._name()[0]

    def __str__(self) -> str:
        return self._name()[1]

    def __repr__(self) -> str:
        return f"<{self}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Move) and self._detailed == other._detailed

    def __hash__(self) -> int:
        return hash(self._detailed)

    def _name(self) -> tuple[str, str]:
        name: tuple[str, str] = self._view._viewer.lookahead.name_move(self._detailed)
        return name


class View(ReadOnly, ABC):
    """A position as one player sees it, with every secret replaced by a guess."""

    _lookahead_type: ClassVar[type[Any]] = Lookahead
    _viewer: Viewer
    _state: Position
    _cards: Catalog
    _tables: Any

    def __init__(self, viewer: Viewer, state: Position) -> None:
        vars(self).update(_viewer=viewer, _state=state, _cards=viewer.lookahead.cards, _tables=viewer.lookahead.tables)

    @classmethod
    def _of_mover(cls, lookahead: Lookahead, position: Position, key: int, rng: Random) -> Self:
        """Return the view of whoever must decide in a true position. This may change the position, so pass a copy."""
        knows_seats = not cls._hide_seat(position, lookahead.tables)
        return cls(Viewer(lookahead, position.mover, knows_seats, rng), lookahead.guess(position, key))

    @staticmethod
    def _hide_seat(state: Any, tables: Any) -> bool:
        """If the mover's seat would tell it a secret, move it to one that tells nothing, and say so."""
        return False

    @abstractmethod
    def _player(self, seat: int) -> Player:
        """Return what the viewer may see of a seat."""

    # Who is who

    @cached_property
    def me(self) -> Player:
        return self._player(self._viewer.seat)

    @cached_property
    def rivals(self) -> tuple[Player, ...]:
        seats = self._state.seats
        return tuple(self._player((self._viewer.seat + step) % seats) for step in range(1, seats))

    @property
    def mover(self) -> Player | None:
        if self.over:
            return None
        return self.me if self.my_turn else self.rivals[(self._state.mover - self._viewer.seat) % self._state.seats - 1]

    @property
    def my_turn(self) -> bool:
        return self._state.mover == self._viewer.seat

    @property
    def over(self) -> bool:
        return self._state.mover == OVER

    # The decision

    @property
    def decision(self) -> str | None:
        return None if self.over else self._viewer.lookahead.game.decision_name(self._state)

    @cached_property
    def moves(self) -> tuple[Move, ...]:
        move_type = self._viewer.lookahead.game.move_type
        return tuple([move_type(self, detailed, code) for detailed, code in self._legal.items()])

    @property
    def rng(self) -> Random:
        return self._viewer.rng

    # Looking ahead

    def after(self, move: Move) -> Self:
        """Return the view after this move and any forced moves that follow it."""
        code = self._code_of(move)
        if code is None:
            raise ValueError(f"after() takes one of the view's own moves, and {move!r} is not among them")
        return type(self)(self._viewer, self._viewer.lookahead.after(self._state, code))

    def guess(self) -> Self:
        """Return the same position with another guess at the secrets."""
        if not self.my_turn:
            raise ValueError("guess() works only where it is your turn")
        return type(self)(self._viewer, self._viewer.lookahead.guess(self._state, self.rng.getrandbits(KEY_BITS)))

    def score(self, player: Player | None = None) -> int:
        """Return what a player, by default the viewer, would score if the game ended now."""
        seat = self._seat_of(player)
        return self._viewer.lookahead.result(self._state).score[seat]

    def win(self, player: Player | None = None) -> float:
        """Return the share of the win that a player, by default the viewer, would have if the game ended now."""
        seat = self._seat_of(player)
        return win_share(self._viewer.lookahead.result(self._state), self._state.seats, seat)

    # The printed game

    @property
    def rules(self) -> Card:
        return self._cards.rules

    def table(self, name: str) -> Mapping[str, Card]:
        """Return the rows of one of the game's tables, by their ids."""
        return self._cards.table(name)

    def __str__(self) -> str:
        viewer, lookahead = self._viewer, self._viewer.lookahead
        text = describe(lookahead.game, lookahead.tables, self._state, viewer.seat)
        return f"{text}\nYou are seat {viewer.seat}." if viewer.knows_seats else text

    @cached_property
    def _legal(self) -> dict[int, int]:
        return self._viewer.lookahead.moves(self._state)

    def _code_of(self, move: object) -> int | None:
        """Return the engine's number for a legal move, and None for anything else."""
        return self._legal.get(move._detailed) if isinstance(move, Move) else None

    def _shown_seat(self, seat: int) -> int | None:
        return seat if self._viewer.knows_seats else None

    def _seat_of(self, player: Player | None) -> int:
        if player is None:
            return self._viewer.seat
        if not isinstance(player, Player) or player._seat >= self._state.seats:
            raise ValueError("only view.me and view.rivals have a score")
        return player._seat
