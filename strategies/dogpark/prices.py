"""Whether to pay for an ability, and with what. While the Lead is being chosen, `lead.py` decides instead."""

from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.scratch import unfilled
from sim.games.dogpark.abilities import count_after_paying
from sim.games.dogpark.moves import Do, first_of, kind_of
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import NONE, Ask, State, Walker, dog_in
from sim.games.dogpark.words import RESOURCE_KINDS, Gain
from strategies.dogpark.guesses import Occasion
from strategies.dogpark.mind import Mind
from strategies.dogpark.outlook import Outlook, resource_worth
from strategies.dogpark.promise import Sketch, gift_worth
from strategies.dogpark.swaps import Market, best_swap, weigh_market
from strategies.heuristic import Ratings

TIE = 1e-6
"""Keeps an even trade from being made."""


@compiled
def rate_prices(state: State, parts: Parts, mind: Mind, outlook: Outlook, moves: Moves, ratings: Ratings) -> None:
    player = state.walkers[state.mover]
    for index in range(moves.count):
        kind, which = kind_of(moves.items[index]), first_of(moves.items[index])
        ratings.of[index] = 0.0
        if kind == Do.PAY:
            ratings.of[index] = -resource_worth(mind, outlook, which, player.resources[which] - 1)
        elif kind == Do.USE_ABILITY:
            ratings.of[index] = worth_of_gift(state, parts, mind, outlook) - price_worth(state, parts, mind, outlook)
            ratings.of[index] -= TIE


@compiled
def amount_on_offer(state: State, parts: Parts) -> int:
    """What the ability will give once the rest of its price is paid."""
    ability = dog_in(state.walkers[state.mover], parts, state.acting).ability
    unpaid = state.owed.payment if state.ask == Ask.PAYMENT else ability.price
    return min(ability.amount * count_after_paying(state, parts, state.acting, unpaid), ability.cap)


@compiled
def worth_of_gift(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> float:
    """Of the ability on offer."""
    player, occasion = state.walkers[state.mover], Occasion()
    amount = amount_on_offer(state, parts)
    gives = dog_in(player, parts, state.acting).ability.gives
    if gives == Gain.SWAP and amount > 0:
        market = unfilled(Market)
        weigh_market(state, parts, mind, outlook, market, NONE)
        return best_swap(state, parts, mind, market)
    if gives < RESOURCE_KINDS:
        return amount * resource_worth(mind, outlook, gives, player.resources[gives] + amount // 2)
    if gives in (Gain.REPUTATION, Gain.ANY):
        return amount * outlook.gain_worth[gives]
    occasion.slot, occasion.round = state.acting, state.round
    return gift_worth(parts, mind, outlook, player, occasion, amount)


@compiled
def price_worth(state: State, parts: Parts, mind: Mind, outlook: Outlook) -> float:
    ability, sketch = dog_in(state.walkers[state.mover], parts, state.acting).ability, Sketch()
    if ability.pays == Gain.REPUTATION:
        return ability.price * outlook.gain_worth[Gain.REPUTATION]
    sketch.player, worth = state.walkers[state.mover], 0.0
    for _ in range(ability.price):
        kind = least_missed(sketch.player, mind, outlook) if ability.pays == Gain.ANY else ability.pays
        sketch.player.resources[kind] -= 1
        worth += resource_worth(mind, outlook, kind, sketch.player.resources[kind])
    return worth


@compiled
def least_missed(player: Walker, mind: Mind, outlook: Outlook) -> int:
    cheapest, least = NONE, 0.0
    for kind in range(RESOURCE_KINDS):
        worth = resource_worth(mind, outlook, kind, player.resources[kind] - 1)
        if player.resources[kind] > 0 and (cheapest == NONE or worth < least):
            cheapest, least = kind, worth
    return cheapest
