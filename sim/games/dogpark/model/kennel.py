"""Putting dogs in a Kennel and taking them out, which keeps the Walker's counts and the game's history up to date."""

from sim.core.compiler import compiled
from sim.core.datatypes.uses import Uses
from sim.games.dogpark.model.limits import MAX_HISTORY
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, dog_in
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS


@compiled
def add_to_kennel(state: State, tables: PackedTables, seat: int, slot: int, dog: int, how: int, price: int) -> None:
    """Put a dog in an empty Kennel slot."""
    walker = state.walkers[seat]
    walker.dogs[slot] = dog
    walker.walked[slot] = 0
    for kind in range(RESOURCE_KINDS):
        walker.costs[kind][slot] = tables.dogs[dog].cost[kind]
    walker.breeds[tables.dogs[dog].breed] += 1
    walker.triggers |= tables.dogs[dog].triggers
    state.triggers |= walker.triggers
    if state.keeps_history:
        history = state.history
        if history.count == MAX_HISTORY:
            raise OverflowError("more dogs changed hands than the history can hold")
        row = history.acquisitions[history.count]
        row.dog, row.seat, row.round, row.how, row.price, row.walked = dog, seat, state.round, how, price, NONE
        row.uses = Uses()
        history.row_of[seat][slot] = history.count
        history.count += 1


@compiled
def remove_from_kennel(state: State, tables: PackedTables, seat: int, slot: int) -> int:
    """Take a dog out of its Kennel slot and return it. The caller must put another there."""
    walker = state.walkers[seat]
    walker.breeds[dog_in(walker, tables, slot).breed] -= 1
    if state.keeps_history:
        state.history.acquisitions[state.history.row_of[seat][slot]].walked = walker.walked[slot]
    return walker.dogs[slot]
