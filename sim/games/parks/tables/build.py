"""Packs validated rows into the `PackedTables` record."""

from collections.abc import Iterable

from sim.core.compiler.vectors import F32x8
from sim.core.components import Components
from sim.core.components.seats import seats_in_play
from sim.core.datatypes.records import fill
from sim.games.parks.model import limits
from sim.games.parks.model.packed_tables import Action, PackedTables, Rules
from sim.games.parks.model.vocabulary import NONE, TOKENS, Counts, Effect, GearEffect, SeasonEffect, Token
from sim.games.parks.tables import in_play, rows
from sim.games.parks.tables.consistency import check_components

DECLINABLE = ("trade", "exchange", "trade_or_reserve", "photo")
"""The effects of a canteen that a player may decline."""
LARGE_TABLE = 4


def pack_tables(components: Components) -> PackedTables:
    """Check the components, and return them as compiled code reads them."""
    check_components(components)
    tables = PackedTables()
    _add_rules(tables, components)
    _add_sites(tables, components)
    _add_campsites(tables, components)
    _add_seasons(tables, components)
    _add_canteens(tables, components)
    _add_years(tables, components)
    _add_gear(tables, components)
    _add_parks(tables, components)
    fill(tables.ample, (_ample_supply(components, token) for token in TOKENS))
    return tables


def _token(word: str) -> int:
    return Token[word.upper()] if word else NONE


def _set_of(numbers: Iterable[int]) -> int:
    return sum(1 << number for number in set(numbers))


def _action(effect: str, row: rows.TokenRow | None = None, *, optional: bool = False, whole: bool = False) -> Action:
    action = Action()
    action.effect, action.optional, action.whole = Effect[effect.upper() or "NOTHING"], optional, whole
    action.repeat = row.repeat if isinstance(row, rows.ActionRow) else 1
    if row:
        action.pay, action.pay_count = _token(row.pay), row.pay_count
        _set_amounts(action, row.amounts)
    return action


def _set_amounts(action: Action, amounts: list[int]) -> None:
    fill(action.amounts, amounts)
    action.kinds = _set_of(token for token, amount in enumerate(amounts) if amount)


def _add_rules(tables: PackedTables, components: Components) -> None:
    rules = in_play.rules(components)
    for name in Rules.hints:
        setattr(tables.rules, name, getattr(rules, name))
    fill(tables.supply, (getattr(rules, f"supply_{token}") for token in TOKENS))
    fill(tables.start_tokens, (getattr(rules, f"start_{token}") for token in TOKENS))
    for extras, seat in zip(tables.seat_extras, seats_in_play(components, rows.SeatRow), strict=False):
        fill(extras.tokens, (getattr(seat, token) for token in TOKENS))
        extras.points = seat.points
    tables.players, tables.bonus_buyers = components.players, in_play.setup(components).bonus_buyers
    if rules.gear_bonus_as == "token":
        tables.bonus_sun = rules.gear_bonus
    else:
        tables.bonus_discount = rules.gear_bonus


def _add_sites(tables: PackedTables, components: Components) -> None:
    ids = components.ids(rows.SiteRow)
    fill(tables.sites, (_action(row.effect, row, whole=True) for row in components.rows(rows.SiteRow)))
    basic, advanced = in_play.sites(components, "basic"), in_play.sites(components, "advanced")
    tables.site_count = len(components.ids(rows.SiteRow))
    tables.basic_count, tables.advanced_count = len(basic), len(advanced)
    fill(tables.basic_sites, (ids.index(row.id) for row in basic))
    fill(tables.advanced_sites, (ids.index(row.id) for row in advanced))


def _add_campsites(tables: PackedTables, components: Components) -> None:
    ids, tiles = components.ids(rows.CampsiteRow), in_play.tiles(components)
    for campsite, row in zip(tables.campsites, components.rows(rows.CampsiteRow), strict=False):
        campsite.action = _action(row.effect, row)
        campsite.capacity = row.capacity_4_5 if components.players >= LARGE_TABLE else row.capacity_2_3
    fixed, drawn = in_play.tile_counts(components)
    tables.campsite_count = len(components.ids(rows.CampsiteRow))
    tables.tile_count, tables.fixed_tiles, tables.tiles_in_play = len(tiles), fixed, fixed + drawn
    cycle = max(
        (season for row in components.rows(rows.CampsiteRow) for season in rows.numbers_of(row.seasons)), default=1
    )
    for tile, sides in zip(tables.tiles, tiles.values(), strict=False):
        up = {season: ids.index(side.id) for side in sides for season in rows.numbers_of(side.seasons)}
        fill(tile.sides, (up.get(season % cycle + 1, NONE) for season in range(limits.MAX_SEASONS)))
    if in_play.rules(components).camping:
        tables.tents = _set_of(rows.numbers_of(in_play.setup(components).tents))


def _add_seasons(tables: PackedTables, components: Components) -> None:
    cards = in_play.seasons(components)
    tables.season_count = len(cards)
    for season, row in zip(tables.seasons, cards, strict=False):
        season.effect, season.trigger = SeasonEffect[row.effect.upper()], _token(row.trigger)
        season.token, season.amount = _token(row.token), row.amount
        if season.effect == SeasonEffect.PARK_DISCOUNT:
            season.park_discount[season.token] = row.amount
        season.weather_length = len(rows.words_of(row.weather))
        fill(season.weather, map(_token, rows.words_of(row.weather)))


def _add_canteens(tables: PackedTables, components: Components) -> None:
    ids, cards = components.ids(rows.CanteenRow), in_play.canteens(components)
    tables.canteen_count = len(cards)
    for canteen, row in zip(tables.canteens, cards, strict=False):
        canteen.row, canteen.action = ids.index(row.id), _action(row.effect, row, optional=row.effect in DECLINABLE)


def _add_years(tables: PackedTables, components: Components) -> None:
    ids, cards = components.ids(rows.YearRow), in_play.years(components)
    tables.year_count = len(cards)
    for year, row in zip(tables.years, cards, strict=False):
        year.row, year.counts, year.token = ids.index(row.id), Counts[row.effect.upper()], _token(row.token)
        year.park_values, year.per, year.points = _set_of(rows.numbers_of(row.park_values)), row.per, row.points
        for tier, numbers in zip(year.tiers, row.tiers, strict=True):
            tier.need, tier.photos, tier.points = numbers


def _add_gear(tables: PackedTables, components: Components) -> None:
    ids, sites, cards = components.ids(rows.GearRow), components.ids(rows.SiteRow), in_play.gear(components)
    tables.gear_count = len(cards)
    for gear, row in zip(tables.gear, cards, strict=False):
        gear.row, gear.cost, gear.effect = ids.index(row.id), row.cost, GearEffect[row.effect.upper()]
        gear.site, gear.instead_of = sites.index(row.site) if row.site else NONE, _token(row.instead_of)
        is_lens = row.effect == "site_photo"
        gear.action = _action("photo", row, optional=True) if is_lens else _action("gain", row, whole=True)
        gear.instant = gear.action if row.instant == "photo" else _action(row.instant)


def _add_parks(tables: PackedTables, components: Components) -> None:
    cards = in_play.parks(components)
    tables.park_count = len(cards)
    for park, row in zip(tables.parks, cards, strict=False):
        fill(park.icons, row.icons)
        park.wildlife, park.any_icons, park.points = row.wildlife, row.any, row.points
        park.price = F32x8.load((*row.icons, row.wildlife, row.any))
        park.instant = _action(row.instant.partition(":")[0], optional=True)
        if gain := rows.GAIN_INSTANT.fullmatch(row.instant):
            _set_amounts(park.instant, [int(gain[1]) if token == gain[2] else 0 for token in TOKENS])
        elif photo := rows.PHOTO_INSTANT.fullmatch(row.instant):
            park.instant.pay, park.instant.pay_count = _token(photo[1]), 1


def _ample_supply(components: Components, token: str) -> int:
    sites: list[int] = [getattr(row, token) for row in components.rows(rows.SiteRow)]
    bonuses = [row.amount for row in in_play.seasons(components) if row.effect == "bonus" and row.token == token]
    return max([1, *sites]) + max(bonuses, default=0)
