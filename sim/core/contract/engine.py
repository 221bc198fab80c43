"""The compiled half of the game contract: what the play loop and the search know of any game."""

from collections.abc import Callable
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import copy_bytes
from sim.core.datatypes.records import I8, I32, Array, Flag, Link, Real, Record
from sim.core.datatypes.streams import Stream

MAX_SEATS = 6
"""The most players that any game may have."""
MAX_MOVES = 1024
"""The most legal moves that any position may have."""
OVER = -1
"""The value of `Position.mover` once the game has ended."""


class Position(Record):
    """The fields with which every game's state begins. A game's `State` is a subclass."""

    live_bytes: I32
    """How many bytes of the state a copy needs. The history for the logs lies beyond them."""
    seats: I8
    mover: I8
    """The seat that must decide, or OVER."""
    keeps_history: Flag
    """Whether this is a real game, which records its history for the logs."""
    pauses: Flag
    """Whether play stops, with a forced move, at each fork point that is no decision."""
    checkpoints: I8
    """How many checkpoints the game has passed.

    A checkpoint is a moment at which a search may stop and evaluate. There is one at the start of each round or season
    but the first.
    """


class Moves(Record):
    """A list of moves. Each move is an integer whose meaning is the game's own."""

    count: I32
    items: Annotated[Array[I32], MAX_MOVES]


class Result(Record):
    """The scores of a game, by seat."""

    score: Annotated[Array[I32], MAX_SEATS]
    tiebreak: Annotated[Array[I32], MAX_SEATS]
    """Between equal scores, the higher wins."""
    shortfall: I32
    """In a solo game, how far the player is from its goal: 0 is a win."""


class StopFlag(Record):
    """A flag that all workers share, and that Python sets to end play early."""

    stop: Flag


class Engine(Record):
    """One game's compiled rules, with one set of components. Each function takes the game's state and `tables`."""

    tables: Link[Record]
    """The components, as `Game.pack_tables` gives them."""
    signal: Link[StopFlag]

    set_up: Callable[[Position, Record, int, int], None]
    """Start the game with this seed and deal, up to its first decision."""
    list_moves: Callable[[Position, Record, Moves], None]
    """List the mover's legal moves: at least one."""
    apply: Callable[[Position, Record, int], None]
    """Make a legal move, and go on to the next decision or the end."""
    score: Callable[[Position, Record, Result], None]
    """Score the game as if it ended now."""
    resample: Callable[[Position, Record, Stream], None]
    """Replace all that the mover cannot see, random streams included, with a guess that does not depend on it."""
    copy: Callable[[Position, Position], None]
    """Make the first state a copy of the second, as `copy_position` does for a state that is only bytes."""
    detail: Callable[[Position, Record, int], int]
    """Join a move with the cards that it concerns, into a number that `Game.name_move` can read without the state."""
    export: Callable[[Position, Record, Record], bool]
    """Add a finished game to the game's log record, and say whether that has room for another."""


@compiled
def add_move(moves: Moves, move: int) -> None:
    """Append a move to the list."""
    moves.items[moves.count] = move
    moves.count += 1


@compiled
def copy_position(target: Position, source: Position) -> None:
    """Copy a state. The copy never pauses, and keeps no history, so that a search cannot write to the logs."""
    copy_bytes(target, source, source.live_bytes)
    target.keeps_history, target.pauses = False, False


@compiled
def find_choice(engine: Engine, position: Position, moves: Moves) -> bool:
    """Make forced moves until someone has a choice, and list its moves. Return False if the game is over."""
    while position.mover != OVER:
        engine.list_moves(position, engine.tables, moves)
        if moves.count > 1:
            return True
        engine.apply(position, engine.tables, moves.items[0])
    return False


@compiled
def standing(result: Result, seat: int) -> int:
    """Return a seat's score and tie-break as one number, which is higher for the better result."""
    return (result.score[seat] << 32) + result.tiebreak[seat]


@compiled
def rank_of(result: Result, seats: int, seat: int) -> int:
    """Return a seat's rank, which is 1 for the winners. Seats that tie share the better rank."""
    rank = 1
    for other in range(seats):
        rank += standing(result, other) > standing(result, seat)
    return rank


@compiled
def win_share(result: Result, seats: int, seat: int) -> Real:
    """Return the seat's share of the win: 1/k for each of k joint winners, and otherwise 0."""
    if result.shortfall > 0 or rank_of(result, seats, seat) > 1:
        return 0.0
    winners = 0
    for other in range(seats):
        winners += standing(result, other) == standing(result, seat)
    return 1.0 / winners
