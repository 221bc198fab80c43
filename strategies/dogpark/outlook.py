"""What the mover can expect of the rest of the game, and so what each resource and Walked token is worth."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.records import I32, Array, Real, Record
from sim.games.dogpark.kennel import count_dogs_walked, count_resources, count_walked_tokens
from sim.games.dogpark.parts import ENTRANCE, Parts, Resources
from sim.games.dogpark.state import NONE, State, Step, Walker, dog_in, is_solo
from sim.games.dogpark.words import RESOURCE_KINDS, Counts, Gain, Requirement
from strategies.dogpark.goals import Goal, aim, worth_of_change, worth_of_one
from strategies.dogpark.mind import SPARES, Mind, distances_now

GAINS = len(Gain)


class Outlook(Record):
    recruits: I32
    """Still to come, after any that is being decided."""
    selections: I32
    """Still to come, after any that is being decided."""
    walks: I32
    lead_places: I32
    penalty_now: Real
    """For a dog that will meet this round's Home Time unwalked."""
    penalty_later: Real

    unwalked: I32
    shortage: Real
    """For each resource that a dog's cost lacks."""
    thrift: Real
    """Multiplies what resources are worth for walking dogs."""
    for_walking: Annotated[Array[Real], RESOURCE_KINDS]
    """That, for each kind."""
    needed: Resources
    costs: Resources
    """To walk the dogs that were never walked, and the whole Kennel."""
    collector_room: Resources
    collector_rate: Annotated[Array[Real], RESOURCE_KINDS]
    reserve: I32
    """How many of each kind the Solo Objective asks for."""
    reserve_worth: Real
    final_worth: Real
    savings_worth: Real
    """Added to every resource: for the final score, and when the Solo Objective asks for a total."""
    gain_worth: Annotated[Array[Real], GAINS]

    unusual: I32
    """The set of Kennel slots whose dogs `promise.py` values. It fills the two fields below."""
    promise: Real
    for_dogs: Annotated[Array[Real], RESOURCE_KINDS]

    savings: Goal
    tokens: Goal
    walked_dogs: Goal
    tokens_spare: I32
    tokens_each: I32
    """Enough dogs have the first number of tokens, so only a token beyond it, up to the second, is of use."""


@compiled
def look_ahead(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> None:
    player = state.walkers[state.mover]
    count_what_remains(state, parts, outlook)
    count_needs(player, parts, mind, outlook)
    price_resources(state, parts, mind, outlook)
    if is_solo(state):
        aim_solo(state, parts, mind, outlook)
    elif player.kept != NONE:
        aim_walks(player, parts, mind, player.objectives[player.kept], outlook)
    price_single_gains(player, mind, outlook)
    is_poor = (outlook.recruits > 0) & (player.reputation < parts.rules.max_offer)
    outlook.gain_worth[Gain.REPUTATION] = 1.0 + is_poor * mind.weights.poverty
    outlook.gain_worth[Gain.SWAP] = mind.weights.swap_option
    outlook.gain_worth[Gain.SCOUT] = (outlook.recruits > 0) * mind.weights.scout_option


@compiled
def price_single_gains(player: Walker, mind: Mind, outlook: Outlook) -> None:
    for kind in range(RESOURCE_KINDS):
        outlook.gain_worth[kind] = resource_worth(mind, outlook, kind, player.resources[kind])
        outlook.gain_worth[Gain.ANY] = max(outlook.gain_worth[Gain.ANY], outlook.gain_worth[kind])


@compiled
def count_what_remains(state: State, parts: Parts, outlook: Outlook) -> None:
    rules = parts.rules
    later_rounds = rules.rounds - 1 - state.round
    being_recruited = Step.ROUND_START <= state.step <= Step.RECRUITMENT_ABILITIES
    outlook.recruits = (later_rounds + 1) * rules.auctions - state.auction - being_recruited
    outlook.selections = later_rounds + (state.step < Step.SELECTION)
    outlook.walks = later_rounds + (state.step < Step.WALKING)
    for round_ in range(state.round, rules.rounds):
        forecast = parts.forecasts[state.forecasts[round_]]
        if round_ == state.round and state.step >= Step.SELECTION:
            outlook.penalty_now = forecast.unwalked_penalty
        else:
            outlook.penalty_later += forecast.unwalked_penalty
            outlook.lead_places += min(forecast.lead_size, (round_ + 1) * rules.auctions)


@compiled
def count_needs(player: Walker, parts: Parts, mind: Mind, outlook: Outlook) -> None:
    patience = max(0.0, 1 - mind.weights.collector_patience * outlook.selections)
    for slot in range(player.dog_count):
        dog, traits = dog_in(player, parts, slot), mind.traits[player.dogs[slot]]
        still_to_walk = (player.walked[slot] == 0) & (outlook.selections > 0)
        outlook.unwalked += still_to_walk
        outlook.unusual |= traits.unusual << slot
        for kind in range(RESOURCE_KINDS):
            outlook.needed[kind] += still_to_walk * dog.cost[kind]
            outlook.costs[kind] += dog.cost[kind]
        kind = traits.collects
        outlook.collector_room[kind] += traits.collector_room
        outlook.collector_rate[kind] = max(outlook.collector_rate[kind], patience * traits.collector_rate)


@compiled
def price_resources(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> None:
    weights = mind.weights
    if outlook.selections == 0:
        outlook.final_worth = weights.final_resource / parts.rules.resources_per_point
        return
    outlook.shortage = weights.shortage if state.step < Step.SELECTION else weights.later_shortage
    outlook.thrift = (
        weights.last_selection if outlook.selections == 1 else weights.early_resource if outlook.selections > 2 else 1.0
    )
    if state.step == Step.SELECTION:  # nothing that changes as dogs are placed, or the plan would change with it
        outlook.thrift *= weights.kept_resource
    else:
        outlook.thrift /= 1 + weights.glut * count_resources(state.walkers[state.mover])
    for kind in range(RESOURCE_KINDS):
        again = outlook.costs[kind] - outlook.needed[kind] * (state.step != Step.SELECTION)
        outlook.for_walking[kind] = outlook.thrift * mind.price[kind] * max(0.0, 1 + weights.kennel_demand * again)


@compiled
def resource_worth(mind: Mind, outlook: Outlook, kind: int, held: int) -> float:
    """The worth of one more to a player who holds so many. It never rises as the pile grows."""
    spare = held - outlook.needed[kind]
    for_walking = max(mind.spare_worth[max(0, min(spare, SPARES - 1))], (spare < 0) * mind.weights.needed_resource)
    for_collector = (spare < outlook.collector_room[kind]) * outlook.collector_rate[kind]
    lacking = min(outlook.reserve - spare, outlook.reserve)
    for_reserve = (lacking > 0) * outlook.reserve_worth * (1 + mind.weights.reserve_depth * (lacking - 1))
    in_play = max(outlook.for_walking[kind] * for_walking, for_collector, outlook.final_worth)
    return in_play + for_reserve * mind.reserve_price[kind] + outlook.savings_worth + outlook.for_dogs[kind]


@compiled
def walk_spread(mind: Mind, outlook: Outlook) -> float:
    return mind.weights.goal_doubt + mind.weights.walk_doubt * outlook.selections


@compiled
def aim_walks(player: Walker, parts: Parts, mind: Mind, card: int, outlook: Outlook) -> None:
    """Set the goal of an Objective that counts Walked tokens."""
    objective, weights = parts.objectives[card], mind.weights
    stake = weights.objective * objective.points
    to_come = weights.lead_use * outlook.lead_places
    if objective.counts == Counts.WALKED:
        aim(outlook.tokens, stake, count_walked_tokens(player) + to_come, objective.need, walk_spread(mind, outlook))
    elif objective.counts == Counts.WALKED_DOGS:
        outlook.tokens_each = objective.each
        useful = weights.fresh_walks if objective.each == 1 else weights.second_walks
        expected = count_useful_tokens(player, objective.need, outlook) + useful * to_come
        aim(outlook.walked_dogs, stake, expected, objective.each * objective.need, walk_spread(mind, outlook))


@compiled
def count_useful_tokens(player: Walker, dogs: int, outlook: Outlook) -> int:
    """Tokens toward `tokens_each` apiece on so many of the most walked dogs."""
    useful = 0
    for level in range(1, outlook.tokens_each):
        above = count_dogs_walked(player, level)
        useful += min(above, dogs)
        outlook.tokens_spare += above >= dogs
    return useful + count_dogs_walked(player, outlook.tokens_each)


@compiled
def aim_solo(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> None:
    player, weights = state.walkers[0], mind.weights
    needs = parts.solo_objectives[state.solo_objective].needs
    expected = count_walked_tokens(player) + weights.lead_use * outlook.lead_places
    aim(outlook.tokens, weights.solo_walked_stake, expected, needs[Requirement.WALKED], walk_spread(mind, outlook))

    outlook.reserve, phases = needs[Requirement.EACH_RESOURCE], outlook.walks + outlook.selections
    outlook.reserve_worth = (
        weights.final_reserve if phases == 0 else weights.late_reserve if phases == 1 else weights.early_reserve
    )
    for _ in range(phases - 2):
        outlook.reserve_worth *= weights.reserve_decay

    steps = distances_now(state, mind).steps
    walks = outlook.walks + (steps[player.place] / steps[ENTRANCE] if state.step == Step.WALKING else 0.0)
    expected = count_resources(player) + weights.walk_income * walks - weights.selection_cost * outlook.selections
    spread = weights.savings_doubt + weights.later_savings_doubt * walks
    aim(outlook.savings, weights.solo_savings_stake, expected, needs[Requirement.ANY_RESOURCES], spread)
    outlook.savings_worth = worth_of_one(outlook.savings)


@compiled
def tokens_worth(outlook: Outlook, before: int, after: int) -> float:
    """What the goals make of one dog's Walked tokens going from one count to another."""
    spare, each = outlook.tokens_spare, outlook.tokens_each
    useful = max(spare, min(after, each)) - max(spare, min(before, each))
    return worth_of_change(outlook.tokens, after - before) + worth_of_change(outlook.walked_dogs, useful)
