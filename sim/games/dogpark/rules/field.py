"""The deck of dogs, and the Field that is dealt from it."""

from sim.core.compiler import compiled
from sim.core.datatypes.deck import draw, gather, take_out
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State


@compiled
def draw_dog(state: State, tables: PackedTables) -> int:
    """Draw the top dog, after shuffling the discards if the deck is empty."""
    if state.deck.left == 0:
        shuffle_discards(state, tables)
    return draw(state.deck)


@compiled
def shuffle_discards(state: State, tables: PackedTables) -> None:
    """Make a new deck of the discards, which are all the dogs that are nowhere else."""
    gather(state.deck, tables.dog_count)
    for seat in range(tables.walkers):
        for slot in range(state.walkers[seat].dog_count):
            take_out(state.deck, state.walkers[seat].dogs[slot])
    for slot in range(tables.field_size):
        if state.field[slot] != NONE:
            take_out(state.deck, state.field[slot])
    for card in range(tables.rules.scout_cards):
        if state.scouted[card] != NONE:
            take_out(state.deck, state.scouted[card])


@compiled
def refill_field(state: State, tables: PackedTables) -> None:
    """Deal a dog to each empty slot of the Field."""
    for slot in range(tables.field_size):
        if state.field[slot] == NONE:
            state.field[slot] = draw_dog(state, tables)
