"""The table `seats`, which gives a seat extras or a handicap. Each game adds its own columns."""

import re
from collections.abc import Mapping
from typing import Annotated, TypeVar

from pydantic import AfterValidator, Field

from sim.core.components.components import Components
from sim.core.components.printed import SEATS, Row

MAX_EXTRA = 99
Extra = Annotated[int, Field(ge=-MAX_EXTRA, le=MAX_EXTRA)]
"""An amount that is added to what every player has. A negative one is a handicap."""
SEAT_PART = {"seat": "Points for the seat"}


def _check_id(cell: str) -> str:
    if not re.fullmatch("[1-9][0-9]?", cell):
        raise ValueError(f'"{cell}" is no place in the starting order. Write 1 for the first player, 2 for the next.')
    return cell


class SeatExtras(Row):
    """The extras of one seat, whose id is its place in the starting order, from 1. A subclass adds the columns."""

    table = SEATS
    id: Annotated[str, AfterValidator(_check_id)]


S = TypeVar("S", bound=SeatExtras)


def seats_in_play(components: Components, kind: type[S]) -> list[S]:
    """Return the row of each seat at the table, in starting order."""
    by_id = {row.id: row for row in components.rows(kind)}
    return [by_id[str(place)] for place in range(1, components.players + 1)]


def with_seat_part(parts: Mapping[str, str], components: Components) -> Mapping[str, str]:
    """Return the labels of a score's parts, and that of the part `seat` if any seat at the table has points."""
    has_points = any(place <= components.players and column == "points" for place, column in _extras(components))
    return {**parts, **SEAT_PART} if has_points else parts


def check_handicaps(components: Components, kind: type[SeatExtras], starts_with: Mapping[str, int]) -> None:
    """Note a fault for each handicap that takes more of something than a player starts with."""
    for row in seats_in_play(components, kind):
        for column, held in starts_with.items():
            if (taken := -getattr(row, column)) > held:
                components.note_fault(
                    f"a player starts with {held} {column}, and so cannot give up {taken}. Use at least {-held}, or "
                    "give the other seats more.",
                    f"{SEATS}.{row.id}.{column}",
                    f"rules.start_{column}",
                )


def check_seats_are_taken(components: Components, players: int) -> None:
    """Refuse extras for a seat that stays empty with so many players, since they would change nothing."""
    with components.checking():
        for place, column in _extras(components):
            if place > players:
                components.note_fault(
                    f"nobody has seat {place} in a game for {players}, so this would change nothing. Seats count from "
                    "1, in starting order. Set it to 0, or seat more players.",
                    f"{SEATS}.{place}.{column}",
                )


def _extras(components: Components) -> list[tuple[int, str]]:
    """Return the seat and the column of each amount that is not 0."""
    kind = components.printed_tables.kinds.get(SEATS)
    rows = components.rows(kind) if kind and issubclass(kind, SeatExtras) else []
    return [(int(row.key), column) for row in rows for column, amount in row if column != "id" and amount]
