"""Whether to pay for an ability, and with what. While the Lead is being chosen, `lead.py` decides instead."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import uninitialized
from sim.core.contract.engine import Moves
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, Decision, State, Walker, dog_in
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Gain
from sim.games.dogpark.rules.abilities import count_after_paying
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.moves.swaps import Market, best_swap, weigh_market
from strategies.dogpark.values.abilities import Sketch, gift_worth
from strategies.dogpark.values.guesses import Occasion
from strategies.dogpark.values.outlook import Outlook, resource_worth
from strategies.heuristic import Ratings

TIE = 1e-6
"""Keeps an even trade from being made."""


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
            ratings.of[index] = worth_of_gift(state, tables, lookups, outlook) - price_worth(
                state, tables, lookups, outlook
            )
            ratings.of[index] -= TIE


@compiled
def amount_on_offer(state: State, tables: PackedTables) -> int:
    """What the ability will give once the rest of its price is paid."""
    ability = dog_in(state.walkers[state.mover], tables, state.acting).ability
    unpaid = state.owed.payment if state.ask == Decision.PAYMENT else ability.price
    return min(ability.amount * count_after_paying(state, tables, state.acting, unpaid), ability.cap)


@compiled
def worth_of_gift(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    """Of the ability on offer."""
    player, occasion = state.walkers[state.mover], Occasion()
    amount = amount_on_offer(state, tables)
    gives = dog_in(player, tables, state.acting).ability.gives
    if gives == Gain.SWAP and amount > 0:
        market = uninitialized(Market)
        weigh_market(state, tables, lookups, outlook, market, NONE)
        return best_swap(state, tables, lookups, market)
    if gives < RESOURCE_KINDS:
        return amount * resource_worth(lookups, outlook, gives, player.resources[gives] + amount // 2)
    if gives in (Gain.REPUTATION, Gain.ANY):
        return amount * outlook.gain_worth[gives]
    occasion.slot, occasion.round = state.acting, state.round
    return gift_worth(tables, lookups, outlook, player, occasion, amount)


@compiled
def price_worth(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> float:
    ability, sketch = dog_in(state.walkers[state.mover], tables, state.acting).ability, Sketch()
    if ability.pays == Gain.REPUTATION:
        return ability.price * outlook.gain_worth[Gain.REPUTATION]
    sketch.player, worth = state.walkers[state.mover], 0.0
    for _ in range(ability.price):
        kind = least_missed(sketch.player, lookups, outlook) if ability.pays == Gain.ANY else ability.pays
        sketch.player.resources[kind] -= 1
        worth += resource_worth(lookups, outlook, kind, sketch.player.resources[kind])
    return worth


@compiled
def least_missed(player: Walker, lookups: Lookups, outlook: Outlook) -> int:
    cheapest, least = NONE, 0.0
    for kind in range(RESOURCE_KINDS):
        worth = resource_worth(lookups, outlook, kind, player.resources[kind] - 1)
        if player.resources[kind] > 0 and (cheapest == NONE or worth < least):
            cheapest, least = kind, worth
    return cheapest
