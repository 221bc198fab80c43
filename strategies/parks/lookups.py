"""What the heuristic knows before a game starts. `study.py` fills it in."""

from typing import Annotated

from sim.core.compiler.vectors import F32_LANES, F32x8
from sim.core.datatypes.records import Array, Flag, Real, Record
from sim.games.parks.model import limits
from sim.games.parks.model.state import PLACES
from sim.games.parks.model.vocabulary import EVERY_ICON
from strategies.parks.weights import Weights

MOST_DISCOUNT = 7
HIKERS_COUNTED = 2


class Visit(Record):
    """A visit to come."""

    odds: F32x8
    """Against finding each token by then."""
    finding: F32x8
    """The same, as a chance."""
    finding_all: Annotated[Array[F32x8], F32_LANES]
    """For each token, the chance of finding none, one, two and so on."""


class Goal(Record):
    """A Year card. The first six fields are 1 for what it counts."""

    icon: F32x8
    showing: F32x8
    held: F32x8
    instant: Real
    gear_cost: Real
    photo: Real
    pace: Real
    """What its count grows by with an average park."""
    steady_rate: Real
    """The points for one more, if it has no tiers."""
    counts_all_held: Flag
    counts_groups: Flag
    """Of icons or of parks, where the one to go for depends on those that the player has."""


class Lookups(Record):
    """Here and in the outlook, lanes are those of `Token`: the four icons, wildlife, and a token of any type."""

    weights: Weights
    token_worth: F32x8
    discounted_worth: Annotated[Array[F32x8], MOST_DISCOUNT + 1]
    """That, under each discount on its icon."""
    decay: F32x8
    """The share of a spare token's worth that the next of its type keeps."""
    endless_heap: F32x8
    """The sum of all those shares."""
    demand: Annotated[Array[F32x8], MOST_DISCOUNT + 1]
    """The icons left to pay on an average park, under each discount."""
    safety: Annotated[Array[F32x8], F32_LANES + 1]
    """The chance that no rival takes each target first, when so many of them lie face up."""
    effort: F32x8
    """The odds against finding a token of which there is just one to find."""
    later_visit: Visit
    """One in a later season."""
    site_finds: Annotated[Array[Annotated[Array[F32x8], HIKERS_COUNTED]], limits.MAX_SITES]
    canteen_finds: Annotated[Array[F32x8], limits.MAX_CANTEENS]
    """The tokens that a site or a canteen can be counted on for. A site's are for one hiker, then for two."""
    goals: Annotated[Array[Goal], limits.MAX_YEARS]
    icon_shares: Annotated[Array[F32x8], EVERY_ICON + 1]
    """What each icon is worth to a card that counts the most or the fewest, by the set of those that decide it."""
    typical_year: Real
    """The points of an average Year card."""
    typical_gear_cost: Real
    perk_worth: Annotated[Array[Real], limits.MAX_GEAR]
    """For a season, of each gear card that is worth the same to every player."""
    blocking: Annotated[Array[Real], limits.MAX_PLAYERS * limits.MAX_HIKERS]
    """The worth of standing just ahead of so many hikers that have no campfire."""
    spacing: Annotated[Array[Real], 2 * PLACES]
    """The worth of stopping so far ahead of the player's other hiker, counted from PLACES behind it."""
    skip_shares: Annotated[Array[Real], 3]
    """Of the cost of passing a site: a free one, a rival's, and one where the player stands."""
    skip_marks: Annotated[Array[Annotated[Array[Real], 2]], 2]
    """What a site adds to that cost without and with weather, and then without and with a tent."""
