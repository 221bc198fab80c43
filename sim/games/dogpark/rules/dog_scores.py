"""What the dogs and the supply score at the end. A resource that is assigned to a dog counts for nothing else."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.compiler.vectors import I32x16, store
from sim.core.datatypes.bits import only, without_lowest
from sim.games.dogpark.model.counts import count_resources, dogs_triggered
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, Walker, dog_in, row_at
from sim.games.dogpark.model.tally import Tally
from sim.games.dogpark.model.vocabulary import Measure, When
from sim.games.dogpark.rules.measures import meets_needs
from sim.games.dogpark.rules.sharing import counts_supply, points_of_row, share_supply


@compiled
def score_dogs_and_resources(state: State, tables: PackedTables, seat: int, tally: Tally) -> None:
    """Score the dogs' end-game abilities and the spare resources, assigning resources for the most points."""
    player, collected, collectors, needs_search = state.walkers[seat], 0, 0, False
    store(tally.by_dog, I32x16.splat(0))
    scorers = dogs_triggered(player, tables, only(When.END))
    while scorers != 0:
        slot, scorers = lowest_bit(scorers), without_lowest(scorers)
        dog = dog_in(player, tables, slot)
        for index in range(dog.row_count):
            ability, row = dog.rows[index], row_at(slot, index)
            if ability.when == When.END and ability.per > Measure.ANY:
                tally.by_dog[slot] += points_of_row(state, tables, seat, player, row)
                needs_search |= counts_supply(ability)
            elif ability.when == When.END and meets_needs(state, tables, seat, player, row):
                collected, collectors = collected | only(ability.per), collectors | only(slot)
                needs_search |= ability.per == Measure.ANY or ability.every > 1 or dog.row_count > 1
    spare = count_resources(player)
    if collectors != 0 and needs_search:
        spare = share_supply(state, tables, seat, tally)
    else:
        while collected != 0:
            kind, collected = lowest_bit(collected), without_lowest(collected)
            spare -= assign_resources(player, tables, kind, collectors, tally)
    tally.resources = spare // tables.rules.resources_per_point
    tally.dogs = 0
    for slot in range(player.dog_count):
        tally.dogs += tally.by_dog[slot]


@compiled
def assign_resources(player: Walker, tables: PackedTables, kind: int, collectors: int, tally: Tally) -> int:
    """Give each resource of a kind to the dog that scores most for it, and return how many were assigned.

    That is the best assignment as long as every dog scores single resources of one kind, and none counts the supply.
    """
    for assigned in range(player.resources[kind]):
        best_slot, best_points, waiting = NONE, 0, collectors
        while waiting != 0:
            slot, waiting = lowest_bit(waiting), without_lowest(waiting)
            ability = dog_in(player, tables, slot).rows[0]
            points = min(ability.amount, ability.cap - tally.by_dog[slot])
            if ability.per == kind and points > best_points:
                best_slot, best_points = slot, points
        if best_slot == NONE:
            return assigned
        tally.by_dog[best_slot] += best_points
    return player.resources[kind]
