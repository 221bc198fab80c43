"""What the dogs and the supply score at the end. A resource that is assigned to a dog counts for nothing else."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.compiler.vectors import I32x16, store
from sim.core.datatypes.bits import has, only, without_lowest
from sim.core.datatypes.records import I32, Record
from sim.games.dogpark.model.counts import count_resources, dogs_triggered
from sim.games.dogpark.model.limits import MAX_KEPT_BACK
from sim.games.dogpark.model.packed_tables import PackedTables, Resources
from sim.games.dogpark.model.state import NONE, State, Walker, dog_in
from sim.games.dogpark.model.tally import Tally
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Measure, When
from sim.games.dogpark.rules.measures import ability_yield, meets_need


class Sharing(Record):
    """How a supply is shared between dogs that score what is assigned to them and dogs that count what is left."""

    collectors: I32
    counters: I32
    """The sets of Kennel slots of the dogs that are assigned resources, and of those that count the supply."""
    wanted: Resources
    """How many of each resource the collectors can score."""
    after: Walker
    """The player once resources are assigned."""


@compiled
def score_dogs_and_resources(state: State, tables: PackedTables, seat: int, tally: Tally) -> None:
    """Score the dogs' end-game abilities and the spare resources, assigning resources for the most points."""
    player, collected, collectors, counters = state.walkers[seat], 0, 0, 0
    store(tally.by_dog, I32x16.splat(0))
    scorers = dogs_triggered(player, tables, only(When.END))
    while scorers != 0:
        slot, scorers = lowest_bit(scorers), without_lowest(scorers)
        ability = dog_in(player, tables, slot).ability
        if ability.per >= RESOURCE_KINDS:
            tally.by_dog[slot] = points_of_dog(state, tables, seat, player, slot)
            counters |= (is_supply(ability.per) or is_supply(ability.needs)) * only(slot)
        elif meets_need(state, tables, seat, player, slot):
            collected, collectors = collected | only(ability.per), collectors | only(slot)
    spare = count_resources(player)
    if collectors != 0 and counters != 0:
        spare = share_supply(state, tables, seat, collectors, counters, tally)
    else:
        while collected != 0:
            kind, collected = lowest_bit(collected), without_lowest(collected)
            spare -= assign_resources(player, tables, kind, player.resources[kind], collectors, tally)
    tally.resources = spare // tables.rules.resources_per_point
    tally.dogs = 0
    for slot in range(player.dog_count):
        tally.dogs += tally.by_dog[slot]


@compiled
def is_supply(what: int) -> bool:
    return Measure.STICKS_HELD <= what <= Measure.RESOURCES_HELD


@compiled
def points_of_dog(state: State, tables: PackedTables, seat: int, player: Walker, slot: int) -> int:
    return ability_yield(state, tables, seat, player, slot) if meets_need(state, tables, seat, player, slot) else 0


@compiled
def assign_resources(player: Walker, tables: PackedTables, kind: int, most: int, collectors: int, tally: Tally) -> int:
    """Give each resource, up to `most`, to the dog that scores most for it. Return how many were assigned."""
    for assigned in range(most):
        best_slot, best_points, waiting = NONE, 0, collectors
        while waiting != 0:
            slot, waiting = lowest_bit(waiting), without_lowest(waiting)
            ability = dog_in(player, tables, slot).ability
            points = min(ability.amount, ability.cap - tally.by_dog[slot])
            if ability.per == kind and points > best_points:
                best_slot, best_points = slot, points
        if best_slot == NONE:
            return assigned
        tally.by_dog[best_slot] += best_points
    return most


@compiled
def share_supply(state: State, tables: PackedTables, seat: int, collectors: int, counters: int, tally: Tally) -> int:
    """Try each way to keep or assign resources, for when a dog counts the supply. Return how many the best keeps."""
    player, sharing, ways = state.walkers[seat], Sharing(), 1
    sharing.after, sharing.collectors, sharing.counters = player, collectors, counters
    for kind in range(RESOURCE_KINDS):
        sharing.wanted[kind] = assign_resources(player, tables, kind, player.resources[kind], collectors, tally)
        ways *= ways_to_keep(sharing.wanted[kind])
    best_way, best_points = 0, 0
    for way in range(ways):
        points = try_sharing(state, tables, seat, sharing, way, tally)
        if points > best_points:
            best_way, best_points = way, points
    try_sharing(state, tables, seat, sharing, best_way, tally)
    return count_resources(sharing.after)


@compiled
def ways_to_keep(wanted: int) -> int:
    return min(wanted, MAX_KEPT_BACK + 1) + 1


@compiled
def try_sharing(state: State, tables: PackedTables, seat: int, sharing: Sharing, way: int, tally: Tally) -> int:
    """Return the points of the dogs and the supply for one way, whose digits say how many of each kind are kept."""
    player, points = state.walkers[seat], 0
    for slot in range(player.dog_count):
        tally.by_dog[slot] *= not has(sharing.collectors, slot)
    for kind in range(RESOURCE_KINDS):
        ways = ways_to_keep(sharing.wanted[kind])
        kept, way = way % ways, way // ways
        given = 0 if kept > MAX_KEPT_BACK else sharing.wanted[kind] - kept
        assign_resources(player, tables, kind, given, sharing.collectors, tally)
        sharing.after.resources[kind] = player.resources[kind] - given
    for slot in range(player.dog_count):
        if has(sharing.counters, slot):
            tally.by_dog[slot] = points_of_dog(state, tables, seat, sharing.after, slot)
        points += tally.by_dog[slot]
    return points + count_resources(sharing.after) // tables.rules.resources_per_point
