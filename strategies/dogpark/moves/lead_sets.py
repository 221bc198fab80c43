"""Tries every set of dogs that the Lead can still take."""

import math

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits, lowest_bit
from sim.core.datatypes.bits import has, only, without_lowest
from sim.games.dogpark.model.limits import MAX_KENNEL
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import State, Walker, ability_in
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Gain
from sim.games.dogpark.rules.selection import affordable_with
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.moves.planner import LeadPlan, Planner
from strategies.dogpark.values.abilities import PlayerCopy, ability_value
from strategies.dogpark.values.goals import worth_of_change
from strategies.dogpark.values.outlook import Outlook

OUT_OF_ORDER = 0.05
"""This is taken from a dog's rating for each dog that its set would pay for first."""


@compiled
def try_every_set(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, planner: Planner) -> float:
    """Return the worth of the best set of dogs, by a depth-first search from the planner's first plan.

    `larger` is only ever read and written at fixed places, so it can stay in the processor's registers.
    """
    player, start, plan, larger = state.walkers[state.mover], planner.start, LeadPlan(), LeadPlan()
    has_extras = outlook.unusual != 0 or outlook.savings.stake != 0
    best = worth_of_plan(planner, start)
    if has_extras:
        best = with_extras(state, tables, lookups, outlook, planner, start, best)
    planner.start_worth = best
    start.next_dogs = affordable_among(player, tables, start, planner.candidates)
    copy_plan(planner.waiting[0], start)
    waiting = int(start.next_dogs != 0)
    while waiting > 0:
        waiting -= 1
        copy_plan(plan, planner.waiting[waiting])
        order, best_here, next_dogs = count_bits(plan.dogs), -math.inf, plan.next_dogs
        while next_dogs != 0:
            slot, next_dogs = lowest_bit(next_dogs), without_lowest(next_dogs)
            add_dog(tables, planner, plan, slot, larger)
            worth = worth_of_plan(planner, larger)
            if has_extras:
                copy_plan(planner.waiting[waiting], larger)
                worth = with_extras(state, tables, lookups, outlook, planner, planner.waiting[waiting], worth)
            planner.best_with[slot] = max(planner.best_with[slot], worth - OUT_OF_ORDER * order)
            best_here = max(best_here, worth)
            if order + 1 < planner.room:
                larger.next_dog_free = has(planner.frees_next, slot)
                if has(planner.may_free_next, slot):
                    copy_plan(planner.waiting[waiting], larger)
                    pay_to_free_next(player, tables, outlook, planner, planner.waiting[waiting], slot)
                    copy_plan(larger, planner.waiting[waiting])
                larger.next_dogs = affordable_among(player, tables, larger, planner.after[slot])
                copy_plan(planner.waiting[waiting], larger)
                waiting += larger.next_dogs != 0
        update_best_with(planner, plan.dogs, best_here)
        best = max(best, best_here)
    return best


@compiled
def copy_plan(plan: LeadPlan, source: LeadPlan) -> None:
    """Copy a plan field by field, so that either can stay in the processor's registers."""
    for kind in range(RESOURCE_KINDS):
        plan.held[kind] = source.held[kind]
    plan.worth, plan.dogs, plan.next_dogs = source.worth, source.dogs, source.next_dogs
    plan.next_dog_free = source.next_dog_free


@compiled
def affordable_among(player: Walker, tables: PackedTables, plan: LeadPlan, slots: int) -> int:
    """Return those of these Kennel slots whose dogs the plan can still pay for."""
    return slots if plan.next_dog_free else slots & affordable_with(player, tables, plan.held)


@compiled
def add_dog(tables: PackedTables, planner: Planner, plan: LeadPlan, slot: int, larger: LeadPlan) -> None:
    """Fill `larger` with the plan plus the dog in this slot."""
    missing, cost = 0, planner.trades[MAX_KENNEL if plan.next_dog_free else slot].cost
    for kind in range(RESOURCE_KINDS):
        left = plan.held[kind] - cost[kind]
        missing, larger.held[kind] = missing - min(0, left), max(0, left)
    pay_cheapest(planner, larger, tables.rules.exchange_rate * missing)
    for kind in range(RESOURCE_KINDS):
        larger.held[kind] += planner.trades[slot].gift[kind]
    larger.worth, larger.dogs = plan.worth + planner.walk_worth[slot], plan.dogs | only(slot)


@compiled
def pay_to_free_next(
    player: Walker, tables: PackedTables, outlook: Outlook, planner: Planner, plan: LeadPlan, slot: int
) -> None:
    """Have the plan pay, if it can, for the ability by which the dog in this slot makes the next dog free."""
    ability, held = ability_in(player, tables, planner.freeing_row[slot]), 0
    for kind in range(RESOURCE_KINDS):
        held += plan.held[kind] * ((ability.pays == kind) | (ability.pays == Gain.ANY))
    plan.next_dog_free = (player.reputation if ability.pays == Gain.REPUTATION else held) >= ability.price
    if not plan.next_dog_free:
        return
    if ability.pays == Gain.REPUTATION:
        plan.worth -= ability.price * outlook.gain_worth[Gain.REPUTATION]
    elif ability.pays == Gain.ANY:
        pay_cheapest(planner, plan, ability.price)
    else:
        plan.held[ability.pays] -= ability.price


@compiled
def pay_cheapest(planner: Planner, plan: LeadPlan, count: int) -> None:
    """Pay this many resources, each time of the kind that is worth least. A tie goes to the first kind."""
    for _ in range(count):
        stick, ball = top_worth(planner, plan, Gain.STICK), top_worth(planner, plan, Gain.BALL)
        treat, toy = top_worth(planner, plan, Gain.TREAT), top_worth(planner, plan, Gain.TOY)
        is_later = min(treat, toy) < min(stick, ball)
        plan.held[Gain.STICK] -= (not is_later) & (not ball < stick)
        plan.held[Gain.BALL] -= (not is_later) & (ball < stick)
        plan.held[Gain.TREAT] -= is_later & (not toy < treat)
        plan.held[Gain.TOY] -= is_later & (toy < treat)


@compiled
def top_worth(planner: Planner, plan: LeadPlan, kind: int) -> float:
    return planner.top_worth[min(plan.held[kind], planner.beyond)][kind]


@compiled
def worth_of_plan(planner: Planner, plan: LeadPlan) -> float:
    worth = plan.worth + planner.for_tokens[count_bits(plan.dogs)]
    worth += planner.for_useful_tokens[count_bits(plan.dogs & planner.useful)]
    for kind in range(RESOURCE_KINDS):
        worth += planner.pile_worth[min(plan.held[kind], planner.beyond)][kind]
    return worth


@compiled
def with_extras(
    state: State,
    tables: PackedTables,
    lookups: Lookups,
    outlook: Outlook,
    planner: Planner,
    plan: LeadPlan,
    worth: float,
) -> float:
    """Return a plan's worth, plus its effect on unusual dogs and on the resources that a Solo Objective needs."""
    if outlook.unusual != 0:
        copy, lead = PlayerCopy(), planner.placed | plan.dogs
        copy.player = state.walkers[state.mover]
        for slot in range(copy.player.dog_count):
            copy.player.walked[slot] += has(lead & ~copy.player.lead, slot)
        copy.player.lead, copy.player.resources = lead, plan.held
        worth += ability_value(state, tables, lookups, outlook, copy.player)
    saved = -planner.resources
    for kind in range(RESOURCE_KINDS):
        saved += plan.held[kind]
    return worth + worth_of_change(outlook.savings, saved)


@compiled
def update_best_with(planner: Planner, dogs: int, worth: float) -> None:
    """Update the best worth of each of these dogs with that of a plan that starts with them."""
    slots = dogs
    while slots != 0:
        slot, slots = lowest_bit(slots), without_lowest(slots)
        order = count_bits(dogs & ~planner.after[slot]) - 1
        planner.best_with[slot] = max(planner.best_with[slot], worth - OUT_OF_ORDER * order)
