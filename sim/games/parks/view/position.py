"""PARKS as a strategy written in Python sees it. A public interface: docs/reference/views.md describes it."""

from collections import Counter
from collections.abc import Mapping
from copy import copy
from dataclasses import dataclass
from functools import cached_property
from types import MappingProxyType

from sim.core.datatypes.records import fill
from sim.core.text.catalog import Card, counts
from sim.core.view.base import Player, View
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.piles import cards_in
from sim.games.parks.model.state import (
    TRAILHEAD,
    Bill,
    Decision,
    State,
    Step,
    TaskKind,
    awaits_trail,
    campsites_in_play,
    has_tent,
)
from sim.games.parks.model.vocabulary import NONE, TOKENS, Token
from sim.games.parks.rules import prices
from sim.games.parks.text.catalog import ParksCatalog, held, price_counts

DECKS = ("parks", "gear", "canteens", "years")


@dataclass(frozen=True, eq=False)
class ParksPlayer(Player):
    """What a view shows of a player of PARKS."""

    first: bool
    seat_points: int
    camera: bool
    campfire: bool
    tokens: Mapping[str, int]
    photos: int
    hikers: tuple[int, ...]
    visited: tuple[Card, ...]
    reserved: tuple[Card, ...]
    gear: tuple[Card, ...]
    empty_canteens: tuple[Card, ...]
    full_canteens: tuple[Card, ...]
    years: tuple[Card, ...] | None
    year_count: int


@dataclass(frozen=True)
class Place:
    """A site of the trail, or one of its two ends."""

    number: int
    site: Card | None
    weather: str | None
    tent: bool
    hikers: int


class ParksView(View):
    """A position of PARKS as one player sees it."""

    _cards: ParksCatalog
    _tables: PackedTables
    _state: State

    @property
    def season(self) -> int:
        return self._state.season

    @property
    def season_card(self) -> Card | None:
        return self._cards.seasons[self._state.season_card] if self.season else None

    @cached_property
    def trail(self) -> tuple[Place, ...]:
        end, sites = self._state.trail_end, self._cards.sites
        return tuple(
            Place(
                number=number,
                site=sites[space.site] if TRAILHEAD < number < end else None,
                weather=None if space.weather == NONE else TOKENS[space.weather],
                tent=has_tent(self._state, number),
                hikers=space.hikers,
            )
            for number, space in zip(range(end + 1), self._state.trail, strict=False)
        )

    @property
    def place(self) -> Place | None:
        between_hikes = self._state.ask == Decision.HIKE or self._state.step in (Step.YEARS, Step.SEASON_END)
        return None if between_hikes else self.trail[self._state.place]

    @property
    def parks(self) -> tuple[Card, ...]:
        return tuple(self.park_tokens)

    @cached_property
    def park_tokens(self) -> Mapping[Card, int]:
        slots = zip(
            range(self._tables.rules.parks_shown), self._state.parks_shown, self._state.park_tokens, strict=False
        )
        return MappingProxyType({self._cards.parks[card]: tokens for _, card, tokens in slots if card != NONE})

    @cached_property
    def gear(self) -> tuple[Card, ...]:
        shown = list(self._state.gear_shown)[: self._tables.rules.gear_shown]
        return tuple(self._cards.gear[card] for card in shown if card != NONE)

    @cached_property
    def campsites(self) -> Mapping[Card, int]:
        room = Counter[Card]()
        for side, places in campsites_in_play(self._state, self._tables):
            room[self._cards.campsites[side]] += places
        return MappingProxyType(dict(room))

    @property
    def supply(self) -> Mapping[str, int]:
        return counts((*TOKENS, "photos"), (*self._state.supply.tokens, self._state.photos_left))

    @property
    def decks(self) -> Mapping[str, int]:
        state = self._state
        left = state.park_deck.left, cards_in(state.gear_pile), state.canteen_deck.left, cards_in(state.year_pile)
        return counts(DECKS, left)

    @property
    def first_token_free(self) -> bool:
        return not self._state.first_claimed

    @property
    def gear_bonuses(self) -> int:
        return max(0, self._tables.bonus_buyers - self._state.buyers)

    @property
    def fresh_water(self) -> int:
        return self._state.supply.fresh_water

    @property
    def bill(self) -> Mapping[str, int] | None:
        bill = self._state.bill
        return price_counts(bill.icons, bill.any_icons) if self._state.ask == Decision.PAYMENT else None

    @property
    def paying_for(self) -> Card | None:
        if self._state.ask != Decision.PAYMENT:
            return None
        task = self._state.tasks[self._state.task_count - 1]
        deck = {TaskKind.VISIT: self._cards.parks, TaskKind.BUY: self._cards.gear}.get(TaskKind(task.kind))
        return deck[task.card] if deck else None

    def price(self, card: Card) -> Mapping[str, int]:
        """Return what a park or a gear card would cost the viewer now, after discounts."""
        state, tables, cards, bill = self._on_my_turn, self._tables, self._cards, Bill()
        if card in cards.park_numbers:
            prices.bill_park(state, tables, tables.parks[cards.park_numbers[card]], bill)
        elif card in cards.gear_numbers:
            prices.write_bill(bill, Token.SUN, prices.gear_price(state, tables, cards.gear_numbers[card], False), 1)
        else:
            raise ValueError(f"price() takes a park or a gear card that is in this game, not {card!r}")
        return price_counts(bill.icons, bill.any_icons, card.wildlife if card in cards.park_numbers else 0)

    @cached_property
    def _on_my_turn(self) -> State:
        """A copy of the state with the viewer as the mover, since the rules price cards for the mover."""
        state: State = self._viewer.lookahead.copy(self._state)
        state.mover = self._viewer.seat
        return state

    @staticmethod
    def _hide_seat(state: State, tables: PackedTables) -> bool:
        """Move a player who is choosing a Year card to seat 0, since the turn order is not drawn yet."""
        if not awaits_trail(state, tables):
            return False
        order = [(state.mover + step) % state.seats for step in range(state.seats)]
        fill(state.players, [copy(state.players[seat]) for seat in order])
        state.mover = 0
        return True

    def _player(self, seat: int) -> ParksPlayer:
        state, cards, player = self._state, self._cards, self._state.players[seat]
        has_order = not awaits_trail(state, self._tables)
        return ParksPlayer(
            _seat=seat,
            seat=self._shown_seat(seat),
            first=has_order and state.first == seat,
            seat_points=player.seat_points,
            camera=has_order and state.camera == seat,
            campfire=player.campfire,
            tokens=counts(TOKENS, player.tokens),
            photos=player.photos,
            hikers=tuple(sorted(list(player.hikers)[: self._tables.rules.hikers])),
            visited=held(player.visited, cards.parks),
            reserved=held(player.reserved, cards.parks),
            gear=held(player.gear, cards.gear),
            empty_canteens=held(player.empty_canteens, cards.canteens),
            full_canteens=held(player.full_canteens, cards.canteens),
            years=held(player.years, cards.years) if seat == self._viewer.seat else None,
            year_count=player.years.count,
        )
