"""What a Dog Park move concerns, by name. A public interface: docs/reference/views.md describes it."""

from typing import TYPE_CHECKING

from sim.core.view.base import Move
from sim.core.view.cards import Card
from sim.games.dogpark.model.moves import Do, first_of, kind_of, second_of
from sim.games.dogpark.model.packed_tables import EXIT
from sim.games.dogpark.model.vocabulary import Gain
from sim.games.dogpark.rules.selection import is_paying_for_dog

if TYPE_CHECKING:
    from sim.games.dogpark.view.position import DogParkView


class DogParkMove(Move):
    __slots__ = ()
    _view: "DogParkView"

    @property
    def card(self) -> Card | None:
        state, cards = self._view._state, self._view._cards
        actor, first, second = state.walkers[state.actor], first_of(self._code), second_of(self._code)
        match kind_of(self._code):
            case Do.KEEP:
                return cards.objectives[actor.objectives[first]]
            case Do.OFFER | Do.TAKE:
                return cards.dogs[state.field[first]]
            case Do.PLACE:
                return cards.dogs[actor.dogs[first]]
            case Do.PAY | Do.USE_ABILITY | Do.SKIP_ABILITY:
                return cards.dogs[actor.dogs[state.placing if is_paying_for_dog(state) else state.acting]]
            case Do.LEAVE:
                return cards.leaving_bonuses[first]
            case Do.REPLACE:
                return cards.dogs[state.scouted[second]]
            case Do.SWAP:
                return cards.dogs[state.field[second]]
            case _:
                return None

    @property
    def old_card(self) -> Card | None:
        state, dogs = self._view._state, self._view._cards.dogs
        match kind_of(self._code):
            case Do.REPLACE:
                return dogs[state.field[first_of(self._code)]]
            case Do.SWAP:
                return dogs[state.walkers[state.actor].dogs[first_of(self._code)]]
            case _:
                return None

    @property
    def amount(self) -> int | None:
        return second_of(self._code) if kind_of(self._code) == Do.OFFER else None

    @property
    def resource(self) -> str | None:
        names_one = kind_of(self._code) in (Do.GAIN, Do.TAKE_BONUS, Do.PAY)
        return Gain(first_of(self._code)).name.lower() if names_one else None

    @property
    def place(self) -> str | None:
        state, places = self._view._state, self._view._cards.places
        match kind_of(self._code):
            case Do.WALK | Do.STEER:
                return places[first_of(self._code)]
            case Do.PAY_TO_LAND | Do.PASS_BY:
                return places[state.walkers[state.actor].place]
            case Do.LEAVE:
                return places[EXIT]
            case _:
                return None
