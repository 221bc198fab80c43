"""A move is one integer: its kind, and up to two small numbers."""

from enum import IntEnum

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.contract.engine import Moves, add_move
from sim.core.datatypes.bits import without_lowest

FIRST_BITS = 10
SECOND_BITS = 6
MOVE_BITS = 5 + FIRST_BITS + SECOND_BITS
TOP_CARD = (1 << FIRST_BITS) - 1
"""Stands in place of a card's number for whichever card is on top of the deck."""


class MoveKind(IntEnum):
    """The kinds of move. Their names are public, and comments give the meaning of the first and second number."""

    KEEP_YEAR = 0  # card
    HIKE = 1  # from, to
    REVISIT = 2  # place
    CAMP = 3  # campsite, which of the tiles in play
    USE_SITE = 4
    FILL = 5  # canteen
    GAIN = 6
    SITE_SWAP = 7  # gear
    TRADE = 8
    EXCHANGE = 9  # token given, token taken
    PHOTO = 10
    CANTEEN = 11
    CAMERA = 12
    COPY = 13  # place, wildlife in the payment
    RESERVE = 14  # park
    VISIT = 15  # park
    BUY = 16  # gear
    TAKE_GEAR = 17  # gear
    TAKE_YEAR = 18
    GIVE_GEAR = 19  # gear
    GIVE_YEAR = 20  # card
    RETURN_YEAR = 21  # card
    PAY_ICONS = 22
    PAY = 23  # token, the icon that it pays for
    DISCARD = 24  # token
    SKIP = 25


@compiled
def move_of(kind: int, first: int, second: int) -> int:
    """Pack a kind and its two numbers into a move."""
    return (kind << FIRST_BITS | first) << SECOND_BITS | second


@compiled
def list_move(moves: Moves, kind: int, first: int, second: int) -> None:
    """Add a move to the list."""
    add_move(moves, move_of(kind, first, second))


@compiled
def list_move_if(moves: Moves, is_legal: bool, kind: int, first: int, second: int) -> None:
    """Add a move to the list if it is legal. This is quicker than an `if` that is hard to predict."""
    count = moves.count
    moves.items[count], moves.count = move_of(kind, first, second), count + is_legal


@compiled
def list_move_for_each(moves: Moves, kind: int, first: int, seconds: int) -> None:
    """Add a move to the list for each member of a set of second numbers."""
    count = moves.count
    while seconds != 0:
        moves.items[count] = move_of(kind, first, lowest_bit(seconds))
        count, seconds = count + 1, without_lowest(seconds)
    moves.count = count


@compiled
def kind_of(move: int) -> int:
    """Return a move's `MoveKind`."""
    return move >> FIRST_BITS + SECOND_BITS


@compiled
def first_of(move: int) -> int:
    """Return a move's first number."""
    return move >> SECOND_BITS & TOP_CARD


@compiled
def second_of(move: int) -> int:
    """Return a move's second number."""
    return move & (1 << SECOND_BITS) - 1
