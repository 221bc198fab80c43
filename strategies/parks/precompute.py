"""Computes the heuristic's lookup tables once, from the components and the weights."""

from collections.abc import Iterable
from itertools import islice
from statistics import fmean

from sim.core.compiler.vectors import F32_LANES, F32x8, minimum, reduce_sum, where
from sim.core.datatypes.bits import has
from sim.core.datatypes.maths import sum_in_order
from sim.core.datatypes.records import fill
from sim.games.parks.model import limits
from sim.games.parks.model.packed_tables import Action, Gear, PackedTables, Park, Year
from sim.games.parks.model.state import PLACES, Player
from sim.games.parks.model.vocabulary import EVERY_ICON, ICON_KINDS, TOKEN_KINDS, Counts, Effect, GearEffect, Token
from strategies.parks.lookups import MOST_DISCOUNT, Lookups, YearFeatures
from strategies.parks.values.outlook import TimeLeft
from strategies.parks.values.targets import set_odds
from strategies.parks.values.years import SCARCEST_SHARE, year_worth
from strategies.parks.weights import Weights

SCATTER = 0.25
"""The share by which the largest of several counts runs above its average, and the smallest below."""
SLOWEST_DECAY = 0.999
WILDLIFE_SCARCITY = 2.0
"""The odds against finding a wildlife for a later season, as a multiple of those for a forest or a mountain."""


def precompute(tables: PackedTables, weights: Weights) -> Lookups:
    """Return the lookup tables for these components and weights."""
    lookups = Lookups()
    lookups.weights = weights
    parks = [tables.parks[card] for card in range(tables.park_count)]
    _precompute_tokens(parks, lookups)
    _precompute_finds(tables, lookups)
    _precompute_years(tables, parks, lookups)
    _precompute_route(lookups)
    lookups.parks_need_wildlife = any(
        park.wildlife for park in islice(tables.parks, tables.park_count + tables.extra_cards)
    )
    lookups.typical_gear_cost = _mean(tables.gear[card].cost for card in range(tables.gear_count))
    fill(
        lookups.perk_worth,
        (_perk_worth(gear, tables, lookups) for gear in islice(tables.gear, tables.gear_count + tables.extra_cards)),
    )
    return lookups


def _precompute_tokens(parks: list[Park], lookups: Lookups) -> None:
    w = lookups.weights
    lookups.token_worth = F32x8.load((w.rare_token, w.rare_token, w.sun_token, w.water_token, w.wildlife_token))
    decay = F32x8.load((w.rare_decay, w.rare_decay, w.common_decay, w.common_decay, w.wildlife_decay))
    lookups.decay = minimum(decay, SLOWEST_DECAY)
    lookups.decay_sum = 1 / (1 - lookups.decay)
    counts = [[park.icons[icon] for park in parks] for icon in range(ICON_KINDS)]
    for discount in range(MOST_DISCOUNT + 1):
        lookups.demand[discount] = F32x8.load(_mean(max(0, count - discount) for count in icon) for icon in counts)
        left, asked = lookups.demand[discount], lookups.demand[0]
        gluts = F32x8.load(1 - left[icon] / asked[icon] if asked[icon] else 1 for icon in range(ICON_KINDS))
        lookups.discounted_worth[discount] = lookups.token_worth * (1 - w.discount_glut * gluts)


def _precompute_finds(tables: PackedTables, lookups: Lookups) -> None:
    w = lookups.weights

    def finds(action: Action) -> list[float]:
        wildlife = action.amounts[Token.WILDLIFE]
        if action.effect in (Effect.TRADE, Effect.TRADE_OR_RESERVE, Effect.EXCHANGE, Effect.COPY):
            return [*[w.flexible_finds] * ICON_KINDS, wildlife]
        return [*(action.amounts[icon] + wildlife for icon in range(ICON_KINDS)), wildlife]

    for site, action in enumerate(tables.sites):
        if action.effect != Effect.NOTHING:
            for_one = F32x8.load(finds(action))
            fill(lookups.site_finds[site], (for_one, (1.0 + w.second_hiker_finds) * for_one))
    for card, canteen in enumerate(islice(tables.canteens, tables.canteen_count + tables.extra_cards)):
        lookups.canteen_finds[card] = w.canteen_finds * F32x8.load(finds(canteen.action))
    lookups.effort = where(F32x8.one_hot(Token.ANY), w.any_effort * w.effort, w.effort)
    face_up = 1 / (1 + w.contest * (tables.players - 1))
    fill(lookups.safety, (F32x8.load([face_up] * shown + [1] * (F32_LANES - shown)) for shown in range(F32_LANES + 1)))
    rare, common = w.later_effort, w.later_common_effort
    set_odds(
        lookups.later_visit, F32x8.load((rare, rare, common, common, WILDLIFE_SCARCITY * rare, w.any_effort * common))
    )


def _precompute_route(lookups: Lookups) -> None:
    w = lookups.weights
    for hikers in range(1, limits.MAX_PLAYERS * limits.MAX_HIKERS):
        lookups.blocking[hikers] = lookups.blocking[hikers - 1] + w.blocking
    fill(lookups.spacing, (w.spread * abs(lead) - w.own_way * (lead == 1) for lead in range(-PLACES, PLACES)))
    fill(lookups.skip_shares, (1.0, w.skip_taken, w.skip_own))
    for weather in (0, 1):
        fill(lookups.skip_marks[weather], (w.skip_token * weather + w.skip_tent * tent for tent in (0, 1)))


def _precompute_years(tables: PackedTables, parks: list[Park], lookups: Lookups) -> None:
    cards, start = range(tables.year_count), TimeLeft()
    fill(
        lookups.year_features,
        (_year_features(year, parks, lookups) for year in islice(tables.years, tables.year_count + tables.extra_cards)),
    )
    for_each = F32x8.ones(ICON_KINDS) * ((1 - SCARCEST_SHARE) / ICON_KINDS)
    for decisive in range(1, EVERY_ICON + 1):
        lookups.icon_shares[decisive] = for_each + F32x8.from_bits(decisive) * (SCARCEST_SHARE / decisive.bit_count())
    start.seasons, start.visits = tables.rules.seasons, tables.rules.seasons * lookups.weights.visits_per_season
    lookups.typical_year = _mean(year_worth(Player(), tables, lookups, start, card) for card in cards)


def _perk_worth(gear: Gear, tables: PackedTables, lookups: Lookups) -> float:
    w = lookups.weights
    match gear.effect:
        case GearEffect.SITE_SWAP:
            change = F32x8.load(gear.action.amounts) - F32x8.load(tables.sites[gear.site].amounts)
            return w.site_swap * max(0.0, reduce_sum(lookups.token_worth * change)) + w.site_choice
        case GearEffect.SITE_FILL:
            return w.site_fill
        case GearEffect.GEAR_DISCOUNT:
            return w.gear_discount * gear.action.amounts[Token.SUN]
        case GearEffect.EXTRA_VISIT:
            return w.extra_visit
        case GearEffect.REVISIT:
            return w.revisit
        case _:
            return 0.0


def _year_features(year: Year, parks: list[Park], lookups: Lookups) -> YearFeatures:
    features = YearFeatures()
    features.pace = _pace(year, parks, lookups)
    features.steady_rate = lookups.weights.year_steady * year.points / year.per if year.per else 0.0
    match year.counts:
        case Counts.ICONS:
            features.icon = F32x8.one_hot(year.token)
        case Counts.PARKS_WITH:
            features.showing = F32x8.one_hot(year.token)
        case Counts.INSTANT_PARKS:
            features.instant = 1
        case Counts.GEAR_COST:
            features.gear_cost = 1
        case Counts.PHOTOS:
            features.photo = 1
        case Counts.TOKENS_HELD:
            features.counts_all_held = year.token == Token.ANY
            features.held = F32x8.ones(TOKEN_KINDS) if features.counts_all_held else F32x8.one_hot(year.token)
        case _:
            features.counts_groups = True
    return features


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0])


def _pace(year: Year, parks: list[Park], lookups: Lookups) -> float:
    """Return how much a Year card's count grows with an average park."""
    icons = list(lookups.demand[0])[:ICON_KINDS]
    values = [points for points in range(limits.MAX_PARK_POINTS + 1) if has(year.park_values, points)]
    shares = [_mean(park.points == points for park in parks) for points in values]
    match year.counts:
        case Counts.ICONS:
            return icons[year.token]
        case Counts.BEST_ICONS:
            return max(icons) * (1 + SCATTER)
        case Counts.ICON_SETS:
            return min(icons) * (1 - SCATTER)
        case Counts.PARKS_WITH:
            return _mean(park.icons[year.token] > 0 for park in parks)
        case Counts.PARKS_WORTH:
            return sum_in_order(shares)
        case Counts.VALUE_SETS:
            return min(shares) * (1 - SCATTER)
        case Counts.INSTANT_PARKS:
            return _mean(park.instant.effect != Effect.NOTHING for park in parks)
        case _:
            return 0.0
