"""The components as compiled code reads them. `build.py` fills these records; play never changes them.

Each copy of a card has its own number, and the copies of a row are neighbours.
"""

from typing import Annotated

from sim.core.compiler.vectors import F32x8
from sim.core.datatypes.records import I8, I16, I32, Array, Flag, Record
from sim.games.parks.model import limits
from sim.games.parks.model.vocabulary import ICON_KINDS, TIERS, TOKEN_KINDS

Tokens = Annotated[Array[I16], TOKEN_KINDS]
"""An amount of each token."""
Icons = Annotated[Array[I16], ICON_KINDS]
"""An amount of each token that a price can show as an icon."""

NO_SEASON = limits.MAX_SEASON_CARDS
"""The index of a blank Season card, for the time before the first is turned."""


class Action(Record):
    """What a site, a canteen, a campsite, an instant or a gear card lets a player do."""

    amounts: Tokens
    kinds: I8
    """The set of tokens whose amount is not 0."""
    effect: I8
    pay: I8
    pay_count: I8
    repeat: I8
    optional: Flag
    whole: Flag
    """Whether the supply must have all the amounts. Otherwise a part will do."""


class Park(Record):
    """A park card."""

    icons: Icons
    wildlife: I8
    """The part of the price that only wildlife pays."""
    any_icons: I8
    price: F32x8
    """The whole price again as a vector, with each amount at the index of its `Token`."""
    points: I8
    instant: Action


class Gear(Record):
    """A gear card."""

    row: I16
    cost: I8
    effect: I8
    site: I8
    instead_of: I8
    """The icon that the token `action.pay` can replace."""
    action: Action
    """What the card offers at its site; for a discount, just the amounts."""
    instant: Action


class Canteen(Record):
    """A canteen card."""

    row: I16
    action: Action


class Tier(Record):
    """What a Year card needs for one of its scores."""

    need: I8
    photos: I8
    points: I8


class Year(Record):
    """A Year card."""

    row: I16
    counts: I8
    token: I8
    park_values: I32
    """The set of points that a park must be worth to count."""
    per: I8
    """If not 0, each full `per` scores `points`, and the tiers are blank."""
    points: I8
    tiers: Annotated[Array[Tier], TIERS]


class Season(Record):
    """A Season card."""

    effect: I8
    trigger: I8
    token: I8
    amount: I8
    park_discount: Icons
    """The Season's discount on parks, if it has one, as an amount for each icon."""
    weather_length: I8
    weather: Annotated[Array[I8], limits.MAX_WEATHER]


class Campsite(Record):
    """One side of a campsite tile."""

    action: Action
    capacity: I8


class Tile(Record):
    """A campsite tile."""

    sides: Annotated[Array[I16], limits.MAX_SEASONS]
    """The campsite that is up in each season, or NONE."""


class Extras(Record):
    """What one place in the starting order gets beside what every player does. An amount may be negative."""

    tokens: Tokens
    points: I8


class Rules(Record):
    """The numbers of rules.csv, which says what each means."""

    seasons: I8
    hikers: I8
    token_limit: I8
    supply_photos: I16
    start_canteens: I8
    years_dealt: I8
    years_before_trail: Flag
    parks_shown: I8
    gear_shown: I8
    new_sites: I8
    first_weather_site: I8
    camera_price: I8
    photo_points: I8
    first_player_points: I8
    wildlife_covers: I8
    same_type_exchange: Flag
    years_drawn: I8


class PackedTables(Record):
    """Every component and rule number of one game, for one number of players."""

    rules: Rules
    supply: Tokens
    start_tokens: Tokens
    ample: Tokens
    """A supply that is large enough for any site, even after a Season's bonus."""
    players: I8
    bonus_buyers: I8
    bonus_sun: I8
    bonus_discount: I8
    """The gear bonus comes either as sun or as this discount."""
    tents: I32
    """The set of the tents' distances from the trail end."""

    extra_cards: I16
    """How many cards a card study has added after the last of some deck."""
    dearest_printed_gear: I8
    """The highest cost in the printed gear deck. Only a card study sets it."""

    basic_count: I8
    basic_sites: Annotated[Array[I8], limits.MAX_TRAIL]
    advanced_count: I8
    advanced_sites: Annotated[Array[I8], limits.MAX_SITES]
    site_count: I8
    sites: Annotated[Array[Action], limits.MAX_SITES]
    """The action of each site by its row, which is what the two lists above hold."""

    tile_count: I16
    fixed_tiles: I8
    """How many of the first tiles are always in play."""
    tiles_in_play: I8
    tiles: Annotated[Array[Tile], limits.MAX_CAMPSITES]
    campsite_count: I16
    campsites: Annotated[Array[Campsite], limits.MAX_CAMPSITES]

    season_count: I8
    seasons: Annotated[Array[Season], limits.MAX_SEASON_CARDS + 1]
    canteen_count: I16
    canteens: Annotated[Array[Canteen], limits.MAX_CANTEENS]
    year_count: I16
    years: Annotated[Array[Year], limits.MAX_YEARS]
    gear_count: I16
    gear: Annotated[Array[Gear], limits.MAX_GEAR]
    park_count: I16
    parks: Annotated[Array[Park], limits.MAX_PARKS]
    seat_extras: Annotated[Array[Extras], limits.MAX_PLAYERS]
    """The extras of each player, in starting order."""
