"""Tries every set of dogs that the Lead can still take."""

import math
from typing import Annotated

from sim.core.bits import has, only
from sim.core.compiler import compiled
from sim.core.primitives import count_bits
from sim.core.records import I8, I32, Array, Flag, Real, Record
from sim.games.dogpark.gains import favours
from sim.games.dogpark.kennel import count_resources
from sim.games.dogpark.limits import MAX_KENNEL, MAX_LEAD
from sim.games.dogpark.parts import Dog, Parts, Resources
from sim.games.dogpark.selection import is_paying_for_dog
from sim.games.dogpark.state import State, Walker, dog_in, forecast_now
from sim.games.dogpark.words import RESOURCE_KINDS, Effect, When
from strategies.dogpark.goals import worth_of_change
from strategies.dogpark.mind import Mind
from strategies.dogpark.outlook import Outlook, resource_worth
from strategies.dogpark.promise import Sketch, promise
from strategies.dogpark.walks import ability_per_walk

OUT_OF_ORDER = 0.05
"""Taken from a dog's rating for each dog that its set would pay for first."""
IMPOSSIBLE = -1e6
TALLEST_PILE = 15
"""Resources of one kind beyond this many, or beyond MOST_YIELDED new ones, are not counted."""
MOST_YIELDED = 2


class Plan(Record):
    """A set of dogs, paid for in the order of the candidates."""

    held: Resources
    worth: Real
    slot: I8
    """Of the dog added last."""
    useful_tokens: I8
    next_candidate: I8
    next_dog_free: Flag


class Planner(Record):
    placed: I32
    room: I8
    resources: I32
    """The set of dogs already chosen, the places left on the Lead, and the total held now."""
    useful: I32
    """The set of dogs whose next token would count for the Objective."""
    count: I8
    candidates: Annotated[Array[I8], MAX_KENNEL]
    priority: Annotated[Array[I32], MAX_KENNEL]
    walk_worth: Annotated[Array[Real], MAX_KENNEL]
    best_with: Annotated[Array[Real], MAX_KENNEL]
    tallest: Resources
    pile_worth: Annotated[Array[Annotated[Array[Real], TALLEST_PILE + 1]], RESOURCE_KINDS]
    top_worth: Annotated[Array[Annotated[Array[Real], TALLEST_PILE + 2]], RESOURCE_KINDS]
    """Of the last resource on a pile."""
    for_tokens: Annotated[Array[Real], MAX_LEAD + 1]
    for_useful_tokens: Annotated[Array[Real], MAX_LEAD + 1]
    """What the goals make of so many more."""
    plans: Annotated[Array[Plan], MAX_LEAD + 1]


@compiled
def prepare(state: State, parts: Parts, mind: Mind, outlook: Outlook, planner: Planner) -> None:
    player, forecast, start = state.walkers[state.mover], forecast_now(state, parts), planner.plans[0]
    planner.placed, start.held, start.next_dog_free = player.lead, player.resources, state.next_dog_free
    if is_paying_for_dog(state):
        planner.placed |= only(state.placing)
        start.next_dog_free = favours(forecast, Effect.NEXT_DOG_FREE, dog_in(player, parts, state.placing).breed)
    planner.room, planner.resources = forecast.lead_size - count_bits(planner.placed), count_resources(player)
    if planner.room > 0:
        list_candidates(state, parts, mind, outlook, planner)
    price_piles(player, mind, outlook, planner)
    for dogs in range(planner.room):
        planner.for_tokens[dogs + 1] = worth_of_change(outlook.tokens, dogs + 1)
        planner.for_useful_tokens[dogs + 1] = worth_of_change(outlook.walked_dogs, dogs + 1)


@compiled
def price_piles(player: Walker, mind: Mind, outlook: Outlook, planner: Planner) -> None:
    outlook.savings_worth = 0.0  # savings and these dogs' walks are counted directly
    for kind in range(RESOURCE_KINDS):
        outlook.needed[kind], outlook.for_dogs[kind] = 0, 0.0
        planner.tallest[kind] = min(player.resources[kind] + MOST_YIELDED, TALLEST_PILE)
        pile = planner.pile_worth[kind]
        planner.top_worth[kind][0] = math.inf
        for held in range(planner.tallest[kind]):
            pile[held + 1] = pile[held] + resource_worth(mind, outlook, kind, held)
            planner.top_worth[kind][held + 1] = pile[held + 1] - pile[held]


@compiled
def pile_worth(planner: Planner, kind: int, held: int) -> float:
    return planner.pile_worth[kind][min(held, planner.tallest[kind])]


@compiled
def worth_of_plan(state: State, parts: Parts, mind: Mind, outlook: Outlook, planner: Planner, dogs: int) -> float:
    plan, saved = planner.plans[dogs], -planner.resources
    worth = plan.worth + planner.for_tokens[dogs] + planner.for_useful_tokens[plan.useful_tokens]
    for kind in range(RESOURCE_KINDS):
        worth += pile_worth(planner, kind, plan.held[kind])
        saved += plan.held[kind]
    if outlook.unusual != 0:
        worth += promise_of_plan(state, parts, mind, outlook, planner, dogs)
    return worth + worth_of_change(outlook.savings, saved)


@compiled
def promise_of_plan(state: State, parts: Parts, mind: Mind, outlook: Outlook, planner: Planner, dogs: int) -> float:
    sketch, lead = Sketch(), planner.placed
    sketch.player = state.walkers[state.mover]
    for order in range(dogs):
        lead |= only(planner.plans[order + 1].slot)
    for slot in range(sketch.player.dog_count):
        sketch.player.walked[slot] += has(lead & ~sketch.player.lead, slot)
    sketch.player.lead, sketch.player.resources = lead, planner.plans[dogs].held
    return promise(state, parts, mind, outlook, sketch.player)


@compiled
def list_candidates(state: State, parts: Parts, mind: Mind, outlook: Outlook, planner: Planner) -> None:
    """In the order to pay for them: dogs that free the next, dogs that give on being placed, then the dearest."""
    player, forecast = state.walkers[state.mover], forecast_now(state, parts)
    dog_may_go_free = forecast.effect == Effect.NEXT_DOG_FREE
    for slot in range(player.dog_count):
        if has(planner.placed, slot):
            continue
        dog = dog_in(player, parts, slot)
        priority = mind.traits[player.dogs[slot]].cost
        if favours(forecast, Effect.NEXT_DOG_FREE, dog.breed):
            priority = 2000 + (priority if planner.plans[0].next_dog_free else -priority)
        elif dog.ability.when == When.PLACED and not dog_may_go_free:
            priority += -1000 if mind.traits[player.dogs[slot]].goes_last else 1000
        planner.priority[slot] = priority
        planner.walk_worth[slot] = walk_worth(state, parts, mind, outlook, slot)
        planner.best_with[slot] = IMPOSSIBLE
        planner.useful |= (outlook.tokens_spare <= player.walked[slot] < outlook.tokens_each) * only(slot)
        place = planner.count
        while place > 0 and planner.priority[planner.candidates[place - 1]] < priority:
            planner.candidates[place] = planner.candidates[place - 1]
            place -= 1
        planner.candidates[place] = slot
        planner.count += 1


@compiled
def walk_worth(state: State, parts: Parts, mind: Mind, outlook: Outlook, slot: int) -> float:
    """Of walking one dog now, apart from its Walked token and the resources that it takes and gives."""
    player, forecast = state.walkers[state.mover], forecast_now(state, parts)
    dog, tokens = dog_in(player, parts, slot), player.walked[slot]
    weights, traits = mind.weights, mind.traits[player.dogs[slot]]
    worth = parts.rules.reputation_per_walk + weights.lead_place
    worth += (tokens == 0) * (weights.penalty_now * outlook.penalty_now + weights.later_penalty * outlook.penalty_later)
    worth += (tokens == 0) * outlook.thrift * weights.first_walk_now * traits.price
    worth += (traits.yields == 0) * weights.walk_ability * ability_per_walk(traits, outlook)
    if favours(forecast, Effect.PLACED, dog.breed):
        worth += forecast.reputation + weights.resource * forecast.resources
    return worth


@compiled
def try_every_set(state: State, parts: Parts, mind: Mind, outlook: Outlook, planner: Planner) -> float:
    """A depth-first walk over the sets, in which plans[n] holds n dogs. Gives the worth of the best."""
    player, forecast = state.walkers[state.mover], forecast_now(state, parts)
    planner.plans[0].next_candidate = 0
    dogs, best = 0, worth_of_plan(state, parts, mind, outlook, planner, 0)
    while dogs >= 0:
        plan = planner.plans[dogs]
        if dogs == planner.room or plan.next_candidate == planner.count:
            dogs -= 1
            continue
        slot = planner.candidates[plan.next_candidate]
        plan.next_candidate += 1
        larger, dog = planner.plans[dogs + 1], dog_in(player, parts, slot)
        if pay_for(planner, plan, larger, parts, dog):
            traits = mind.traits[player.dogs[slot]]
            larger.held[traits.gives % RESOURCE_KINDS] += traits.yields
            larger.worth, larger.next_candidate = plan.worth + planner.walk_worth[slot], plan.next_candidate
            larger.next_dog_free = favours(forecast, Effect.NEXT_DOG_FREE, dog.breed)
            larger.useful_tokens = plan.useful_tokens + has(planner.useful, slot)
            larger.slot = slot
            dogs += 1
            best = max(best, credit(planner, dogs, worth_of_plan(state, parts, mind, outlook, planner, dogs)))
    return best


@compiled
def credit(planner: Planner, dogs: int, worth: float) -> float:
    """Offer the worth of the plan with so many dogs to each of them."""
    for order in range(dogs):
        slot = planner.plans[order + 1].slot
        planner.best_with[slot] = max(planner.best_with[slot], worth - OUT_OF_ORDER * order)
    return worth


@compiled
def pay_for(planner: Planner, plan: Plan, larger: Plan, parts: Parts, dog: Dog) -> bool:
    """Leave the larger plan with what remains after one more dog, if the plan can afford it."""
    missing, spare = 0, 0
    for kind in range(RESOURCE_KINDS):
        left = plan.held[kind] - dog.cost[kind] * (not plan.next_dog_free)
        missing, spare, larger.held[kind] = missing + max(0, -left), spare + max(0, left), max(0, left)
    if spare < parts.rules.exchange_rate * missing:
        return False
    hand_over(planner, larger, parts.rules.exchange_rate * missing)
    return True


@compiled
def hand_over(planner: Planner, plan: Plan, count: int) -> None:
    """The resources that are least missed."""
    for _ in range(count):
        cheapest, least = 0, math.inf
        for kind in range(RESOURCE_KINDS):
            worth = planner.top_worth[kind][min(plan.held[kind], TALLEST_PILE + 1)]
            cheapest, least = (kind, worth) if worth < least else (cheapest, least)
        plan.held[cheapest] -= 1
