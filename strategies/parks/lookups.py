"""The lookup tables that the heuristic has before a game starts. `precompute.py` fills them."""

from typing import Annotated

from sim.core.compiler.vectors import F32_LANES, F32x8
from sim.core.datatypes.records import Array, Flag, Real, Record
from sim.games.parks.model import limits
from sim.games.parks.model.state import PLACES
from sim.games.parks.model.vocabulary import EVERY_ICON
from strategies.parks.weights import Weights

MOST_DISCOUNT = 7
HIKERS_COUNTED = 2


class VisitChances(Record):
    """The chances of finding tokens in time for a visit to a park."""

    odds: F32x8
    """The odds against finding one token of each type."""
    finding: F32x8
    """The chance of finding one token of each type."""
    finding_all: Annotated[Array[F32x8], F32_LANES]
    """For each token, the chance of finding none, one, two and so on."""


class YearFeatures(Record):
    """A Year card's coefficients. Each of the first six is 1 for what the card counts."""

    icon: F32x8
    showing: F32x8
    held: F32x8
    instant: Real
    gear_cost: Real
    photo: Real
    pace: Real
    """What its count grows by with an average park."""
    steady_rate: Real
    """The points for one more, if the card has no tiers."""
    counts_all_held: Flag
    counts_groups: Flag
    """Whether it counts groups of icons or parks, so that what to collect depends on what the player has."""


class Lookups(Record):
    """The heuristic's weights, and the tables that are computed from them.

    Here and in the outlook, a vector's lanes are those of `Token`: the four icons, wildlife, and a token of any type.
    """

    weights: Weights
    token_worth: F32x8
    discounted_worth: Annotated[Array[F32x8], MOST_DISCOUNT + 1]
    """A token's worth under each discount on its icon."""
    decay: F32x8
    """The share of a spare token's worth that the next of its type keeps."""
    decay_sum: F32x8
    """The sum of all those shares."""
    demand: Annotated[Array[F32x8], MOST_DISCOUNT + 1]
    """The icons left to pay on an average park, under each discount."""
    safety: Annotated[Array[F32x8], F32_LANES + 1]
    """The chance that no rival takes each target first, when so many of them lie face up."""
    effort: F32x8
    """The odds against finding a token of which there is just one to find."""
    later_visit: VisitChances
    """The chances for a visit in a later season."""
    site_finds: Annotated[Array[Annotated[Array[F32x8], HIKERS_COUNTED]], limits.MAX_SITES]
    canteen_finds: Annotated[Array[F32x8], limits.MAX_CANTEENS]
    """The tokens that a site or a canteen can be counted on for. A site's are for one hiker, then for two."""
    year_features: Annotated[Array[YearFeatures], limits.MAX_YEARS]
    icon_shares: Annotated[Array[F32x8], EVERY_ICON + 1]
    """Each icon's worth to a card that counts the most or the fewest, indexed by the set of deciding icons."""
    typical_year: Real
    """The points of an average Year card."""
    typical_gear_cost: Real
    parks_need_wildlife: Flag
    """Whether any park has wildlife in its price."""
    perk_worth: Annotated[Array[Real], limits.MAX_GEAR]
    """The worth for one season of each gear card that is worth the same to every player."""
    blocking: Annotated[Array[Real], limits.MAX_PLAYERS * limits.MAX_HIKERS]
    """The worth of standing just ahead of so many hikers that have no campfire."""
    spacing: Annotated[Array[Real], 2 * PLACES]
    """The worth of stopping so far ahead of the player's other hiker, counted from PLACES behind it."""
    skip_shares: Annotated[Array[Real], 3]
    """The share of the cost of passing that applies to a free site, a rival's, and the player's own."""
    skip_marks: Annotated[Array[Annotated[Array[Real], 2]], 2]
    """What a site adds to that cost without and with weather, and then without and with a tent."""
