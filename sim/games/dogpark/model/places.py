"""Sets of places in the Park. Such a set is an integer with a bit for each place."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import lowest_bit
from sim.core.datatypes.bits import only, without_lowest
from sim.games.dogpark.model.packed_tables import PackedTables, Park
from sim.games.dogpark.model.state import State


@compiled
def occupied_spaces(state: State, tables: PackedTables) -> int:
    """Return the set of places where a Walker stands."""
    spaces = 0
    for seat in range(tables.walkers):
        spaces |= only(state.walkers[seat].place)
    return spaces


@compiled
def is_shared(state: State, tables: PackedTables, place: int) -> bool:
    """Say whether a Walker other than the actor stands on a place."""
    others = 0
    for seat in range(tables.walkers):
        others += seat != state.actor and state.walkers[seat].place == place
    return others > 0


@compiled
def places_after(park: Park, place: int, steps: int) -> int:
    """Return the set of places exactly so many steps on. Steps beyond the exit are lost."""
    places = only(place)
    for _ in range(steps):
        further = 0
        while places != 0:
            further |= park.one_step[lowest_bit(places)]
            places = without_lowest(places)
        places = further
    return places
