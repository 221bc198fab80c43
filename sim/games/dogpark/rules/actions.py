"""The two actions: Scout and Swap."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.contract.engine import Moves, add_move
from sim.core.datatypes.bits import only, without_lowest
from sim.games.dogpark.model.counts import dogs_at_home
from sim.games.dogpark.model.kennel import add_to_kennel, remove_from_kennel
from sim.games.dogpark.model.limits import MAX_ROWS, MAX_SCOUT_CARDS
from sim.games.dogpark.model.moves import MoveKind, add_moves, move_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, Decision, State, ask, forecast_now, row_at
from sim.games.dogpark.model.vocabulary import Effect, Gain, HowAcquired, When
from sim.games.dogpark.rules.field import draw_dog
from sim.games.dogpark.rules.gains import give, pay_forecast_for_new_dog, trigger_abilities, trigger_while_walking


@compiled
def list_actions(state: State, tables: PackedTables, moves: Moves) -> None:
    """List the Scout and the Swaps that are owed. A Scout is compulsory, so Swaps can be given up only after it."""
    add_move(moves, move_of(MoveKind.SCOUT if state.owed.scouts > 0 else MoveKind.SKIP_SWAP, 0, 0))
    if state.owed.swaps > 0 or state.ask == Decision.LEAVING_SWAP:
        at_home = dogs_at_home(state.walkers[state.actor])
        while at_home != 0:
            add_moves(moves, move_of(MoveKind.SWAP, lowest_bit(at_home), 0), tables.field_size)
            at_home = without_lowest(at_home)


@compiled
def scout(state: State, tables: PackedTables) -> None:
    """Turn up dogs from the deck, and ask whether one replaces a dog in the Field."""
    state.owed.scouts -= 1
    for card in range(tables.rules.scout_cards):
        state.scouted[card] = draw_dog(state, tables)
    ask(state, Decision.SCOUTED, state.actor)


@compiled
def list_replacements(tables: PackedTables, moves: Moves) -> None:
    add_move(moves, move_of(MoveKind.KEEP_FIELD, 0, 0))
    for field_slot in range(tables.field_size):
        add_moves(moves, move_of(MoveKind.REPLACE, field_slot, 0), tables.rules.scout_cards)


@compiled
def end_scout(state: State) -> None:
    """Discard the dogs that were turned up, and trigger the abilities that follow a Scout."""
    for card in range(MAX_SCOUT_CARDS):
        state.scouted[card] = NONE
    trigger_while_walking(state, only(When.SCOUT))


@compiled
def swap(state: State, tables: PackedTables, slot: int, field_slot: int, leaving_bonus: int) -> None:
    """Swap a dog at home for one in the Field. `leaving_bonus` is the bonus that grants the Swap, or NONE."""
    dog = state.field[field_slot]
    state.field[field_slot] = remove_from_kennel(state, tables, state.actor, slot)
    add_to_kennel(state, tables, state.actor, slot, dog, HowAcquired.SWAP, NONE)
    state.walkers[state.actor].walked[slot] = tokens_from_swap(state, tables, leaving_bonus)
    give(state, Gain.REPUTATION, reputation_from_swap(state, tables, leaving_bonus))
    pay_forecast_for_new_dog(state, tables, slot)
    state.newcomer = slot
    for index in range(MAX_ROWS):  # it acts on its own arrival, and on nothing else in this turn
        state.fired |= only(row_at(slot, index))
    trigger_abilities(state, When.ACQUIRED)
    trigger_while_walking(state, only(When.SWAP))
    if leaving_bonus == NONE:
        state.owed.swaps -= 1


@compiled
def reputation_from_swap(state: State, tables: PackedTables, leaving_bonus: int) -> int:
    """Return the Reputation that a Forecast pays in place of a second Walked token, on the Leaving Bonus's Swap."""
    forecast = forecast_now(state, tables)
    has_token = leaving_bonus != NONE and tables.leaving[leaving_bonus].walked > 0
    return forecast.reputation if has_token and forecast.effect == Effect.SWAP_WALKED else 0


@compiled
def tokens_from_swap(state: State, tables: PackedTables, leaving_bonus: int) -> int:
    """Return the Walked tokens that a dog gets when it is swapped in."""
    tokens = 0 if leaving_bonus == NONE else tables.leaving[leaving_bonus].walked
    forecast = forecast_now(state, tables)
    if forecast.effect == Effect.SWAP_WALKED and reputation_from_swap(state, tables, leaving_bonus) == 0:
        tokens += forecast.amount
    return tokens


@compiled
def skip_swap(state: State, tables: PackedTables, leaving_bonus: int) -> None:
    """Give up the Swaps that are owed. A Leaving Bonus then pays its Reputation."""
    state.owed.swaps = 0
    if leaving_bonus != NONE:
        give(state, Gain.REPUTATION, tables.leaving[leaving_bonus].reputation)


@compiled
def leaving_bonus_at_stake(state: State) -> int:
    """Return the Leaving Bonus whose Swap is being decided, or NONE."""
    return state.leaving_bonus if state.ask == Decision.LEAVING_SWAP else NONE
