"""What a PARKS move concerns, by name. A public interface: docs/reference/views.md describes it."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from sim.core.view.base import Move
from sim.core.view.cards import Card, counts
from sim.games.parks.model.moves import TOP_CARD, Do, first_of, kind_of, second_of
from sim.games.parks.model.vocabulary import TOKENS, Token

if TYPE_CHECKING:
    from sim.games.parks.view.position import ParksView, Place


class ParksMove(Move):
    __slots__ = ()
    _view: "ParksView"

    @property
    def card(self) -> Card | None:
        cards, number = self._view._cards, first_of(self._code)
        match kind_of(self._code):
            case Do.RESERVE | Do.VISIT:
                deck = cards.parks
            case Do.BUY | Do.TAKE_GEAR | Do.GIVE_GEAR | Do.SITE_SWAP:
                deck = cards.gear
            case Do.KEEP_YEAR | Do.GIVE_YEAR | Do.RETURN_YEAR:
                deck = cards.years
            case Do.FILL:
                deck = cards.canteens
            case Do.CAMP:
                deck = cards.campsites
            case _:
                return None
        return None if number == TOP_CARD else deck[number]

    @property
    def start(self) -> "Place | None":
        return self._view.trail[first_of(self._code)] if kind_of(self._code) in (Do.HIKE, Do.REVISIT) else None

    @property
    def place(self) -> "Place | None":
        match kind_of(self._code):
            case Do.HIKE:
                return self._view.trail[second_of(self._code)]
            case Do.REVISIT | Do.COPY:
                return self._view.trail[first_of(self._code)]
            case Do.USE_SITE:
                return self._view.place
            case _:
                return None

    @property
    def token(self) -> str | None:
        return TOKENS[first_of(self._code)] if kind_of(self._code) in (Do.EXCHANGE, Do.PAY, Do.DISCARD) else None

    @property
    def icon(self) -> str | None:
        return Token(second_of(self._code)).name.lower() if kind_of(self._code) == Do.PAY else None

    @property
    def amount(self) -> int | None:
        return second_of(self._code) if kind_of(self._code) == Do.COPY else None

    @property
    def tokens(self) -> Mapping[str, int] | None:
        match kind_of(self._code):
            case Do.GAIN | Do.TRADE:
                return counts(TOKENS, self._view._state.action.amounts)
            case Do.SITE_SWAP:
                return counts(TOKENS, self._view._tables.gear[first_of(self._code)].action.amounts)
            case Do.EXCHANGE:
                return counts(TOKENS, (int(token == second_of(self._code)) for token in Token))
            case _:
                return None
