"""Counts and sets of what a Walker holds. A set of Kennel slots is an integer with a bit for each slot."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits
from sim.core.compiler.vectors import I32x16, maximum, reduce_max, reduce_sum, to_bits
from sim.core.datatypes.bits import only
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import State, Walker, dog_in
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS


@compiled
def whole_kennel(walker: Walker) -> int:
    """Return the set of slots that hold a dog."""
    return only(walker.dog_count) - 1


@compiled
def dogs_at_home(walker: Walker) -> int:
    """Return the set of slots whose dogs are not on the Lead."""
    return whole_kennel(walker) & ~walker.lead


@compiled
def dogs_walked(walker: Walker, at_least: int) -> int:
    """Return the set of slots whose dogs have at least so many Walked tokens."""
    return whole_kennel(walker) & to_bits(I32x16.load(walker.walked) >= at_least)


@compiled
def dogs_triggered(walker: Walker, tables: PackedTables, triggers: int) -> int:
    """Return the set of slots whose dogs wait for any of these triggers."""
    triggered = 0
    for slot in range(walker.dog_count):
        triggered |= (dog_in(walker, tables, slot).triggers & triggers != 0) * only(slot)
    return triggered


@compiled
def count_breeds(walker: Walker) -> int:
    """Return the number of different breeds in the Kennel."""
    return count_bits(to_bits(I32x16.load(walker.breeds) > 0))


@compiled
def most_of_one_breed(walker: Walker) -> int:
    """Return the most dogs of any one breed in the Kennel."""
    return reduce_max(I32x16.load(walker.breeds))


@compiled
def most_among_rivals(state: State, tables: PackedTables, seat: int) -> I32x16:
    """Return the most dogs of each breed in any other Kennel, the Auto Walkers' included."""
    most = I32x16.splat(0)
    for rival in range(tables.walkers - 1):
        most = maximum(most, I32x16.load(state.walkers[seat_of_rival(seat, rival)].breeds))
    return most


@compiled
def seat_of_rival(seat: int, rival: int) -> int:
    """Return the seat of a rival. A seat's rivals are numbered from 0, in the order of their seats."""
    return rival + (rival >= seat)


@compiled
def count_resources(player: Walker) -> int:
    """Return the number of resources that the player holds."""
    held = 0
    for kind in range(RESOURCE_KINDS):
        held += player.resources[kind]
    return held


@compiled
def count_walked_tokens(walker: Walker) -> int:
    """Return the number of Walked tokens in the Kennel."""
    return reduce_sum(I32x16.load(walker.walked))


@compiled
def count_dogs_walked(walker: Walker, at_least: int) -> int:
    """Return the number of dogs that have at least so many Walked tokens."""
    return count_bits(dogs_walked(walker, at_least))
