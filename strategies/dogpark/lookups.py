"""What the heuristic works out once, from its weights and the components."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.records import I8, I16, I64, Array, Real, Record, fill
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.packed_tables import ENTRANCE, EXIT, PLACES, PackedTables, Park
from sim.games.dogpark.model.state import State
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Effect
from sim.games.dogpark.rules.walking import places_after
from strategies.dogpark.values.traits import Traits, read_traits
from strategies.dogpark.weights import Weights

SPARES = 16
"""Beyond this many spare resources of a kind, all are worth the same."""
WIDEST_LEAD = 5
"""A wider lead or lag in a breed counts as this one."""
LEADS = 2 * WIDEST_LEAD + 1
NEVER = limits.MAX_OFFER + 1
"""A raise that nobody can make."""
STEEPEST = 4
"""The highest power that a kind's scarcity is raised to."""


class AwardOdds(Record):
    by_lead: Annotated[Array[Real], (1 + limits.MAX_BREEDS) * LEADS]
    """The chance to end level with or ahead of one rival in a breed, by today's lead plus WIDEST_LEAD.

    The first run of LEADS is against a player. A run for each award follows, best first, against an Auto Walker.
    """
    of_a_dog: Annotated[Array[Real], limits.MAX_KENNEL + 4]
    """An award takes at least one dog. The chance to end with one, by the number held plus 2."""


class Distances(Record):
    """From each place to the exit, under one Location Bonus card."""

    steps: Annotated[Array[I8], PLACES]
    movements: Annotated[Array[I8], PLACES]
    gains_nearby: Annotated[Array[I16], PLACES]
    """The set of gains within two steps."""
    paths: Annotated[Array[I64], PLACES]
    """The set of spaces on the way, each counted back from the exit so that the furthest is the lowest."""


class Favour(Record):
    """What a Forecast pays for each dog of its breed, by when it pays."""

    on_arrival: Real
    at_selection: Real
    at_home_time: Real


class Lookups(Record):
    weights: Weights
    price: Annotated[Array[Real], RESOURCE_KINDS]
    reserve_price: Annotated[Array[Real], RESOURCE_KINDS]
    """Multiply a kind's worth for walking dogs, and for a Solo Objective."""
    spare_worth: Annotated[Array[Real], SPARES]
    award_odds: Annotated[Array[AwardOdds], limits.MAX_KENNEL + 1]
    """By the number of recruits to come."""
    raise_odds: Annotated[Array[Real], NEVER + 1]
    """The chance that a rival offers at least so much above the minimum."""
    die_at_most: Annotated[Array[Real], limits.MAX_OFFER + 1]
    auto_walker_pace: Real
    later_exit: Annotated[Array[Real], 1 << limits.MAX_LEAVING_BONUSES]
    """An average free Leaving Bonus against being last, by the set of those taken."""
    traits: Annotated[Array[Traits], limits.MAX_DOGS]
    favours: Annotated[Array[Favour], limits.MAX_FORECASTS + 1]
    distances: Annotated[Array[Distances], limits.MAX_LOCATION_CARDS]


@compiled
def distances_now(state: State, lookups: Lookups) -> Distances:
    return lookups.distances[state.location_cards[state.round]]


@compiled
def gains_on(tables: PackedTables, park: Park, space: int) -> int:
    return only(tables.rewards[space].gives) | only(park.bonuses[space].gives)


def precompute(tables: PackedTables, weights: Weights) -> Lookups:
    lookups = Lookups()
    lookups.weights = weights
    _study_forecasts(lookups, tables)
    _study_dogs(lookups, tables)
    _study_awards(lookups, tables)
    _study_rivals(lookups, tables)
    _study_park(lookups, tables)
    _study_exit(lookups, tables)
    return lookups


def _study_dogs(lookups: Lookups, tables: PackedTables) -> None:
    weights, dogs = lookups.weights, [tables.dogs[dog] for dog in range(tables.dog_count)]
    stops = Counter(tables.rewards[space].gives for space in range(tables.space_count))
    demand = _against_mean(sum(costs) for costs in zip(*(dog.cost for dog in dogs), strict=True))
    supply = _against_mean(stops[kind] for kind in range(RESOURCE_KINDS))
    for kind in range(RESOURCE_KINDS):
        lookups.price[kind] = (demand[kind] / supply[kind]) ** min(weights.scarcity, STEEPEST)
        lookups.reserve_price[kind] = supply[kind] ** -min(weights.reserve_scarcity, STEEPEST)
    above_last = weights.first_spare - weights.last_spare
    fill(lookups.spare_worth, (weights.last_spare + above_last * weights.spare_decay**n for n in range(SPARES)))
    prices = list(lookups.price)
    with_spares = islice(tables.dogs, tables.dog_count + tables.extra_cards)
    fill(lookups.traits, (read_traits(dog, weights, stops, prices) for dog in with_spares))


def _against_mean(counts: Iterable[int]) -> list[float]:
    """Each count is taken as one more, so that none gives 0."""
    raised = [count + 1 for count in counts]
    return [count * len(raised) / sum(raised) for count in raised]


def _study_forecasts(lookups: Lookups, tables: PackedTables) -> None:
    weights = lookups.weights
    for card in range(tables.forecast_count):
        forecast, favour = tables.forecasts[card], lookups.favours[card]
        pays = forecast.reputation + weights.resource * forecast.resources
        if forecast.effect == Effect.ACQUIRED:
            favour.on_arrival = pays
        elif forecast.effect == Effect.HOME_TIME:
            favour.at_home_time = pays
        elif forecast.effect == Effect.PARK_BONUS:
            favour.at_selection = forecast.amount
        elif forecast.effect == Effect.PLACED:
            favour.at_selection = weights.forecast_walk * pays
        elif forecast.effect == Effect.NEXT_DOG_FREE:
            favour.at_selection = weights.forecast_walk * weights.free_dog


def _study_awards(lookups: Lookups, tables: PackedTables) -> None:
    """A lead in a breed drifts as the difference of two binomial counts does."""
    weights, breeds = lookups.weights, tables.breed_count

    def odds(lead: float, recruits: int) -> list[float]:
        by_swaps = weights.award_doubt + weights.swap_doubt * recruits / max(1, tables.rules.auctions)
        spread = math.sqrt(by_swaps**2 + 2 * recruits * weights.breed_odds * (1 - weights.breed_odds))
        margins = (index - WIDEST_LEAD + 0.5 + lead + weights.award_hope * recruits for index in range(LEADS))
        return [(1 + math.erf(margin / spread / math.sqrt(2))) / 2 for margin in margins]

    def tops_the_field(rank: int) -> float:
        return ((breeds - rank) / breeds) ** tables.field_size - ((breeds - rank - 1) / breeds) ** tables.field_size

    for recruits in range(tables.rules.rounds * tables.rules.auctions + 1):
        table = lookups.award_odds[recruits]
        fill(table.of_a_dog, [1 - (1 - weights.breed_odds) ** recruits] * 3 + [1.0] * (limits.MAX_KENNEL + 1))
        by_lead = odds(0, recruits)
        for rank in range(breeds if tables.walkers > tables.players else 0):
            head_start = weights.auto_walker_focus * recruits * (tops_the_field(rank) - 1 / breeds)
            by_lead += odds(-head_start, recruits)
        fill(table.by_lead, by_lead)


def _study_rivals(lookups: Lookups, tables: PackedTables) -> None:
    faces = list(tables.die)[: tables.die_faces]
    lookups.auto_walker_pace = lookups.weights.auto_walker_pace * sum(faces) / len(faces)
    fill(lookups.raise_odds, (lookups.weights.raise_odds**offer for offer in range(NEVER)))
    for offer in range(limits.MAX_OFFER + 1):
        lookups.die_at_most[offer] = sum(pips <= offer for pips in faces) / len(faces)


def _study_park(lookups: Lookups, tables: PackedTables) -> None:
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


def _study_exit(lookups: Lookups, tables: PackedTables) -> None:
    weights = lookups.weights
    for taken in range(only(tables.leaving_count) - 1):
        free = [tables.leaving[bonus] for bonus in range(tables.leaving_count) if not has(taken, bonus)]
        in_time = sum(bonus.reputation for bonus in free) / len(free) + tables.rules.last_walker_penalty
        lookups.later_exit[taken] = weights.in_time * in_time + any(bonus.swap for bonus in free) * weights.exit_swap


@cache
def _members(places: int) -> tuple[int, ...]:
    return tuple(place for place in range(PLACES) if has(places, place))
