"""What the heuristic works out once, from its weights and the components."""

import math
from collections import Counter
from collections.abc import Iterable
from functools import cache
from itertools import islice
from typing import Annotated

from sim.core.bits import has, only
from sim.core.compiler import compiled
from sim.core.records import I8, I16, I64, Array, Real, Record, fill
from sim.games.dogpark import limits
from sim.games.dogpark.parts import ENTRANCE, EXIT, PLACES, Park, Parts
from sim.games.dogpark.state import State
from sim.games.dogpark.walking import places_after
from sim.games.dogpark.words import RESOURCE_KINDS, Effect
from strategies.dogpark.traits import Traits, read_traits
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


class Mind(Record):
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
def distances_now(state: State, mind: Mind) -> Distances:
    return mind.distances[state.location_cards[state.round]]


@compiled
def gains_on(parts: Parts, park: Park, space: int) -> int:
    return only(parts.rewards[space].gives) | only(park.bonuses[space].gives)


def study(parts: Parts, weights: Weights) -> Mind:
    mind = Mind()
    mind.weights = weights
    _study_forecasts(mind, parts)
    _study_dogs(mind, parts)
    _study_awards(mind, parts)
    _study_rivals(mind, parts)
    _study_park(mind, parts)
    _study_exit(mind, parts)
    return mind


def _study_dogs(mind: Mind, parts: Parts) -> None:
    weights, dogs = mind.weights, [parts.dogs[dog] for dog in range(parts.dog_count)]
    stops = Counter(parts.rewards[space].gives for space in range(parts.space_count))
    demand = _against_mean(sum(costs) for costs in zip(*(dog.cost for dog in dogs), strict=True))
    supply = _against_mean(stops[kind] for kind in range(RESOURCE_KINDS))
    for kind in range(RESOURCE_KINDS):
        mind.price[kind] = (demand[kind] / supply[kind]) ** min(weights.scarcity, STEEPEST)
        mind.reserve_price[kind] = supply[kind] ** -min(weights.reserve_scarcity, STEEPEST)
    above_last = weights.first_spare - weights.last_spare
    fill(mind.spare_worth, (weights.last_spare + above_last * weights.spare_decay**n for n in range(SPARES)))
    prices = list(mind.price)
    with_spares = islice(parts.dogs, parts.dog_count + parts.spares)
    fill(mind.traits, (read_traits(dog, weights, stops, prices) for dog in with_spares))


def _against_mean(counts: Iterable[int]) -> list[float]:
    """Each count is taken as one more, so that none gives 0."""
    raised = [count + 1 for count in counts]
    return [count * len(raised) / sum(raised) for count in raised]


def _study_forecasts(mind: Mind, parts: Parts) -> None:
    weights = mind.weights
    for card in range(parts.forecast_count):
        forecast, favour = parts.forecasts[card], mind.favours[card]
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


def _study_awards(mind: Mind, parts: Parts) -> None:
    """A lead in a breed drifts as the difference of two binomial counts does."""
    weights, breeds = mind.weights, parts.breed_count

    def odds(lead: float, recruits: int) -> list[float]:
        by_swaps = weights.award_doubt + weights.swap_doubt * recruits / max(1, parts.rules.auctions)
        spread = math.sqrt(by_swaps**2 + 2 * recruits * weights.breed_odds * (1 - weights.breed_odds))
        margins = (index - WIDEST_LEAD + 0.5 + lead + weights.award_hope * recruits for index in range(LEADS))
        return [(1 + math.erf(margin / spread / math.sqrt(2))) / 2 for margin in margins]

    def tops_the_field(rank: int) -> float:
        return ((breeds - rank) / breeds) ** parts.field_size - ((breeds - rank - 1) / breeds) ** parts.field_size

    for recruits in range(parts.rules.rounds * parts.rules.auctions + 1):
        table = mind.award_odds[recruits]
        fill(table.of_a_dog, [1 - (1 - weights.breed_odds) ** recruits] * 3 + [1.0] * (limits.MAX_KENNEL + 1))
        by_lead = odds(0, recruits)
        for rank in range(breeds if parts.walkers > parts.players else 0):
            head_start = weights.auto_walker_focus * recruits * (tops_the_field(rank) - 1 / breeds)
            by_lead += odds(-head_start, recruits)
        fill(table.by_lead, by_lead)


def _study_rivals(mind: Mind, parts: Parts) -> None:
    faces = list(parts.die)[: parts.die_faces]
    mind.auto_walker_pace = mind.weights.auto_walker_pace * sum(faces) / len(faces)
    fill(mind.raise_odds, (mind.weights.raise_odds**offer for offer in range(NEVER)))
    for offer in range(limits.MAX_OFFER + 1):
        mind.die_at_most[offer] = sum(pips <= offer for pips in faces) / len(faces)


def _study_park(mind: Mind, parts: Parts) -> None:
    for card in range(parts.park_count):
        park, distances = parts.parks[card], mind.distances[card]
        for distance, reach in ((distances.steps, park.one_step), (distances.movements, park.one_movement)):
            for place in [*reversed(range(parts.space_count)), ENTRANCE]:
                distance[place] = 1 + min(distance[further] for further in _members(reach[place]))
        for place in [*reversed(range(parts.space_count)), ENTRANCE]:
            for further in _members(park.one_step[place] & ~only(EXIT)):
                distances.paths[place] |= only(EXIT - further) | distances.paths[further]
            for near in _members((park.one_step[place] | places_after(park, place, 2)) & ~only(EXIT)):
                distances.gains_nearby[place] |= gains_on(parts, park, near)


def _study_exit(mind: Mind, parts: Parts) -> None:
    weights = mind.weights
    for taken in range(only(parts.leaving_count) - 1):
        free = [parts.leaving[bonus] for bonus in range(parts.leaving_count) if not has(taken, bonus)]
        in_time = sum(bonus.reputation for bonus in free) / len(free) + parts.rules.last_walker_penalty
        mind.later_exit[taken] = weights.in_time * in_time + any(bonus.swap for bonus in free) * weights.exit_swap


@cache
def _members(places: int) -> tuple[int, ...]:
    return tuple(place for place in range(PLACES) if has(places, place))
