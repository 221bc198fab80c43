"""The story of each card, for the logs. A copy of the state keeps none."""

from sim.core.compiler import compiled
from sim.games.parks.model.state import Acquisition, State
from sim.games.parks.model.vocabulary import NONE, How, Kind


@compiled
def stay_of(state: State, kind: int, card: int) -> Acquisition:
    return state.history.acquisitions[state.history.row_of[kind][card]]


@compiled
def note_taken(state: State, kind: int, card: int, how: int, price: int) -> None:
    if state.keeps_history:
        state.history.row_of[kind][card] = state.history.count
        state.history.count += 1
        stay = stay_of(state, kind, card)
        stay.seat, stay.kind, stay.card, stay.season = state.mover, kind, card, state.season
        stay.how, stay.price, stay.kept = how, price, True
        stay.fills = 0 if kind == Kind.CANTEEN else NONE


@compiled
def note_visit(state: State, card: int, was_reserved: bool, price: int) -> None:
    """A visit takes over the row of its reservation."""
    if not was_reserved:
        note_taken(state, Kind.PARK, card, How.FACE_UP, price)
    elif state.keeps_history:
        stay = stay_of(state, Kind.RESERVED, card)
        stay.kind, stay.season, stay.price = Kind.PARK, state.season, price


@compiled
def note_given_up(state: State, kind: int, card: int) -> None:
    if state.keeps_history:
        stay_of(state, kind, card).kept = False


@compiled
def note_fill(state: State, card: int) -> None:
    if state.keeps_history:
        stay_of(state, Kind.CANTEEN, card).fills += 1


@compiled
def note_shown(state: State, number: int) -> None:
    if state.keeps_history:
        state.history.shown[state.history.shown_count] = number
        state.history.shown_count += 1
