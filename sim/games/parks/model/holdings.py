"""What the mover has to act with, or would have after a step that is only being considered."""

from sim.core.compiler import compiled
from sim.core.datatypes.records import I8, Flag, Record
from sim.games.parks.model.packed_tables import PackedTables, Tokens
from sim.games.parks.model.state import TRAILHEAD, State, Supply, mover_of
from sim.games.parks.model.vocabulary import NONE


class Holdings(Record):
    """The mover's tokens and the supply, as a copy on which the rules can try a step."""

    held: Tokens
    supply: Supply
    can_reserve: Flag
    vacated: I8
    """The place that the acting hiker would leave, where the state still has it."""


@compiled
def parks_left(state: State, tables: PackedTables) -> int:
    """Return the number of parks that are face up or in the deck."""
    count = state.park_deck.left
    for slot in range(tables.rules.parks_shown):
        count += state.parks_shown[slot] != NONE
    return count


@compiled
def read_holdings(state: State, tables: PackedTables, holdings: Holdings) -> None:
    """Fill in the holdings from the state."""
    holdings.held, holdings.supply = mover_of(state).tokens, state.supply
    holdings.can_reserve = state.park_deck.left > 0 or parks_left(state, tables) > 0
    holdings.vacated = TRAILHEAD


@compiled
def copy_holdings(target: Holdings, source: Holdings) -> None:
    """Copy one set of holdings into another."""
    target.held, target.supply = source.held, source.supply
    target.can_reserve, target.vacated = source.can_reserve, source.vacated
