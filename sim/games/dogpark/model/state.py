"""The state of a game in progress."""

from enum import IntEnum
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import clear_bytes
from sim.core.contract.engine import Position
from sim.core.datatypes.deck import Deck
from sim.core.datatypes.events import report
from sim.core.datatypes.records import I8, I16, I32, I64, Array, Flag, Record, offset_of
from sim.core.datatypes.streams import Stream
from sim.core.datatypes.uses import Uses
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.packed_tables import Ability, Dog, Forecast, PackedTables, Park, Resources
from sim.games.dogpark.model.vocabulary import OBJECTIVES_DEALT, RESOURCE_KINDS

NONE = -1
"""Stands for no dog, slot, price or choice."""


class Step(IntEnum):
    """The steps of a round, in order."""

    OBJECTIVES = 0
    ROUND_START = 1
    OFFERS = 2
    LEFTOVERS = 3
    RECRUITMENT_GAINS = 4
    RECRUITMENT_ABILITIES = 5
    SELECTION_GAINS = 6
    SELECTION_ABILITIES = 7
    SELECTION = 8
    SETTING_OUT = 9
    WALKING = 10
    HOME_TIME = 11
    HOME_TIME_ABILITIES = 12


class Decision(IntEnum):
    """The decision that the mover faces. The names are public, since views show them."""

    NOTHING = 0
    OBJECTIVE = 1
    OFFER = 2
    LEFTOVER = 3
    RESOURCE = 4
    PARK_BONUS = 5
    LEAD = 6
    PAYMENT = 7
    ABILITY = 8
    MOVEMENT = 9
    OCCUPIED = 10
    ACTION = 11
    SCOUTED = 12
    LEAVING_SWAP = 13
    BRANCH = 14
    GAME_OVER = 15
    PAUSE = 16
    """This is no decision, but a stop at a fork point."""
    OTHER_SPACE = 17


class Walker(Record):
    """A player, or an Auto Walker, which has no use for Reputation, resources, a Lead or Objectives."""

    reputation: I32
    resources: Resources
    lead: I32
    """The set of Kennel slots whose dogs are on the Lead."""
    triggers: I32
    """The triggers of every dog that the Kennel has held. Any other trigger is skipped without a look at the dogs."""
    dog_count: I8
    dogs: Annotated[Array[I16], limits.MAX_KENNEL]
    walked: Annotated[Array[I8], limits.MAX_KENNEL]
    costs: Annotated[Array[Annotated[Array[I8], limits.MAX_KENNEL]], RESOURCE_KINDS]
    """The dogs' walking costs, copied here kind by kind so that the whole Kennel can be priced at once."""
    breeds: Annotated[Array[I8], limits.MAX_BREEDS]
    """How many dogs of each breed the Kennel holds."""
    objectives: Annotated[Array[I8], OBJECTIVES_DEALT]
    kept: I8
    """Which of the Objectives dealt was kept, or NONE."""
    queue: I8
    """The Field slot where the Walker queues, or NONE."""
    offer: I8
    place: I8
    left_first: Flag
    left_last: Flag
    """Whether the Walker left the Park first, or last, in this round."""
    seat_points: I8
    """The points that the player adds at the end, for their place in the starting order."""


class Owed(Record):
    """What the actor has still to settle before the round goes on."""

    payment: I32
    resources: I32
    park_bonuses: I32
    scouts: I16
    swaps: I16
    triggers: I32
    """The set of triggers that the actor's dogs have yet to resolve."""
    offers: I64
    """The set of the Kennel's ability rows that may be paid for."""


class Acquisition(Record):
    """The record of one dog's time in one Kennel."""

    dog: I16
    seat: I8
    round: I8
    how: I8
    price: I8
    walked: I8
    """Its Walked tokens when it was swapped away, or NONE while it stays."""
    uses: Uses
    """How often its ability acted during play, and what that paid."""


class History(Record):
    """What the logs need of a game's past. A copy of the state leaves it out."""

    turns: I32
    walks: I32
    """How many times a player entered the Park."""
    round_scores: Annotated[Array[Annotated[Array[I32], limits.MAX_ROUNDS]], limits.MAX_WALKERS]
    """What each seat would have scored had the game ended after each round but the last."""
    spaces: Annotated[Array[Uses], limits.MAX_SPACES]
    frees_next_dog: I8
    """The Kennel slot of the dog whose ability makes the next dog on the Lead free, or NONE."""
    count: I32
    row_of: Annotated[Array[Annotated[Array[I16], limits.MAX_KENNEL]], limits.MAX_WALKERS]
    """The acquisition of the dog now in each Kennel slot."""
    acquisitions: Annotated[Array[Acquisition], limits.MAX_HISTORY]


class State(Position):
    """A whole position, secrets included. It is flat memory, so a search copies it in one step."""

    round: I8
    """The round, counted from 0."""
    auction: I8
    step: I8
    turn: I8
    """How far the step has come round the table."""
    first: I8
    ask: I8
    """The `Decision` that the mover faces."""
    actor: I8
    """The Walker whose turn it is. The mover differs only when a player steers an Auto Walker."""
    owed: Owed

    field: Annotated[Array[I16], limits.MAX_FIELD]
    award_rank: Annotated[Array[I8], limits.MAX_BREEDS]
    """Each breed's place among the awards, 0 being the best."""
    forecasts: Annotated[Array[I8], limits.MAX_ROUNDS]
    location_cards: Annotated[Array[I16], limits.MAX_ROUNDS]
    solo_objective: I8

    # Abilities
    triggers: I32
    """The triggers of all the Walkers together."""
    fired: I64
    """The set of the Kennel's ability rows that have acted in this turn."""
    newcomer: I8
    """The slot of the dog that last joined the Kennel or the Lead."""
    has_arrival: Flag
    """Whether the newcomer has joined the Kennel in this turn, and has been triggered by that."""
    newcomer_acted: Flag
    """Whether a dog has answered its arrival with Swaps or Scouts in this turn."""
    acting: I8
    """The Kennel's ability row that was last offered."""

    # Selection
    placing: I8
    """The Kennel slot of the dog last put on the Lead."""
    paying_for_ability: Flag
    next_dog_free: Flag

    # Walking. Sets hold Walkers or Leaving Bonuses.
    in_park: I8
    entered_alone: Flag
    leaving_taken: I16
    leaving_bonus: I8
    """The Leaving Bonus that was just claimed."""
    other_space: I8
    """The space whose gains the actor is paying to take."""
    roll: I8
    scouted: Annotated[Array[I16], limits.MAX_SCOUT_CARDS]

    walkers: Annotated[Array[Walker], limits.MAX_WALKERS]
    die: Stream
    deck: Deck
    history: History


LIVE_BYTES = offset_of(State, "history")
"""How many bytes of the state a copy needs."""
COUNTED_BYTES = offset_of(History, "row_of")
"""How many bytes of the history hold counts, which start each game at 0."""


@compiled
def ask(state: State, question: int, seat: int) -> None:
    """Stop play for a decision by this seat."""
    state.ask = question
    state.actor = seat
    state.mover = seat


@compiled
def begin_step(state: State, step: int) -> None:
    """Go on to a step of the round, starting with the first player."""
    state.step = step
    state.turn = 0
    report(Event.STEP_BEGUN)


@compiled
def in_turn(state: State, turn: int) -> int:
    """Return the Walker at a place in the turn order: the players from the first one on, then the Auto Walkers."""
    if turn >= state.seats:
        return turn
    seat = state.first + turn
    return seat if seat < state.seats else seat - state.seats


@compiled
def next_in_turn(state: State) -> int:
    """Pass the turn on, and return the Walker whose turn it now is."""
    state.actor = in_turn(state, state.turn)
    state.turn += 1
    return state.actor


@compiled
def is_solo(state: State) -> bool:
    """Say whether there is only one player."""
    return state.seats == 1


@compiled
def forecast_now(state: State, tables: PackedTables) -> Forecast:
    """Return this round's Forecast, which may be blank."""
    return tables.forecasts[state.forecasts[state.round]]


@compiled
def park_now(state: State, tables: PackedTables) -> Park:
    """Return the Park under this round's Location Bonus card."""
    return tables.parks[state.location_cards[state.round]]


@compiled
def dog_in(walker: Walker, tables: PackedTables, slot: int) -> Dog:
    """Return the dog in a Kennel slot."""
    return tables.dogs[walker.dogs[slot]]


@compiled
def row_at(slot: int, index: int) -> int:
    """Return the number, within a Kennel, of one row of the ability of the dog in a slot."""
    return slot * limits.MAX_ROWS + index


@compiled
def slot_of(row: int) -> int:
    """Return the slot of the dog that has one of a Kennel's ability rows."""
    return row // limits.MAX_ROWS


@compiled
def ability_in(walker: Walker, tables: PackedTables, row: int) -> Ability:
    """Return one of a Kennel's ability rows."""
    return dog_in(walker, tables, slot_of(row)).rows[row % limits.MAX_ROWS]


PHASES = {
    Step.OBJECTIVES: "setup",
    Step.ROUND_START: "recruitment",
    Step.OFFERS: "recruitment",
    Step.LEFTOVERS: "recruitment",
    Step.RECRUITMENT_GAINS: "recruitment",
    Step.RECRUITMENT_ABILITIES: "recruitment",
    Step.SELECTION_GAINS: "selection",
    Step.SELECTION_ABILITIES: "selection",
    Step.SELECTION: "selection",
    Step.SETTING_OUT: "selection",
    Step.WALKING: "walking",
    Step.HOME_TIME: "home_time",
    Step.HOME_TIME_ABILITIES: "home_time",
}
"""The phase that each step belongs to, as views name it."""


@compiled
def clear_state(state: State, tables: PackedTables) -> None:
    """Blank the state for a new game, whose history will be kept."""
    clear_bytes(state, LIVE_BYTES)
    state.live_bytes, state.seats, state.keeps_history = LIVE_BYTES, tables.players, True
    clear_bytes(state.history, COUNTED_BYTES)
    state.history.frees_next_dog = NONE


def decision_name(state: State) -> str:
    """Return the word for the mover's decision, as views show it."""
    return Decision(state.ask).name.lower()
