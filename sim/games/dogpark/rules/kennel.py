"""Dogs coming and going: the deck, the Field and the Kennels, and what can be counted there."""

from sim.core.compiler import compiled
from sim.core.compiler.vectors import I32x16, maximum, to_bits
from sim.core.datatypes.deck import draw, gather, take_out
from sim.games.dogpark.model.counts import (
    most_among_rivals,
)
from sim.games.dogpark.model.limits import MAX_HISTORY
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, Walker, dog_in
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS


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


@compiled
def add_to_kennel(state: State, tables: PackedTables, seat: int, slot: int, dog: int, how: int, price: int) -> None:
    """Put a dog in an empty Kennel slot."""
    walker = state.walkers[seat]
    walker.dogs[slot] = dog
    walker.walked[slot] = 0
    for kind in range(RESOURCE_KINDS):
        walker.costs[kind][slot] = tables.dogs[dog].cost[kind]
    walker.breeds[tables.dogs[dog].breed] += 1
    walker.triggers |= tables.dogs[dog].ability.triggers
    state.triggers |= walker.triggers
    if state.keeps_history:
        history = state.history
        if history.count == MAX_HISTORY:
            raise OverflowError("more dogs changed hands than the history can hold")
        row = history.acquisitions[history.count]
        row.dog, row.seat, row.round, row.how, row.price, row.walked = dog, seat, state.round, how, price, NONE
        history.row_of[seat][slot] = history.count
        history.count += 1


@compiled
def remove_from_kennel(state: State, tables: PackedTables, seat: int, slot: int) -> int:
    """Take a dog out of its Kennel slot, for another to be housed there."""
    walker = state.walkers[seat]
    walker.breeds[dog_in(walker, tables, slot).breed] -= 1
    if state.keeps_history:
        state.history.acquisitions[state.history.row_of[seat][slot]].walked = walker.walked[slot]
    return walker.dogs[slot]


@compiled
def awards_held(state: State, tables: PackedTables, seat: int, player: Walker) -> int:
    """A set of breeds. Ties share an award in full. It takes at least one dog of the breed."""
    return to_bits(I32x16.load(player.breeds) >= maximum(most_among_rivals(state, tables, seat), 1))
