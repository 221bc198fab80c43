"""Tokens on their way between the supply and the mover, and the Season's bonus.

The functions that take a holding and a bank also serve to try out what a move would leave.
"""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves
from sim.core.datatypes.bits import only, without_lowest
from sim.core.datatypes.primitives import lowest_bit
from sim.games.parks.model.moves import Do, offer_if
from sim.games.parks.model.packed_tables import Action, PackedTables, Season, Tokens
from sim.games.parks.model.state import Bank, State, mover_of, season_now
from sim.games.parks.model.vocabulary import TOKEN_KINDS, SeasonEffect, Token


@compiled
def count_tokens(tokens: Tokens) -> int:
    total = 0
    for token in range(TOKEN_KINDS):
        total += tokens[token]
    return total


@compiled
def kinds_among(tokens: Tokens) -> int:
    """The set of types of which there are any."""
    kinds = 0
    for token in range(TOKEN_KINDS):
        kinds |= (tokens[token] > 0) * only(token)
    return kinds


@compiled
def take_from_supply(bank: Bank, token: int, amount: int) -> int:
    """Says how many there were to take."""
    taken = min(amount, bank.supply[token])
    bank.supply[token] -= taken
    return taken


@compiled
def pocket(held: Tokens, bank: Bank, token: int, amount: int) -> None:
    held[token] += amount
    bank.fresh_water += amount if token == Token.WATER else 0


@compiled
def pay_bonus(held: Tokens, bank: Bank, season: Season, gained: int) -> None:
    if season.climate == SeasonEffect.BONUS and season.trigger == gained and not bank.bonus_paid:
        taken = take_from_supply(bank, season.token, season.amount)
        pocket(held, bank, season.token, taken)
        bank.bonus_paid = taken > 0


@compiled
def receive(held: Tokens, bank: Bank, season: Season, token: int, amount: int) -> None:
    """Gain tokens that have already left the supply."""
    if amount > 0:
        pocket(held, bank, token, amount)
        pay_bonus(held, bank, season, token)


@compiled
def draw_amounts(held: Tokens, bank: Bank, season: Season, action: Action) -> None:
    """The action's own tokens come before any bonus."""
    kinds, sets_off_bonus = action.kinds, False
    while kinds != 0:
        token, kinds = lowest_bit(kinds), without_lowest(kinds)
        taken = take_from_supply(bank, token, action.amounts[token])
        pocket(held, bank, token, taken)
        sets_off_bonus |= (token == season.trigger) & (taken > 0)
    if sets_off_bonus:
        pay_bonus(held, bank, season, season.trigger)


@compiled
def hand_in(held: Tokens, bank: Bank, token: int, amount: int) -> None:
    """Old water goes before fresh."""
    held[token] -= amount
    bank.supply[token] += amount
    bank.fresh_water = min(bank.fresh_water, held[Token.WATER])


@compiled
def swap_token(held: Tokens, bank: Bank, season: Season, given: int, taken: int) -> None:
    hand_in(held, bank, given, 1)
    receive(held, bank, season, taken, take_from_supply(bank, taken, 1))


@compiled
def pour(held: Tokens, bank: Bank) -> None:
    """One fresh water leaves the holding for a canteen."""
    bank.fresh_water -= 1
    held[Token.WATER] -= 1


@compiled
def supply_allows(bank: Bank, action: Action) -> bool:
    """Whether the supply has all of a site's amounts, or some of any other action's."""
    kinds, has_all, has_some = action.kinds, True, False
    while kinds != 0:
        token, kinds = lowest_bit(kinds), without_lowest(kinds)
        has_all &= bank.supply[token] >= action.amounts[token]
        has_some |= bank.supply[token] > 0
    return has_all if action.whole else has_some


@compiled
def gain(state: State, tables: PackedTables, action: Action) -> None:
    draw_amounts(mover_of(state).tokens, state.bank, season_now(state, tables), action)


@compiled
def list_discards(state: State, moves: Moves) -> None:
    for token in range(TOKEN_KINDS):
        offer_if(moves, mover_of(state).tokens[token] > 0, Do.DISCARD, token, 0)
