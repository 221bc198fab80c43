"""A position of PARKS and its final scoring in words, and what the mover is asked."""

from collections.abc import Iterator

from sim.core.components.seats import with_seat_part
from sim.core.text.catalog import Card
from sim.core.text.narrator import Line, Narrator, detail, fact, seat_points_text
from sim.games.parks.model.card_sets import members
from sim.games.parks.model.moves import MoveKind, first_of, kind_of
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.piles import cards_in
from sim.games.parks.model.state import (
    TRAILHEAD,
    Bill,
    Decision,
    State,
    awaits_trail,
    campsites_in_play,
    has_tent,
)
from sim.games.parks.model.tally import SCORE_PARTS, Tally
from sim.games.parks.model.vocabulary import NONE, TOKENS
from sim.games.parks.rules.prices import bill_action
from sim.games.parks.rules.scoring import is_second_copy, tally_up, year_count, year_points
from sim.games.parks.tables import in_play, rows
from sim.games.parks.text import card_text
from sim.games.parks.text.card_text import points_text, tokens_text
from sim.games.parks.text.catalog import ParksCatalog, held

QUESTIONS = {
    Decision.KEEP_YEAR: "Which Year card do you keep?",
    Decision.HIKE: "Where do you hike?",
    Decision.CAMP_OR_SITE: "Do you camp, or use the site?",
    Decision.FILL: "Do you fill a canteen with the water just gained?",
    Decision.BOTTLE: "Do you fill a canteen from the supply?",
    Decision.SITE_SWAP: "Which tokens do you take?",
    Decision.RETURN_YEAR: "Which Year card do you put back?",
    Decision.DISCARD: "You hold too many tokens. Which do you discard?",
}


class PositionNarrator(Narrator):
    """Shows the position. `sim play`, the recaps of `sim replay` and `str(view)` all use it."""

    state: State
    tables: PackedTables
    cards: ParksCatalog
    tie_break = "the parks visited"

    def table(self, whole: bool) -> Iterator[Line]:
        state, starts_turn = self.state, self.state.ask == Decision.HIKE
        if (whole or starts_turn) and state.season:
            yield fact(f"Season {state.season} of {self.tables.rules.seasons}. {self.season_text()}")
        if whole or starts_turn:
            yield from () if awaits_trail(state, self.tables) else self.trail()
            yield from self.display()
        if whole:
            yield from self.campsites()
            yield fact(self._supply())
        for seat in sorted(range(state.seats), key=lambda seat: seat == self.viewer):
            if whole or (starts_turn and seat == self.viewer):
                yield from self.player(seat, texts=whole or None)
            elif seat == self.viewer:
                yield fact(self.summary(seat))

    def question(self) -> str:
        bill = self.state.bill
        if self.state.ask == Decision.PAYMENT:
            return f"You owe {tokens_text(bill.icons, bill.any_icons)}. How do you pay?"
        return QUESTIONS.get(Decision(self.state.ask), "What do you do?")

    def has_turn_order(self) -> bool:
        return not awaits_trail(self.state, self.tables)

    def note(self, move: int) -> str:
        kind, first, card = kind_of(move), first_of(move), self.cards.card_of(move)
        if kind in (MoveKind.PHOTO, MoveKind.TRADE):
            bill = Bill()
            bill_action(self.state, self.tables, self.state.action, bill)
            return f"costs {tokens_text(bill.icons, bill.any_icons)}"
        if kind == MoveKind.CAMP:
            return card_text.action_text(self.components.rows(rows.CampsiteRow)[first])
        if kind in (MoveKind.USE_SITE, MoveKind.COPY):
            return self._site_text(self.state.place if kind == MoveKind.USE_SITE else first)
        return str(card.text) if card and kind != MoveKind.SITE_SWAP else ""

    def score_pad(self, seat: int) -> dict[str, int]:
        tally = Tally()
        tally_up(self.state, self.tables, seat, tally)
        return {label: getattr(tally, part) for part, label in with_seat_part(SCORE_PARTS, self.components).items()}

    def score_notes(self) -> Iterator[Line]:
        for seat in range(self.state.seats):
            player = self.state.players[seat]
            yield fact(self.summary(seat))
            visited = [f"{park.name} {park.points}" for park in held(player.visited, self.cards.parks)]
            yield detail(f"Visited: {', '.join(visited) or 'no park'}.")
            for card in members(player.years):
                year = self.tables.years[card]
                outcome = f"The count is {year_count(year, player)}: {points_text(year_points(year, player))}."
                is_copy = is_second_copy(player, self.tables, card)
                yield detail(f"{in_full(self.cards.years[card])} {'A second copy: 0 points.' if is_copy else outcome}")

    def season_text(self) -> str:
        season = in_play.seasons(self.components)[self.state.season_card]
        return f"{season.name}: {card_text.season_text(season)}"

    def trail(self) -> Iterator[Line]:
        state, end = self.state, self.state.trail_end
        names = ["Trailhead", *(self.cards.sites[state.trail[place].site].name for place in range(1, end)), "Trail end"]
        yield fact("Trail:")
        for place, name in enumerate(names):
            space = state.trail[place]
            marks = ([f"+1 {TOKENS[space.weather]}"] if space.weather != NONE else []) + ["tent"] * has_tent(
                state, place
            )
            for seat in range(state.seats):
                count = list(state.players[seat].hikers)[: self.tables.rules.hikers].count(place)
                marks += [self.names[seat] + (f" x{count}" if count > 1 else "")] if count else []
            text = self._site_text(place) if TRAILHEAD < place < end else self._trail_end() if place == end else ""
            cells = (f"{place:>2} {name:<{max(map(len, names))}}", text, f"[{', '.join(marks)}]" if marks else "")
            yield detail(" ".join(filter(None, cells)).rstrip())

    def campsites(self) -> Iterator[Line]:
        table = self.components.rows(rows.CampsiteRow)
        for side, room in campsites_in_play(self.state, self.tables):
            yield fact(f"Campsite {table[side].name}: {card_text.action_text(table[side])} Room for {room}.")

    def display(self) -> Iterator[Line]:
        state, rules = self.state, self.tables.rules
        yield fact("Parks and gear:")
        for slot, card in enumerate(list(state.parks_shown)[: rules.parks_shown]):
            if card != NONE:
                count = state.park_tokens[slot]
                tokens = f" [+{count} {self.cards.seasons[state.season_card].token}]" if count else ""
                yield detail(in_full(self.cards.parks[card]) + tokens)
        shown = list(state.gear_shown)[: rules.gear_shown]
        yield from (detail(in_full(self.cards.gear[card])) for card in shown if card != NONE)

    def summary(self, seat: int) -> str:
        state, player = self.state, self.state.players[seat]
        has_order = self.has_turn_order()
        facts = [
            tokens_text(player.tokens) if any(player.tokens) else "no tokens",
            f"{player.photos} photo{'' if player.photos == 1 else 's'}",
            f"campfire {'lit' if player.campfire else 'out'}",
            *["the camera"] * (has_order and state.camera == seat),
            *["the first player token"] * (has_order and state.first == seat),
            *[seat_points_text(player.seat_points)] * (player.seat_points != 0),
        ]
        return f"{self.names[seat]}: {'; '.join(facts)}."

    def player(self, seat: int, texts: bool | None) -> Iterator[Line]:
        """Show a player and their cards. With `texts` as None, only Year cards and reserved parks have their texts."""
        player, cards = self.state.players[seat], self.cards
        yield fact(self.summary(seat))
        piles = {
            "Year card": (held(player.years, cards.years) if self.sees(seat) else (), texts is not False),
            "Reserved": (held(player.reserved, cards.parks), texts is not False),
            "Gear": (held(player.gear, cards.gear), texts),
            "Empty canteen": (held(player.empty_canteens, cards.canteens), texts),
            "Full canteen": (held(player.full_canteens, cards.canteens), False),
            "Visited": (held(player.visited, cards.parks), texts and seat == self.viewer),
        }
        brief = (
            []
            if self.sees(seat) or awaits_trail(self.state, self.tables)
            else [f"Year cards: {player.years.count}, secret."]
        )
        for label, (pile, with_texts) in piles.items():
            if with_texts:
                yield from (detail(f"{label}: {in_full(card)}") for card in pile)
            elif pile:
                plural = "s" if len(pile) > 1 and " " in label else ""
                brief.append(f"{label}{plural}: {', '.join(card.name for card in pile)}.")
        if brief:
            yield detail(" ".join(brief))

    def _site_text(self, place: int) -> str:
        return card_text.action_text(self.components.rows(rows.SiteRow)[self.state.trail[place].site])

    def _trail_end(self) -> str:
        token = "" if self.state.first_claimed else " (first player token)"
        bonus = " (gear bonus)" if self.state.buyers < self.tables.bonus_buyers else ""
        return f"Reserve{token}, buy{bonus} or visit."

    def _supply(self) -> str:
        state = self.state
        decks = f"{state.park_deck.left} parks, {cards_in(state.gear_pile)} gear, {state.canteen_deck.left} canteens"
        fresh = f" Water gained in this turn: {state.supply.fresh_water}." if state.supply.fresh_water else ""
        return f"Supply: {tokens_text(state.supply.tokens)}; {state.photos_left} photos. Decks: {decks}.{fresh}"


def in_full(card: Card) -> str:
    """Return a card's name with its text."""
    return f"{card.name} - {card.text}"
