"""What an ability is likely to count when its moment comes, from what it would count now.

The shares here are rough means of printed games. They are no weights, as no printed dog could train them.
"""

import math

from sim.core.compiler import compiled
from sim.core.datatypes.records import I32, Flag, Record
from sim.games.dogpark.model.limits import MAX_AMOUNT
from sim.games.dogpark.model.packed_tables import ANY_BREED, EXIT, PackedTables
from sim.games.dogpark.model.state import State, Step, Walker, dog_in
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Measure, When, Where
from sim.games.dogpark.rules.measures import measure
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.goals import chance
from strategies.dogpark.values.outlook import Outlook

WALK_SHARE = 0.6
"""Of the rounds to come, those in which a dog with a useful ability is walked."""
LEAD_USE = 0.75
"""Of the places on a Lead, those that are filled."""
FIRST_WALKS = 0.65
"""Of the unwalked dogs, those that one Selection walks."""
LEANING = 1.5
"""Multiplies the odds of what the player can help along."""
TYPICAL_PILE = 1.25
REPUTATION_A_ROUND = 3.0
AWARDS_A_RECRUIT = 0.15


class Occasion(Record):
    """One use of a dog's ability."""

    slot: I32
    round: I32
    selections: I32
    recruits: I32
    """Those that come before it. With no Selection, the Lead is known."""
    stays_home: Flag
    """Whether the dog is never to be walked."""


@compiled
def foresee(state: State, tables: PackedTables, outlook: Outlook, step: int, round_: int, occasion: Occasion) -> None:
    """At this step of this round."""
    occasion.round = round_
    later_rounds = tables.rules.rounds - 1 - round_
    occasion.selections = max(0, outlook.selections - later_rounds - (step < Step.SELECTION))
    occasion.recruits = max(0, outlook.recruits - (later_rounds + (step < Step.OFFERS)) * tables.rules.auctions)


@compiled
def chance_of_need(state: State, tables: PackedTables, lookups: Lookups, player: Walker, occasion: Occasion) -> float:
    ability = dog_in(player, tables, occasion.slot).ability
    if ability.needs == Measure.ONCE:
        return 1.0
    count = guess_count(state, tables, lookups, player, occasion, ability.needs)
    is_settled = occasion.selections + occasion.recruits == 0 or ability.needs >= Measure.LEFT_FIRST
    is_decided = ability.needs == Measure.NEVER_WALKED or (ability.needs == Measure.WALKED and occasion.stays_home)
    spread = 0.0 if is_settled or is_decided else 0.25 * math.sqrt(1 + count)
    return chance_to_reach(count, ability.at_least, spread) - chance_to_reach(count, ability.at_most + 1, spread)


@compiled
def chance_to_reach(count: float, need: int, spread: float) -> float:
    """With no spread, a fraction is the chance of one more."""
    if need == 0 or need > MAX_AMOUNT:
        return 1.0 if need == 0 else 0.0
    return chance(count - need + 0.5, spread) if spread > 0 else max(0.0, min(count - need + 1, 1.0))


@compiled
def guess_count(
    state: State, tables: PackedTables, lookups: Lookups, player: Walker, occasion: Occasion, what: int
) -> float:
    """A count that has no rule here is expected to stay as it is."""
    dog, recruits, selections = dog_in(player, tables, occasion.slot), occasion.recruits, occasion.selections
    now = float(measure(state, tables, state.mover, player, occasion.slot, what))
    if what == Measure.ROUND:
        return occasion.round + 1.0
    if what == Measure.FIRST_PLAYER:
        return 1.0 if (state.first + occasion.round - state.round) % state.seats == state.mover else 0.0
    if Measure.WALKERS_IN_PARK <= what <= Measure.LEFT_LAST:
        return guess_in_park(state, tables, player, occasion, what, now)
    if selections + recruits == 0:
        return now
    walks = 0 if occasion.stays_home else selections
    if what == Measure.NEVER_WALKED:
        return now if walks == 0 else 0.0
    if what == Measure.WALKED:
        return now + max(WALK_SHARE * walks, min(walks, 1.0 * (dog.ability.where == Where.LEAD)))
    if what == Measure.OWN_BREED:
        return now + lookups.weights.pack_growth * recruits
    if what == Measure.BREEDS:
        return min(now + lookups.weights.variety_growth * recruits, tables.breed_count)
    if Measure.DOGS <= what <= Measure.KENNEL_WALKED or what == Measure.LEAD_BREEDS:
        return guess_in_kennel(state, tables, lookups, player, occasion, what, now)
    if Measure.STICKS_HELD <= what <= Measure.RESOURCES_HELD:
        typical = TYPICAL_PILE * (RESOURCE_KINDS if what == Measure.RESOURCES_HELD else 1)
        return typical + (now - typical) / (1 + selections)
    if what == Measure.REPUTATION:
        return now + REPUTATION_A_ROUND * (occasion.round - state.round)
    if what == Measure.AWARDS:
        return min(now + AWARDS_A_RECRUIT * recruits, tables.breed_count)
    if what == Measure.FIELD_DOGS and recruits > 0:
        return tables.field_size / (1 if dog.ability.breed == ANY_BREED else tables.breed_count)
    return now


@compiled
def guess_in_kennel(
    state: State, tables: PackedTables, lookups: Lookups, player: Walker, occasion: Occasion, what: int, now: float
) -> float:
    dog, selections = dog_in(player, tables, occasion.slot), occasion.selections
    is_any = dog.ability.breed == ANY_BREED or what == Measure.LEAD_BREEDS
    new = occasion.recruits * (1.0 if is_any else lookups.weights.pack_growth)
    if what == Measure.DOGS or what == Measure.OTHER_DOGS:
        return now + new
    dogs = player.dog_count if is_any else player.breeds[dog.ability.breed]
    kennel = player.dog_count + occasion.recruits
    places = tables.forecasts[state.forecasts[occasion.round]].lead_size
    if what == Measure.KENNEL_WALKED:
        return now + selections * min(LEAD_USE * places, kennel) * (dogs + new) / kennel
    if what == Measure.WALKED_DOGS or what == Measure.UNWALKED_DOGS:
        unwalked = now if what == Measure.UNWALKED_DOGS else dogs - now
        unwalked = unwalked * (1 - FIRST_WALKS) ** selections + new / (1 + selections * LEANING)
        return unwalked if what == Measure.UNWALKED_DOGS else dogs + new - unwalked
    if selections == 0:
        return now
    counts_itself = is_any or dog.ability.breed == dog.breed
    walks = 1.0 if dog.ability.where == Where.LEAD else 0.0 if dog.ability.where == Where.HOME else WALK_SHARE
    room = max(0.0, places * (LEAD_USE if is_any else 1.0) - walks)
    others = (dogs + new - counts_itself) * min(LEAD_USE, room / max(1, kennel - 1) * (1 if is_any else LEANING))
    on_lead = min(others, room) + walks * counts_itself * (what != Measure.OTHER_LEAD_DOGS)
    return dogs + new - on_lead if what == Measure.HOME_DOGS else on_lead


@compiled
def guess_in_park(
    state: State, tables: PackedTables, player: Walker, occasion: Occasion, what: int, now: float
) -> float:
    when, others = dog_in(player, tables, occasion.slot).ability.when, tables.walkers - 1
    is_under_way = occasion.round == state.round and state.step >= Step.WALKING
    if what == Measure.WALKERS_HERE:
        return 1.0 if when == When.OCCUPIED else others / tables.space_count
    if what == Measure.WALKERS_IN_PARK:
        return now if is_under_way else others * (0.5 if when == When.LEAVE else 0.9)
    if is_under_way and (player.place == EXIT or state.step > Step.WALKING):
        return now
    return min(1.0, (LEANING if what == Measure.LEFT_FIRST else 1 / LEANING) / tables.walkers)
