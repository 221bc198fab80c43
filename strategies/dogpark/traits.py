"""A dog's row, restated as coefficients. Its worth is then one sum, with no branch for the processor to mispredict."""

from sim.core.bits import has
from sim.core.records import I8, I16, Real, Record
from sim.games.dogpark.parts import Dog, Parts
from sim.games.dogpark.words import RESOURCE_KINDS, Gain, Per, When
from strategies.dogpark.weights import Weights


class Traits(Record):
    """All are 0 for a dog whose ability is of another sort."""

    cost: I16

    # In a walk
    gives: I8
    gives_per_walk: Real
    points_per_walk: Real
    yields: I8
    """How many resources it gives for nothing on being placed."""

    # At the end
    points: I8
    per_own_breed: I8
    per_breed: I8
    per_token: I8
    collects: I8
    collector_rate: I8
    collector_room: I16


def read_traits(dog: Dog, parts: Parts, weights: Weights) -> Traits:
    traits, ability = Traits(), dog.ability
    traits.cost = sum(dog.cost)
    if ability.when == When.END:
        _read_final_scoring(traits, dog)
    elif ability.when == When.OCCUPIED:
        traits.points_per_walk = weights.free_landing
    elif ability.when == When.PLACED:
        traits.gives, traits.gives_per_walk = ability.gives, min(ability.amount, ability.cap)
        if ability.price > 0:
            traits.points_per_walk = weights.trade - ability.price * weights.resource
        elif ability.gives < Gain.REPUTATION:
            traits.yields = min(ability.amount, ability.cap)
    elif ability.when != When.NEVER:
        spaces = sum(has(ability.set_off_by, parts.rewards[space].gives) for space in range(parts.space_count))
        traits.gives = ability.gives
        traits.gives_per_walk = weights.stop_chance * spaces * min(ability.amount, ability.cap)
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
