"""The best assignment of a supply at the end, when the dogs' abilities compete for it.

A collector is an ability row that scores assigned resources, of one kind or of any. A counter is one that counts the
resources that are kept. Dynamic programming finds the most that the collectors can score with a given part of the
supply. If there are counters, that is done for each way to keep some of the supply back.
"""

from typing import Annotated

from sim.core.compiler import compiled, rarely_called
from sim.core.compiler.primitives import uninitialized
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.records import I32, I64, Array, Record
from sim.games.dogpark.model.counts import count_resources
from sim.games.dogpark.model.limits import MAX_KEPT_BACK, MAX_ROWS, MAX_SHARED
from sim.games.dogpark.model.packed_tables import Ability, PackedTables, Resources
from sim.games.dogpark.model.state import State, Walker, ability_in, slot_of
from sim.games.dogpark.model.tally import Tally
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Measure, When
from sim.games.dogpark.rules.measures import ability_yield, meets_needs, yield_for

ANY_KIND = RESOURCE_KINDS
"""The index of the collectors of any resources, which follow those of each kind."""
IMPOSSIBLE = -(1 << 24)
"""The points for a number of resources that collectors cannot take. No real points can make up for it."""

PointsByCount = Annotated[Array[I32], RESOURCE_KINDS * MAX_SHARED + 1]


class Sharing(Record):
    """The working memory of the search."""

    collectors: Annotated[Array[I64], ANY_KIND + 1]
    counters: I64
    """These two hold sets of the Kennel's ability rows."""
    room: Annotated[Array[I32], ANY_KIND + 1]
    """How many resources each group of collectors could score."""
    points: Annotated[Array[PointsByCount], ANY_KIND + 1]
    """The most that each group scores with exactly so many resources."""
    wanted: Resources
    offered: Resources
    """How many of each kind the collectors could take, and how many they are offered in the way being tried."""
    best: Annotated[Array[PointsByCount], ANY_KIND + 1]
    """The most points from a kind and all later groups, by the number that earlier kinds pass on to the last group."""
    others: PointsByCount
    after: Walker
    """The player without the resources that are offered."""


@compiled
def is_supply(what: int) -> bool:
    return Measure.STICKS_HELD <= what <= Measure.RESOURCES_HELD


@compiled
def counts_supply(ability: Ability) -> bool:
    """Say whether an ability row counts resources in the supply, in `per` or in a condition."""
    counts = is_supply(ability.per)
    for index in range(ability.conditions.count):
        counts |= is_supply(ability.conditions.each[index].needs)
    return counts


@compiled
def points_of_row(state: State, tables: PackedTables, seat: int, player: Walker, row: int) -> int:
    """Return what an end-game ability row scores, if it is no collector."""
    return ability_yield(state, tables, seat, player, row) if meets_needs(state, tables, seat, player, row) else 0


@compiled
def room_of(ability: Ability) -> int:
    """Return how many resources a collector can score. It is never given more."""
    return 0 if ability.amount == 0 else (ability.cap + ability.amount - 1) // ability.amount * ability.every


@compiled
@rarely_called
def share_supply(state: State, tables: PackedTables, seat: int, tally: Tally) -> int:
    """Score every dog under the best assignment, and return how many resources that leaves in the supply."""
    player, sharing = state.walkers[seat], uninitialized(Sharing)
    find_collectors(state, tables, seat, sharing, tally)
    ways = 1
    for kind in range(RESOURCE_KINDS):
        ways *= ways_to_keep(sharing, kind)
    best_way, best_points = 0, IMPOSSIBLE
    for way in range(ways):
        points = try_way(state, tables, seat, sharing, way)
        if points > best_points:
            best_way, best_points = way, points
    try_way(state, tables, seat, sharing, best_way)
    for row in range(player.dog_count * MAX_ROWS):
        if has(sharing.counters, row):
            tally.by_dog[slot_of(row)] += points_of_row(state, tables, seat, sharing.after, row)

    passed_on = 0
    for kind in range(RESOURCE_KINDS):
        taken = best_share(sharing, kind, passed_on)
        hand_out(player, tables, sharing, kind, taken, tally)
        passed_on += sharing.offered[kind] - taken
    taken = best_last_share(tables, sharing, passed_on)
    hand_out(player, tables, sharing, ANY_KIND, taken, tally)
    return count_resources(sharing.after) + passed_on - taken


@compiled
def find_collectors(state: State, tables: PackedTables, seat: int, sharing: Sharing, tally: Tally) -> None:
    """Sort the Kennel's end-game rows, score those that resources do not affect, and fill the tables for the rest."""
    player, total = state.walkers[seat], 0
    sharing.after, sharing.counters = player, 0
    for group in range(ANY_KIND + 1):
        sharing.collectors[group], sharing.room[group] = 0, 0
    for slot in range(player.dog_count):
        tally.by_dog[slot] = 0
    for row in range(player.dog_count * MAX_ROWS):
        ability = ability_in(player, tables, row)
        if ability.when != When.END:
            continue
        if ability.per > Measure.ANY and counts_supply(ability):
            sharing.counters |= only(row)
        elif ability.per > Measure.ANY:
            tally.by_dog[slot_of(row)] += points_of_row(state, tables, seat, player, row)
        elif meets_needs(state, tables, seat, player, row):
            sharing.collectors[ability.per] |= only(row)
            sharing.room[ability.per] += room_of(ability)
    for kind in range(RESOURCE_KINDS):
        wanted = min(player.resources[kind], sharing.room[kind] + sharing.room[ANY_KIND], MAX_SHARED)
        sharing.wanted[kind], sharing.offered[kind], total = wanted, -1, total + wanted
        sharing.after.resources[kind] -= wanted
        fill_points(player, tables, sharing.collectors[kind], wanted, sharing.points[kind])
    fill_points(player, tables, sharing.collectors[ANY_KIND], total, sharing.points[ANY_KIND])
    for count in range(total + 1):
        sharing.best[ANY_KIND][count] = last_points(tables, sharing, count, best_last_share(tables, sharing, count))


@compiled
def fill_points(player: Walker, tables: PackedTables, collectors: int, most: int, points: Array[I32]) -> None:
    """Fill in the most that these collectors score with exactly so many resources, for each number up to `most`."""
    for count in range(most + 1):
        points[count] = IMPOSSIBLE if count > 0 else 0
    for row in range(player.dog_count * MAX_ROWS * (collectors != 0)):
        if has(collectors, row):
            ability = ability_in(player, tables, row)
            for count in range(most, 0, -1):
                taken = best_take(ability, points, count)
                points[count] = points[count - taken] + yield_for(ability, taken)


@compiled
def best_take(ability: Ability, others: Array[I32], count: int) -> int:
    """Return how many of so many resources a collector should take, given what the others score with the rest."""
    best = 0
    for taken in range(ability.every, min(count, room_of(ability)) + 1, ability.every):
        if others[count - taken] + yield_for(ability, taken) >= others[count - best] + yield_for(ability, best):
            best = taken
    return best


@compiled
def ways_to_keep(sharing: Sharing, kind: int) -> int:
    return 1 if sharing.counters == 0 else min(sharing.wanted[kind], MAX_KEPT_BACK + 1) + 1


@compiled
def try_way(state: State, tables: PackedTables, seat: int, sharing: Sharing, way: int) -> int:
    """Return the points for one way, whose digits say how many of each kind are kept back from the collectors."""
    player, last_changed = state.walkers[seat], -1
    for kind in range(RESOURCE_KINDS):
        kept, way = way % ways_to_keep(sharing, kind), way // ways_to_keep(sharing, kind)
        offered = 0 if kept > MAX_KEPT_BACK else sharing.wanted[kind] - kept
        last_changed = kind if offered != sharing.offered[kind] else last_changed
        sharing.offered[kind], sharing.after.resources[kind] = offered, player.resources[kind] - offered
    for kind in range(last_changed, -1, -1):
        most = 0
        for earlier in range(kind):
            most += sharing.wanted[earlier]
        for passed_on in range(most + 1):
            sharing.best[kind][passed_on] = points_from(sharing, kind, passed_on, best_share(sharing, kind, passed_on))
    points = sharing.best[0][0]
    if sharing.counters != 0:
        points += count_resources(sharing.after) // tables.rules.resources_per_point
        for row in range(player.dog_count * MAX_ROWS):
            if has(sharing.counters, row):
                points += points_of_row(state, tables, seat, sharing.after, row)
    return points


@compiled
def points_from(sharing: Sharing, kind: int, passed_on: int, taken: int) -> int:
    """Return the most points from a kind and all later groups, if its own collectors take so many of those offered."""
    return sharing.points[kind][taken] + sharing.best[kind + 1][passed_on + sharing.offered[kind] - taken]


@compiled
def best_share(sharing: Sharing, kind: int, passed_on: int) -> int:
    """Return how many resources of a kind its own collectors should take. The rest are passed on."""
    best = 0
    for taken in range(1, min(sharing.offered[kind], sharing.room[kind]) + 1):
        if points_from(sharing, kind, passed_on, taken) >= points_from(sharing, kind, passed_on, best):
            best = taken
    return best


@compiled
def last_points(tables: PackedTables, sharing: Sharing, passed_on: int, taken: int) -> int:
    """Return the points if the collectors of any kind take so many. Without counters, the spare ones score here too."""
    spare = (sharing.counters == 0) * (count_resources(sharing.after) + passed_on - taken)
    return sharing.points[ANY_KIND][taken] + spare // tables.rules.resources_per_point


@compiled
def best_last_share(tables: PackedTables, sharing: Sharing, passed_on: int) -> int:
    """Return how many the collectors of any kind should take. With counters, the way has settled what is kept."""
    if sharing.counters != 0:
        return passed_on
    best = 0
    for taken in range(1, min(passed_on, sharing.room[ANY_KIND]) + 1):
        if last_points(tables, sharing, passed_on, taken) >= last_points(tables, sharing, passed_on, best):
            best = taken
    return best


@compiled
def hand_out(player: Walker, tables: PackedTables, sharing: Sharing, group: int, count: int, tally: Tally) -> None:
    """Score a group's share dog by dog. Among equally good splits, the earlier dog in the Kennel gets more."""
    waiting = sharing.collectors[group]
    for row in range(player.dog_count * MAX_ROWS * (count > 0)):
        if has(waiting, row):
            waiting &= ~only(row)
            fill_points(player, tables, waiting, count, sharing.others)
            taken = best_take(ability_in(player, tables, row), sharing.others, count)
            tally.by_dog[slot_of(row)] += yield_for(ability_in(player, tables, row), taken)
            count -= taken
