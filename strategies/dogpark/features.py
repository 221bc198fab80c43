"""Restates a dog's row as coefficients. Its worth is then one sum, with no branch for the processor to mispredict."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.maths import raised, sum_in_order
from sim.core.datatypes.records import I8, I16, Array, Flag, Real, Record, fill
from sim.games.dogpark.model.limits import MAX_MOMENTS, MAX_ROWS
from sim.games.dogpark.model.packed_tables import Ability, Dog
from sim.games.dogpark.model.state import Step
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Gain, Measure, When, Where
from strategies.dogpark.weights import Weights

STEPS: dict[int, Step] = {
    When.ROUND_START: Step.ROUND_START,
    When.ACQUIRED: Step.RECRUITMENT_ABILITIES,
    When.SELECTION: Step.SELECTION_ABILITIES,
    When.PLACED: Step.SELECTION,
    When.SET_OUT: Step.SETTING_OUT,
    When.HOME_TIME: Step.HOME_TIME_ABILITIES,
    When.END: Step.HOME_TIME_ABILITIES,
}
"""The step in which each moment comes. Every other moment comes in Walking."""
USES: dict[int, float] = {When.ACQUIRED: 0.0, When.LANDING: 3.5, When.OCCUPIED: 1.0, When.SWAP: 0.6}
"""Roughly how often each moment comes in a round. Gains and Scouts depend on the Park, and the rest come once."""
SPACE_ODDS: dict[int, float] = {Gain.SPACE_AHEAD: 0.2, Gain.OCCUPIED_SPACE_AHEAD: 0.07}
"""Roughly the chance, for each step of range, that a landing has a much better space to take."""
LEAD_COUNTS = (Measure.LEAD_DOGS, Measure.OTHER_LEAD_DOGS, Measure.LEAD_BREEDS)

ByKind = Annotated[Array[Real], RESOURCE_KINDS]


class Trade(Record):
    """What placing a dog takes from each pile of resources, and adds to it for nothing."""

    cost: Annotated[Array[I8], RESOURCE_KINDS]
    gift: Annotated[Array[I8], RESOURCE_KINDS]


class Occasion(Record):
    """One moment of one row of an unusual dog's ability."""

    uses: Real
    """How often it is expected to come in a round."""
    index: I8
    when: I8
    step: I8


class DogFeatures(Record):
    """A dog's coefficients. Those that do not apply to its sort of ability are 0."""

    costs: ByKind
    trade: Trade
    cost: I16
    price: Real
    """The cost, with scarce kinds counting for more."""

    # In a walk
    gives: I8
    gives_per_walk: Real
    points_per_walk: Real
    yields: I8
    """How many resources it gives for nothing on being placed."""
    precedence: I8
    """This is 1 to place it before other dogs, for its gain, and -1 if it gives more when placed after them."""

    # At the end
    end_multiplier: Real
    """This multiplies its expected final points."""
    points: Real
    per_own_breed: Real
    per_breed: Real
    per_token: Real
    cap: Real
    collects: I8
    collector_rate: Real
    collector_room: Real
    collector_rates: ByKind
    collector_rooms: ByKind
    """These two repeat the two fields before them, at the index of the kind that it collects."""

    # For `values/abilities.py`
    unusual: Flag
    frees_next: Flag
    """Whether its ability can make the next dog free."""
    occasion_count: I8
    occasions: Annotated[Array[Occasion], MAX_ROWS * MAX_MOMENTS]


def features_of(dog: Dog, weights: Weights, stops: Mapping[int, int], prices: Sequence[float]) -> DogFeatures:
    """Return a dog's coefficients. `stops` counts the Park's spaces by what they give."""
    features, ability = DogFeatures(), dog.rows[0]
    fill(features.costs, dog.cost)
    fill(features.trade.cost, dog.cost)
    features.cost, features.cap, features.precedence = sum(dog.cost), ability.cap, has(dog.triggers, When.PLACED)
    features.price = sum_in_order(count * price for count, price in zip(dog.cost, prices, strict=True))
    if not _is_usual(dog):
        _read_occasions(features, dog, weights, stops)
        if not is_plain_collector(dog):
            return features
    if ability.when == When.END:
        _read_final_scoring(features, dog)
        multipliers: dict[int, float] = {Measure.OWN_BREED: weights.pack_dog, Measure.BREEDS: weights.variety_dog}
        features.end_multiplier = weights.end_scoring * (
            weights.collector_dog if features.collector_rate else multipliers.get(ability.per, 1.0)
        )
    elif ability.when == When.OCCUPIED:
        features.points_per_walk = weights.free_landing
    elif ability.when == When.PLACED:
        features.gives, features.gives_per_walk = ability.gives, min(ability.amount, ability.cap)
        if ability.price > 0:
            features.points_per_walk = weights.trade - ability.price * weights.resource
        elif ability.gives < Gain.REPUTATION:
            features.yields = features.trade.gift[ability.gives] = min(ability.amount, ability.cap)
            features.gives_per_walk *= weights.placed_yield
    elif ability.when != When.NEVER:
        chances: dict[int, float] = {
            Gain.REPUTATION: weights.reputation_stops,
            Gain.SWAP: weights.action_stops,
            Gain.SCOUT: weights.action_stops,
        }
        features.gives, spaces = ability.gives, _spaces_that_trigger(ability, ability.when, stops)
        features.gives_per_walk = (
            chances.get(ability.gives, weights.stop_chance) * spaces * min(ability.amount, ability.cap)
        )
    return features


def _moments(ability: Ability) -> Iterator[When]:
    if has(ability.triggers, When.BEFORE_SPACE):
        yield When(ability.when)
        return
    if ability.triggers % only(When.SCOUT):
        yield When.GAIN
    yield from (when for when in When if when != When.NEVER and has(ability.triggers, when))


def _spaces_that_trigger(ability: Ability, when: int, stops: Mapping[int, int]) -> int:
    gains = ability.triggers % only(When.SCOUT) if when == When.GAIN else only(When.SCOUT)
    return sum(count for gives, count in stops.items() if has(gains, gives))


def _read_occasions(features: DogFeatures, dog: Dog, weights: Weights, stops: Mapping[int, int]) -> None:
    features.unusual = True
    for index in range(dog.row_count):
        ability = dog.rows[index]
        for when in _moments(ability):
            occasion = features.occasions[features.occasion_count]
            features.occasion_count += 1
            occasion.index, occasion.when, occasion.step = index, when, STEPS.get(when, Step.WALKING)
            by_stops = weights.reputation_stops * _spaces_that_trigger(ability, when, stops)
            occasion.uses = by_stops if when in (When.GAIN, When.SCOUT) else USES.get(when, 1.0)
            occasion.uses *= weights.end_scoring if when == When.END else 1.0
            if ability.gives in SPACE_ODDS:
                occasion.uses *= 1 - raised(1 - SPACE_ODDS[ability.gives], ability.range)
        features.frees_next |= ability.gives == Gain.NEXT_DOG_FREE
        needs_lead = any(each.needs in LEAD_COUNTS and each.at_least > 0 for each in ability.conditions.each)
        if has(ability.triggers, When.PLACED) and (ability.per in LEAD_COUNTS or needs_lead):
            features.precedence = -1


@compiled
def is_plain_collector(dog: Dog) -> bool:
    """Say whether all that a dog does is to score single resources of one kind, under one condition at most."""
    ability = dog.rows[0]
    return dog.row_count == 1 and ability.per < RESOURCE_KINDS and ability.every == 1 and ability.conditions.count < 2


def _is_usual(dog: Dog) -> bool:
    """Return whether the dog's ability has the form of one in the base game."""
    ability = dog.rows[0]
    if dog.row_count > 1 or ability.conditions.count or ability.every > 1 or ability.triggers.bit_count() > 1:
        return False
    if ability.when in (When.NEVER, When.END):
        return ability.per <= Measure.WALKED and ability.per != Measure.ANY
    if ability.where != Where.LEAD or ability.per != Measure.ONCE or ability.gives >= Gain.WALKED:
        return False
    if ability.when == When.PLACED:
        return ability.pays == Gain.ANY and ability.gives not in (Gain.SCOUT, Gain.SWAP)
    return ability.gives == Gain.FREE_LANDING or (ability.when in (When.GAIN, When.SCOUT) and ability.price == 0)


def _read_final_scoring(features: DogFeatures, dog: Dog) -> None:
    per, amount = dog.rows[0].per, dog.rows[0].amount
    if per == Measure.ONCE:
        features.points = amount
    elif per == Measure.OWN_BREED:
        features.per_own_breed = amount
    elif per == Measure.BREEDS:
        features.per_breed = amount
    elif per == Measure.WALKED:
        features.per_token, features.points_per_walk = amount, amount
    elif per < RESOURCE_KINDS and amount > 0:
        features.collects, features.collector_rate = per, min(amount, dog.rows[0].cap)
        features.collector_room = max(1, dog.rows[0].cap // amount)
        features.collector_rates[per], features.collector_rooms[per] = features.collector_rate, features.collector_room
