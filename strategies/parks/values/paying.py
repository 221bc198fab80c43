"""Works out how a price would be paid, and what that would lose."""

import math

from sim.core.compiler import compiled
from sim.core.compiler.vectors import F32x8, argmax, maximum, minimum, reduce_max, reduce_sum, where
from sim.core.datatypes.bits import has
from sim.core.datatypes.records import I8, Array
from sim.games.parks.model.packed_tables import Action, PackedTables
from sim.games.parks.model.state import State, mover_of
from sim.games.parks.model.vocabulary import ICON_KINDS, TOKEN_KINDS, Token
from sim.games.parks.rules.prices import icons_with_substitutes, is_photo, token_asked, tokens_asked
from strategies.parks.values.outlook import Outlook
from strategies.parks.values.tokens import loss_worth


@compiled
def left_after_icons(held: F32x8, price: F32x8, substitutes: Array[I8]) -> F32x8:
    """Return what is left after paying all but any-token icons: with matching tokens, substitutes, then wildlife."""
    left = held - price * F32x8.ones(TOKEN_KINDS)
    for icon in range(ICON_KINDS if icons_with_substitutes(substitutes) != 0 else 0):
        for token in range(ICON_KINDS):
            if has(substitutes[icon], token):
                left += (F32x8.one_hot(icon) - F32x8.one_hot(token)) * max(0.0, min(-left[icon], left[token]))
    return maximum(left + F32x8.one_hot(Token.WILDLIFE) * reduce_sum(minimum(left, 0)), 0)


@compiled
def left_after_any_icons(outlook: Outlook, held: F32x8, owed: int, wildlife_covers: int) -> F32x8:
    """Return the tokens left after paying for this many icons of any type with those that are worth least."""
    while owed > 0:
        losses = where(held > 0, where(held >= outlook.held, outlook.less, outlook.even_less), math.inf)
        savings, covers = where(F32x8.ones(ICON_KINDS), 0 - losses, -math.inf), min(owed, wildlife_covers)
        if covers > 0 and losses[Token.WILDLIFE] / covers < -reduce_max(savings):
            held, owed = held - F32x8.one_hot(Token.WILDLIFE), owed - covers
        elif reduce_max(savings) > -math.inf:
            held, owed = held - F32x8.one_hot(argmax(savings)), owed - 1
        else:
            break
    return held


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
def price_of(state: State, tables: PackedTables, outlook: Outlook, action: Action) -> float:
    """Return roughly what paying for an action loses, or infinity if the mover lacks the tokens."""
    held, count = mover_of(state).tokens, tokens_asked(state, tables, action)
    if count == 0:
        return 0.0
    if token_asked(state, action) != Token.ANY:
        matching = min(count, held[action.pay])
        loss = loss_worth(outlook, action.pay, matching)
    else:
        matching = min(count, outlook.total - held[Token.WILDLIFE])
        loss = outlook.least_missed if matching > 0 else 0.0
        loss += (matching - 1) * outlook.next_least_missed if matching > 1 else 0.0
    if matching == count:
        return loss
    covers = tables.rules.wildlife_covers if is_photo(action) and action.pay == Token.ANY else 1
    wildlife = (count - matching + covers - 1) // covers
    if held[Token.WILDLIFE] < wildlife or action.amounts[Token.WILDLIFE] > 0:
        return math.inf
    return loss + loss_worth(outlook, Token.WILDLIFE, wildlife)
