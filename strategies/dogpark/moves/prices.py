"""Rates paying for an ability, and with what. While the Lead is being chosen, `lead.py` does so instead."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import uninitialized
from sim.core.contract.engine import Moves
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of
from sim.games.dogpark.model.packed_tables import Ability, PackedTables
from sim.games.dogpark.model.state import NONE, Decision, State, Walker, ability_in, slot_of
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Gain
from sim.games.dogpark.rules.abilities import count_after_paying
from sim.games.dogpark.rules.measures import yield_for
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.moves.swaps import SwapValues, best_swap, value_swaps
from strategies.dogpark.values.abilities import PlayerCopy, gift_worth
from strategies.dogpark.values.estimates import AbilityUse
from strategies.dogpark.values.outlook import Outlook, resource_worth
from strategies.heuristic import Ratings

TIE = 1e-6
"""This small cost keeps an even trade from being made."""


@compiled
def rate_prices(
    state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, moves: Moves, ratings: Ratings
) -> None:
    player = state.walkers[state.mover]
    for index in range(moves.count):
        kind, which = kind_of(moves.items[index]), first_of(moves.items[index])
        ratings.of[index] = 0.0
        if kind == MoveKind.PAY:
            ratings.of[index] = -resource_worth(lookups, outlook, which, player.resources[which] - 1)
        elif kind == MoveKind.USE_ABILITY:
            price = price_worth(player, lookups, outlook, ability_in(player, tables, state.acting))
            ratings.of[index] = worth_of_gift(state, tables, lookups, outlook) - price - TIE


@compiled
def amount_on_offer(state: State, tables: PackedTables) -> int:
    """Return how much the ability will give once the rest of its price is paid."""
    ability = ability_in(state.walkers[state.mover], tables, state.acting)
    unpaid = state.owed.payment if state.ask == Decision.PAYMENT else ability.price
    return yield_for(ability, count_after_paying(state, tables, state.acting, unpaid))


@compiled
def worth_of_gift(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    """Return the worth of what the ability on offer gives."""
    player, use = state.walkers[state.mover], AbilityUse()
    amount = amount_on_offer(state, tables)
    gives = ability_in(player, tables, state.acting).gives
    if gives == Gain.SWAP and amount > 0:
        values = uninitialized(SwapValues)
        value_swaps(state, tables, lookups, outlook, values, NONE)
        return best_swap(state, tables, lookups, values)
    if gives < RESOURCE_KINDS:
        return amount * resource_worth(lookups, outlook, gives, player.resources[gives] + amount // 2)
    if gives in (Gain.REPUTATION, Gain.ANY):
        return amount * outlook.gain_worth[gives]
    use.slot, use.row, use.round = slot_of(state.acting), state.acting, state.round
    return gift_worth(tables, lookups, outlook, player, use, amount)


@compiled
def price_worth(player: Walker, lookups: Lookups, outlook: Outlook, ability: Ability) -> float:
    """Return the worth of what an ability row costs, which the player must be able to pay."""
    if ability.pays == Gain.REPUTATION:
        return ability.price * outlook.gain_worth[Gain.REPUTATION]
    copy = PlayerCopy()
    copy.player, worth = player, 0.0
    for _ in range(ability.price):
        kind = least_missed(copy.player, lookups, outlook) if ability.pays == Gain.ANY else ability.pays
        copy.player.resources[kind] -= 1
        worth += resource_worth(lookups, outlook, kind, copy.player.resources[kind])
    return worth


@compiled
def least_missed(player: Walker, lookups: Lookups, outlook: Outlook) -> int:
    """Return the kind of resource that the player loses least by paying."""
    cheapest, least = NONE, 0.0
    for kind in range(RESOURCE_KINDS):
        worth = resource_worth(lookups, outlook, kind, player.resources[kind] - 1)
        if player.resources[kind] > 0 and (cheapest == NONE or worth < least):
            cheapest, least = kind, worth
    return cheapest
