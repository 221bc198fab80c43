"""How a price would be paid, and what that would lose."""

import math

from sim.core.bits import has
from sim.core.compiler import compiled
from sim.core.lanes import where
from sim.games.parks.parts import Action, Parts, Tokens
from sim.games.parks.state import Bill, State, mover_of
from sim.games.parks.words import ICON_KINDS, NONE, TOKEN_KINDS, Effect, Token
from strategies.parks.margins import losing
from strategies.parks.outlook import Outlook


@compiled
def settle(state: State, outlook: Outlook, held: Tokens, bill: Bill) -> None:
    """Take a bill out of a holding in the obvious way: matching tokens, stand-ins, and then the least missed."""
    for icon in range(ICON_KINDS):
        held[icon] -= bill.icons[icon]
    for icon in range(ICON_KINDS):
        for token in range(TOKEN_KINDS if held[icon] < 0 else 0):
            if token == Token.WILDLIFE or has(bill.substitutes[icon], token):
                moved = max(0, min(-held[icon], held[token]))
                held[icon] += moved
                held[token] -= moved
        held[icon] = max(0, held[icon])
    left = bill.any_icons
    while left > 0:
        cheapest, lowest = NONE, math.inf
        for token in range(TOKEN_KINDS):
            covers = min(left, bill.wildlife_covers) if token == Token.WILDLIFE else 1
            loss = outlook.less[token] if held[token] >= mover_of(state).tokens[token] else outlook.even_less[token]
            loss = loss / covers if min(held[token], covers) > 0 else math.inf
            cheapest, lowest = (token if loss < lowest else cheapest), min(loss, lowest)
        if cheapest == NONE:
            return
        held[cheapest] -= 1
        left -= bill.wildlife_covers if cheapest == Token.WILDLIFE else 1


@compiled
def rank_losses(outlook: Outlook) -> None:
    """Find the two tokens that would be missed least, wildlife aside."""
    least, next_least = math.inf, math.inf
    firsts, seconds = where(outlook.held > 0, outlook.less, least), where(outlook.held > 1, outlook.even_less, least)
    for icon in range(ICON_KINDS):
        first, second = firsts[icon], seconds[icon]
        next_least = min(next_least, max(least, first), max(first, second))
        least = min(least, first)
    outlook.least_missed, outlook.next_least_missed = least, next_least


@compiled
def tokens_asked(state: State, parts: Parts, action: Action) -> int:
    is_photo = action.effect == Effect.PHOTO or action.effect == Effect.CANTEEN_OR_PHOTO
    return (
        min(action.pay_count, parts.rules.camera_price)
        if is_photo and state.camera == state.mover
        else action.pay_count
    )


@compiled
def price_of(state: State, parts: Parts, outlook: Outlook, action: Action) -> float:
    """Roughly what paying for an action loses; infinite if the mover lacks the tokens."""
    held, count = mover_of(state).tokens, tokens_asked(state, parts, action)
    is_photo = action.effect == Effect.PHOTO or action.effect == Effect.CANTEEN_OR_PHOTO
    if count == 0:
        return 0.0
    if action.pay != Token.ANY and not (is_photo and state.camera == state.mover):
        matching = min(count, held[action.pay])
        loss = losing(outlook, action.pay, matching)
    else:
        matching = min(count, outlook.total - held[Token.WILDLIFE])
        loss = outlook.least_missed if matching > 0 else 0.0
        loss += (matching - 1) * outlook.next_least_missed if matching > 1 else 0.0
    if matching == count:
        return loss
    covers = parts.rules.wildlife_covers if is_photo and action.pay == Token.ANY else 1
    wildlife = (count - matching + covers - 1) // covers
    if held[Token.WILDLIFE] < wildlife or action.amounts[Token.WILDLIFE] > 0:
        return math.inf
    return loss + losing(outlook, Token.WILDLIFE, wildlife)
