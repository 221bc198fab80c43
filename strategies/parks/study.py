"""What the heuristic works out once, from the components and its weights."""

import hashlib
from collections.abc import Iterable
from itertools import islice
from statistics import fmean
from typing import Any

from sim.core.bits import has
from sim.core.lanes import LANES, first_lanes, lane, lanes_in, lanes_of, smaller, total, where
from sim.core.records import fill
from sim.games.parks import limits
from sim.games.parks.parts import Action, Gear, Park, Parts, Year
from sim.games.parks.state import PLACES, Player
from sim.games.parks.words import EVERY_ICON, ICON_KINDS, TOKEN_KINDS, Counts, Effect, Perk, Token
from strategies.parks.goals import SCARCEST_SHARE, year_worth
from strategies.parks.mind import MOST_DISCOUNT, Goal, Mind
from strategies.parks.outlook import Time
from strategies.parks.targets import set_odds
from strategies.parks.weights import Weights

SCATTER = 0.25
"""The share by which the largest of several counts runs above its average, and the smallest below."""
SLOWEST_DECAY = 0.999


def study(parts: Parts, weights: Weights) -> Mind:
    mind = Mind()
    mind.weights, mind.identity = weights, _identity(parts, weights)
    parks = [parts.parks[card] for card in range(parts.park_count)]
    _study_tokens(parks, mind)
    _study_finds(parts, mind)
    _study_years(parts, parks, mind)
    _study_route(mind)
    mind.typical_gear_cost = _mean(parts.gear[card].cost for card in range(parts.gear_count))
    fill(
        mind.perk_worth,
        (_perk_worth(gear, parts, mind) for gear in islice(parts.gear, parts.gear_count + parts.spares)),
    )
    return mind


def _identity(*records: Any) -> int:
    digest = hashlib.sha256(b"".join(map(bytes, records))).digest()
    return int.from_bytes(digest[:8], signed=True) or 1


def _study_tokens(parks: list[Park], mind: Mind) -> None:
    w = mind.weights
    mind.token_worth = lanes_of((w.rare_token, w.rare_token, w.sun_token, w.water_token, w.wildlife_token))
    decay = lanes_of((w.rare_decay, w.rare_decay, w.common_decay, w.common_decay, w.wildlife_decay))
    mind.decay = smaller(decay, SLOWEST_DECAY)
    mind.endless_heap = 1 / (1 - mind.decay)
    counts = [[park.icons[icon] for park in parks] for icon in range(ICON_KINDS)]
    for discount in range(MOST_DISCOUNT + 1):
        mind.demand[discount] = lanes_of(_mean(max(0, count - discount) for count in icon) for icon in counts)
        left, asked = mind.demand[discount], mind.demand[0]
        gluts = lanes_of(1 - left[icon] / asked[icon] if asked[icon] else 1 for icon in range(ICON_KINDS))
        mind.discounted_worth[discount] = mind.token_worth * (1 - w.discount_glut * gluts)


def _study_finds(parts: Parts, mind: Mind) -> None:
    w = mind.weights

    def finds(action: Action) -> list[float]:
        if action.effect in (Effect.TRADE, Effect.TRADE_OR_RESERVE, Effect.EXCHANGE, Effect.COPY):
            return [w.flexible_finds] * ICON_KINDS
        return [action.amounts[icon] + action.amounts[Token.WILDLIFE] for icon in range(ICON_KINDS)]

    for site, action in enumerate(parts.sites):
        if action.effect != Effect.NOTHING:
            for_one = lanes_of(finds(action))
            fill(mind.site_finds[site], (for_one, (1.0 + w.second_hiker_finds) * for_one))
    for card, canteen in enumerate(islice(parts.canteens, parts.canteen_count + parts.spares)):
        mind.canteen_finds[card] = w.canteen_finds * lanes_of(finds(canteen.action))
    mind.effort = where(lane(Token.ANY), w.any_effort * w.effort, w.effort)
    face_up = 1 / (1 + w.contest * (parts.players - 1))
    fill(mind.safety, (lanes_of([face_up] * shown + [1] * (LANES - shown)) for shown in range(LANES + 1)))
    rare, common = w.later_effort, w.later_common_effort
    set_odds(mind.later_visit, lanes_of((rare, rare, common, common, 0.0, w.any_effort * common)))


def _study_route(mind: Mind) -> None:
    w = mind.weights
    for hikers in range(1, limits.MAX_PLAYERS * limits.MAX_HIKERS):
        mind.blocking[hikers] = mind.blocking[hikers - 1] + w.blocking
    fill(mind.spacing, (w.spread * abs(lead) - w.own_way * (lead == 1) for lead in range(-PLACES, PLACES)))
    fill(mind.skip_shares, (1.0, w.skip_taken, w.skip_own))
    for weather in (0, 1):
        fill(mind.skip_marks[weather], (w.skip_token * weather + w.skip_tent * tent for tent in (0, 1)))


def _study_years(parts: Parts, parks: list[Park], mind: Mind) -> None:
    cards, start = range(parts.year_count), Time()
    fill(mind.goals, (_goal(year, parks, mind) for year in islice(parts.years, parts.year_count + parts.spares)))
    for_each = first_lanes(ICON_KINDS) * ((1 - SCARCEST_SHARE) / ICON_KINDS)
    for decisive in range(1, EVERY_ICON + 1):
        mind.icon_shares[decisive] = for_each + lanes_in(decisive) * (SCARCEST_SHARE / decisive.bit_count())
    start.seasons, start.visits = parts.rules.seasons, parts.rules.seasons * mind.weights.visits_per_season
    mind.typical_year = _mean(year_worth(Player(), parts, mind, start, card) for card in cards)


def _perk_worth(gear: Gear, parts: Parts, mind: Mind) -> float:
    w = mind.weights
    match gear.perk:
        case Perk.SITE_SWAP:
            change = lanes_of(gear.action.amounts) - lanes_of(parts.sites[gear.site].amounts)
            return w.site_swap * max(0.0, total(mind.token_worth * change)) + w.site_choice
        case Perk.SITE_FILL:
            return w.site_fill
        case Perk.GEAR_DISCOUNT:
            return w.gear_discount * gear.action.amounts[Token.SUN]
        case Perk.EXTRA_VISIT:
            return w.extra_visit
        case Perk.REVISIT:
            return w.revisit
        case _:
            return 0.0


def _goal(year: Year, parks: list[Park], mind: Mind) -> Goal:
    goal = Goal()
    goal.pace = _pace(year, parks, mind)
    goal.steady_rate = mind.weights.year_steady * year.points / year.per if year.per else 0.0
    match year.counts:
        case Counts.ICONS:
            goal.icon = lane(year.token)
        case Counts.PARKS_WITH:
            goal.showing = lane(year.token)
        case Counts.INSTANT_PARKS:
            goal.instant = 1
        case Counts.GEAR_COST:
            goal.gear_cost = 1
        case Counts.PHOTOS:
            goal.photo = 1
        case Counts.TOKENS_HELD:
            goal.counts_all_held = year.token == Token.ANY
            goal.held = first_lanes(TOKEN_KINDS) if goal.counts_all_held else lane(year.token)
        case _:
            goal.counts_groups = True
    return goal


def _mean(values: Iterable[float]) -> float:
    return fmean(list(values) or [0])


def _pace(year: Year, parks: list[Park], mind: Mind) -> float:
    icons = list(mind.demand[0])[:ICON_KINDS]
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
            return sum(shares)
        case Counts.VALUE_SETS:
            return min(shares) * (1 - SCATTER)
        case Counts.INSTANT_PARKS:
            return _mean(park.instant.effect != Effect.NOTHING for park in parks)
        case _:
            return 0.0
