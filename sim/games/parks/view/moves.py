"""What a PARKS move concerns, by name. A public interface: docs/reference/views.md describes it."""

from collections.abc import Mapping

from sim.core.text.catalog import Card, counts
from sim.core.view.base import Move
from sim.games.parks.model.moves import MoveKind, first_of, kind_of, second_of
from sim.games.parks.model.vocabulary import TOKENS, Token
from sim.games.parks.view.position import ParksView, Place


class ParksMove(Move):
    """A move of PARKS. An attribute that does not apply to its kind is None."""

    __slots__ = ()
    _view: ParksView

    @property
    def card(self) -> Card | None:
        return self._view._cards.card_of(self._code)

    @property
    def start(self) -> Place | None:
        return (
            self._view.trail[first_of(self._code)] if kind_of(self._code) in (MoveKind.HIKE, MoveKind.REVISIT) else None
        )

    @property
    def place(self) -> Place | None:
        match kind_of(self._code):
            case MoveKind.HIKE:
                return self._view.trail[second_of(self._code)]
            case MoveKind.REVISIT | MoveKind.COPY:
                return self._view.trail[first_of(self._code)]
            case MoveKind.USE_SITE:
                return self._view.place
            case _:
                return None

    @property
    def token(self) -> str | None:
        return (
            TOKENS[first_of(self._code)]
            if kind_of(self._code) in (MoveKind.EXCHANGE, MoveKind.PAY, MoveKind.DISCARD)
            else None
        )

    @property
    def icon(self) -> str | None:
        return Token(second_of(self._code)).name.lower() if kind_of(self._code) == MoveKind.PAY else None

    @property
    def amount(self) -> int | None:
        return second_of(self._code) if kind_of(self._code) == MoveKind.COPY else None

    @property
    def tokens(self) -> Mapping[str, int] | None:
        match kind_of(self._code):
            case MoveKind.GAIN | MoveKind.TRADE:
                return counts(TOKENS, self._view._state.action.amounts)
            case MoveKind.SITE_SWAP:
                return counts(TOKENS, self._view._tables.gear[first_of(self._code)].action.amounts)
            case MoveKind.EXCHANGE:
                return counts(TOKENS, (int(token == second_of(self._code)) for token in Token))
            case _:
                return None
