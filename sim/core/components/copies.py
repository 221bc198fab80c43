"""Counts the copies of a deck's cards. Compiled code gives each copy its own number."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar

from sim.core.components.components import Components
from sim.core.components.printed import COPIES, Row

R = TypeVar("R", bound=Row)


def each_copy(deck: Iterable[R]) -> list[R]:
    """Return each row once for each of its copies."""
    return [row for row in deck for _ in range(getattr(row, COPIES))]


def shared_copies(rows: Sequence[Row]) -> int:
    """Return the copies of a card that takes several rows. Any of them may give the number, and else it is 1."""
    return next(iter(_given(rows)), 1)


def check_shared_copies(components: Components, cards: Mapping[str, Sequence[Row]]) -> None:
    """Note a fault for each card whose rows give different numbers of copies."""
    for card, rows in cards.items():
        if len(given := _given(rows)) > 1:
            numbers = " and ".join(map(str, given))
            problem = f'the rows of "{card}" give it {numbers} copies. Write the same number in each, or in one alone.'
            components.note_fault(problem, *(f"{row.table}.{row.key}.{COPIES}" for row in rows))


def _given(rows: Sequence[Row]) -> list[int]:
    return list(dict.fromkeys(copies for row in rows if (copies := getattr(row, COPIES)) is not None))
