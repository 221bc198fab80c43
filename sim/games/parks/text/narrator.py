"""What each move of PARKS leads to, in words."""

from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from functools import partial

from sim.core.text.catalog import Card
from sim.core.text.narrator import Handlers, Style, seat_points_text
from sim.games.parks.model.card_sets import CardSet, members
from sim.games.parks.model.events import Event
from sim.games.parks.model.moves import MoveKind, kind_of
from sim.games.parks.model.state import Player, State, has_tent
from sim.games.parks.model.vocabulary import NONE, TOKENS
from sim.games.parks.text.card_text import points_text
from sim.games.parks.text.position import PositionNarrator, in_full

SECRET_MOVES = {
    MoveKind.KEEP_YEAR: "keep a Year card",
    MoveKind.GIVE_YEAR: "give up a Year card",
    MoveKind.RETURN_YEAR: "put back a Year card",
}
LOSSES = {MoveKind.DISCARD: "discarded", MoveKind.FILL: "poured", MoveKind.EXCHANGE: "gave"}


class ParksNarrator(PositionNarrator):
    """Tells a game of PARKS."""

    _next_task: str | None = None
    """The label for whatever the next task gives."""

    def _event_handlers(self) -> Handlers:
        return {
            Event.SETUP: self._lay_table,
            Event.SEAT_EXTRAS: partial(self.because, "For the seat", loss="gave up"),
            Event.TRAIL_LAID: self._lay_trail,
            Event.SEASON_START: self._start_season,
            Event.SEASON_END: self._end_of_season,
            Event.CLEARING_UP: partial(self.because, "Clearing up"),
            Event.WEATHER: partial(self.because, "Weather"),
            Event.TASK: self._task,
            Event.CANTEEN_FILLED: self._fill,
            Event.SEASON_BONUS: self._season_bonus,
            Event.EXCHANGE_GAIN: self.separately,
            Event.PARK_TOKENS: partial(self.because, "From the park"),
            Event.GEAR_BONUS: partial(self.because, "Gear bonus"),
        }

    def _public_name(self, move: int) -> str | None:
        return SECRET_MOVES.get(MoveKind(kind_of(move)))

    def _loss_verb(self, move: int) -> str:
        return LOSSES.get(MoveKind(kind_of(move)), "paid")

    # What changed

    def _tell_changes(self, old: State) -> None:
        state, rules = self.state, self.tables.rules
        for seat in range(state.seats):
            self.tell(seat, [*self._changes_to(seat, old), *self._new_cards(seat, old)])
        for deck, shown, was, count in (
            (self.cards.parks, state.parks_shown, old.parks_shown, rules.parks_shown),
            (self.cards.gear, state.gear_shown, old.gear_shown, rules.gear_shown),
        ):
            for card in list(shown)[:count]:
                if card != NONE and card not in list(was)[:count]:
                    self.say(Style.DETAIL, f"Turned up: {in_full(deck[card])}", self._subject)

    def _changes_to(self, seat: int, old: State) -> Iterator[str]:
        state, player, was = self.state, self.state.players[seat], old.players[seat]
        yield from self.counts_changed(_holdings(was), _holdings(player), _amount)
        if player.seat_points != was.seat_points:
            yield f"noted {seat_points_text(player.seat_points)}"
        if player.campfire != was.campfire:
            yield f"{'relit' if player.campfire else 'put out'} the campfire"
        if seat == state.mover and has_tent(old, state.place) and not has_tent(state, state.place):
            yield "took the tent"
        if seat == state.camera != old.camera:
            yield "took the camera"
        if seat == state.first and (state.first != old.first or state.first_claimed > old.first_claimed):
            yield f"{'kept' if seat == old.first else 'took'} the first player token"
        if emptied := max(0, was.full_canteens.count - player.full_canteens.count):
            yield f"emptied {emptied} canteen{'' if emptied == 1 else 's'}"

    def _new_cards(self, seat: int, old: State) -> Iterator[str]:
        player, was, cards, rules = self.state.players[seat], old.players[seat], self.cards, self.tables.rules
        for card in _added(player.visited, was.visited):
            yield f"visited {cards.parks[card].name}, for {points_text(cards.parks[card].points)}"
        for card in _added(player.reserved, was.reserved, *list(old.parks_shown)[: rules.parks_shown]):
            yield f"drew {_with_text(cards.parks[card])}"
        for card in _added(player.gear, was.gear):
            was_shown = card in list(old.gear_shown)[: rules.gear_shown]
            yield f"took {cards.gear[card].name}" if was_shown else f"drew {_with_text(cards.gear[card])}"
        for card in _added(player.empty_canteens, was.empty_canteens, *members(was.full_canteens)):
            yield f"drew the canteen {_with_text(cards.canteens[card])}"
        for card in _added(player.years, was.years):
            yield f"drew the Year card {_with_text(cards.years[card])}" if self.sees(seat) else "drew a Year card"

    # Events

    @contextmanager
    def _lay_table(self) -> Iterator[None]:
        with self.quietly():
            yield
        self.recap(self.display())
        self.recap(line for seat in range(self.state.seats) for line in self.player(seat, texts=True))

    @contextmanager
    def _lay_trail(self) -> Iterator[None]:
        self.catch_up()
        with self.quietly():
            yield

    @contextmanager
    def _start_season(self) -> Iterator[None]:
        with self._lay_trail():
            yield
        state = self.state
        self.say(Style.TITLE, f"Season {state.season} of {self.tables.rules.seasons}")
        self.say(Style.FACT, self.season_text())
        self.recap([*self.trail(), *self.display()])
        for line in self.campsites():
            self.say(line.style, line.text)
        if state.season > 1:
            self.recap(line for seat in range(state.seats) for line in self.player(seat, texts=False))

    def _end_of_season(self) -> None:
        self.catch_up()
        self.say(Style.HEADING, f"End of season {self.state.season}")
        self.say(Style.FACT, f"With the camera, {self.names[self.state.camera]} may pay for a photo.")

    @contextmanager
    def _fill(self) -> Iterator[None]:
        with self.separately():
            yield
        self._next_task = "Canteen"

    def _task(self) -> AbstractContextManager[None]:
        label, self._next_task = self._next_task, None
        return self.because(label)

    def _season_bonus(self) -> AbstractContextManager[None]:
        return self.because(self.cards.seasons[self.state.season_card].name)


def _holdings(player: Player) -> dict[str, int]:
    return {**dict(zip(TOKENS, player.tokens, strict=True)), "photo": player.photos}


def _amount(thing: str, count: int) -> str:
    return f"{count} {thing}{'s' if thing == 'photo' and count > 1 else ''}"


def _added(now: CardSet, before: CardSet, *known: int) -> list[int]:
    return [] if now.count == 0 else sorted(set(members(now)) - {*members(before), *known})


def _with_text(card: Card) -> str:
    return f"{card.name} ({card.text.removesuffix('.')})"
