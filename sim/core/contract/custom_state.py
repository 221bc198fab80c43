"""What compiled code knows of a game in plain Python. `sim/run/custom/engine.py` keeps it up to date."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.contract.engine import MAX_MOVES, Moves, Position
from sim.core.datatypes.records import I32, Array, Flag, Record


class CustomState(Position):
    """The mover and the legal moves of a position that Python holds."""

    count: I32
    has_codes: Flag
    """Without codes, a move is its place in the list."""
    codes: Annotated[Array[I32], MAX_MOVES]


@compiled
def list_moves(state: CustomState, tables: Record, moves: Moves) -> None:
    """List the moves that Python has left in the state, which saves calling it again."""
    moves.count = state.count
    for index in range(state.count):
        moves.items[index] = state.codes[index] if state.has_codes else index
