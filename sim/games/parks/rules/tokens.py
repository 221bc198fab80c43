"""Tokens on their way between the supply and the mover, and the Season's bonus.

The functions that take a holding and a supply also serve to try out what a move would leave.
"""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import only, without_lowest
from sim.core.datatypes.events import report_end, report_start
from sim.games.parks.model.events import Event
from sim.games.parks.model.moves import MoveKind, list_move_if
from sim.games.parks.model.packed_tables import Action, PackedTables, Season, Tokens
from sim.games.parks.model.state import State, Supply, mover_of, season_now
from sim.games.parks.model.tasks import queue_action
from sim.games.parks.model.vocabulary import TOKEN_KINDS, Effect, SeasonEffect, Token


@compiled
def count_tokens(tokens: Tokens) -> int:
    """Return the number of tokens of all types."""
    total = 0
    for token in range(TOKEN_KINDS):
        total += tokens[token]
    return total


@compiled
def kinds_among(tokens: Tokens) -> int:
    """Return the set of types of which there are any."""
    kinds = 0
    for token in range(TOKEN_KINDS):
        kinds |= (tokens[token] > 0) * only(token)
    return kinds


@compiled
def take_from_supply(supply: Supply, token: int, amount: int) -> int:
    """Take up to so many of a token from the supply, and return how many there were."""
    taken = min(amount, supply.tokens[token])
    supply.tokens[token] -= taken
    return taken


@compiled
def add_tokens(held: Tokens, supply: Supply, token: int, amount: int) -> None:
    """Add tokens to a holding. Water counts as fresh until the turn ends."""
    held[token] += amount
    supply.fresh_water += amount if token == Token.WATER else 0


@compiled
def pay_bonus(held: Tokens, supply: Supply, season: Season, gained: int) -> None:
    """Give the Season's bonus if gaining this triggers it, but only once in a turn."""
    report_start(Event.SEASON_BONUS)
    if season.effect == SeasonEffect.BONUS and season.trigger == gained and not supply.bonus_paid:
        taken = take_from_supply(supply, season.token, season.amount)
        add_tokens(held, supply, season.token, taken)
        supply.bonus_paid = taken > 0
    report_end(Event.SEASON_BONUS)


@compiled
def receive(held: Tokens, supply: Supply, season: Season, token: int, amount: int) -> None:
    """Gain tokens that have already left the supply."""
    if amount > 0:
        add_tokens(held, supply, token, amount)
        pay_bonus(held, supply, season, token)


@compiled
def draw_amounts(held: Tokens, supply: Supply, season: Season, action: Action) -> None:
    """Take an action's tokens from the supply, and then any bonus that they trigger."""
    kinds, sets_off_bonus = action.kinds, False
    while kinds != 0:
        token, kinds = lowest_bit(kinds), without_lowest(kinds)
        taken = take_from_supply(supply, token, action.amounts[token])
        add_tokens(held, supply, token, taken)
        sets_off_bonus |= (token == season.trigger) & (taken > 0)
    if sets_off_bonus:
        pay_bonus(held, supply, season, season.trigger)


@compiled
def hand_in(held: Tokens, supply: Supply, token: int, amount: int) -> None:
    """Return tokens to the supply. Old water goes before fresh."""
    held[token] -= amount
    supply.tokens[token] += amount
    supply.fresh_water = min(supply.fresh_water, held[Token.WATER])


@compiled
def swap_token(held: Tokens, supply: Supply, season: Season, given: int, taken: int) -> None:
    """Hand in one token, and take another from the supply."""
    hand_in(held, supply, given, 1)
    report_start(Event.EXCHANGE_GAIN)
    receive(held, supply, season, taken, take_from_supply(supply, taken, 1))
    report_end(Event.EXCHANGE_GAIN)


@compiled
def pour(held: Tokens, supply: Supply) -> None:
    """Take one fresh water from the holding, for a canteen."""
    supply.fresh_water -= 1
    held[Token.WATER] -= 1


@compiled
def supply_allows(supply: Supply, action: Action) -> bool:
    """Say whether the supply has all of a site's amounts, or some of any other action's."""
    kinds, has_all, has_some = action.kinds, True, False
    while kinds != 0:
        token, kinds = lowest_bit(kinds), without_lowest(kinds)
        has_all &= supply.tokens[token] >= action.amounts[token]
        has_some |= supply.tokens[token] > 0
    return has_all if action.whole else has_some


@compiled
def gain(state: State, tables: PackedTables, action: Action) -> None:
    """Give the mover an action's tokens."""
    draw_amounts(mover_of(state).tokens, state.supply, season_now(state, tables), action)


@compiled
def list_discards(state: State, moves: Moves) -> None:
    for token in range(TOKEN_KINDS):
        list_move_if(moves, mover_of(state).tokens[token] > 0, MoveKind.DISCARD, token, 0)


@compiled
def gain_or_queue(state: State, tables: PackedTables, action: Action) -> None:
    """Do an action next. The commonest kind, which only gives tokens, need not wait as a task."""
    if action.effect == Effect.GAIN and not action.optional and supply_allows(state.supply, action):
        state.action = action
        gain(state, tables, action)
    else:
        queue_action(state, action)
