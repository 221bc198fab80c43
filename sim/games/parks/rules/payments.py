"""Paying a bill, in steps that between them reach every exact payment.

The player puts wildlife or substitutes on icons one at a time, pays the other icons as printed, and then hands in a
token at a time for the any-token icons.
"""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.compiler.vectors import F32x8
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import has, only, without_lowest
from sim.games.parks.model.moves import MoveKind, list_move, list_move_if
from sim.games.parks.model.packed_tables import Tokens
from sim.games.parks.model.state import Bill, State, Supply, mover_of
from sim.games.parks.model.vocabulary import EVERY_ICON, ICON_KINDS, TOKEN_KINDS, Token
from sim.games.parks.rules.prices import can_pay, count_icons, price_on
from sim.games.parks.rules.tokens import count_tokens, hand_in, kinds_among


@compiled
def is_due(bill: Bill) -> bool:
    """Say whether any of the bill is unpaid."""
    return count_icons(bill) + bill.any_icons > 0


@compiled
def list_payments(state: State, moves: Moves) -> None:
    """List the next steps from which the bill can still be paid in full."""
    held, bill, icons, lacking = mover_of(state).tokens, state.bill, 0, 0
    for icon in range(ICON_KINDS):
        icons |= (bill.icons[icon] > 0) * only(icon)
        lacking |= (bill.icons[icon] > held[icon]) * only(icon)
    if icons == 0:
        list_any_tokens(held, bill, moves)
    elif lacking == 0:
        list_move(moves, MoveKind.PAY_ICONS, 0, 0)
    else:  # every payment has a substitute here, so it may as well come first
        icons = only(lowest_bit(lacking))
    while icons != 0:
        list_substitutes(state, lowest_bit(icons), moves)
        icons = without_lowest(icons)


@compiled
def list_substitutes(state: State, icon: int, moves: Moves) -> None:
    held, bill = mover_of(state).tokens, state.bill
    substitutes = kinds_among(held) & (bill.substitutes[icon] | only(Token.WILDLIFE))
    while substitutes != 0:
        token, substitutes = lowest_bit(substitutes), without_lowest(substitutes)
        left, rest = F32x8.load(held) - F32x8.one_hot(token), price_on(bill) - F32x8.one_hot(icon)
        list_move_if(moves, can_pay(left, rest, bill.substitutes, bill.wildlife_covers), MoveKind.PAY, token, icon)


@compiled
def list_any_tokens(held: Tokens, bill: Bill, moves: Moves) -> None:
    takes_everything = count_tokens(held) == bill.any_icons and (bill.wildlife_covers == 1 or held[Token.WILDLIFE] == 0)
    tokens = kinds_among(held) & (EVERY_ICON | (bill.wildlife_covers > 0) * only(Token.WILDLIFE))
    if takes_everything:  # in which case the order is no choice
        list_move(moves, MoveKind.PAY, lowest_bit(tokens), Token.ANY)
        return
    for token in range(TOKEN_KINDS):
        list_move_if(moves, has(tokens, token), MoveKind.PAY, token, Token.ANY)


@compiled
def pay_token(held: Tokens, supply: Supply, bill: Bill, token: int, icon: int) -> None:
    """Pay for one icon with a token. Wildlife may cover more than one any-token icon."""
    hand_in(held, supply, token, 1)
    bill.paid += 1
    if icon == Token.ANY:
        bill.any_icons -= min(bill.any_icons, bill.wildlife_covers if token == Token.WILDLIFE else 1)
    else:
        bill.icons[icon] -= 1


@compiled
def pay_icons(held: Tokens, supply: Supply, bill: Bill) -> None:
    """Pay all the remaining icons with the tokens that they show."""
    for icon in range(ICON_KINDS):
        hand_in(held, supply, icon, bill.icons[icon])
        bill.paid += bill.icons[icon]
        bill.icons[icon] = 0
