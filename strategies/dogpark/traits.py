"""A dog's row, restated as coefficients. Its worth is then one sum, with no branch for the processor to mispredict."""

from collections.abc import Mapping, Sequence

from sim.core.bits import has
from sim.core.records import I8, I16, Real, Record
from sim.games.dogpark.parts import Dog
from sim.games.dogpark.words import RESOURCE_KINDS, Gain, Per, When
from strategies.dogpark.weights import Weights


class Traits(Record):
    """All are 0 for a dog whose ability is of another sort."""

    cost: I16
    price: Real
    """The cost, with scarce kinds counting for more."""

    # In a walk
    gives: I8
    gives_per_walk: Real
    points_per_walk: Real
    yields: I8
    """How many resources it gives for nothing on being placed."""

    # At the end
    trust: Real
    """Multiplies the points to expect."""
    points: I8
    per_own_breed: I8
    per_breed: I8
    per_token: I8
    collects: I8
    collector_rate: I8
    collector_room: I16


def read_traits(dog: Dog, weights: Weights, stops: Mapping[int, int], prices: Sequence[float]) -> Traits:
    """`stops` counts the Park's spaces by what they give."""
    traits, ability = Traits(), dog.ability
    traits.cost = sum(dog.cost)
    traits.price = sum(count * price for count, price in zip(dog.cost, prices, strict=True))
    if ability.when == When.END:
        _read_final_scoring(traits, dog)
        trusts: dict[int, float] = {Per.OWN_BREED: weights.pack_dog, Per.BREEDS: weights.variety_dog}
        traits.trust = weights.end_scoring * (
            weights.collector_dog if traits.collector_rate else trusts.get(ability.per, 1.0)
        )
    elif ability.when == When.OCCUPIED:
        traits.points_per_walk = weights.free_landing
    elif ability.when == When.PLACED:
        traits.gives, traits.gives_per_walk = ability.gives, min(ability.amount, ability.cap)
        if ability.price > 0:
            traits.points_per_walk = weights.trade - ability.price * weights.resource
        elif ability.gives < Gain.REPUTATION:
            traits.yields = min(ability.amount, ability.cap)
            traits.gives_per_walk *= weights.placed_yield
    elif ability.when != When.NEVER:
        spaces = sum(count for gives, count in stops.items() if has(ability.set_off_by, gives))
        chances: dict[int, float] = {
            Gain.REPUTATION: weights.reputation_stops,
            Gain.SWAP: weights.action_stops,
            Gain.SCOUT: weights.action_stops,
        }
        traits.gives = ability.gives
        traits.gives_per_walk = (
            chances.get(ability.gives, weights.stop_chance) * spaces * min(ability.amount, ability.cap)
        )
    return traits


def _read_final_scoring(traits: Traits, dog: Dog) -> None:
    per, amount = dog.ability.per, dog.ability.amount
    if per == Per.ONCE:
        traits.points = amount
    elif per == Per.OWN_BREED:
        traits.per_own_breed = amount
    elif per == Per.BREEDS:
        traits.per_breed = amount
    elif per == Per.WALKED:
        traits.per_token, traits.points_per_walk = amount, amount
    elif per < RESOURCE_KINDS and amount > 0:
        traits.collects, traits.collector_rate = per, min(amount, dog.ability.cap)
        traits.collector_room = max(1, dog.ability.cap // amount)
