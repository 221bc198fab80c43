"""Where a game is forked to value a park, a gear card, a canteen or a Year card, and how that card is inserted."""

from sim.core.compiler import compiled
from sim.core.contract.forks import NO_CARD, NOT_A_FORK, OUT_OF_REACH, PLAY_ON, CardKind, ForkMeasure, Forks, Pairing
from sim.games.parks.experiments import edits
from sim.games.parks.logs.about import GEAR_GROUPS
from sim.games.parks.model.card_sets import CardSet, add_card, holds, next_card, remove_card
from sim.games.parks.model.holdings import Holdings, read_holdings
from sim.games.parks.model.moves import MoveKind, move_of
from sim.games.parks.model.packed_tables import Canteen, Gear, PackedTables, Year
from sim.games.parks.model.state import Decision, State
from sim.games.parks.model.vocabulary import NONE, CardType, Effect, HowAcquired
from sim.games.parks.rules.gear import gear_budget, take_gear
from sim.games.parks.rules.scoring import year_points
from sim.games.parks.rules.visits import can_visit
from sim.games.parks.tables import in_play
from sim.games.parks.text.card_text import points_text

INSTANTS = {
    "": "No instant",
    "gain": "Tokens",
    "photo": "Photo",
    "park": "Another park",
    "camera": "Camera",
    "camp": "Campsite",
    "year": "Year card",
    "gear": "Free gear",
    "canteen": "Canteen",
}
RESERVATIONS = 3
"""How many of a seat's reservations in a season are fork points. Later ones are too rare to wait for."""


@compiled
def fork_round(state: State, tables: PackedTables, kind: int, seat: int) -> int:
    """Return the season of a fork point, 0 at setup, or NOT_A_FORK."""
    player = state.players[seat]
    if kind == CardType.CANTEEN:
        return 0 if tables.rules.start_canteens > 0 and player.empty_canteens.count > 0 else NOT_A_FORK
    if kind == CardType.YEAR:
        return 0 if tables.rules.years_dealt > 0 and player.years.count == 1 else NOT_A_FORK
    is_fork = state.ask == Decision.PAUSE if kind == CardType.PARK else could_buy_any_gear(state, tables)
    return state.season if is_fork and state.mover == seat else NOT_A_FORK


@compiled
def could_buy_any_gear(state: State, tables: PackedTables) -> bool:
    """Say whether the mover is at the trail end, can afford the dearest printed gear, and has another option."""
    if state.ask != Decision.ACTION or state.action.effect != Effect.TRAIL_END:
        return False
    holdings = Holdings()
    read_holdings(state, tables, holdings)
    has_other_action = holdings.can_reserve or can_visit(state, tables, holdings)
    return has_other_action and tables.dearest_printed_gear <= gear_budget(state, tables, holdings, Effect.TRAIL_END)


@compiled
def insert_card(state: State, tables: PackedTables, kind: int, seat: int, card: int) -> int:
    """Give the seat an extra card at a fork point, as `ForkRules.insert_card` describes."""
    player = state.players[seat]
    if kind == CardType.GEAR:
        return buy_or_abstain(state, tables, card)
    if kind == CardType.PARK:
        exchange(player.reserved, state.just_reserved, card)
    elif kind == CardType.CANTEEN:
        exchange(player.empty_canteens, next_card(player.empty_canteens, NONE), card)
    else:
        kept = next_card(player.years, NONE)
        exchange(player.years, kept, card)
        exchange(player.known_years, kept, card)
    return PLAY_ON


@compiled
def insert_paired(state: State, tables: PackedTables, kind: int, seat: int, card: int, place: int) -> int:
    """Give the seat a card of a pair. Gear is a gift, since one action cannot buy two. Any other second is an extra."""
    player = state.players[seat]
    if kind == CardType.GEAR:
        if card != NO_CARD:
            take_gear(state, tables, card, HowAcquired.FREE)
    elif place == 0:
        insert_card(state, tables, kind, seat, card)
    elif kind == CardType.PARK:
        add_card(player.reserved, card)
    else:
        add_card(player.empty_canteens, card)
    return PLAY_ON


@compiled
def exchange(cards: CardSet, old: int, new: int) -> None:
    """Replace a card of the set with another, or with NO_CARD. The old card leaves the game."""
    remove_card(cards, old)
    if new != NO_CARD:
        add_card(cards, new)


@compiled
def buy_or_abstain(state: State, tables: PackedTables, card: int) -> int:
    if card == NO_CARD:
        state.buys_no_gear = True
        return PLAY_ON
    holdings = Holdings()
    read_holdings(state, tables, holdings)
    if tables.gear[card].cost > gear_budget(state, tables, holdings, Effect.TRAIL_END):
        return OUT_OF_REACH
    return move_of(MoveKind.BUY, card, 0)


@compiled
def measure(state: State, tables: PackedTables, seat: int, card: int, fact: int) -> int:
    """Return 1 if the Year card was still held and scored, and otherwise 0."""
    player = state.players[seat]
    return 1 if card >= 0 and holds(player.years, card) and year_points(tables.years[card], player) > 0 else 0


def _declare_extra_cards(tables: PackedTables, extra_cards: int, printed: PackedTables) -> None:
    tables.extra_cards = extra_cards
    tables.dearest_printed_gear = max((printed.gear[card].cost for card in range(printed.gear_count)), default=0)


def _but_for_row(card: Gear | Canteen | Year) -> bytes:
    copy = type(card).from_buffer_copy(card)  # type: ignore[union-attr]
    copy.row = 0
    return bytes(copy)


def _seasons(tables: PackedTables) -> range:
    return range(1, tables.rules.seasons + 1)


YEARS = CardKind(
    name="year",
    code=CardType.YEAR,
    noun="Year card",
    moment="took the place of the one kept at setup",
    against="deck and none",
    tolerance=0.5,
    rows=in_play.years,
    editable_numbers=edits.of_year,
    records=lambda tables: tables.years,
    identity=_but_for_row,
    measures=lambda _components: [ForkMeasure("met", 0, "Kept and scored", True)],
)
PARKS = CardKind(
    name="park",
    code=CardType.PARK,
    noun="park",
    moment="took the place of one just reserved",
    against="deck",
    tolerance=1.0,
    rows=in_play.parks,
    editable_numbers=edits.of_park,
    records=lambda tables: tables.parks,
    rounds=_seasons,
    forks_per_round=lambda _tables: RESERVATIONS,
    pools=lambda _components, park: {
        "instant": INSTANTS[park.instant.partition(":")[0]],
        "points": points_text(park.points),
    },
    pairing=Pairing("were both reserved, in place of one just reserved"),
)
GEAR = CardKind(
    name="gear",
    code=CardType.GEAR,
    noun="gear card",
    moment="was bought at the trail end, at its price",
    against="other action",
    tolerance=0.5,
    rows=in_play.gear,
    editable_numbers=edits.of_gear,
    records=lambda tables: tables.gear,
    rounds=_seasons,
    forks_per_round=lambda tables: tables.rules.hikers,
    identity=_but_for_row,
    pools=lambda _components, row: {"effect": GEAR_GROUPS[row.effect]},
    pairing=Pairing("were given free at the trail end"),
)
CANTEENS = CardKind(
    name="canteen",
    code=CardType.CANTEEN,
    noun="canteen",
    moment="took the place of the one dealt at setup",
    against="deck",
    tolerance=0.5,
    rows=in_play.canteens,
    editable_numbers=edits.of_canteen,
    records=lambda tables: tables.canteens,
    identity=_but_for_row,
    pairing=Pairing("were both dealt at setup, in place of one"),
)
FORKS = Forks(
    (YEARS, PARKS, GEAR, CANTEENS), "season", fork_round, insert_card, insert_paired, measure, _declare_extra_cards
)
"""How this game's cards are valued."""
