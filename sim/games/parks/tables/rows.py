"""The columns of PARKS's tables, and the values that each allows. docs/reference/parks-tables.md explains them."""

import re
from collections.abc import Callable, Mapping
from difflib import get_close_matches
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import AfterValidator, Field, model_validator

from sim.core.components import Row
from sim.core.components.printed import ONE_COPY
from sim.core.components.seats import Extra, SeatExtras
from sim.core.errors import unknown
from sim.games.parks.model import limits
from sim.games.parks.model.vocabulary import ICONS, TOKENS

Amount = Annotated[int, Field(ge=0, le=limits.MAX_AMOUNT)]
Positive = Annotated[int, Field(ge=1, le=limits.MAX_AMOUNT)]
Supply = Annotated[int, Field(ge=0, le=limits.MAX_SUPPLY)]
Capacity = Annotated[int, Field(ge=0, le=limits.MAX_CAPACITY)]
Icon = Literal["", "forest", "mountain", "sun", "water"]
Payment = Literal[Icon, "any"]
PrintedSet = Literal["base", "nightfall"]
PRICE = ("pay", "pay_count")


def words_of(cell: str) -> list[str]:
    """Return the words of a cell that holds a list."""
    return cell.replace(",", " ").split()


def numbers_of(cell: str) -> list[int]:
    """Return the numbers of a cell that holds a list."""
    return [int(word) for word in words_of(cell)]


def _numbers_within(lowest: int, highest: int) -> Callable[[str], str]:
    def check(cell: str) -> str:
        if not all(re.fullmatch("[0-9]{1,3}", word) and lowest <= int(word) <= highest for word in words_of(cell)):
            raise ValueError(f'"{cell}" is not allowed. List numbers from {lowest} to {highest}, with spaces between.')
        return cell

    return check


def _check_weather(cell: str) -> str:
    for word in words_of(cell):
        if word not in TOKENS:
            raise ValueError(unknown("token", word, TOKENS))
    if len(words_of(cell)) > limits.MAX_WEATHER:
        raise ValueError(f"the pattern is longer than the engine can hold. List at most {limits.MAX_WEATHER} tokens.")
    return cell


def _check_set(cell: str) -> str:
    """Refuse a likely misspelling of a printed set, which would otherwise put its card in every game."""
    near = get_close_matches(cell.lower(), get_args(PrintedSet), n=1, cutoff=0.8)
    if near and cell != near[0] and cell.isalpha():
        raise ValueError(f'did you mean "{near[0]}"? If "{cell}" is a set of your own, give it a name less like that.')
    return cell


Set = Annotated[PrintedSet | str, AfterValidator(_check_set)]
"""A printed set, or one of the designer's own, whose cards are in every game."""


class EffectRow(Row):
    """A row whose `effect` says which other columns count. The rest must be blank, so that no edit is ignored."""

    reads: ClassVar[Mapping[str, tuple[str, ...]]]
    id: str
    name: str
    effect: str

    @model_validator(mode="after")
    def _check_columns(self) -> Self:
        for column in dict.fromkeys(column for columns in self.reads.values() for column in columns):
            blank = type(self).model_fields[column].default
            if column not in self.reads[self.effect] and getattr(self, column) != blank:
                cure = f"Set it to {blank}" if blank != "" else 'Set it to ""'
                raise ValueError(f'effect = "{self.effect}" has no use for `{column}`. {cure}, or change `effect`.')
        return self

    def require(self, *columns: str) -> None:
        """Refuse a blank in any of these columns that the effect reads."""
        for column in columns:
            if column in self.reads[self.effect] and not words_of(getattr(self, column)):
                raise ValueError(f'effect = "{self.effect}" needs a value in `{column}`. Give it one.')


class TokenRow(EffectRow):
    """A row with amounts of tokens, and a price."""

    forest: Amount = 0
    mountain: Amount = 0
    sun: Amount = 0
    water: Amount = 0
    wildlife: Amount = 0
    pay: Payment = ""
    pay_count: Amount = 0

    @property
    def amounts(self) -> list[int]:
        return [getattr(self, token) for token in TOKENS]

    @model_validator(mode="after")
    def _check_price(self) -> Self:
        if self.pay_count and not self.pay:
            raise ValueError('a `pay_count` needs a token to pay. Set `pay` too, for instance to "any".')
        return self


class ActionRow(TokenRow):
    """A row that lets a player do something: a site, a canteen or a campsite."""

    reads: ClassVar = {
        "gain": TOKENS,
        "trade": (*TOKENS, *PRICE, "repeat"),
        "exchange": (*PRICE, "repeat"),
        "trade_or_reserve": (*TOKENS, *PRICE),
        "photo": (*PRICE, "repeat"),
        "canteen_or_photo": PRICE,
        "park_or_gear": (),
        "copy": PRICE,
        "canteen": TOKENS,
        "empty_canteens": TOKENS,
        "reserve_relight": TOKENS,
        "year_draw": PRICE,
        "swap_card": (),
        "gear_refresh": PRICE,
    }
    repeat: Annotated[int, Field(ge=1, le=limits.MAX_REPEAT)] = 1

    @model_validator(mode="after")
    def _check_action(self) -> Self:
        if self.effect == "exchange" and self.pay_count != 1:
            raise ValueError("an exchange is one token for one. Set `pay_count` to 1, and use `repeat` for more.")
        if self.effect == "copy" and (self.pay in ("", "any") or self.pay_count > limits.MAX_COPY_PRICE):
            most = limits.MAX_COPY_PRICE
            raise ValueError(f"copying costs one type of token. Name it in `pay`, with a `pay_count` of 0 to {most}.")
        return self


# An effect that is missing from a table's list could make a game endless there.
CanteenEffect = Literal["gain", "trade", "exchange", "trade_or_reserve", "photo", "canteen"]
TrailEffect = Literal[CanteenEffect, "canteen_or_photo", "park_or_gear", "empty_canteens"]


class SiteRow(ActionRow):
    """A site of the trail."""

    table = "sites"
    when_new: ClassVar = ONE_COPY
    effect: Literal[TrailEffect, "copy"]
    copies: Amount = 0
    kind: Literal["basic", "advanced"]
    min_players: Positive = 1


class CanteenRow(ActionRow):
    """A canteen."""

    table = "canteens"
    rare_columns = ("set",)
    when_new: ClassVar = ONE_COPY
    effect: CanteenEffect
    copies: Amount = 0
    set: str = ""


class CampsiteRow(ActionRow):
    """One side of a campsite tile."""

    table = "campsites"
    when_new: ClassVar = {"seasons": "1 2 3 4", "capacity_2_3": "1", "capacity_4_5": "1"}
    effect: Literal[TrailEffect, "reserve_relight", "year_draw", "swap_card", "gear_refresh"]
    tile: str
    seasons: Annotated[str, AfterValidator(_numbers_within(1, limits.MAX_SEASONS))] = ""
    min_players: Positive = 1
    capacity_2_3: Capacity = 0
    capacity_4_5: Capacity = 0
    copies: Amount | None = None
    """How many copies there are of the whole tile."""


class GearRow(TokenRow):
    """A gear card."""

    table = "gear"
    rare_columns = ("set",)
    when_new: ClassVar = ONE_COPY
    refers_to: ClassVar = {"site": "sites"}
    price_words: ClassVar = {"sun": "cost"}
    reads: ClassVar = {
        "park_discount": ICONS,
        "gear_discount": ("sun",),
        "substitute": ("pay", "instead_of"),
        "site_swap": ("site", *TOKENS),
        "site_fill": ("site",),
        "site_photo": ("site", *PRICE),
        "extra_visit": (),
        "revisit": (),
    }
    effect: Literal[
        "park_discount", "gear_discount", "substitute", "site_swap", "site_fill", "site_photo", "extra_visit", "revisit"
    ]
    copies: Amount = 0
    cost: Amount = 0
    site: str = ""
    instead_of: Icon = ""
    instant: Literal["", "canteen", "photo"] = ""
    set: str = ""

    @model_validator(mode="after")
    def _check_perk(self) -> Self:
        self.require("site", "instead_of")
        if self.effect == "substitute" and self.pay in ("", "any", self.instead_of):
            raise ValueError("a substitute is one type of token for another. Name two types in `pay` and `instead_of`.")
        if self.instant == "photo" and self.effect != "site_photo":
            raise ValueError(
                'a "photo" instant is at the price of effect = "site_photo". Change `instant` or `effect`.'
            )
        return self


PlainInstant = Literal["park", "camera", "camp", "year", "gear", "canteen"]
GAIN_INSTANT = re.compile(rf"gain: *([0-9]{{1,2}}) +({'|'.join(TOKENS)})")
"""Matches a park's instant that gives tokens, as in "gain: 2 sun"."""
PHOTO_INSTANT = re.compile(rf"photo: *({'|'.join(ICONS)}|any)")
"""Matches a park's instant that offers a photo, as in "photo: water"."""


def _check_instant(cell: str) -> str:
    if cell in get_args(PlainInstant) or GAIN_INSTANT.fullmatch(cell) or PHOTO_INSTANT.fullmatch(cell):
        return cell
    plain = ", ".join(f'"{word}"' for word in get_args(PlainInstant))
    raise ValueError(f'"{cell}" is not an instant. Use {plain}, a gain such as "gain:2 sun", or one like "photo:sun".')


class ParkRow(Row):
    """A park."""

    table = "parks"
    rare_columns = ("wildlife", "copies")
    when_new: ClassVar = {"set": "base"} | ONE_COPY
    price_words: ClassVar = {icon: icon for icon in (*TOKENS, "any")}
    id: str
    name: str
    set: Set
    points: Annotated[int, Field(ge=0, le=limits.MAX_PARK_POINTS)] = 0
    forest: Amount = 0
    mountain: Amount = 0
    sun: Amount = 0
    water: Amount = 0
    any: Amount = 0
    instant: Annotated[str, AfterValidator(_check_instant)] = ""
    wildlife: Amount = 0
    copies: Amount = 1

    @property
    def icons(self) -> list[int]:
        return [getattr(self, icon) for icon in ICONS]


class SeasonRow(EffectRow):
    """A Season card."""

    table = "seasons"
    when_new: ClassVar = ONE_COPY
    reads: ClassVar = {"bonus": ("trigger",), "park_token": (), "park_discount": (), "gear_discount": ()}
    effect: Literal["bonus", "park_token", "park_discount", "gear_discount"]
    copies: Amount = 0
    trigger: Literal[Icon, "canteen"] = ""
    token: Literal["forest", "mountain", "sun", "water", "wildlife"]
    amount: Amount = 0
    weather: Annotated[str, AfterValidator(_check_weather)] = ""

    @model_validator(mode="after")
    def _check_token(self) -> Self:
        self.require("trigger")
        if self.effect == "gear_discount" and self.token != "sun":
            raise ValueError('gear is priced in sun. Set `token` to "sun", or change `effect`.')
        if self.effect == "park_discount" and self.token == "wildlife":
            raise ValueError("no discount lowers the wildlife in a price. Name another `token`, or change `effect`.")
        return self


class YearRow(EffectRow):
    """A Year card."""

    table = "years"
    rare_columns = ()
    when_new: ClassVar = ONE_COPY
    reads: ClassVar = {
        "icons": ("token",),
        "best_icons": (),
        "icon_sets": (),
        "parks_with": ("token",),
        "parks_worth": ("park_values",),
        "value_sets": ("park_values",),
        "instant_parks": (),
        "gear_cost": (),
        "photos": (),
        "tokens_held": ("token",),
    }
    effect: Literal[
        "icons",
        "best_icons",
        "icon_sets",
        "parks_with",
        "parks_worth",
        "value_sets",
        "instant_parks",
        "gear_cost",
        "photos",
        "tokens_held",
    ]
    set: Set
    copies: Amount = 0
    token: Literal[Payment, "wildlife"] = ""
    park_values: Annotated[str, AfterValidator(_numbers_within(0, limits.MAX_PARK_POINTS))] = ""
    need_1: Amount = 0
    photos_1: Amount = 0
    points_1: Amount = 0
    need_2: Amount = 0
    photos_2: Amount = 0
    points_2: Amount = 0
    per: Amount = 0
    points: Amount = 0

    @property
    def tiers(self) -> list[tuple[int, int, int]]:
        return [(self.need_1, self.photos_1, self.points_1), (self.need_2, self.photos_2, self.points_2)]

    @model_validator(mode="after")
    def _check_scoring(self) -> Self:
        self.require("token", "park_values")
        if self.effect in ("icons", "parks_with") and self.token not in ICONS:
            raise ValueError(f'no park counts as showing "{self.token}". Set `token` to one of: {", ".join(ICONS)}.')
        if self.points and not self.per:
            raise ValueError("`points` are scored for each full `per`. Set `per` to 1 or more, or `points` to 0.")
        if self.per and any(map(any, self.tiers)):
            raise ValueError(
                "a card scores by `per` or by tiers, not both. Set `per`, or all the tiers' columns, to 0."
            )
        return self


class SetupRow(Row):
    """The setup for one number of players, which is its id."""

    table = "setups"
    id: str
    bonus_buyers: Amount = 0
    tents: Annotated[str, AfterValidator(_numbers_within(1, limits.MAX_TRAIL))] = ""


class SeatRow(SeatExtras):
    """What one seat starts with beside what every player does, and the points that it adds at the end."""

    forest: Extra = 0
    mountain: Extra = 0
    sun: Extra = 0
    water: Extra = 0
    wildlife: Extra = 0
    points: Extra = 0


class RulesRow(Row):
    """The numbers and switches of rules.csv."""

    table = "rules"
    seasons: Annotated[int, Field(ge=1, le=limits.MAX_SEASONS)]
    hikers: Annotated[int, Field(ge=1, le=limits.MAX_HIKERS)]
    token_limit: Amount
    supply_forest: Supply
    supply_mountain: Supply
    supply_sun: Supply
    supply_water: Supply
    supply_wildlife: Supply
    supply_photos: Supply
    start_forest: Amount
    start_mountain: Amount
    start_sun: Amount
    start_water: Amount
    start_wildlife: Amount
    start_canteens: Amount
    years_dealt: Annotated[int, Field(ge=0, le=limits.MAX_YEARS_DRAWN)]
    years_before_trail: bool
    parks_shown: Annotated[int, Field(ge=1, le=limits.MAX_SHOWN)]
    gear_shown: Annotated[int, Field(ge=0, le=limits.MAX_SHOWN)]
    new_sites: Amount
    first_weather_site: Positive
    camera_price: Amount
    photo_points: Amount
    first_player_points: Amount
    gear_bonus: Amount
    gear_bonus_as: Literal["token", "discount"]
    wildlife_covers: Positive
    same_type_exchange: bool
    nightfall_parks: bool
    year_deck: PrintedSet
    camping: bool
    campsite_tiles: Amount
    years_drawn: Annotated[int, Field(ge=1, le=limits.MAX_YEARS_DRAWN)]


ROW_TYPES = (ParkRow, GearRow, CanteenRow, YearRow, SeasonRow, SiteRow, CampsiteRow, SetupRow, SeatRow)
"""The row class of each table but `rules`."""
