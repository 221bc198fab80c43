"""What the heuristic knows before a game starts. `study.py` fills it in."""

from typing import Annotated

from sim.core.lanes import Lanes
from sim.core.records import Array, Real, Record
from sim.games.parks import limits
from strategies.parks.weights import Weights

MOST_DISCOUNT = 7


class Visit(Record):
    """A visit to come."""

    weight: Real
    odds: Lanes
    """Against finding each token by then."""
    finding: Lanes
    """The same, as a chance."""


class Mind(Record):
    """Here and in the outlook, lanes are those of `Token`: the four icons, wildlife, and a token of any type."""

    weights: Weights
    token_worth: Lanes
    discounted_worth: Annotated[Array[Lanes], MOST_DISCOUNT + 1]
    """That, under each discount on its icon."""
    decay: Lanes
    """The share of a spare token's worth that the next of its type keeps."""
    endless_heap: Lanes
    """The sum of all those shares."""
    demand: Annotated[Array[Lanes], MOST_DISCOUNT + 1]
    """The icons left to pay on an average park, under each discount."""
    prices: Annotated[Array[Lanes], limits.MAX_PARKS]
    later_visit: Visit
    """One in a later season."""
    site_finds: Annotated[Array[Lanes], limits.MAX_SITES]
    canteen_finds: Annotated[Array[Lanes], limits.MAX_CANTEENS]
    """The tokens that a site or a canteen can be counted on for."""
    year_pace: Annotated[Array[Real], limits.MAX_YEARS]
    """What each Year card's count grows by with an average park."""
    typical_year: Real
    """The points of an average Year card."""
    typical_gear_cost: Real
