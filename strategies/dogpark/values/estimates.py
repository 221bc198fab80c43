"""Estimates what an ability will count when it is used, from what it would count now.

The shares here are rough means from games with the printed cards. They are not weights, since no printed dog could
train them.
"""

import math

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F64x4, power
from sim.core.datatypes.records import I32, Flag, Record
from sim.games.dogpark.model.limits import MAX_AMOUNT, MAX_ROWS
from sim.games.dogpark.model.packed_tables import ANY_BREED, EXIT, Condition, Conditions, PackedTables
from sim.games.dogpark.model.state import State, Step, Walker, ability_in, dog_in, row_at
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Measure, When, Where
from sim.games.dogpark.rules.measures import measure
from sim.games.dogpark.rules.sharing import room_of
from strategies.dogpark.features import is_plain_collector
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.goals import chance
from strategies.dogpark.values.outlook import Outlook

WALK_SHARE = 0.6
"""A dog with a useful ability is walked in this share of the rounds to come."""
LEAD_USE = 0.75
"""This share of the places on a Lead is filled."""
FIRST_WALKS = 0.65
"""One Selection walks this share of the unwalked dogs."""
INTENT_FACTOR = 1.5
"""This multiplies the odds of an outcome that the player can work towards."""
TYPICAL_PILE = 1.25
REPUTATION_A_ROUND = 3.0
AWARDS_A_RECRUIT = 0.15
LAST_WALK_FINDS = 0.75
"""The last walk brings this many resources of each kind that a dog wants."""


class AbilityUse(Record):
    """One use of a dog's ability."""

    slot: I32
    row: I32
    """The Kennel's ability row that is used."""
    when: I32
    where: I32
    round: I32
    selections: I32
    """The number of Selections before the use. With none, the Lead is known."""
    recruits: I32
    """The number of recruits before the use."""
    stays_home: Flag
    """Whether the dog is never to be walked."""


@compiled
def aim_use(player: Walker, tables: PackedTables, slot: int, index: int, when: int, use: AbilityUse) -> None:
    """Set the use to be of one row of the ability of the dog in a slot, at one of its moments."""
    use.slot, use.row, use.when = slot, row_at(slot, index), when
    use.where = ability_in(player, tables, use.row).where


@compiled
def schedule_use(state: State, tables: PackedTables, outlook: Outlook, step: int, round_: int, use: AbilityUse) -> None:
    """Set the use to happen at this step of this round."""
    use.round = round_
    later_rounds = tables.rules.rounds - 1 - round_
    use.selections = max(0, outlook.selections - later_rounds - (step < Step.SELECTION))
    use.recruits = max(0, outlook.recruits - (later_rounds + (step < Step.OFFERS)) * tables.rules.auctions)


@compiled
def chance_of_needs(
    state: State, tables: PackedTables, lookups: Lookups, player: Walker, use: AbilityUse, conditions: Conditions
) -> float:
    """Return the chance that all these conditions hold at this use, taking them to be independent."""
    likelihood = 1.0
    for index in range(conditions.count):
        likelihood *= chance_of_need(state, tables, lookups, player, use, conditions.each[index])
    return likelihood


@compiled
def chance_of_need(
    state: State, tables: PackedTables, lookups: Lookups, player: Walker, use: AbilityUse, need: Condition
) -> float:
    """Return the chance that one condition holds at this use."""
    count = estimate_count(state, tables, lookups, player, use, need.needs, need.breed)
    is_settled = use.selections + use.recruits == 0 or need.needs >= Measure.LEFT_FIRST
    is_decided = need.needs == Measure.NEVER_WALKED or (need.needs == Measure.WALKED and use.stays_home)
    spread = 0.0 if is_settled or is_decided else 0.25 * math.sqrt(1 + count)
    return chance_to_reach(count, need.at_least, spread) - chance_to_reach(count, need.at_most + 1, spread)


@compiled
def estimate_groups(count: float, every: int, is_known: bool) -> float:
    """Return how many whole groups of `every` a count is expected to hold. One in doubt leaves half a group over."""
    if every == 1:
        return count
    return float(int(count) // every) if is_known else max(count - (every - 1) / 2, count / every) / every


@compiled
def estimate_assigned(tables: PackedTables, outlook: Outlook, player: Walker, use: AbilityUse) -> float:
    """Return how many resources a collector can expect, after the dogs that score more for them have had theirs."""
    ability, count = ability_in(player, tables, use.row), 0.0
    for kind in range(RESOURCE_KINDS):
        if (ability.per == kind) | (ability.per == Measure.ANY):
            pile = player.resources[kind] / (1 + 2 * outlook.selections) + LAST_WALK_FINDS * (outlook.walks > 0)
            count += max(0.0, pile - room_before(tables, player, use.row, kind))
    return max(0.0, count - room_before(tables, player, use.row, Measure.ANY))


@compiled
def room_before(tables: PackedTables, player: Walker, row: int, per: int) -> int:
    """Return how many resources the collectors with this `per` would take before a given row gets any."""
    ability, room = ability_in(player, tables, row), 0
    for other in range(player.dog_count * MAX_ROWS):
        rival = ability_in(player, tables, other)
        wins_tie = other < row or is_plain_collector(dog_in(player, tables, other // MAX_ROWS))
        if rival.when == When.END and rival.per == per:
            room += (rival.amount * ability.every + wins_tie > ability.amount * rival.every) * room_of(rival)
    return room


@compiled
def chance_to_reach(count: float, need: int, spread: float) -> float:
    """Return the chance that a count reaches the need. With no spread, a fraction is the chance of one more."""
    if need == 0 or need > MAX_AMOUNT:
        return 1.0 if need == 0 else 0.0
    return chance(count - need + 0.5, spread) if spread > 0 else max(0.0, min(count - need + 1, 1.0))


@compiled
def estimate_count(
    state: State, tables: PackedTables, lookups: Lookups, player: Walker, use: AbilityUse, what: int, breed: int
) -> float:
    """Return the expected value of a measure at this use. One that has no rule here is expected to stay as it is."""
    recruits, selections = use.recruits, use.selections
    now = float(measure(state, tables, state.mover, player, use.slot, what, breed))
    if what == Measure.ROUND:
        return use.round + 1.0
    if what == Measure.FIRST_PLAYER:
        return 1.0 if (state.first + use.round - state.round) % state.seats == state.mover else 0.0
    if Measure.WALKERS_IN_PARK <= what <= Measure.LEFT_LAST:
        return estimate_in_park(state, tables, player, use, what, now)
    if selections + recruits == 0:
        return now
    walks = 0 if use.stays_home else selections
    if what == Measure.NEVER_WALKED:
        return now if walks == 0 else 0.0
    if what == Measure.WALKED:
        return now + max(WALK_SHARE * walks, min(walks, 1.0 * (use.where == Where.LEAD)))
    if what == Measure.OWN_BREED:
        return now + lookups.weights.pack_growth * recruits
    if what == Measure.BREEDS:
        return min(now + lookups.weights.variety_growth * recruits, tables.breed_count)
    if Measure.DOGS <= what <= Measure.KENNEL_WALKED or what == Measure.LEAD_BREEDS:
        return estimate_in_kennel(state, tables, lookups, player, use, what, breed, now)
    if Measure.STICKS_HELD <= what <= Measure.RESOURCES_HELD:
        typical = TYPICAL_PILE * (RESOURCE_KINDS if what == Measure.RESOURCES_HELD else 1)
        return typical + (now - typical) / (1 + selections)
    if what == Measure.REPUTATION:
        return now + REPUTATION_A_ROUND * (use.round - state.round)
    if what == Measure.AWARDS:
        return min(now + AWARDS_A_RECRUIT * recruits, tables.breed_count)
    if what == Measure.FIELD_DOGS and recruits > 0:
        return tables.field_size / (1 if breed == ANY_BREED else tables.breed_count)
    return now


@compiled
def estimate_in_kennel(
    state: State,
    tables: PackedTables,
    lookups: Lookups,
    player: Walker,
    use: AbilityUse,
    what: int,
    breed: int,
    now: float,
) -> float:
    dog, selections = dog_in(player, tables, use.slot), use.selections
    is_any = breed == ANY_BREED or what == Measure.LEAD_BREEDS
    new = use.recruits * (1.0 if is_any else lookups.weights.pack_growth)
    if what == Measure.DOGS or what == Measure.OTHER_DOGS:
        return now + new
    dogs = player.dog_count if is_any else player.breeds[breed]
    kennel = player.dog_count + use.recruits
    places = tables.forecasts[state.forecasts[use.round]].lead_size
    if what == Measure.KENNEL_WALKED:
        return now + selections * min(LEAD_USE * places, kennel) * (dogs + new) / kennel
    if what == Measure.WALKED_DOGS or what == Measure.UNWALKED_DOGS:
        unwalked = now if what == Measure.UNWALKED_DOGS else dogs - now
        stays_unwalked = power(F64x4.splat(1 - FIRST_WALKS), selections)[0]  # `**` would link the maths library
        unwalked = unwalked * stays_unwalked + new / (1 + selections * INTENT_FACTOR)
        return unwalked if what == Measure.UNWALKED_DOGS else dogs + new - unwalked
    if selections == 0:
        return now
    counts_itself = is_any or breed == dog.breed
    walks = 1.0 if use.where == Where.LEAD else 0.0 if use.where == Where.HOME else WALK_SHARE
    room = max(0.0, places * (LEAD_USE if is_any else 1.0) - walks)
    others = (dogs + new - counts_itself) * min(LEAD_USE, room / max(1, kennel - 1) * (1 if is_any else INTENT_FACTOR))
    on_lead = min(others, room) + walks * counts_itself * (what != Measure.OTHER_LEAD_DOGS)
    return dogs + new - on_lead if what == Measure.HOME_DOGS else on_lead


@compiled
def estimate_in_park(
    state: State, tables: PackedTables, player: Walker, use: AbilityUse, what: int, now: float
) -> float:
    when, others = use.when, tables.walkers - 1
    is_under_way = use.round == state.round and state.step >= Step.WALKING
    if what == Measure.WALKERS_HERE:
        return 1.0 if when == When.OCCUPIED else others / tables.space_count
    if what == Measure.WALKERS_IN_PARK:
        return now if is_under_way else others * (0.5 if when == When.LEAVE else 0.9)
    if is_under_way and (player.place == EXIT or state.step > Step.WALKING):
        return now
    return min(1.0, (INTENT_FACTOR if what == Measure.LEFT_FIRST else 1 / INTENT_FACTOR) / tables.walkers)
