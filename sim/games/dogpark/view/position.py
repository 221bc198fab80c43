"""Dog Park as a strategy written in Python sees it. A public interface: docs/reference/views.md describes it."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from types import MappingProxyType

from sim.core.datatypes.bits import has
from sim.core.text.catalog import Card, counts
from sim.core.view.base import Player, View
from sim.games.dogpark.model.packed_tables import NO_FORECAST, PackedTables
from sim.games.dogpark.model.state import NONE, PHASES, State, Step, forecast_now, is_solo, park_now
from sim.games.dogpark.model.vocabulary import RESOURCES, Gain
from sim.games.dogpark.text.catalog import DogParkCatalog

OWED = ("payment", "resources", "park_bonuses", "scouts", "swaps")


@dataclass(frozen=True, eq=False)
class Walker(Player):
    """What a view shows of a player or an Auto Walker."""

    first: bool
    seat_points: int
    reputation: int
    resources: Mapping[str, int]
    kennel: tuple[Card, ...]
    lead: tuple[Card, ...]
    walked: Mapping[Card, int]
    breeds: Mapping[str, int]
    objective: Card | None
    queue: Card | None
    offer: int | None
    place: str | None


@dataclass(frozen=True)
class Space:
    """A space of the Park, with this round's Location Bonus."""

    id: str
    gains: Mapping[str, int] = field(hash=False)
    blocked: bool
    occupied: bool
    next: tuple[str, ...]


class DogParkView(View):
    """A position of Dog Park as one player sees it."""

    _cards: DogParkCatalog
    _tables: PackedTables
    _state: State

    @property
    def round(self) -> int:
        return self._state.round + 1

    @property
    def phase(self) -> str:
        return PHASES[Step(self._state.step)]

    @property
    def auction(self) -> int | None:
        return self._state.auction + 1 if self.phase == "recruitment" else None

    @cached_property
    def auto_walkers(self) -> tuple[Walker, ...]:
        return tuple(map(self._player, range(self._state.seats, self._tables.walkers)))

    @cached_property
    def field(self) -> tuple[Card, ...]:
        return self._dogs(list(self._state.field))

    @cached_property
    def scouted(self) -> tuple[Card, ...]:
        return self._dogs(list(self._state.scouted))

    @property
    def deck(self) -> int:
        return self._state.deck.left

    @cached_property
    def awards(self) -> Mapping[str, int]:
        ranked = sorted(zip(self._state.award_rank, self._cards.breeds, strict=False))
        return counts((breed for _, breed in ranked), self._tables.award_points)

    @cached_property
    def forecasts(self) -> tuple[Card | None, ...]:
        dealt = list(self._state.forecasts)[: self._tables.rules.rounds]
        return tuple(None if card == NO_FORECAST else self._cards.forecasts[card] for card in dealt)

    @property
    def forecast(self) -> Card | None:
        return self.forecasts[self._state.round]

    @property
    def lead_size(self) -> int:
        return forecast_now(self._state, self._tables).lead_size

    @property
    def solo_objective(self) -> Card | None:
        return self._cards.solo_objectives[self._state.solo_objective] if is_solo(self._state) else None

    @property
    def location_card(self) -> str:
        return self._cards.location_cards[self._state.location_cards[self._state.round]]

    @cached_property
    def spaces(self) -> Mapping[str, Space]:
        tables, park, spaces = self._tables, park_now(self._state, self._tables), {}
        occupied = {self._state.walkers[seat].place for seat in range(tables.walkers)}
        for place, (name, row) in enumerate(self.table("spaces").items()):
            blocked, gains = park.bonuses[place].gives == Gain.BLOCK, Counter[str]()
            for reward in (tables.rewards[place], park.bonuses[place]):
                if reward.gives != Gain.NOTHING and not blocked:
                    gains[Gain(reward.gives).name.lower()] += reward.amount
            spaces[name] = Space(
                name, counts(gains, gains.values()), blocked, place in occupied, tuple(row.next.split())
            )
        return MappingProxyType(spaces)

    @cached_property
    def leaving_bonuses(self) -> tuple[Card, ...]:
        taken = self._state.leaving_taken if self._state.step == Step.WALKING else 0
        return tuple(bonus for index, bonus in enumerate(self._cards.leaving_bonuses) if not has(taken, index))

    @property
    def owed(self) -> Mapping[str, int]:
        return counts(OWED, (getattr(self._state.owed, name) for name in OWED))

    @property
    def next_dog_free(self) -> bool:
        return self._state.next_dog_free

    @staticmethod
    def _hide_seat(state: State, tables: PackedTables) -> bool:
        """Move a player who is choosing an Objective to seat 0, since the turn order is not drawn yet."""
        if state.step != Step.OBJECTIVES:
            return False
        state.walkers[0] = state.walkers[state.mover]
        state.mover = state.actor = 0
        return True

    def _dogs(self, numbers: list[int]) -> tuple[Card, ...]:
        return tuple([self._cards.dogs[dog] for dog in numbers if dog != NONE])

    def _player(self, seat: int) -> Walker:
        state, cards, walker = self._state, self._cards, self._state.walkers[seat]
        kennel = self._dogs(list(walker.dogs)[: walker.dog_count])
        mine, queues = seat == self._viewer.seat, state.step == Step.OFFERS and walker.queue != NONE
        return Walker(
            _seat=seat,
            seat=self._shown_seat(seat),
            first=state.step != Step.OBJECTIVES and seat == state.first,
            seat_points=walker.seat_points,
            reputation=walker.reputation,
            resources=counts(RESOURCES, walker.resources),
            kennel=kennel,
            lead=tuple([dog for slot, dog in enumerate(kennel) if has(walker.lead, slot)]),
            walked=MappingProxyType(dict(zip(kennel, walker.walked, strict=False))),
            breeds=counts(cards.breeds, walker.breeds),
            objective=cards.objectives[walker.objectives[walker.kept]] if mine and walker.kept != NONE else None,
            queue=cards.dogs[state.field[walker.queue]] if queues else None,
            offer=walker.offer if mine and queues else None,
            place=cards.places[walker.place] if self._set_out(seat) else None,
        )

    def _set_out(self, seat: int) -> bool:
        state = self._state
        return state.step == Step.WALKING and (seat >= state.seats or state.walkers[seat].lead != 0)
