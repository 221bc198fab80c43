"""Dogs coming and going: the deck, the Field and the Kennels, and what can be counted there."""

from sim.core.compiler import compiled
from sim.core.datatypes.deck import draw, gather, take_out
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State


@compiled
def draw_dog(state: State, tables: PackedTables) -> int:
    if state.deck.left == 0:
        shuffle_discards(state, tables)
    return draw(state.deck)


@compiled
def shuffle_discards(state: State, tables: PackedTables) -> None:
    """When the deck is empty, the discards are all the dogs that are nowhere else."""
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
    for slot in range(tables.field_size):
        if state.field[slot] == NONE:
            state.field[slot] = draw_dog(state, tables)
