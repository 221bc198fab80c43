"""Records what happens to each card, for the logs. A copy of the state records nothing."""

from sim.core.compiler import compiled
from sim.core.datatypes.uses import Uses
from sim.games.parks.model.state import Acquisition, State
from sim.games.parks.model.vocabulary import NONE, CardType, HowAcquired


@compiled
def acquisition_of(state: State, kind: int, card: int) -> Acquisition:
    """Return the record of a card that a player holds."""
    return state.history.acquisitions[state.history.row_of[kind][card]]


@compiled
def note_taken(state: State, kind: int, card: int, how: int, price: int) -> None:
    """Record that the mover took a card."""
    if state.keeps_history:
        state.history.row_of[kind][card] = state.history.count
        state.history.count += 1
        acquisition = acquisition_of(state, kind, card)
        acquisition.seat, acquisition.kind, acquisition.card, acquisition.season = state.mover, kind, card, state.season
        acquisition.how, acquisition.price, acquisition.kept = how, price, True
        acquisition.fills = 0 if kind == CardType.CANTEEN else NONE
        acquisition.uses = Uses()


@compiled
def note_visit(state: State, card: int, was_reserved: bool, price: int) -> None:
    """Record a visit to a park. It takes over the row of the park's reservation, if there was one."""
    if not was_reserved:
        note_taken(state, CardType.PARK, card, HowAcquired.FACE_UP, price)
    elif state.keeps_history:
        acquisition = acquisition_of(state, CardType.RESERVED, card)
        acquisition.kind, acquisition.season, acquisition.price = CardType.PARK, state.season, price


@compiled
def note_given_up(state: State, kind: int, card: int) -> None:
    """Record that a card was given up."""
    if state.keeps_history:
        acquisition_of(state, kind, card).kept = False


@compiled
def note_fill(state: State, card: int) -> None:
    """Record that a canteen was filled."""
    if state.keeps_history:
        acquisition_of(state, CardType.CANTEEN, card).fills += 1


@compiled
def note_shown(state: State, number: int) -> None:
    """Record that a park or a gear card was turned face up."""
    if state.keeps_history:
        state.history.shown[state.history.shown_count] = number
        state.history.shown_count += 1


@compiled
def note_season(state: State) -> None:
    """Record the Season card that was just turned up."""
    if state.keeps_history:
        state.history.seasons[state.season] = state.season_card


@compiled
def note_turn(state: State) -> None:
    """Record that a turn has ended."""
    if state.keeps_history:
        state.history.turns += 1


@compiled
def note_season_score(state: State, seat: int, score: int) -> None:
    """Record what the seat would score if the game ended with this season."""
    state.history.round_scores[seat][state.season - 1] = score
