"""What each player knows of where the Year cards are. Resampling leaves the known cards in place."""

from sim.core.compiler import compiled
from sim.games.parks.model.card_sets import next_card, remove_card
from sim.games.parks.model.state import State, mover_of
from sim.games.parks.model.vocabulary import NONE


@compiled
def lose_track_of_hand(state: State) -> None:
    """Make rivals forget the cards that they knew to be in the mover's hand, since they cannot tell which leaves it."""
    years, card = mover_of(state).years, NONE
    for _ in range(years.count):
        card = next_card(years, card)
        for seat in range(state.seats):
            if seat != state.mover:
                remove_card(state.players[seat].known_years, card)
