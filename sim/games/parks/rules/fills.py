"""Which canteens may be filled. Before the site's action, neither a fill nor its effect may rule that action out."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves
from sim.games.parks.model.card_sets import next_card
from sim.games.parks.model.holdings import Holdings, parks_left, read_holdings
from sim.games.parks.model.moves import MoveKind, first_of, kind_of, list_move, second_of
from sim.games.parks.model.packed_tables import Action, PackedTables
from sim.games.parks.model.state import State, mover_of, season_now
from sim.games.parks.model.vocabulary import NONE, TOKEN_KINDS, Effect, Token
from sim.games.parks.rules.possible import can_use_site
from sim.games.parks.rules.tokens import draw_amounts, hand_in, pour, swap_token


@compiled
def list_fills(state: State, tables: PackedTables, moves: Moves) -> None:
    """List a move for each different empty canteen, and one to fill none."""
    empty, card, last_row = mover_of(state).empty_canteens, NONE, NONE
    for _ in range(empty.count):
        card = next_card(empty, card)
        if tables.canteens[card].row != last_row:
            list_move(moves, MoveKind.FILL, card, 0)
        last_row = tables.canteens[card].row
    list_move(moves, MoveKind.SKIP, 0, 0)


@compiled
def drop_moves_that_block_site(state: State, tables: PackedTables, moves: Moves) -> None:
    """Drop the moves of an early fill after which the hiker could not use its site."""
    kept = 0
    for index in range(moves.count):
        if leaves_site_usable(state, tables, moves.items[index]):
            moves.items[kept] = moves.items[index]
            kept += 1
    moves.count = kept


@compiled
def leaves_site_usable(state: State, tables: PackedTables, move: int) -> bool:
    """Say whether the hiker could still use its site after this move of an early fill."""
    kind, first, season, after = kind_of(move), first_of(move), season_now(state, tables), Holdings()
    if kind == MoveKind.SKIP:
        return True
    if kind == MoveKind.TRADE:
        for token in range(TOKEN_KINDS):
            if accepts(state, state.action, token) and is_usable_after_trade(state, tables, token):
                return True
        return False
    if kind == MoveKind.PAY or kind == MoveKind.PAY_ICONS:
        return is_usable_after_trade(state, tables, first if kind == MoveKind.PAY else state.action.pay)

    read_holdings(state, tables, after)
    if kind == MoveKind.EXCHANGE:
        swap_token(after.held, after.supply, season, first, second_of(move))
    elif kind == MoveKind.RESERVE:
        after.can_reserve = parks_left(state, tables) > 1
    else:
        action = tables.canteens[first].action
        if not can_come_early(action):
            return False
        pour(after.held, after.supply)
        if action.effect == Effect.GAIN:
            draw_amounts(after.held, after.supply, season, action)
    return can_use_site(state, tables, after, state.place)


@compiled
def can_come_early(action: Action) -> bool:
    """Say whether a canteen may be filled before the site's action, as every printed one may.

    An edited one whose outcome takes more steps to foresee has to wait.
    """
    if action.effect == Effect.TRADE or action.effect == Effect.TRADE_OR_RESERVE:
        return action.pay_count == 1
    return action.effect == Effect.GAIN or action.effect == Effect.EXCHANGE


@compiled
def accepts(state: State, trade: Action, token: int) -> bool:
    """Say whether the mover can pay for a one-token trade with this token."""
    if mover_of(state).tokens[token] == 0:
        return False
    if token == Token.WILDLIFE:
        return trade.pay != Token.ANY or trade.amounts[Token.WILDLIFE] == 0
    return trade.pay == Token.ANY or trade.pay == token


@compiled
def is_usable_after_trade(state: State, tables: PackedTables, token: int) -> bool:
    after = Holdings()
    read_holdings(state, tables, after)
    hand_in(after.held, after.supply, token, 1)
    draw_amounts(after.held, after.supply, season_now(state, tables), state.action)
    return can_use_site(state, tables, after, state.place)
