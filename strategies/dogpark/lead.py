"""Selection: every set of dogs that the Lead can still take is tried, and a dog is rated by the best set with it."""

import math
from typing import Annotated

from sim.core.bits import has
from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.primitives import count_bits
from sim.core.records import I8, I32, Array, Flag, Real, Record
from sim.games.dogpark.gains import favours
from sim.games.dogpark.limits import MAX_KENNEL, MAX_LEAD
from sim.games.dogpark.moves import Do, first_of, kind_of
from sim.games.dogpark.parts import Dog, Parts, Resources
from sim.games.dogpark.state import State, Walker, dog_in, forecast_now
from sim.games.dogpark.words import RESOURCE_KINDS, Effect, When
from strategies.dogpark.dogs import ability_per_walk
from strategies.dogpark.mind import Mind
from strategies.dogpark.outlook import Outlook, resource_worth, tokens_worth
from strategies.heuristic import Ratings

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
    next_candidate: I8
    next_dog_free: Flag


class Planner(Record):
    count: I8
    candidates: Annotated[Array[I8], MAX_KENNEL]
    priority: Annotated[Array[I32], MAX_KENNEL]
    walk_worth: Annotated[Array[Real], MAX_KENNEL]
    best_with: Annotated[Array[Real], MAX_KENNEL]
    tallest: Resources
    pile_worth: Annotated[Array[Annotated[Array[Real], TALLEST_PILE + 1]], RESOURCE_KINDS]
    plans: Annotated[Array[Plan], MAX_LEAD + 1]


@compiled
def rate_lead(state: State, parts: Parts, mind: Mind, outlook: Outlook, moves: Moves, ratings: Ratings) -> None:
    planner = Planner()
    list_candidates(state, parts, mind, outlook, planner)
    price_piles(state.walkers[state.mover], mind, outlook, planner)
    try_every_set(state, parts, mind, planner)
    empty = supply_worth(planner, planner.plans[0])
    for index in range(moves.count):
        move = moves.items[index]
        ratings.of[index] = planner.best_with[first_of(move)] - empty if kind_of(move) == Do.PLACE else 0.0


@compiled
def price_piles(player: Walker, mind: Mind, outlook: Outlook, planner: Planner) -> None:
    for kind in range(RESOURCE_KINDS):
        outlook.needed[kind] = 0  # these dogs' walks are counted directly
        planner.tallest[kind] = min(player.resources[kind] + MOST_YIELDED, TALLEST_PILE)
        pile = planner.pile_worth[kind]
        for held in range(planner.tallest[kind]):
            pile[held + 1] = pile[held] + resource_worth(mind, outlook, kind, held)


@compiled
def pile_worth(planner: Planner, kind: int, held: int) -> float:
    return planner.pile_worth[kind][max(0, min(held, planner.tallest[kind]))]


@compiled
def supply_worth(planner: Planner, plan: Plan) -> float:
    worth = 0.0
    for kind in range(RESOURCE_KINDS):
        worth += pile_worth(planner, kind, plan.held[kind])
    return worth


@compiled
def list_candidates(state: State, parts: Parts, mind: Mind, outlook: Outlook, planner: Planner) -> None:
    """In the order to pay for them: dogs that free the next, dogs that give on being placed, then the dearest."""
    player, forecast = state.walkers[state.mover], forecast_now(state, parts)
    dog_may_go_free = forecast.effect == Effect.NEXT_DOG_FREE
    for slot in range(player.dog_count):
        if has(player.lead, slot):
            continue
        dog = dog_in(player, parts, slot)
        priority = mind.traits[player.dogs[slot]].cost
        if favours(forecast, Effect.NEXT_DOG_FREE, dog.breed):
            priority = 2000 + (priority if state.next_dog_free else -priority)
        elif dog.ability.when == When.PLACED and not dog_may_go_free:
            priority += 1000
        planner.priority[slot] = priority
        planner.walk_worth[slot] = walk_worth(state, parts, mind, outlook, slot)
        planner.best_with[slot] = IMPOSSIBLE
        place = planner.count
        while place > 0 and planner.priority[planner.candidates[place - 1]] < priority:
            planner.candidates[place] = planner.candidates[place - 1]
            place -= 1
        planner.candidates[place] = slot
        planner.count += 1


@compiled
def walk_worth(state: State, parts: Parts, mind: Mind, outlook: Outlook, slot: int) -> float:
    """Of walking one dog now, apart from the resources that it takes and gives."""
    player, forecast = state.walkers[state.mover], forecast_now(state, parts)
    dog, tokens = dog_in(player, parts, slot), player.walked[slot]
    worth = parts.rules.reputation_per_walk + tokens_worth(outlook, tokens, tokens + 1)
    worth += (tokens == 0) * (outlook.penalty_now + mind.weights.later_penalty * outlook.penalty_later)
    traits = mind.traits[player.dogs[slot]]
    worth += (traits.yields == 0) * ability_per_walk(traits, outlook)
    if favours(forecast, Effect.PLACED, dog.breed):
        worth += forecast.reputation + mind.weights.resource * forecast.resources
    return worth


@compiled
def try_every_set(state: State, parts: Parts, mind: Mind, planner: Planner) -> None:
    """A depth-first walk over the sets: plans[n] holds n dogs."""
    player, forecast = state.walkers[state.mover], forecast_now(state, parts)
    room = forecast.lead_size - count_bits(player.lead)
    planner.plans[0].held = player.resources
    planner.plans[0].next_dog_free = state.next_dog_free
    dogs = 0
    while dogs >= 0:
        plan = planner.plans[dogs]
        if dogs == room or plan.next_candidate == planner.count:
            dogs -= 1
            continue
        slot = planner.candidates[plan.next_candidate]
        plan.next_candidate += 1
        planner.plans[dogs + 1] = plan
        larger, dog = planner.plans[dogs + 1], dog_in(player, parts, slot)
        if larger.next_dog_free or pay_for(planner, larger, parts, dog):
            traits = mind.traits[player.dogs[slot]]
            larger.held[traits.gives % RESOURCE_KINDS] += traits.yields
            larger.worth += planner.walk_worth[slot]
            larger.next_dog_free = favours(forecast, Effect.NEXT_DOG_FREE, dog.breed)
            larger.slot = slot
            dogs += 1
            credit(planner, dogs)


@compiled
def credit(planner: Planner, dogs: int) -> None:
    """Offer the worth of the plan with so many dogs to each of them."""
    worth = planner.plans[dogs].worth + supply_worth(planner, planner.plans[dogs])
    for order in range(dogs):
        slot = planner.plans[order + 1].slot
        planner.best_with[slot] = max(planner.best_with[slot], worth - OUT_OF_ORDER * order)


@compiled
def pay_for(planner: Planner, plan: Plan, parts: Parts, dog: Dog) -> bool:
    """Pay for one more dog, if the plan can afford it. The exchange takes the resources that are least missed."""
    missing, spare = 0, 0
    for kind in range(RESOURCE_KINDS):
        missing += max(0, dog.cost[kind] - plan.held[kind])
        plan.held[kind] = max(0, plan.held[kind] - dog.cost[kind])
        spare += plan.held[kind]
    if spare < parts.rules.exchange_rate * missing:
        return False
    for _ in range(parts.rules.exchange_rate * missing):
        cheapest, least = 0, math.inf
        for kind in range(RESOURCE_KINDS):
            held = plan.held[kind]
            worth = pile_worth(planner, kind, held) - pile_worth(planner, kind, held - 1) - (held == 0) * IMPOSSIBLE
            cheapest, least = (kind, worth) if worth < least else (cheapest, least)
        plan.held[cheapest] -= 1
    return True
