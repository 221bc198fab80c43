"""Computes what each dog and each pile of resources is worth to a Lead. `lead_sets.py` adds them up."""

import math
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits, lowest_bit
from sim.core.compiler.vectors import F64x4, I32x16, minimum, reduce_max, store, to_bits, where
from sim.core.datatypes.bits import has, only, without_lowest
from sim.core.datatypes.records import I8, I32, Array, Flag, Real, Record
from sim.games.dogpark.model.counts import count_resources, dogs_walked, whole_kennel
from sim.games.dogpark.model.limits import MAX_KENNEL, MAX_LEAD
from sim.games.dogpark.model.packed_tables import PackedTables, Resources
from sim.games.dogpark.model.state import NONE, State, Walker, dog_in, forecast_now, row_at
from sim.games.dogpark.model.vocabulary import Effect, Gain
from sim.games.dogpark.rules.gains import favours
from sim.games.dogpark.rules.measures import meets_needs
from sim.games.dogpark.rules.selection import is_paying_for_dog
from strategies.dogpark.features import ByKind, Trade
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.abilities import PlayerCopy
from strategies.dogpark.values.goals import worth_of_change
from strategies.dogpark.values.outlook import Outlook, resource_worths
from strategies.dogpark.values.walks import ability_per_walk

IMPOSSIBLE = -1e6
MAX_PILE = 15
"""Resources of one kind are not counted beyond this many, or beyond MOST_YIELDED new ones."""
MOST_YIELDED = 2
FREES_NEXT, GIVES = 2000, 1000
"""These priorities outweigh any cost."""

BySlot = Annotated[Array[I32], MAX_KENNEL]
ByDogs = Annotated[Array[Real], MAX_LEAD + 1]
ByPile = Annotated[Array[ByKind], MAX_PILE + 2]


class LeadPlan(Record):
    """A plan is a set of dogs to walk, paid for in the order of their priority."""

    held: Resources
    worth: Real
    dogs: I32
    """The set of Kennel slots in the plan."""
    next_dogs: I32
    """The set of Kennel slots that could be added next."""
    next_dog_free: Flag


class Planner(Record):
    """The working memory of a search for the best Lead."""

    placed: I32
    """The set of dogs already chosen."""
    room: I8
    """The number of places left on the Lead."""
    resources: I32
    """The number of resources held now."""
    candidates: I32
    """The set of dogs left to choose from."""
    useful: I32
    """The set of dogs whose next Walked token would count for the Objective."""
    frees_next: I32
    """The set of dogs that let the next dog walk free."""
    may_free_next: I32
    freeing_row: BySlot
    """These two are the set of dogs whose own ability can do so, and the Kennel's ability row by which each does."""
    priority: BySlot
    after: BySlot
    """For each dog, the set of candidates that are paid for after it."""
    trades: Annotated[Array[Trade], MAX_KENNEL + 1]
    """What placing each dog takes and gives. The last entry is for a dog that walks free."""
    walk_worth: Annotated[Array[Real], MAX_KENNEL]
    best_with: Annotated[Array[Real], MAX_KENNEL]
    beyond: I32
    """A pile of so many or more has resources that are not counted."""
    pile_worth: ByPile
    top_worth: ByPile
    """The worth of the last resource on a pile of each height."""
    for_tokens: ByDogs
    for_useful_tokens: ByDogs
    """These two give what the goals gain from so many more Walked tokens."""
    start: LeadPlan
    start_worth: Real
    """`start` is the plan that adds no dog, and this is its whole worth."""
    waiting: Annotated[Array[LeadPlan], MAX_LEAD * MAX_KENNEL]
    """The stack of plans that are still to be extended."""


@compiled
def prepare(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, planner: Planner) -> None:
    """Fill the planner for the mover's decision."""
    player, forecast, start = state.walkers[state.mover], forecast_now(state, tables), planner.start
    planner.placed, start.held, start.next_dog_free = player.lead, player.resources, state.next_dog_free
    start.worth, start.dogs = 0.0, 0
    if is_paying_for_dog(state):
        planner.placed |= only(state.placing)
        start.next_dog_free = favours(forecast, Effect.NEXT_DOG_FREE, dog_in(player, tables, state.placing).breed)
    planner.room, planner.resources = forecast.lead_size - count_bits(planner.placed), count_resources(player)
    planner.candidates = (planner.room > 0) * (whole_kennel(player) & ~planner.placed)
    planner.useful = dogs_walked(player, outlook.tokens_spare) & ~dogs_walked(player, outlook.tokens_each)
    value_candidates(state, tables, lookups, outlook, planner)
    price_piles(player, lookups, outlook, planner)
    planner.for_tokens[0], planner.for_useful_tokens[0] = 0.0, 0.0
    for dogs in range(1, planner.room + 1):
        planner.for_tokens[dogs] = worth_of_change(outlook.tokens, dogs)
        planner.for_useful_tokens[dogs] = worth_of_change(outlook.walked_dogs, dogs)
    order_candidates(planner)


@compiled
def price_piles(player: Walker, lookups: Lookups, outlook: Outlook, planner: Planner) -> None:
    outlook.savings_worth = 0.0  # savings and these dogs' walks are counted directly
    store(outlook.needed, F64x4.splat(0.0))
    store(outlook.for_dogs, F64x4.splat(0.0))
    tallest, piles = minimum(F64x4.load(player.resources) + MOST_YIELDED, MAX_PILE), F64x4.splat(0.0)
    planner.beyond = int(reduce_max(tallest)) + 1
    store(planner.pile_worth[0], piles)
    store(planner.top_worth[0], F64x4.splat(math.inf))
    for held in range(planner.beyond):
        taller = piles + where(held < tallest, resource_worths(lookups, outlook, F64x4.splat(held)), 0.0)
        store(planner.pile_worth[held + 1], taller)
        store(planner.top_worth[held + 1], taller - piles)
        piles = taller


@compiled
def value_candidates(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, planner: Planner) -> None:
    """Set each candidate's worth and priority.

    Dogs that free the next are paid for first, then dogs that give something on being placed, then the dearest.
    """
    player, forecast, slots = state.walkers[state.mover], forecast_now(state, tables), planner.candidates
    planner.frees_next, planner.may_free_next, planner.trades[MAX_KENNEL] = 0, 0, Trade()
    store(planner.priority, I32x16.splat(0))
    while slots != 0:
        slot, slots = lowest_bit(slots), without_lowest(slots)
        features = lookups.features[player.dogs[slot]]
        priority = features.cost
        if forecast.effect != Effect.NEXT_DOG_FREE:
            priority += GIVES * features.precedence
        elif dog_in(player, tables, slot).breed == forecast.breed:
            priority = FREES_NEXT + (priority if planner.start.next_dog_free else -priority)
            planner.frees_next |= only(slot)
        if features.frees_next and not has(planner.frees_next, slot):
            planner.freeing_row[slot] = row_that_frees_next(state, tables, slot)
            if planner.freeing_row[slot] != NONE:
                priority = FREES_NEXT + (features.cost if planner.start.next_dog_free else -features.cost)
                planner.may_free_next |= only(slot)
        planner.priority[slot] = priority * MAX_KENNEL - slot  # a tie goes by the Kennel's order
        planner.walk_worth[slot] = walk_worth(state, tables, lookups, outlook, slot)
        planner.best_with[slot], planner.trades[slot] = IMPOSSIBLE, features.trade


@compiled
def row_that_frees_next(state: State, tables: PackedTables, slot: int) -> int:
    """Return the ability row by which a dog, if it were placed now, could make the next dog free, or NONE."""
    copy = PlayerCopy()
    copy.player = state.walkers[state.mover]
    copy.player.lead |= only(slot)
    copy.player.walked[slot] += 1
    dog = dog_in(copy.player, tables, slot)
    for index in range(dog.row_count):
        row = row_at(slot, index)
        if dog.rows[index].gives == Gain.NEXT_DOG_FREE and meets_needs(state, tables, state.mover, copy.player, row):
            return row
    return NONE


@compiled
def order_candidates(planner: Planner) -> None:
    priorities, slots = I32x16.load(planner.priority), planner.candidates
    while slots != 0:
        slot, slots = lowest_bit(slots), without_lowest(slots)
        planner.after[slot] = planner.candidates & to_bits(priorities < planner.priority[slot])


@compiled
def walk_worth(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, slot: int) -> float:
    """Return the worth of walking a dog now, apart from its Walked token and the resources that it takes and gives."""
    player, forecast = state.walkers[state.mover], forecast_now(state, tables)
    dog, tokens = dog_in(player, tables, slot), player.walked[slot]
    weights, features = lookups.weights, lookups.features[player.dogs[slot]]
    worth = tables.rules.reputation_per_walk + weights.lead_place
    worth += (tokens == 0) * (weights.penalty_now * outlook.penalty_now + weights.later_penalty * outlook.penalty_later)
    worth += (tokens == 0) * outlook.resource_scale * weights.first_walk_now * features.price
    worth += (features.yields == 0) * weights.walk_ability * ability_per_walk(features, outlook)
    if favours(forecast, Effect.PLACED, dog.breed):
        worth += forecast.reputation + weights.resource * forecast.resources
    return worth
