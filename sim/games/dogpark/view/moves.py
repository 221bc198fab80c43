"""What a Dog Park move concerns, by name. A public interface: docs/reference/views.md describes it."""

from sim.core.text.catalog import Card
from sim.core.view.base import Move
from sim.games.dogpark.model.limits import MAX_ROWS
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of, second_of
from sim.games.dogpark.model.packed_tables import EXIT
from sim.games.dogpark.model.state import Decision, slot_of
from sim.games.dogpark.model.vocabulary import Gain
from sim.games.dogpark.rules.selection import is_paying_for_dog
from sim.games.dogpark.view.position import DogParkView


class DogParkMove(Move):
    """A move of Dog Park. An attribute that does not apply to its kind is None."""

    __slots__ = ()
    _view: DogParkView

    @property
    def card(self) -> Card | None:
        state, cards = self._view._state, self._view._cards
        actor, first, second = state.walkers[state.actor], first_of(self._code), second_of(self._code)
        match kind_of(self._code):
            case MoveKind.KEEP:
                return cards.objectives[actor.objectives[first]]
            case MoveKind.OFFER | MoveKind.TAKE:
                return cards.dogs[state.field[first]]
            case MoveKind.PLACE:
                return cards.dogs[actor.dogs[first]]
            case MoveKind.PAY | MoveKind.USE_ABILITY | MoveKind.SKIP_ABILITY:
                return cards.dogs[actor.dogs[state.placing if is_paying_for_dog(state) else slot_of(state.acting)]]
            case MoveKind.TAKE_SPACE:
                return cards.dogs[actor.dogs[slot_of(second)]]
            case MoveKind.LEAVE:
                return cards.leaving_bonuses[first]
            case MoveKind.REPLACE:
                return cards.dogs[state.scouted[second]]
            case MoveKind.SWAP:
                return cards.dogs[state.field[second]]
            case _:
                return None

    @property
    def ability(self) -> Card | None:
        state, kind = self._view._state, kind_of(self._code)
        is_offered = state.ask in (Decision.ABILITY, Decision.OTHER_SPACE)
        if self.card is None or not (is_offered or (kind == MoveKind.PAY and state.paying_for_ability)):
            return None
        row: Card = self.card.ability_rows[
            (second_of(self._code) if kind == MoveKind.TAKE_SPACE else state.acting) % MAX_ROWS
        ]
        return row

    @property
    def old_card(self) -> Card | None:
        state, dogs = self._view._state, self._view._cards.dogs
        match kind_of(self._code):
            case MoveKind.REPLACE:
                return dogs[state.field[first_of(self._code)]]
            case MoveKind.SWAP:
                return dogs[state.walkers[state.actor].dogs[first_of(self._code)]]
            case _:
                return None

    @property
    def amount(self) -> int | None:
        return second_of(self._code) if kind_of(self._code) == MoveKind.OFFER else None

    @property
    def resource(self) -> str | None:
        names_one = kind_of(self._code) in (MoveKind.GAIN, MoveKind.TAKE_BONUS, MoveKind.PAY)
        return Gain(first_of(self._code)).name.lower() if names_one else None

    @property
    def place(self) -> str | None:
        state, places = self._view._state, self._view._cards.places
        match kind_of(self._code):
            case MoveKind.WALK | MoveKind.STEER | MoveKind.TAKE_SPACE:
                return places[first_of(self._code)]
            case MoveKind.PAY_TO_LAND | MoveKind.PASS_BY:
                return places[state.walkers[state.actor].place]
            case MoveKind.LEAVE:
                return places[EXIT]
            case _:
                return None
