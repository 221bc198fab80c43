"""Drawing Year cards and putting them back."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves
from sim.games.parks.model.card_sets import add_card, next_card, remove_card
from sim.games.parks.model.history import note_given_up, note_taken
from sim.games.parks.model.known_years import lose_track_of_hand
from sim.games.parks.model.moves import list_move
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.piles import cards_in, put_under, take_top
from sim.games.parks.model.state import State, mover_of
from sim.games.parks.model.vocabulary import NONE, CardType


@compiled
def draw_years(state: State, count: int, how: int) -> None:
    """Give the mover so many Year cards, or as many as are left."""
    player = mover_of(state)
    for _ in range(min(count, cards_in(state.year_pile))):
        card = take_top(state.year_pile)
        add_card(player.years, card)
        add_card(player.known_years, card)
        note_taken(state, CardType.YEAR, card, how, NONE)


@compiled
def list_own_years(state: State, tables: PackedTables, kind: int, moves: Moves) -> None:
    years, card, last_row = mover_of(state).years, NONE, NONE
    for _ in range(years.count):
        card = next_card(years, card)
        if tables.years[card].row != last_row:
            list_move(moves, kind, card, 0)
        last_row = tables.years[card].row


@compiled
def put_year_back(state: State, card: int) -> None:
    """Put one of the mover's Year cards under the deck."""
    years = mover_of(state).years
    if years.count > 1:
        lose_track_of_hand(state)
    remove_card(years, card)
    put_under(state.year_pile, card)
    note_given_up(state, CardType.YEAR, card)


@compiled
def keep_year(state: State, kept: int) -> None:
    """Put back all of the mover's Year cards but one."""
    years = mover_of(state).years
    while years.count > 1:
        card = next_card(years, NONE)
        put_year_back(state, next_card(years, card) if card == kept else card)
