"""What each move of Dog Park leads to, in words."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from ctypes import addressof
from functools import partial
from typing import Any

from sim.core.text.narrator import Line, Style, detail, fact
from sim.core.text.watch import Watchers
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT, NO_FORECAST
from sim.games.dogpark.model.state import NONE, Decision, State, Step, Walker, begin_step, in_turn, is_solo
from sim.games.dogpark.model.vocabulary import RESOURCES, HowAcquired
from sim.games.dogpark.rules import abilities, gains, home_time, recruitment, selection, setup, walking
from sim.games.dogpark.tables import in_play
from sim.games.dogpark.text import card_text
from sim.games.dogpark.text.card_text import counted, gain_text
from sim.games.dogpark.text.final_score import ScoreNarrator

OWED = {"resources": "resource", "park_bonuses": "Location Bonus pick", "scouts": "Scout", "swaps": "Swap"}


class DogParkNarrator(ScoreNarrator):
    _round = NONE
    _heading = ""

    def _watchers(self) -> Watchers:
        return {
            setup.lay_table: self._lay_table,
            begin_step: self._begin,
            (recruitment.recruit, recruitment.settle_queue): self._settle_queue,
            recruitment.recruit: self._recruit,
            (gains.lose_reputation, recruitment.recruit): lambda: nullcontext(),
            gains.pay_forecast: self._forecast,
            abilities.use_ability: self._ability,
            gains.lose_reputation: self.apart,
            selection.open_selection: self._forecast,
            selection.place_dog: self._place_dog,
            selection.select: self._sit_out,
            walking.walk_to: self._walk_to,
            (walking.claim_space, walking.walk_to): self._land_without_paying,
            walking.roll_for_auto_walker: self._roll,
            (walking.move_auto_walker, walking.roll_for_auto_walker): self._walk_as_rolled,
            (gains.lose_reputation, walking.walk_on): partial(self._penalty, "Last in the Park"),
            home_time.go_home: self._go_home,
            (gains.lose_reputation, home_time.go_home): partial(self._penalty, "Dogs never walked"),
        }

    def _disguise(self, move: int) -> str | None:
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
        for slot in range(walker.dog_count):
            had = was.walked[slot] if slot < was.dog_count and walker.dogs[slot] == was.dogs[slot] else 0
            if (tokens := walker.walked[slot] - had) > 0:
                yield f"put {counted(tokens, 'Walked token')} on {self.dog_name(walker.dogs[slot])}"
        for debt, noun in OWED.items():
            if seat == state.actor and (more := getattr(state.owed, debt) - getattr(old.owed, debt)) > 0:
                yield f"earned {counted(more, noun)}{' of choice' if debt == 'resources' else ''}"

    # Setup and headings

    @contextmanager
    def _lay_table(self) -> Iterator[None]:
        with self.quietly():
            yield
        autos = self.tables.walkers - self.state.seats
        self.names += [f"Auto Walker {number + 1}" if autos > 1 else "Auto Walker" for number in range(autos)]
        self.recap(self._opening())

    def _opening(self) -> Iterator[Line]:
        yield self.awards()
        yield from self.forecasts(0)
        yield fact("Field:")
        yield from (detail(self.dog_text(dog)) for dog in self.state.field if dog != NONE)
        for seat in range(self.state.seats):
            yield fact(self.standing(seat))
            if is_solo(self.state):
                yield detail(self.goal(seat))
            else:
                dealt = (self.cards.objectives[card] for card in self.state.walkers[seat].objectives)
                yield from (detail(f"Dealt Objective {card.id}: {card.text}") for card in dealt)

    @contextmanager
    def _begin(self) -> Iterator[None]:
        self.catch_up()
        yield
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
        card = self.cards.location_cards[state.location_cards[state.round]]
        bonuses = in_play.location_cards(self.components)[card]
        self.say(Style.FACT, f"Location Bonus card {card}: {card_text.location_card_text(bonuses)}")
        order = (self.names[in_turn(state, turn)] for turn in range(self.tables.walkers))
        self.say(Style.FACT, f"Turn order: {', '.join(order)}.")
        if state.round:
            self.recap(line for seat in range(self.tables.walkers) for line in self.walker(seat, texts=False))

    # The rules that are watched

    @contextmanager
    def _settle_queue(self, slot: int, price: int) -> Iterator[None]:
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
        with self.apart():
            yield

    @contextmanager
    def _recruit(self, seat: int, how: int) -> Iterator[None]:
        with self.because("Leftover" if seat >= self.state.seats else None):
            yield
        if how == HowAcquired.FREE:
            self.tell(seat, ["paid nothing, having too little Reputation for an Offer"])

    def _forecast(self) -> AbstractContextManager[None]:
        has_one = self.state.forecasts[self.state.round] != NO_FORECAST
        return self.because(self.forecast_name(self.state.round) if has_one else None)

    def _ability(self, slot: int) -> AbstractContextManager[None]:
        card = self.cards.dogs[self.state.walkers[self.state.actor].dogs[slot]]
        return self.because(f"{card.ability.name} ({card.name})")

    @contextmanager
    def _place_dog(self) -> Iterator[None]:
        if self.state.next_dog_free:
            self.tell(self.state.actor, [f"paid nothing, by {self.forecast_name(self.state.round)}"])
        yield

    def _sit_out(self) -> AbstractContextManager[None]:
        return self.because("No dog can be walked")

    @contextmanager
    def _walk_to(self, space: int) -> Iterator[None]:
        if self.standing_on(space):
            self.tell(self.state.actor, ["found it occupied"])
        yield

    @contextmanager
    def _land_without_paying(self) -> Iterator[None]:
        if len(self.standing_on(self.state.walkers[self.state.actor].place)) > 1:
            self.tell(self.state.actor, ["paid nothing, by a dog's ability"])
        yield

    @contextmanager
    def _roll(self) -> Iterator[None]:
        self.catch_up()
        yield
        if self.state.ask == Decision.BRANCH:
            self._say_roll()

    @contextmanager
    def _walk_as_rolled(self) -> Iterator[None]:
        self._say_roll()
        with self.apart():
            yield

    def _say_roll(self) -> None:
        self.say(Style.MOVE, f"{self.names[self.state.actor]}: rolled {self.state.roll}.", self.state.actor)

    def _go_home(self) -> AbstractContextManager[None]:
        return self.because("Dogs on the Lead")

    @contextmanager
    def _penalty(self, label: str, player: Walker, amount: int) -> Iterator[None]:
        stops = f" ({amount} due, but the track stops at 0)" if amount > player.reputation else ""
        with self.because(label + stops, loss="lost"):
            if stops and player.reputation == 0:
                self.tell(_seat_of(self.state, player), ["lost nothing"])
            yield


def _seat_of(state: Any, player: Any) -> int:
    return next(seat for seat, walker in enumerate(state.walkers) if addressof(walker) == addressof(player))


def _holdings(walker: Walker) -> dict[str, int]:
    return {"reputation": walker.reputation, **dict(zip(RESOURCES, walker.resources, strict=True))}
