"""The two actions: Scout and Swap."""

from sim.core.bits import only, without_lowest
from sim.core.compiler import compiled
from sim.core.engine import Moves, add_move
from sim.core.primitives import lowest_bit
from sim.games.dogpark.gains import cue, cue_while_walking, give, welcome_dog
from sim.games.dogpark.kennel import dogs_at_home, draw_dog, house_dog, release_dog
from sim.games.dogpark.limits import MAX_SCOUT_CARDS
from sim.games.dogpark.moves import Do, add_moves, move_of
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import NONE, Ask, State, ask, forecast_now
from sim.games.dogpark.words import Effect, Gain, How, When


@compiled
def list_actions(state: State, parts: Parts, moves: Moves) -> None:
    """A Scout is compulsory, and a Swap can wait until after it. So Swaps are given up only once no Scout is owed."""
    add_move(moves, move_of(Do.SCOUT if state.owed.scouts > 0 else Do.SKIP_SWAP, 0, 0))
    if state.owed.swaps > 0 or state.ask == Ask.LEAVING_SWAP:
        at_home = dogs_at_home(state.walkers[state.actor])
        while at_home != 0:
            add_moves(moves, move_of(Do.SWAP, lowest_bit(at_home), 0), parts.field_size)
            at_home = without_lowest(at_home)


@compiled
def scout(state: State, parts: Parts) -> None:
    state.owed.scouts -= 1
    for card in range(parts.rules.scout_cards):
        state.scouted[card] = draw_dog(state, parts)
    ask(state, Ask.SCOUTED, state.actor)


@compiled
def list_replacements(parts: Parts, moves: Moves) -> None:
    add_move(moves, move_of(Do.KEEP_FIELD, 0, 0))
    for field_slot in range(parts.field_size):
        add_moves(moves, move_of(Do.REPLACE, field_slot, 0), parts.rules.scout_cards)


@compiled
def end_scout(state: State) -> None:
    for card in range(MAX_SCOUT_CARDS):
        state.scouted[card] = NONE
    cue_while_walking(state, only(When.SCOUT))


@compiled
def swap(state: State, parts: Parts, slot: int, field_slot: int, leaving_bonus: int) -> None:
    """Make the Swap of that Leaving Bonus, or an ordinary one if it is NONE."""
    dog = state.field[field_slot]
    state.field[field_slot] = release_dog(state, parts, state.actor, slot)
    house_dog(state, parts, state.actor, slot, dog, How.SWAP, NONE)
    state.walkers[state.actor].walked[slot] = tokens_from_swap(state, parts, leaving_bonus)
    give(state, Gain.REPUTATION, reputation_from_swap(state, parts, leaving_bonus))
    welcome_dog(state, parts, slot)
    state.newcomer = slot
    state.fired |= only(slot)  # it answers its own arrival, and nothing else in this turn
    cue(state, When.ACQUIRED)
    cue_while_walking(state, only(When.SWAP))
    if leaving_bonus == NONE:
        state.owed.swaps -= 1


@compiled
def reputation_from_swap(state: State, parts: Parts, leaving_bonus: int) -> int:
    """On the Leaving Bonus, a Forecast that names Reputation pays it in place of a second Walked token."""
    forecast = forecast_now(state, parts)
    has_token = leaving_bonus != NONE and parts.leaving[leaving_bonus].walked > 0
    return forecast.reputation if has_token and forecast.effect == Effect.SWAP_WALKED else 0


@compiled
def tokens_from_swap(state: State, parts: Parts, leaving_bonus: int) -> int:
    tokens = 0 if leaving_bonus == NONE else parts.leaving[leaving_bonus].walked
    forecast = forecast_now(state, parts)
    if forecast.effect == Effect.SWAP_WALKED and reputation_from_swap(state, parts, leaving_bonus) == 0:
        tokens += forecast.amount
    return tokens


@compiled
def skip_swap(state: State, parts: Parts, leaving_bonus: int) -> None:
    state.owed.swaps = 0
    if leaving_bonus != NONE:
        give(state, Gain.REPUTATION, parts.leaving[leaving_bonus].reputation)


@compiled
def leaving_bonus_at_stake(state: State) -> int:
    """The Leaving Bonus whose Swap is being decided, or NONE."""
    return state.leaving_bonus if state.ask == Ask.LEAVING_SWAP else NONE
