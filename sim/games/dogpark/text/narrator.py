"""What each move of Dog Park leads to, in words."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from sim.core.text.narrator import Handlers, Line, Style, detail, fact, seat_points_text
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT, NO_FORECAST
from sim.games.dogpark.model.state import NONE, State, Step, Walker, forecast_now, in_turn, is_solo
from sim.games.dogpark.model.vocabulary import RESOURCES, Effect, HowAcquired
from sim.games.dogpark.rules.gains import favours
from sim.games.dogpark.text.card_text import counted, gain_text
from sim.games.dogpark.text.final_score import ScoreNarrator

OWED = {"resources": "resource", "park_bonuses": "Location Bonus pick", "scouts": "Scout", "swaps": "Swap"}


class DogParkNarrator(ScoreNarrator):
    """Tells a game of Dog Park."""

    _round = NONE
    _heading = ""

    def _event_handlers(self) -> Handlers:
        return {
            Event.SETUP: self._lay_table,
            Event.SEAT_EXTRAS: partial(self.because, "For the seat", loss="gave up"),
            Event.STEP_BEGUN: self._begin_step,
            Event.OFFERS_REVEALED: self._reveal_offers,
            Event.RECRUITED: self._recruit,
            Event.FORECAST: lambda: self.because(self.forecast_name(self.state.round)),
            Event.ABILITY: self._ability,
            Event.FREE_DOG: self._free_dog,
            Event.SITTING_OUT: partial(self.because, "No dog can be walked"),
            Event.LANDED: self._land,
            Event.LANDING_PAID: self.separately,
            Event.AUTO_WALKER_ROLLED: self._roll,
            Event.LAST_WALKER_PENALTY: partial(self._penalty, "Last in the Park"),
            Event.DOGS_COME_HOME: partial(self.because, "Dogs on the Lead"),
            Event.UNWALKED_PENALTY: partial(self._penalty, "Dogs never walked"),
        }

    def _public_name(self, move: int) -> str | None:
        if kind_of(move) == MoveKind.OFFER:
            return f"queue for {self.dog_name(self.state.field[first_of(move)])}, with a sealed Offer"
        return "keep an Objective" if kind_of(move) == MoveKind.KEEP else None

    # What changed

    def _tell_changes(self, old: State) -> None:
        state = self.state
        for seat in range(self.tables.walkers):
            self.tell(seat, list(self._changes_to(seat, old)))
        if scouted := [dog for dog in state.scouted if dog != NONE and dog not in list(old.scouted)]:
            self.tell(state.actor, [f"turned up {' and '.join(map(self.dog_name, scouted))}"])
        if dealt := [dog for dog, was in zip(state.field, old.field, strict=True) if dog != was == NONE]:
            self.say(Style.FACT, f"Dealt to the Field: {', '.join(map(self.dog_name, dealt))}.")
        brought_in = [dog for dog in state.field if dog != NONE and dog in set(old.scouted) - set(old.field)]
        self.recap(detail(self.dog_text(dog)) for dog in dealt + brought_in)

    def _changes_to(self, seat: int, old: State) -> Iterator[str]:
        state, walker, was = self.state, self.state.walkers[seat], old.walkers[seat]
        yield from (f"took {self.dog_name(dog)}" for dog in list(walker.dogs)[was.dog_count : walker.dog_count])
        if seat >= state.seats and walker.place not in (was.place, ENTRANCE):
            bonus = self.cards.leaving_bonuses[state.leaving_bonus].id
            yield f"left by the {bonus} bonus" if walker.place == EXIT else f"went to {self.cards.places[walker.place]}"
        yield from self.counts_changed(_holdings(was), _holdings(walker), gain_text)
        if walker.seat_points != was.seat_points:
            yield f"noted {seat_points_text(walker.seat_points)}"
        for slot in range(walker.dog_count):
            had = was.walked[slot] if slot < was.dog_count and walker.dogs[slot] == was.dogs[slot] else 0
            if (tokens := walker.walked[slot] - had) > 0:
                yield f"put {counted(tokens, 'Walked token')} on {self.dog_name(walker.dogs[slot])}"
        if seat == state.actor and state.next_dog_free and not old.next_dog_free and walker.lead == was.lead:
            yield "made the next dog free"
        for debt, noun in OWED.items():
            if seat == state.actor and (more := getattr(state.owed, debt) - getattr(old.owed, debt)) > 0:
                yield f"earned {counted(more, noun)}{' of choice' if debt == 'resources' else ''}"

    # Setup and headings

    @contextmanager
    def _lay_table(self) -> Iterator[None]:
        with self.quietly():
            yield
        self.recap(self._opening())

    def _opening(self) -> Iterator[Line]:
        yield self.awards()
        yield from self.forecasts(0)
        yield fact("Field:")
        yield from (detail(self.dog_text(dog)) for dog in self.state.field if dog != NONE)
        for seat in range(self.state.seats):
            yield fact(self.summary(seat))
            if is_solo(self.state):
                yield detail(self.objective_of(seat))
            else:
                yield from self.dealt_objectives(seat)

    def _begin_step(self) -> None:
        self.catch_up()
        state, rules = self.state, self.tables.rules
        if state.round != self._round:
            self._round, self._heading = state.round, ""
            self._open_round()
        auction = f", auction {state.auction + 1} of {rules.auctions}" if self.phase == "Recruitment" else ""
        if self._heading != self.phase + auction:
            self._heading = self.phase + auction
            self.say(Style.HEADING, self._heading)
            if auction:
                self.recap([fact(f"Field: {', '.join(self.dog_name(dog) for dog in state.field if dog != NONE)}.")])
            if state.step == Step.WALKING:
                self.recap(self.park())

    def _open_round(self) -> None:
        state = self.state
        self.say(Style.TITLE, f"Round {state.round + 1} of {self.tables.rules.rounds}")
        if state.forecasts[state.round] != NO_FORECAST:
            self.say(Style.FACT, self.forecast_text(state.round))
        self.say(Style.FACT, self.location_card_text())
        order = (self.names[in_turn(state, turn)] for turn in range(self.tables.walkers))
        self.say(Style.FACT, f"Turn order: {', '.join(order)}.")
        if state.round:
            self.recap(line for seat in range(self.tables.walkers) for line in self.walker(seat, texts=False))

    # Events within a round

    def _reveal_offers(self, slot: int, price: int) -> None:
        self.catch_up()
        state = self.state
        order = (in_turn(state, turn) for turn in range(self.tables.walkers))
        queue = {each: state.walkers[each].offer for each in order if state.walkers[each].queue == slot}
        offers = [
            f"{self.names[each]} {'offered' if each < state.seats else 'rolled'} {offer}"
            if each < state.seats or len(queue) > 1
            else f"{self.names[each]}, unopposed"
            for each, offer in queue.items()
        ]
        tie = " A tie goes to the front of the queue." if list(queue.values()).count(price) > 1 else ""
        self.say(Style.MOVE, f"Queue for {self.dog_name(state.field[slot])}: {', '.join(offers)}.{tie}")

    @contextmanager
    def _recruit(self, seat: int, how: int) -> Iterator[None]:
        with self.because("Leftover" if seat >= self.state.seats and how == HowAcquired.LEFTOVER else None):
            yield
        if how == HowAcquired.FREE:
            self.tell(seat, ["paid nothing, having too little Reputation for an Offer"])

    def _ability(self, slot: int) -> AbstractContextManager[None]:
        card = self.cards.dogs[self.state.walkers[self.state.actor].dogs[slot]]
        return self.because(f"{card.ability.name} ({card.name})")

    def _free_dog(self) -> None:
        state = self.state
        before = state.walkers[state.actor].dogs[state.placing]
        by_forecast = favours(forecast_now(state, self.tables), Effect.NEXT_DOG_FREE, self.tables.dogs[before].breed)
        cause = self.forecast_name(state.round) if by_forecast else f"the ability of {self.dog_name(before)}"
        self.tell(state.actor, [f"paid nothing, by {cause}"])

    def _land(self, is_occupied: bool, is_free: bool) -> None:
        if is_occupied:
            self.tell(self.state.actor, ["found it occupied"])
        if is_occupied and is_free:
            self.tell(self.state.actor, ["paid nothing, by a dog's ability"])

    def _roll(self) -> None:
        self.catch_up()
        self.say(Style.MOVE, f"{self.names[self.state.actor]}: rolled {self.state.roll}.", self.state.actor)

    @contextmanager
    def _penalty(self, label: str, seat: int, amount: int) -> Iterator[None]:
        reputation = self.state.walkers[seat].reputation
        stops = f" ({amount} due, but the track stops at 0)" if amount > reputation else ""
        with self.because(label + stops, loss="lost"):
            if stops and reputation == 0:
                self.tell(seat, ["lost nothing"])
            yield


def _holdings(walker: Walker) -> dict[str, int]:
    return {"reputation": walker.reputation, **dict(zip(RESOURCES, walker.resources, strict=True))}
