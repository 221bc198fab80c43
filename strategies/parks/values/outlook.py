"""The records that one decision's ratings share: the time left, the parks to plan for, and each token's worth."""

import ctypes
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F32_LANES, F32x8
from sim.core.datatypes.records import I8, I32, I64, Array, Flag, Real, Record
from sim.games.parks.model.limits import MAX_PARK_POINTS
from sim.games.parks.model.vocabulary import ICON_KINDS
from strategies.parks.lookups import Lookups, VisitChances

FILLS_COUNTED = 3
USUAL_AMOUNT = 2

ByToken = Annotated[Array[Real], F32_LANES]


class TimeLeft(Record):
    """How much of the game is left to the mover."""

    seasons_after: I8
    """The number of seasons after this one."""
    visits_now: I8
    """The chances to visit a park that are left in this season, after any that is being decided."""
    visits: Real
    """The visits expected in the rest of the game."""
    visits_per_reserved: Real
    """Those visits for each reserved park, if one more were reserved."""
    trail_left: Real
    """The share of this season's trail that is ahead of the player's hikers."""
    seasons: Real
    """The seasons left, counting that share of this one."""


class Rates(Record):
    """The Year points that one more of each thing is likely to bring."""

    icon: F32x8
    showing: F32x8
    held: F32x8
    held_per: I64
    """If tokens of any type score only in groups, the size of one."""
    park_worth: Annotated[Array[Real], MAX_PARK_POINTS + 1]
    instant: Real
    gear_cost: Real
    photo: Real


class Prices(Record):
    """The prices of several parks, with a lane for each park."""

    icons: Annotated[Array[F32x8], ICON_KINDS]
    wildlife: F32x8
    size: F32x8
    """The number of tokens in all, with those of any type."""
    need_wildlife: Flag
    """Whether any of the prices could have wildlife in it. Most games have none, and skip that work."""


class Targets(Record):
    """The parks that the player may collect for, with a lane for each. Unused lanes have no surplus."""

    cards: Annotated[Array[I32], F32_LANES]
    prices: Prices
    """The prices after discounts, less any token that lies on the park."""
    by_token: Annotated[Array[F32x8], F32_LANES]
    """The same prices with a vector for each park, a lane for each token, and the size in the last lane."""
    surplus: F32x8
    """The park's worth less that of the tokens that it costs."""
    safety: F32x8
    """The chance that no rival takes it first."""
    chance: F32x8
    """The chance that the player can pay for it at the next visit."""


class Fills(Record):
    best_canteens: Annotated[Array[Real], FILLS_COUNTED]
    """What the best empty canteens would give, best first."""
    gains: Annotated[Array[Real], FILLS_COUNTED + 1]
    """What so many fresh waters would gain in them, beyond their own worth."""
    are_ranked: Flag


class Outlook(Record):
    """The figures that all of one decision's ratings share."""

    held: F32x8
    spare: F32x8
    """The worth of the first token of each type, apart from any plan."""
    end_worth: F32x8
    """What each token adds to a Year card if it is kept to the end."""
    more: F32x8
    even_more: F32x8
    further: F32x8
    """What the first token gained of each type is worth, the second, and each after that."""
    less: F32x8
    even_less: F32x8
    """The same for tokens lost."""
    bonuses: F32x8
    """What the Season adds to the first gain of each thing."""
    holding_savings: F32x8
    """How much the cost of holding tokens falls with a few fewer or more."""
    yields: Annotated[Array[ByToken], USUAL_AMOUNT + 1]
    """The worth of gaining none, one and two of each token, with any bonus."""
    this_season: VisitChances
    targets: Targets
    rates: Rates

    time: TimeLeft
    has_plan: Flag
    total: I64
    """The number of tokens held."""
    crowding: Real
    overflow: Real
    odd_token: Real
    """The Year points lost for each token outside a full group, once no visit remains."""
    last_photo: Real
    """The worth of having a token left for the camera, once no visit remains."""
    next_weight: Real
    second_weight: Real
    """How much the next visit counts, and the one after it: 0 where none is planned."""
    planned: Real
    """The surplus that the next two visits are likely to bring."""
    ready: Real
    """The surplus of the best visit that can be paid for now."""
    least_missed: Real
    next_least_missed: Real
    """The loss from paying one token of any type, and then from a second."""
    fills: Fills


OUTLOOK_BYTES = ctypes.sizeof(Outlook)  # type: ignore[arg-type]


@compiled
def visit_after(lookups: Lookups, outlook: Outlook, visits: int) -> VisitChances:
    """Return the chances for the visit that comes after this many more."""
    return outlook.this_season if outlook.time.visits_now > visits else lookups.later_visit
