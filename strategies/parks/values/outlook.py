"""The mover's view of a decision: the time left, the parks worth planning for, and so what each token is worth."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F32_LANES, F32x8
from sim.core.datatypes.records import I8, I32, I64, Array, Real, Record
from sim.games.parks.model.limits import MAX_PARK_POINTS
from sim.games.parks.model.vocabulary import ICON_KINDS
from strategies.parks.lookups import Lookups, Visit

FILLS_COUNTED = 3
USUAL_AMOUNT = 2

Reals = Annotated[Array[Real], F32_LANES]


class Time(Record):
    seasons_after: I8
    """After this one."""
    visits_now: I8
    """The chances to visit a park that are left in this season, after any that is being decided."""
    visits: Real
    """In all."""
    visits_per_reserved: Real
    """Those for each reserved park, if there were one more."""
    trail_left: Real
    """The share of this season's trail that is ahead of the player's hikers."""
    seasons: Real
    """In all, with that share of this one."""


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
    """A lane for each of several parks."""

    icons: Annotated[Array[F32x8], ICON_KINDS]
    size: F32x8
    """With the icons of any type."""


class Targets(Record):
    """A lane for each park that the player may collect for. The unused ones have no surplus."""

    cards: Annotated[Array[I32], F32_LANES]
    prices: Prices
    """After discounts, and less any token that lies on the park."""
    by_token: Annotated[Array[F32x8], F32_LANES]
    """Each of those prices again, with a lane for each token, and its size in the last."""
    surplus: F32x8
    """What it is worth beyond the tokens that it takes."""
    safety: F32x8
    """The chance that no rival takes it first."""
    chance: F32x8
    """That the player can pay for it at the next visit."""


class Fills(Record):
    best_canteens: Annotated[Array[Real], FILLS_COUNTED]
    """What the best empty canteens would give, best first."""
    gains: Annotated[Array[Real], FILLS_COUNTED + 1]
    """What so many fresh waters would gain in them, beyond their own worth."""


class Outlook(Record):
    """Lanes come first, so that none lies across two cache lines."""

    held: F32x8
    spare: F32x8
    """The worth of the first token of each type, apart from any plan."""
    hoard: F32x8
    """What each adds to a Year card by being kept to the end."""
    more: F32x8
    even_more: F32x8
    further: F32x8
    """What the first token gained of each type is worth, the second, and each after that."""
    less: F32x8
    even_less: F32x8
    """The same for tokens lost."""
    bonuses: F32x8
    """What the Season adds to the first gain of each thing."""
    reliefs: F32x8
    """What a few tokens fewer or more do to the burden of holding them."""
    yields: Annotated[Array[Reals], USUAL_AMOUNT + 1]
    """From gaining none, one and two of each token, with any bonus."""
    this_season: Visit
    targets: Targets
    rates: Rates

    time: Time
    total: I64
    """Tokens held."""
    crowding: Real
    overflow: Real
    odd_token: Real
    """What a token adds to a Year card, once it is too late for one outside a full group to score."""
    last_photo: Real
    """The worth of having a token left for the camera, once no visit remains."""
    next_weight: Real
    second_weight: Real
    """How much the next visit counts, and the one after it: 0 where none is planned."""
    planned: Real
    """The surplus that the next two visits are likely to bring."""
    ready: Real
    """That of the best visit that can be paid for now."""
    least_missed: Real
    next_least_missed: Real
    """The loss from paying one token of any type, and then from a second."""
    fills: Fills


@compiled
def visit_after(lookups: Lookups, outlook: Outlook, visits: int) -> Visit:
    """The one that comes after so many more."""
    return outlook.this_season if outlook.time.visits_now > visits else lookups.later_visit
