"""Packs a move with the cards or sites that it concerns, so that it can be named without the position."""

from sim.core.compiler import compiled
from sim.games.parks.model.moves import MOVE_BITS, MoveKind, first_of, kind_of, second_of
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import TRAILHEAD, Decision, State
from sim.games.parks.model.vocabulary import TOKEN_KINDS

FACT_BITS = 7
FACT_MASK = (1 << FACT_BITS) - 1
NO_SITE = FACT_MASK


@compiled
def detail(state: State, tables: PackedTables, move: int) -> int:
    """Return the move with up to five small facts about it packed above it."""
    kind, facts = kind_of(move), 0
    if kind == MoveKind.HIKE:
        facts = site_or_end(state, second_of(move)) << FACT_BITS | site_or_end(state, first_of(move))
    elif kind == MoveKind.REVISIT or kind == MoveKind.COPY:
        facts = site_or_end(state, first_of(move))
    elif kind == MoveKind.USE_SITE:
        facts = site_or_end(state, state.place)
    elif kind == MoveKind.FILL:
        facts = 1 if state.ask == Decision.BOTTLE else 0
    elif kind == MoveKind.SKIP and state.ask == Decision.ACTION:
        facts = state.action.effect
    elif kind == MoveKind.GAIN or kind == MoveKind.TRADE:
        for token in range(TOKEN_KINDS):
            facts |= state.action.amounts[token] << token * FACT_BITS
    return facts << MOVE_BITS | move


@compiled
def site_or_end(state: State, place: int) -> int:
    """Return the site at a place, or NO_SITE for either end of the trail."""
    return state.trail[place].site if TRAILHEAD < place < state.trail_end else NO_SITE
