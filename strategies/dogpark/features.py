"""Restates a dog's row as coefficients. Its worth is then one sum, with no branch for the processor to mispredict."""

from collections.abc import Mapping, Sequence
from typing import Annotated

from sim.core.datatypes.bits import has
from sim.core.datatypes.records import I8, I16, Array, Flag, Real, Record, fill
from sim.games.dogpark.model.packed_tables import Ability, Dog
from sim.games.dogpark.model.state import Step
from sim.games.dogpark.model.vocabulary import GAIN_TRIGGERS, RESOURCE_KINDS, Gain, Measure, When, Where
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
LEAD_COUNTS = (Measure.LEAD_DOGS, Measure.OTHER_LEAD_DOGS, Measure.LEAD_BREEDS)

ByKind = Annotated[Array[Real], RESOURCE_KINDS]


class Trade(Record):
    """What placing a dog takes from each pile of resources, and adds to it for nothing."""

    cost: Annotated[Array[I8], RESOURCE_KINDS]
    gift: Annotated[Array[I8], RESOURCE_KINDS]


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
    step: I8
    uses: Real


def features_of(dog: Dog, weights: Weights, stops: Mapping[int, int], prices: Sequence[float]) -> DogFeatures:
    """Return a dog's coefficients. `stops` counts the Park's spaces by what they give."""
    features, ability = DogFeatures(), dog.ability
    fill(features.costs, dog.cost)
    fill(features.trade.cost, dog.cost)
    features.cost, features.cap, features.precedence = sum(dog.cost), ability.cap, ability.when == When.PLACED
    features.price = sum(count * price for count, price in zip(dog.cost, prices, strict=True))
    spaces = sum(count for gives, count in stops.items() if has(ability.triggers & GAIN_TRIGGERS, gives))
    if not _is_usual(ability):
        features.unusual, features.step = True, STEPS.get(ability.when, Step.WALKING)
        by_stops = ability.when in (When.GAIN, When.SCOUT)
        features.uses = weights.reputation_stops * spaces if by_stops else USES.get(ability.when, 1.0)
        features.uses *= weights.end_scoring if ability.when == When.END else 1.0
        if ability.per in LEAD_COUNTS or (ability.needs in LEAD_COUNTS and ability.at_least > 0):
            features.precedence *= -1
        if ability.per >= RESOURCE_KINDS:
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
        features.gives = ability.gives
        features.gives_per_walk = (
            chances.get(ability.gives, weights.stop_chance) * spaces * min(ability.amount, ability.cap)
        )
    return features


def _is_usual(ability: Ability) -> bool:
    """Return whether the ability has the form of a printed one."""
    if ability.needs != Measure.ONCE:
        return False
    if ability.when in (When.NEVER, When.END):
        return ability.per <= Measure.WALKED
    if ability.where != Where.LEAD or ability.per != Measure.ONCE or ability.gives == Gain.WALKED:
        return False
    if ability.when == When.PLACED:
        return ability.pays == Gain.ANY and ability.gives not in (Gain.SCOUT, Gain.SWAP)
    has_one_trigger = ability.when in (When.GAIN, When.SCOUT) and ability.triggers.bit_count() == 1
    return ability.gives == Gain.FREE_LANDING or (has_one_trigger and ability.price == 0)


def _read_final_scoring(features: DogFeatures, dog: Dog) -> None:
    per, amount = dog.ability.per, dog.ability.amount
    if per == Measure.ONCE:
        features.points = amount
    elif per == Measure.OWN_BREED:
        features.per_own_breed = amount
    elif per == Measure.BREEDS:
        features.per_breed = amount
    elif per == Measure.WALKED:
        features.per_token, features.points_per_walk = amount, amount
    elif per < RESOURCE_KINDS and amount > 0:
        features.collects, features.collector_rate = per, min(amount, dog.ability.cap)
        features.collector_room = max(1, dog.ability.cap // amount)
        features.collector_rates[per], features.collector_rooms[per] = features.collector_rate, features.collector_room
