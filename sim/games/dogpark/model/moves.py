"""A move is one integer: its kind, and up to two small numbers."""

from enum import IntEnum

from sim.core.compiler import compiled
from sim.core.compiler.vectors import I32_LANES, I32x16, store
from sim.core.contract.engine import Moves

PART_BITS = 6
PART_MASK = (1 << PART_BITS) - 1


class MoveKind(IntEnum):
    """The kinds of move. Their names are public, and comments give the meaning of the first and second number."""

    KEEP = 0  # which of the Objectives dealt
    OFFER = 1  # Field slot, Reputation
    TAKE = 2  # Field slot
    GAIN = 3  # resource
    TAKE_BONUS = 4  # resource or Reputation
    PLACE = 5  # Kennel slot
    SET_OUT = 6
    PAY = 7  # resource
    USE_ABILITY = 8
    SKIP_ABILITY = 9
    WALK = 10  # space
    LEAVE = 11  # Leaving Bonus
    PAY_TO_LAND = 12
    PASS_BY = 13
    SCOUT = 14
    REPLACE = 15  # Field slot, scouted card
    KEEP_FIELD = 16
    SWAP = 17  # Kennel slot, Field slot
    SKIP_SWAP = 18
    STEER = 19  # place
    TAKE_SPACE = 20  # space, the Kennel's ability row


@compiled
def move_of(kind: int, first: int, second: int) -> int:
    """Pack a kind and its two numbers into a move."""
    return (kind << PART_BITS | first) << PART_BITS | second


@compiled
def kind_of(move: int) -> int:
    """Return a move's `MoveKind`."""
    return move >> 2 * PART_BITS


@compiled
def first_of(move: int) -> int:
    """Return a move's first number."""
    return move >> PART_BITS & PART_MASK


@compiled
def second_of(move: int) -> int:
    """Return a move's second number."""
    return move & PART_MASK


@compiled
def add_moves(moves: Moves, first: int, count: int) -> None:
    """List `count` moves: the first, and those whose second numbers count up from its own."""
    listed, added = moves.count, 0
    while added < count:
        store(moves.items, I32x16.count_from(first + added), listed + added)
        added += I32_LANES
    moves.count = listed + count


@compiled
def add_move_if(moves: Moves, move: int, is_legal: bool) -> None:
    """List a move if it is legal, with no branch for the processor to mispredict."""
    moves.items[moves.count] = move
    moves.count += is_legal
