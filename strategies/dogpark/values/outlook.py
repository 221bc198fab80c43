"""Computes what the mover can expect of the rest of the game, and from that the worth of each resource."""

import ctypes
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits
from sim.core.compiler.vectors import F64x4, gather, maximum, minimum, reduce_max, store, where
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.records import I32, Array, Real, Record
from sim.games.dogpark.model.counts import count_resources, dogs_walked, whole_kennel
from sim.games.dogpark.model.limits import MAX_KENNEL
from sim.games.dogpark.model.packed_tables import ENTRANCE, PackedTables
from sim.games.dogpark.model.state import State, Step, Walker, is_solo
from sim.games.dogpark.model.vocabulary import Gain, Requirement
from strategies.dogpark.features import ByKind
from strategies.dogpark.lookups import MAX_SPARES, Lookups, distances_now
from strategies.dogpark.values.goals import Goal, set_goal, worth_of_one

GAINS = Gain.WALKED.value + 1
"""The number of gains that come in amounts."""


class Outlook(Record):
    """The figures that all of one decision's ratings share."""

    recruits: I32
    """The number still to come, after any that is being decided."""
    selections: I32
    """The number still to come, after any that is being decided."""
    walks: I32

    unwalked: I32
    shortage: Real
    """The cost of each resource that the mover lacks for a dog."""
    resource_scale: Real
    """This multiplies what resources are worth for walking dogs."""
    for_walking: ByKind
    """That multiplier, adjusted for each kind."""
    needed: ByKind
    """The cost of walking the dogs that were never walked."""
    costs: ByKind
    """The cost of walking the whole Kennel."""
    collector_room: ByKind
    collector_rate: ByKind
    reserve: I32
    """How many of each kind the Solo Objective asks for."""
    reserve_worth: Real
    final_worth: Real
    """What any resource is worth in the final score, once no Selection is left."""
    savings_worth: Real
    """What any resource is worth towards a total that the Solo Objective asks for."""
    gain_worth: Annotated[Array[Real], GAINS]

    unusual: I32
    """The set of Kennel slots whose dogs `abilities.py` values. That module fills the two fields below.

    It also values a Solo Objective's conditions, which count here as a slot beyond the Kennel's last.
    """
    ability_value: Real
    for_dogs: ByKind

    savings: Goal

    # `tokens.py` fills the rest, which most movements can do without.
    lead_places: I32
    penalty_now: Real
    """The loss for a dog that is still unwalked at this round's Home Time."""
    penalty_later: Real
    tokens: Goal
    walked_dogs: Goal
    tokens_spare: I32
    tokens_each: I32
    """Enough dogs have `tokens_spare` tokens, so a token is useful only above that and up to this number."""


OUTLOOK_BYTES = ctypes.sizeof(Outlook)  # type: ignore[arg-type]


@compiled
def compute_outlook(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> None:
    """Fill a zeroed outlook for the mover, apart from the fields that `tokens.py` and `abilities.py` fill."""
    player = state.walkers[state.mover]
    count_what_remains(state, tables, outlook)
    count_needs(player, lookups, outlook)
    price_resources(state, tables, lookups, outlook)
    if is_solo(state):
        set_savings_goal(state, tables, lookups, outlook)
        outlook.unusual |= (tables.solo_objectives[state.solo_objective].conditions.count > 0) * only(MAX_KENNEL)
    price_single_gains(player, lookups, outlook)
    is_poor = (outlook.recruits > 0) & (player.reputation < tables.rules.max_offer)
    outlook.gain_worth[Gain.REPUTATION] = 1.0 + is_poor * lookups.weights.poverty
    outlook.gain_worth[Gain.SWAP] = lookups.weights.swap_option
    outlook.gain_worth[Gain.SCOUT] = (outlook.recruits > 0) * lookups.weights.scout_option


@compiled
def price_single_gains(player: Walker, lookups: Lookups, outlook: Outlook) -> None:
    """Set the worth of gaining one resource of each kind, and one of any kind."""
    worths = resource_worths(lookups, outlook, F64x4.load(player.resources))
    store(outlook.gain_worth, worths)
    outlook.gain_worth[Gain.ANY] = max(outlook.gain_worth[Gain.ANY], reduce_max(worths))


@compiled
def count_what_remains(state: State, tables: PackedTables, outlook: Outlook) -> None:
    rules = tables.rules
    later_rounds = rules.rounds - 1 - state.round
    being_recruited = Step.ROUND_START <= state.step <= Step.RECRUITMENT_ABILITIES
    outlook.recruits = (later_rounds + 1) * rules.auctions - state.auction - being_recruited
    outlook.selections = later_rounds + (state.step < Step.SELECTION)
    outlook.walks = later_rounds + (state.step < Step.WALKING)


@compiled
def count_needs(player: Walker, lookups: Lookups, outlook: Outlook) -> None:
    still_to_walk = (outlook.selections > 0) * (whole_kennel(player) & ~dogs_walked(player, 1))
    needed = costs = room = rate = F64x4.splat(0.0)
    unusual = 0
    for slot in range(player.dog_count):
        features = lookups.features[player.dogs[slot]]
        unusual |= features.unusual << slot
        needed += has(still_to_walk, slot) * F64x4.load(features.costs)
        costs += F64x4.load(features.costs)
        room += F64x4.load(features.collector_rooms)
        rate = maximum(rate, F64x4.load(features.collector_rates))
    outlook.unwalked, outlook.unusual = count_bits(still_to_walk), unusual
    store(outlook.needed, needed)
    store(outlook.costs, costs)
    store(outlook.collector_room, room)
    store(outlook.collector_rate, max(0.0, 1 - lookups.weights.collector_patience * outlook.selections) * rate)


@compiled
def price_resources(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> None:
    weights = lookups.weights
    if outlook.selections == 0:
        outlook.final_worth = weights.final_resource / tables.rules.resources_per_point
        return
    outlook.shortage = weights.shortage if state.step < Step.SELECTION else weights.later_shortage
    outlook.resource_scale = (
        weights.last_selection if outlook.selections == 1 else weights.early_resource if outlook.selections > 2 else 1.0
    )
    if state.step == Step.SELECTION:  # nothing that changes as dogs are placed, or the plan would change with it
        outlook.resource_scale *= weights.kept_resource
    else:
        outlook.resource_scale /= 1 + weights.glut * count_resources(state.walkers[state.mover])
    again = F64x4.load(outlook.costs) - F64x4.load(outlook.needed) * (state.step != Step.SELECTION)
    store(
        outlook.for_walking,
        outlook.resource_scale * F64x4.load(lookups.price) * maximum(1 + weights.kennel_demand * again, 0.0),
    )


@compiled
def resource_worths(lookups: Lookups, outlook: Outlook, held: F64x4) -> F64x4:
    """Return the worth of one more of each kind to a player who holds so many. It never rises as a pile grows."""
    spare = held - F64x4.load(outlook.needed)
    for_walking = gather(lookups.spare_worth, maximum(minimum(spare, MAX_SPARES - 1), 0))
    for_walking = maximum(for_walking, where(spare < 0, lookups.weights.needed_resource, 0.0))
    for_collector = where(spare < F64x4.load(outlook.collector_room), F64x4.load(outlook.collector_rate), 0.0)
    worth = maximum(F64x4.load(outlook.for_walking) * for_walking, maximum(for_collector, outlook.final_worth))
    if outlook.reserve > 0:
        lacking = minimum(outlook.reserve - spare, outlook.reserve)
        for_reserve = (lacking > 0) * outlook.reserve_worth * (1 + lookups.weights.reserve_depth * (lacking - 1))
        worth += for_reserve * F64x4.load(lookups.reserve_price)
    return worth + outlook.savings_worth + F64x4.load(outlook.for_dogs)


@compiled
def resource_worth(lookups: Lookups, outlook: Outlook, kind: int, held: int) -> float:
    """Return the worth of one more of a kind to a player who holds so many."""
    return resource_worths(lookups, outlook, F64x4.splat(held))[kind]


@compiled
def set_savings_goal(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> None:
    """Set the goal for the resources that the Solo Objective asks for."""
    player, weights = state.walkers[0], lookups.weights
    needs = tables.solo_objectives[state.solo_objective].needs
    outlook.reserve, phases = needs[Requirement.EACH_RESOURCE], outlook.walks + outlook.selections
    outlook.reserve_worth = (
        weights.final_reserve if phases == 0 else weights.late_reserve if phases == 1 else weights.early_reserve
    )
    for _ in range(phases - 2):
        outlook.reserve_worth *= weights.reserve_decay

    steps = distances_now(state, lookups).steps
    walks = outlook.walks + (steps[player.place] / steps[ENTRANCE] if state.step == Step.WALKING else 0.0)
    expected = count_resources(player) + weights.walk_income * walks - weights.selection_cost * outlook.selections
    spread = weights.savings_doubt + weights.later_savings_doubt * walks
    set_goal(outlook.savings, weights.solo_savings_stake, expected, needs[Requirement.ANY_RESOURCES], spread)
    outlook.savings_worth = worth_of_one(outlook.savings)
