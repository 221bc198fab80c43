"""Rates the moves of Selection. A dog, a payment or a gain is worth the best Lead that is still possible after it."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import uninitialized
from sim.core.contract.engine import Moves
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import State, ability_in
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Gain
from sim.games.dogpark.rules.selection import is_paying_for_dog
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.moves.lead_sets import pay_cheapest, try_every_set
from strategies.dogpark.moves.planner import IMPOSSIBLE, Planner, prepare
from strategies.dogpark.moves.prices import TIE, amount_on_offer, worth_of_gift
from strategies.dogpark.values.outlook import Outlook
from strategies.heuristic import Ratings


@compiled
def rate_lead(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Rate placing each dog by the best Lead that includes it."""
    planner = uninitialized(Planner)
    prepare(state, tables, lookups, outlook, planner)
    try_every_set(state, tables, lookups, outlook, planner)
    for index in range(moves.count):
        move = moves.items[index]
        ratings.of[index] = (
            planner.best_with[first_of(move)] - planner.start_worth if kind_of(move) == MoveKind.PLACE else 0.0
        )


@compiled
def rate_supplies(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    """Rate a payment, a gain or a dog's trade by the best Lead that is still possible after it."""
    planner, player = uninitialized(Planner), state.walkers[state.mover]
    prepare(state, tables, lookups, outlook, planner)
    for index in range(moves.count):
        kind, which = kind_of(moves.items[index]), first_of(moves.items[index])
        if kind == MoveKind.PAY:
            ratings.of[index] = worth_after_paying(state, tables, lookups, outlook, planner, which, state.owed.payment)
        elif kind == MoveKind.USE_ABILITY:
            ratings.of[index] = worth_of_buying(state, tables, lookups, outlook, planner) - TIE
        else:
            planner.start.held = player.resources
            planner.start.held[which] += kind == MoveKind.GAIN
            ratings.of[index] = try_every_set(state, tables, lookups, outlook, planner)


@compiled
def worth_of_buying(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, planner: Planner) -> float:
    """Return the worth of the best Lead after paying for the ability on offer in the best way."""
    player, best = state.walkers[state.mover], IMPOSSIBLE
    ability = ability_in(player, tables, state.acting)
    if ability.pays == Gain.ANY:
        for paid in range(RESOURCE_KINDS):
            if player.resources[paid] > 0:
                best = max(best, worth_after_paying(state, tables, lookups, outlook, planner, paid, ability.price))
        return best
    planner.start.held, is_resource = player.resources, ability.pays < RESOURCE_KINDS
    planner.start.held[ability.pays % RESOURCE_KINDS] -= is_resource * ability.price
    worth = worth_with_gift(state, tables, lookups, outlook, planner)
    return worth - (not is_resource) * ability.price * outlook.gain_worth[Gain.REPUTATION]


@compiled
def worth_after_paying(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, planner: Planner, first: int, count: int
) -> float:
    """Return the worth of the best Lead after paying `count` resources, starting with one of this kind."""
    plan = planner.start
    plan.held = state.walkers[state.mover].resources
    plan.held[first] -= 1
    pay_cheapest(planner, plan, count - 1)
    return worth_with_gift(state, tables, lookups, outlook, planner)


@compiled
def worth_with_gift(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, planner: Planner) -> float:
    """Return the worth of the best Lead once the dog or the ability that was paid for has given its gain."""
    player, held = state.walkers[state.mover], planner.start.held
    if is_paying_for_dog(state):
        features = lookups.features[player.dogs[state.placing]]
        held[features.gives % RESOURCE_KINDS] += features.yields
        return try_every_set(state, tables, lookups, outlook, planner)
    gives = ability_in(player, tables, state.acting).gives
    if gives == Gain.NEXT_DOG_FREE:
        planner.start.next_dog_free = True
        worth = try_every_set(state, tables, lookups, outlook, planner)
        planner.start.next_dog_free = False
        return worth
    if gives >= RESOURCE_KINDS:
        return try_every_set(state, tables, lookups, outlook, planner) + worth_of_gift(state, tables, lookups, outlook)
    held[gives] += amount_on_offer(state, tables)
    return try_every_set(state, tables, lookups, outlook, planner)
