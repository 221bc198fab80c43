"""The mover's view of a decision: the time left, the parks worth planning for, and so what each token is worth."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.lanes import LANES, Lanes
from sim.core.records import I8, I16, I64, Array, Real, Record
from sim.games.parks.limits import MAX_PARK_POINTS
from sim.games.parks.words import ICON_KINDS
from strategies.parks.mind import Mind, Visit

FILLS_COUNTED = 3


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

    icon: Lanes
    showing: Lanes
    park_worth: Annotated[Array[Real], MAX_PARK_POINTS + 1]
    instant: Real
    gear_cost: Real
    photo: Real
    held: Lanes
    held_per: I64
    """If tokens of any type score only in groups, the size of one."""


class Prices(Record):
    """A lane for each of several parks."""

    icons: Annotated[Array[Lanes], ICON_KINDS]
    size: Lanes
    """With the icons of any type."""


class Targets(Record):
    """A lane for each park that the player may collect for. The unused ones have no surplus."""

    cards: Annotated[Array[I16], LANES]
    prices: Prices
    """After discounts, and less any token that lies on the park."""
    by_token: Annotated[Array[Lanes], LANES]
    """Each of those prices again, with a lane for each token."""
    surplus: Lanes
    """What it is worth beyond the tokens that it takes."""
    safety: Lanes
    """The chance that no rival takes it first."""
    chance: Lanes
    """That the player can pay for it at the next visit."""


class Outlook(Record):
    time: Time
    rates: Rates
    spare: Lanes
    """The worth of the first token of each type, apart from any plan."""
    hoard: Lanes
    """What each adds to a Year card by being kept to the end."""
    odd_token: Real
    """That again, once it is too late for a token outside a full group to score."""
    crowding: Real
    overflow: Real
    last_photo: Real
    """The worth of having a token left for the camera, once no visit remains."""

    this_season: Visit
    next_weight: Real
    second_weight: Real
    """How much the next visit counts, and the one after it: 0 where none is planned."""
    targets: Targets
    planned: Real
    """The surplus that the next two visits are likely to bring."""
    ready: Real
    """That of the best visit that can be paid for now."""

    held: Lanes
    total: I64
    """Tokens held."""
    more: Lanes
    even_more: Lanes
    further: Lanes
    """What the first token gained of each type is worth, the second, and each after that."""
    less: Lanes
    even_less: Lanes
    """The same for tokens lost."""
    bonuses: Lanes
    """What the Season adds to the first gain of each thing."""
    reliefs: Lanes
    """What a few tokens fewer or more do to the burden of holding them."""
    least_missed: Real
    next_least_missed: Real
    """The loss from paying one token of any type, and then from a second."""
    best_canteens: Annotated[Array[Real], FILLS_COUNTED]
    """What the best empty canteens would give, best first."""
    fills: Annotated[Array[Real], FILLS_COUNTED + 1]
    """What so many fresh waters would gain in them, beyond their own worth."""


@compiled
def visit_after(mind: Mind, outlook: Outlook, visits: int) -> Visit:
    """The one that comes after so many more."""
    return outlook.this_season if outlook.time.visits_now > visits else mind.later_visit
