"""Packs a move with the cards that it concerns, so that it can be named without the position."""

import numpy as np
from numpy.typing import NDArray

from sim.core.compiler import compiled
from sim.games.dogpark.model.moves import PART_MASK, MoveKind, first_of, kind_of, move_of, second_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import State, ability_in, slot_of

FIELD_BITS = 20
FIELD_MASK = (1 << FIELD_BITS) - 1
PRICE_BITS = 8


@compiled
def detail(state: State, tables: PackedTables, move: int) -> int:
    """Return the move with the one or two cards that it concerns, or a dog and its price, packed above it."""
    kind, first, second = kind_of(move), first_of(move), second_of(move)
    actor = state.walkers[state.actor]
    card, other = 0, 0
    if kind == MoveKind.KEEP:
        card = actor.objectives[first]
    elif kind in (MoveKind.OFFER, MoveKind.TAKE):
        card = state.field[first]
    elif kind == MoveKind.PLACE:
        card = actor.dogs[first]
    elif kind in (MoveKind.USE_ABILITY, MoveKind.SKIP_ABILITY, MoveKind.TAKE_SPACE):
        row = second if kind == MoveKind.TAKE_SPACE else state.acting
        card = actor.dogs[slot_of(row)]
        other = ability_in(actor, tables, row).pays << PRICE_BITS | ability_in(actor, tables, row).price
        move = move_of(kind, first, 0)  # the dog and the price name the row
    elif kind == MoveKind.REPLACE:
        card, other = state.field[first], state.scouted[second]
    elif kind == MoveKind.SWAP:
        card, other = actor.dogs[first], state.field[second]
    return (other << FIELD_BITS | card) << FIELD_BITS | move


def without_slots(detailed: NDArray[np.int64]) -> NDArray[np.int64]:
    """Drop the slots from moves that exchange two dogs, since those are named by the dogs wherever they lie."""
    slots = move_of(0, PART_MASK, PART_MASK)
    bare = detailed & ~slots
    kinds = bare & FIELD_MASK
    return np.where(
        (kinds == move_of(MoveKind.SWAP, 0, 0)) | (kinds == move_of(MoveKind.REPLACE, 0, 0)), bare, detailed
    )
