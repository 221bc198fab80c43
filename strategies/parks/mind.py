"""What the heuristic knows before a game starts. `study.py` fills it in."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.records import Array, Real, Record
from sim.games.parks import limits
from sim.games.parks.words import ICON_KINDS, TOKEN_KINDS
from strategies.parks.weights import Weights

MOST_HELD = 31
"""Of one type. Any more add nothing."""
MOST_DISCOUNT = 7
MOST_MISSING = 6

PerIcon = Annotated[Array[Real], ICON_KINDS]
PerToken = Annotated[Array[Real], TOKEN_KINDS]


class Visit(Record):
    """A visit to come. Each array has an item for each icon, and then one for a token of any type."""

    weight: Real
    finding: Annotated[Array[Annotated[Array[Real], MOST_MISSING + 1]], ICON_KINDS + 1]
    """The chance to find so many more tokens by then."""
    gain: Annotated[Array[Real], ICON_KINDS + 1]
    loss: Annotated[Array[Real], ICON_KINDS + 1]
    """The shares by which that chance rises with one missing token fewer, and falls with one more."""


@compiled
def set_odds(visit: Visit, icon: int, odds: float) -> None:
    """The odds against finding each token."""
    chance, finding = 1 / (1 + odds), visit.finding[icon]
    visit.gain[icon], visit.loss[icon], finding[0] = odds, 1 - chance, 1.0
    for missing in range(MOST_MISSING):
        finding[missing + 1] = finding[missing] * chance


class Mind(Record):
    weights: Weights
    token_worth: PerToken
    icon_worth: Annotated[Array[Annotated[Array[Real], MOST_DISCOUNT + 1]], ICON_KINDS]
    """That, under each discount on its icon."""
    decay: Annotated[Array[Annotated[Array[Real], MOST_HELD + 1]], TOKEN_KINDS]
    """What a spare token is worth on top of so many of its type, as a share of the first."""
    heap: Annotated[Array[Annotated[Array[Real], MOST_HELD + 1]], TOKEN_KINDS]
    """The running sums of those shares."""
    demand: Annotated[Array[Annotated[Array[Real], MOST_DISCOUNT + 1]], ICON_KINDS]
    """The icons of a type left to pay on an average park, under each discount."""
    later_visit: Visit
    """One in a later season."""
    site_finds: Annotated[Array[PerIcon], limits.MAX_SITES]
    canteen_finds: Annotated[Array[PerIcon], limits.MAX_CANTEENS]
    """The tokens of each type that a site or a canteen can be counted on for."""
    year_pace: Annotated[Array[Real], limits.MAX_YEARS]
    """What each Year card's count grows by with an average park."""
    typical_year: Real
    """The points of an average Year card."""
    typical_gear_cost: Real
