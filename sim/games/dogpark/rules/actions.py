"""The two actions: Scout and Swap."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves, add_move
from sim.core.datatypes.bits import only, without_lowest
from sim.core.datatypes.primitives import lowest_bit
from sim.games.dogpark.model.limits import MAX_SCOUT_CARDS
from sim.games.dogpark.model.moves import Do, add_moves, move_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, Ask, State, ask, forecast_now
from sim.games.dogpark.model.vocabulary import Effect, Gain, How, When
from sim.games.dogpark.rules.gains import cue, cue_while_walking, give, welcome_dog
from sim.games.dogpark.rules.kennel import dogs_at_home, draw_dog, house_dog, release_dog


@compiled
def list_actions(state: State, tables: PackedTables, moves: Moves) -> None:
    """A Scout is compulsory, and a Swap can wait until after it. So Swaps are given up only once no Scout is owed."""
    add_move(moves, move_of(Do.SCOUT if state.owed.scouts > 0 else Do.SKIP_SWAP, 0, 0))
    if state.owed.swaps > 0 or state.ask == Ask.LEAVING_SWAP:
        at_home = dogs_at_home(state.walkers[state.actor])
        while at_home != 0:
            add_moves(moves, move_of(Do.SWAP, lowest_bit(at_home), 0), tables.field_size)
            at_home = without_lowest(at_home)


@compiled
def scout(state: State, tables: PackedTables) -> None:
    state.owed.scouts -= 1
    for card in range(tables.rules.scout_cards):
        state.scouted[card] = draw_dog(state, tables)
    ask(state, Ask.SCOUTED, state.actor)


@compiled
def list_replacements(tables: PackedTables, moves: Moves) -> None:
    add_move(moves, move_of(Do.KEEP_FIELD, 0, 0))
    for field_slot in range(tables.field_size):
        add_moves(moves, move_of(Do.REPLACE, field_slot, 0), tables.rules.scout_cards)


@compiled
def end_scout(state: State) -> None:
    for card in range(MAX_SCOUT_CARDS):
        state.scouted[card] = NONE
    cue_while_walking(state, only(When.SCOUT))


@compiled
def swap(state: State, tables: PackedTables, slot: int, field_slot: int, leaving_bonus: int) -> None:
    """Make the Swap of that Leaving Bonus, or an ordinary one if it is NONE."""
    dog = state.field[field_slot]
    state.field[field_slot] = release_dog(state, tables, state.actor, slot)
    house_dog(state, tables, state.actor, slot, dog, How.SWAP, NONE)
    state.walkers[state.actor].walked[slot] = tokens_from_swap(state, tables, leaving_bonus)
    give(state, Gain.REPUTATION, reputation_from_swap(state, tables, leaving_bonus))
    welcome_dog(state, tables, slot)
    state.newcomer = slot
    state.fired |= only(slot)  # it answers its own arrival, and nothing else in this turn
    cue(state, When.ACQUIRED)
    cue_while_walking(state, only(When.SWAP))
    if leaving_bonus == NONE:
        state.owed.swaps -= 1


@compiled
def reputation_from_swap(state: State, tables: PackedTables, leaving_bonus: int) -> int:
    """On the Leaving Bonus, a Forecast that names Reputation pays it in place of a second Walked token."""
    forecast = forecast_now(state, tables)
    has_token = leaving_bonus != NONE and tables.leaving[leaving_bonus].walked > 0
    return forecast.reputation if has_token and forecast.effect == Effect.SWAP_WALKED else 0


@compiled
def tokens_from_swap(state: State, tables: PackedTables, leaving_bonus: int) -> int:
    tokens = 0 if leaving_bonus == NONE else tables.leaving[leaving_bonus].walked
    forecast = forecast_now(state, tables)
    if forecast.effect == Effect.SWAP_WALKED and reputation_from_swap(state, tables, leaving_bonus) == 0:
        tokens += forecast.amount
    return tokens


@compiled
def skip_swap(state: State, tables: PackedTables, leaving_bonus: int) -> None:
    state.owed.swaps = 0
    if leaving_bonus != NONE:
        give(state, Gain.REPUTATION, tables.leaving[leaving_bonus].reputation)


@compiled
def leaving_bonus_at_stake(state: State) -> int:
    """The Leaving Bonus whose Swap is being decided, or NONE."""
    return state.leaving_bonus if state.ask == Ask.LEAVING_SWAP else NONE
