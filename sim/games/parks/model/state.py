"""The state of a game in progress."""

from enum import IntEnum
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import clear_bytes
from sim.core.contract.engine import Position
from sim.core.datatypes.bits import has
from sim.core.datatypes.deck import Deck
from sim.core.datatypes.records import I8, I16, I32, I64, Array, Flag, Record, offset_of
from sim.core.datatypes.streams import Stream
from sim.core.datatypes.uses import Uses
from sim.games.parks.model import limits
from sim.games.parks.model.card_sets import CardSet
from sim.games.parks.model.packed_tables import Action, Icons, PackedTables, Season, Tokens
from sim.games.parks.model.piles import Pile
from sim.games.parks.model.vocabulary import CARD_KINDS, ICON_KINDS, NONE, TOKEN_KINDS, Effect

TRAILHEAD = 0
"""The first place on the trail. The sites follow from 1, and then the trail end."""
PLACES = limits.MAX_TRAIL + 2


class Step(IntEnum):
    """What comes next, once no task is waiting. A turn runs from HIKE to DISCARDS."""

    YEARS = 0
    HIKE = 1
    EARLY_FILLS = 2
    ACTION = 3
    BOTTLES = 4
    LENSES = 5
    LATE_FILLS = 6
    DISCARDS = 7
    SEASON_END = 8


class Decision(IntEnum):
    """The decision that the mover faces. The names are public, since views show them."""

    NOTHING = 0
    KEEP_YEAR = 1
    HIKE = 2
    CAMP_OR_SITE = 3
    FILL = 4
    SITE_SWAP = 5
    ACTION = 6
    PAYMENT = 7
    BOTTLE = 8
    RETURN_YEAR = 9
    DISCARD = 10
    GAME_OVER = 11
    PAUSE = 12
    """This is no decision, but a stop at a fork point."""


class TaskKind(IntEnum):
    """The kinds of task. All but the first wait for a payment."""

    START = 0
    REWARD = 1
    VISIT = 2
    BUY = 3


class Task(Record):
    """Something that the turn has still to do."""

    action: Action
    card: I16
    kind: I8


class Bill(Record):
    """A price, or what is left of it."""

    icons: Icons
    any_icons: I16
    paid: I16
    substitutes: Annotated[Array[I8], ICON_KINDS]
    """For each icon, the set of other tokens that can pay for it, wildlife aside."""
    wildlife_covers: I8
    """The any-token icons that one wildlife pays for: 0 where it is refused."""


class Supply(Record):
    """The common supply of tokens, and what the mover has drawn from it in this turn."""

    tokens: Tokens
    fresh_water: I16
    """How much of the mover's water was gained in this turn."""
    bonus_paid: Flag


class GearTotals(Record):
    """The combined effects of a player's gear."""

    sites: I64
    """The set of sites that some card names."""
    park_discount: Annotated[Array[I32], ICON_KINDS]
    gear_discount: I32
    cost: I32
    substitutes: Annotated[Array[I8], ICON_KINDS]
    has_substitutes: Flag
    extra_visit: Flag
    revisit: Flag


class ParkTotals(Record):
    """The totals over a player's visited parks."""

    points: I16
    instants: I16
    icons: Annotated[Array[I32], ICON_KINDS]
    showing: Icons
    """How many parks show each icon."""
    worth: Annotated[Array[I16], limits.MAX_PARK_POINTS + 1]
    """How many parks score each number of points."""


class HikerPlaces(Record):
    """A summary of where a player's hikers stand."""

    places: I64
    """The set of their places."""
    rearmost: I8
    foremost: I8
    steps_left: I8
    """The steps that all of them together have left to the trail end."""


class Player(Record):
    """All that one player holds."""

    tokens: Tokens
    photos: I16
    seat_points: I8
    """The points that the player adds at the end, for their place in the starting order."""
    campfire: Flag
    hikers: Annotated[Array[I8], limits.MAX_HIKERS]
    """The place of each hiker."""
    hikers_out: I8
    hiker_places: HikerPlaces
    gear_totals: GearTotals
    park_totals: ParkTotals
    empty_canteens: CardSet
    full_canteens: CardSet
    reserved: CardSet
    visited: CardSet
    gear: CardSet
    years: CardSet
    known_years: CardSet
    """The Year cards whose whereabouts this player knows."""


class TrailSpace(Record):
    """A place on the trail. The two ends use only `hikers`."""

    site: I8
    weather: I8
    hikers: I8


class TrailMap(Record):
    """A summary of the trail, as sets of places."""

    occupied: I64
    gains: I64
    vistas: I64
    lookouts: I64
    copies: I64
    """These four sets hold the sites by their effects."""
    paid_with: Annotated[Array[I64], TOKEN_KINDS]
    """The sites that trade, exchange or copy for a single token of this type."""
    last_lookout: I8
    """The place of the last lookout, or TRAILHEAD if the trail has none."""
    sites: Annotated[Array[I8], PLACES]
    """The site at each place, side by side."""


class Acquisition(Record):
    """The record of one card's time with one player."""

    card: I16
    price: I16
    fills: I16
    seat: I8
    kind: I8
    season: I8
    how: I8
    kept: Flag
    uses: Uses
    """How often a gear card was used, and what that paid."""


class PlaceUses(Record):
    """The record of one site or campsite in one game."""

    seasons: I32
    """For how many seasons it was in play. Each copy counts."""
    uses: Uses


class History(Record):
    """What the logs need of a game's past. A copy of the state leaves it out."""

    turns: I32
    round_scores: Annotated[Array[Annotated[Array[I32], limits.MAX_SEASONS]], limits.MAX_PLAYERS]
    """What each seat would have scored had the game ended after each season."""
    places: Annotated[Array[PlaceUses], limits.MAX_PLACES]
    """The sites by their rows, and then the campsites."""
    place_in_use: I16
    gear_in_use: I16
    """The place, and the acquisition of the gear card, that are paying the mover now. Each may be NONE."""
    seasons: Annotated[Array[I8], limits.MAX_SEASONS]
    count: I16
    shown_count: I16
    shown: Annotated[Array[I16], limits.MAX_HISTORY]
    """The cards turned face up: parks by their number, and gear by its number after the last park's."""
    row_of: Annotated[Array[Annotated[Array[I16], limits.MAX_PARKS]], CARD_KINDS]
    """The acquisition of each card that a player holds."""
    acquisitions: Annotated[Array[Acquisition], limits.MAX_HISTORY]


class State(Position):
    """A whole position, secrets included. It is flat memory, so a search copies it in one step."""

    season: I8
    """The season, counted from 1, with 0 for setup."""
    season_card: I8
    step: I8
    ask: I8
    """The `Decision` that the mover faces."""
    first: I8
    camera: I8
    photos_left: I16
    supply: Supply

    # The season
    trail_end: I8
    hikers_out: I8
    first_claimed: Flag
    buyers: I8
    trail: Annotated[Array[TrailSpace], PLACES]
    map: TrailMap
    tents: I64
    """The set of places that have a tent."""
    advanced_count: I8
    advanced_sites: Annotated[Array[I8], limits.MAX_TRAIL]
    """The advanced sites, in the order in which they joined the trail."""
    tiles: Annotated[Array[I16], limits.MAX_TILES]
    campers: Annotated[Array[I8], limits.MAX_TILES]
    parks_shown: Annotated[Array[I16], limits.MAX_SHOWN]
    park_tokens: Annotated[Array[I8], limits.MAX_SHOWN]
    """How many of the Season's token lie on each face-up park."""
    gear_shown: Annotated[Array[I16], limits.MAX_SHOWN]

    # The turn
    place: I8
    """The place of the hiker that acts."""
    has_visited: Flag
    buys_no_gear: Flag
    """Whether a card study forbids the mover to buy gear at this trail end."""
    just_reserved: I16
    """The park that was just reserved, during a pause."""
    last_site_gear: I16
    """The Water Bottle or Lens last offered."""
    bill: Bill
    action: Action
    """The action that is being decided on."""
    task_count: I8
    tasks: Annotated[Array[Task], limits.MAX_TASKS]
    """The waiting tasks, of which the last is done first."""

    trail_stream: Stream
    site_deck: Deck
    season_deck: Deck
    canteen_deck: Deck
    park_deck: Deck
    gear_pile: Pile
    year_pile: Pile
    players: Annotated[Array[Player], limits.MAX_PLAYERS]
    history: History


TABLE_BYTES = offset_of(State, "players")
PLAYER_BYTES = (offset_of(State, "history") - TABLE_BYTES) // limits.MAX_PLAYERS
COUNTED_BYTES = offset_of(History, "shown")
"""How many bytes of the history hold counts, which start each game at 0."""


@compiled
def mover_of(state: State) -> Player:
    """Return the player who must decide."""
    return state.players[state.mover]


@compiled
def awaits_trail(state: State, tables: PackedTables) -> bool:
    """Say whether Year cards are being chosen while the trail, the campsites and the turn order are unknown."""
    return state.step == Step.YEARS and tables.rules.years_before_trail


@compiled
def season_now(state: State, tables: PackedTables) -> Season:
    """Return this season's card, which is blank during setup."""
    return tables.seasons[state.season_card]


@compiled
def site_at(state: State, tables: PackedTables, place: int) -> Action:
    """Return the action of the site at a place."""
    return tables.sites[state.trail[place].site]


@compiled
def has_tent(state: State, place: int) -> bool:
    """Say whether a tent stands at a place."""
    return has(state.tents, place)


@compiled
def clear_state(state: State, tables: PackedTables) -> None:
    """Blank the state for a new game, whose history will be kept."""
    live_bytes = TABLE_BYTES + tables.players * PLAYER_BYTES
    clear_bytes(state, live_bytes)
    state.live_bytes, state.seats, state.keeps_history = live_bytes, tables.players, True
    clear_bytes(state.history, COUNTED_BYTES)
    state.history.place_in_use, state.history.gear_in_use = NONE, NONE


def decision_name(state: State) -> str:
    """Return the word for the mover's decision, as views show it."""
    return (Effect(state.action.effect) if state.ask == Decision.ACTION else Decision(state.ask)).name.lower()


def campsites_in_play(state: State, tables: PackedTables) -> list[tuple[int, int]]:
    """Return each campsite that is face up, with the number of hikers that it still has room for."""
    tiles = range(0 if awaits_trail(state, tables) else tables.tiles_in_play)
    sides = [(tables.tiles[state.tiles[tile]].sides[max(1, state.season) - 1], state.campers[tile]) for tile in tiles]
    return [(side, tables.campsites[side].capacity - campers) for side, campers in sides if side != NONE]
