"""The compiled half of the game contract: what the play loop and the search know of any game."""

from collections.abc import Callable
from typing import Annotated

from sim.core.compiler import compiled
from sim.core.compiler.primitives import copy_bytes
from sim.core.datatypes.records import I8, I32, Array, Flag, Link, Real, Record
from sim.core.datatypes.streams import Stream

MAX_SEATS = 6
MAX_MOVES = 1024
OVER = -1


class Position(Record):
    """The front of every game's state."""

    live_bytes: I32
    """How much of the state a copy needs. History for the logs lies beyond."""
    seats: I8
    mover: I8
    """The seat that must decide, or OVER."""
    keeps_history: Flag
    pauses: Flag
    """Whether play stops, with a forced move, at each fork point that is no decision."""
    checkpoints: I8
    """How many the game has passed: moments, such as the start of a season, at which a search may stop and judge.

    There is one at the start of each round or season but the first.
    """


class Moves(Record):
    count: I32
    items: Annotated[Array[I32], MAX_MOVES]


class Result(Record):
    score: Annotated[Array[I32], MAX_SEATS]
    tiebreak: Annotated[Array[I32], MAX_SEATS]
    """Between equal scores, the higher wins."""
    shortfall: I32
    """In a solo game, how far the player is from its goal: 0 is a win."""


class StopFlag(Record):
    """Shared by all workers, and set from Python to end play early."""

    stop: Flag


class Engine(Record):
    """One game's rules, with one set of components. Each function takes the game's own state and `parts`."""

    tables: Link[Record]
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
    detail: Callable[[Position, Record, int], int]
    """Join a move with the cards that it concerns, into a number that `Game.name_move` can read without the state."""
    export: Callable[[Position, Record, Record], bool]
    """Add a finished game to the game's log record, and say whether that has room for another."""


@compiled
def add_move(moves: Moves, move: int) -> None:
    moves.items[moves.count] = move
    moves.count += 1


@compiled
def copy_position(target: Position, source: Position) -> None:
    """The copy keeps no history, so that a search can never write to the logs, and never pauses."""
    copy_bytes(target, source, source.live_bytes)
    target.keeps_history, target.pauses = False, False


@compiled
def find_choice(engine: Engine, position: Position, moves: Moves) -> bool:
    """Make forced moves until someone has a choice, and list it. False when the game is over."""
    while position.mover != OVER:
        engine.list_moves(position, engine.tables, moves)
        if moves.count > 1:
            return True
        engine.apply(position, engine.tables, moves.items[0])
    return False


@compiled
def standing(result: Result, seat: int) -> int:
    """The score and then the tie-break, as one number to compare."""
    return (result.score[seat] << 32) + result.tiebreak[seat]


@compiled
def rank_of(result: Result, seats: int, seat: int) -> int:
    """1 for the winners. Seats that tie share the better rank."""
    rank = 1
    for other in range(seats):
        rank += standing(result, other) > standing(result, seat)
    return rank


@compiled
def win_share(result: Result, seats: int, seat: int) -> Real:
    """1/k for each of k joint winners."""
    if result.shortfall > 0 or rank_of(result, seats, seat) > 1:
        return 0.0
    winners = 0
    for other in range(seats):
        winners += standing(result, other) == standing(result, seat)
    return 1.0 / winners
