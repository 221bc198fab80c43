"""The lookup tables that the heuristic computes once, from its weights and the components."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.maths import erf, raised
from sim.core.datatypes.records import I8, I16, I64, Array, Real, Record, fill
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT, PLACES, PackedTables, Park
from sim.games.dogpark.model.places import places_after
from sim.games.dogpark.model.state import State
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Effect
from strategies.dogpark.features import DogFeatures, features_of
from strategies.dogpark.weights import Weights

MAX_SPARES = 16
"""Beyond this many spare resources of a kind, all are worth the same."""
MAX_BREED_LEAD = 5
"""A wider lead or lag in a breed counts as this one."""
LEADS = 2 * MAX_BREED_LEAD + 1
UNREACHABLE_RAISE = limits.MAX_OFFER + 1
"""This is the index of a raise that nobody can make."""
MAX_SCARCITY_POWER = 4
"""The highest power that a kind's scarcity is raised to."""


class AwardOdds(Record):
    by_lead: Annotated[Array[Real], (1 + limits.MAX_BREEDS) * LEADS]
    """The chance to end level with or ahead of one rival in a breed, indexed by today's lead plus MAX_BREED_LEAD.

    The first LEADS entries are against a player. As many follow for each award, best first, against an Auto Walker.
    """
    of_a_dog: Annotated[Array[Real], limits.MAX_KENNEL + 4]
    """The chance to end with the one dog that an award needs, indexed by the number held plus 2."""


class Distances(Record):
    """The distances from each place to the exit, under one Location Bonus card."""

    steps: Annotated[Array[I8], PLACES]
    movements: Annotated[Array[I8], PLACES]
    gains_nearby: Annotated[Array[I16], PLACES]
    """The set of gains within two steps."""
    paths: Annotated[Array[I64], PLACES]
    """The set of spaces on the way, each counted back from the exit so that the furthest is the lowest."""


class ForecastBonus(Record):
    """The points that a Forecast pays for each dog of its breed, by when it pays."""

    on_arrival: Real
    at_selection: Real
    at_home_time: Real


class Lookups(Record):
    """The heuristic's weights, and the tables that are computed from them."""

    weights: Weights
    price: Annotated[Array[Real], RESOURCE_KINDS]
    reserve_price: Annotated[Array[Real], RESOURCE_KINDS]
    """These two multiply a kind's worth: for walking dogs, and for a Solo Objective."""
    spare_worth: Annotated[Array[Real], MAX_SPARES]
    award_odds: Annotated[Array[AwardOdds], limits.MAX_KENNEL + 1]
    """These are indexed by the number of recruits to come."""
    raise_odds: Annotated[Array[Real], UNREACHABLE_RAISE + 1]
    """The chance that a rival offers at least so much above the minimum."""
    die_at_most: Annotated[Array[Real], limits.MAX_OFFER + 1]
    auto_walker_pace: Real
    later_exit: Annotated[Array[Real], 1 << limits.MAX_LEAVING_BONUSES]
    """The worth of an average free Leaving Bonus over being last, indexed by the set of bonuses taken."""
    features: Annotated[Array[DogFeatures], limits.MAX_DOGS]
    forecast_bonuses: Annotated[Array[ForecastBonus], limits.MAX_FORECASTS + 1]
    distances: Annotated[Array[Distances], limits.MAX_LOCATION_CARDS]


@compiled
def distances_now(state: State, lookups: Lookups) -> Distances:
    return lookups.distances[state.location_cards[state.round]]


@compiled
def gains_on(tables: PackedTables, park: Park, space: int) -> int:
    """Return the set of gains that a space gives, with its Location Bonus."""
    return only(tables.rewards[space].gives) | only(park.bonuses[space].gives)


def precompute(tables: PackedTables, weights: Weights) -> Lookups:
    """Return the lookup tables for these components and weights."""
    lookups = Lookups()
    lookups.weights = weights
    _precompute_forecasts(lookups, tables)
    _precompute_dogs(lookups, tables)
    _precompute_awards(lookups, tables)
    _precompute_rivals(lookups, tables)
    _precompute_park(lookups, tables)
    _precompute_exit(lookups, tables)
    return lookups


def _precompute_dogs(lookups: Lookups, tables: PackedTables) -> None:
    weights, dogs = lookups.weights, [tables.dogs[dog] for dog in range(tables.dog_count)]
    stops = Counter(tables.rewards[space].gives for space in range(tables.space_count))
    demand = _relative_to_mean(sum(costs) for costs in zip(*(dog.cost for dog in dogs), strict=True))
    supply = _relative_to_mean(stops[kind] for kind in range(RESOURCE_KINDS))
    for kind in range(RESOURCE_KINDS):
        lookups.price[kind] = raised(demand[kind] / supply[kind], min(weights.scarcity, MAX_SCARCITY_POWER))
        lookups.reserve_price[kind] = raised(supply[kind], -min(weights.reserve_scarcity, MAX_SCARCITY_POWER))
    above_last = weights.first_spare - weights.last_spare
    for spares in range(MAX_SPARES):
        lookups.spare_worth[spares] = weights.last_spare + above_last * raised(weights.spare_decay, spares)
    prices = list(lookups.price)
    with_spares = islice(tables.dogs, tables.dog_count + tables.extra_cards)
    fill(lookups.features, (features_of(dog, weights, stops, prices) for dog in with_spares))


def _relative_to_mean(counts: Iterable[int]) -> list[float]:
    """Return each count over their mean. One is added to each first, so that no result is 0."""
    padded = [count + 1 for count in counts]
    return [count * len(padded) / sum(padded) for count in padded]


def _precompute_forecasts(lookups: Lookups, tables: PackedTables) -> None:
    weights = lookups.weights
    for card in range(tables.forecast_count):
        forecast, bonus = tables.forecasts[card], lookups.forecast_bonuses[card]
        pays = forecast.reputation + weights.resource * forecast.resources
        if forecast.effect == Effect.ACQUIRED:
            bonus.on_arrival = pays
        elif forecast.effect == Effect.HOME_TIME:
            bonus.at_home_time = pays
        elif forecast.effect == Effect.PARK_BONUS:
            bonus.at_selection = forecast.amount
        elif forecast.effect == Effect.PLACED:
            bonus.at_selection = weights.forecast_walk * pays
        elif forecast.effect == Effect.NEXT_DOG_FREE:
            bonus.at_selection = weights.forecast_walk * weights.free_dog


def _precompute_awards(lookups: Lookups, tables: PackedTables) -> None:
    """Fill the award odds. A lead in a breed drifts as the difference of two binomial counts does."""
    weights, breeds = lookups.weights, tables.breed_count

    def odds(lead: float, recruits: int) -> list[float]:
        by_swaps = weights.award_doubt + weights.swap_doubt * recruits / max(1, tables.rules.auctions)
        spread = math.sqrt(by_swaps * by_swaps + 2 * recruits * weights.breed_odds * (1 - weights.breed_odds))
        margins = (index - MAX_BREED_LEAD + 0.5 + lead + weights.award_hope * recruits for index in range(LEADS))
        return [(1 + erf(margin / spread / math.sqrt(2))) / 2 for margin in margins]

    def chance_best_in_field(rank: int) -> float:
        none_better = raised((breeds - rank) / breeds, tables.field_size)
        return none_better - raised((breeds - rank - 1) / breeds, tables.field_size)

    for recruits in range(tables.rules.rounds * tables.rules.auctions + 1):
        table = lookups.award_odds[recruits]
        fill(table.of_a_dog, [1 - raised(1 - weights.breed_odds, recruits)] * 3 + [1.0] * (limits.MAX_KENNEL + 1))
        by_lead = odds(0, recruits)
        for rank in range(breeds if tables.walkers > tables.players else 0):
            head_start = weights.auto_walker_focus * recruits * (chance_best_in_field(rank) - 1 / breeds)
            by_lead += odds(-head_start, recruits)
        fill(table.by_lead, by_lead)


def _precompute_rivals(lookups: Lookups, tables: PackedTables) -> None:
    faces = list(tables.die)[: tables.die_faces]
    lookups.auto_walker_pace = lookups.weights.auto_walker_pace * sum(faces) / len(faces)
    fill(lookups.raise_odds, (raised(lookups.weights.raise_odds, offer) for offer in range(UNREACHABLE_RAISE)))
    for offer in range(limits.MAX_OFFER + 1):
        lookups.die_at_most[offer] = sum(pips <= offer for pips in faces) / len(faces)


def _precompute_park(lookups: Lookups, tables: PackedTables) -> None:
    for card in range(tables.park_count):
        park, distances = tables.parks[card], lookups.distances[card]
        for distance, reach in ((distances.steps, park.one_step), (distances.movements, park.one_movement)):
            for place in [*reversed(range(tables.space_count)), ENTRANCE]:
                distance[place] = 1 + min(distance[further] for further in _members(reach[place]))
        for place in [*reversed(range(tables.space_count)), ENTRANCE]:
            for further in _members(park.one_step[place] & ~only(EXIT)):
                distances.paths[place] |= only(EXIT - further) | distances.paths[further]
            for near in _members((park.one_step[place] | places_after(park, place, 2)) & ~only(EXIT)):
                distances.gains_nearby[place] |= gains_on(tables, park, near)


def _precompute_exit(lookups: Lookups, tables: PackedTables) -> None:
    weights = lookups.weights
    for taken in range(only(tables.leaving_count) - 1):
        free = [tables.leaving[bonus] for bonus in range(tables.leaving_count) if not has(taken, bonus)]
        in_time = sum(bonus.reputation for bonus in free) / len(free) + tables.rules.last_walker_penalty
        lookups.later_exit[taken] = weights.in_time * in_time + any(bonus.swap for bonus in free) * weights.exit_swap


@cache
def _members(places: int) -> tuple[int, ...]:
    return tuple(place for place in range(PLACES) if has(places, place))
