"""Paying a bill, in steps that between them reach every exact payment.

The player puts wildlife or substitutes on icons one at a time, pays the other icons as printed, and then hands in a
token at a time for the any-token icons.
"""

from sim.core.bits import has
from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.records import Record
from sim.games.parks.moves import Do, offer
from sim.games.parks.parts import Tokens
from sim.games.parks.prices import can_pay, count_icons
from sim.games.parks.state import Bank, Bill, State, mover_of
from sim.games.parks.tokens import count_tokens, hand_in
from sim.games.parks.words import ICON_KINDS, TOKEN_KINDS, Token


class Remainder(Record):
    held: Tokens
    bill: Bill


@compiled
def is_due(bill: Bill) -> bool:
    return count_icons(bill) + bill.any_icons > 0


@compiled
def list_payments(state: State, moves: Moves) -> None:
    held, bill = mover_of(state).tokens, state.bill
    if count_icons(bill) == 0:
        list_any_tokens(held, bill, moves)
        return
    for icon in range(ICON_KINDS):
        if held[icon] < bill.icons[icon]:  # every payment has a stand-in here, so it may as well come first
            list_stand_ins(state, icon, moves)
            return
    offer(moves, Do.PAY_ICONS, 0, 0)
    for icon in range(ICON_KINDS):
        if bill.icons[icon] > 0:
            list_stand_ins(state, icon, moves)


@compiled
def list_stand_ins(state: State, icon: int, moves: Moves) -> None:
    held, rest = mover_of(state).tokens, Remainder()
    for token in range(TOKEN_KINDS):
        if held[token] > 0 and (token == Token.WILDLIFE or has(state.bill.substitutes[icon], token)):
            rest.held, rest.bill = held, state.bill
            rest.held[token] -= 1
            rest.bill.icons[icon] -= 1
            if can_pay(rest.held, rest.bill):
                offer(moves, Do.PAY, token, icon)


@compiled
def list_any_tokens(held: Tokens, bill: Bill, moves: Moves) -> None:
    takes_everything = count_tokens(held) == bill.any_icons and (bill.wildlife_covers == 1 or held[Token.WILDLIFE] == 0)
    for token in range(TOKEN_KINDS if bill.wildlife_covers > 0 else ICON_KINDS):
        if held[token] > 0:
            offer(moves, Do.PAY, token, Token.ANY)
            if takes_everything:
                return


@compiled
def pay_token(held: Tokens, bank: Bank, bill: Bill, token: int, icon: int) -> None:
    hand_in(held, bank, token, 1)
    bill.paid += 1
    if icon == Token.ANY:
        bill.any_icons -= min(bill.any_icons, bill.wildlife_covers if token == Token.WILDLIFE else 1)
    else:
        bill.icons[icon] -= 1


@compiled
def pay_icons(held: Tokens, bank: Bank, bill: Bill) -> None:
    for icon in range(ICON_KINDS):
        hand_in(held, bank, icon, bill.icons[icon])
        bill.paid += bill.icons[icon]
        bill.icons[icon] = 0
