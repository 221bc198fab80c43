"""Numbers as they are shown."""

from dataclasses import dataclass
from typing import Any, Protocol

from analysis.shell import command as command
from analysis.shell import quoted as quoted

Row = dict[str, Any]
MISSING = "-"
MOST_NAMED = 3
MOST_FINER = 3


@dataclass(frozen=True)
class Cell:
    text: str
    aside: str = ""
    """An interval or a description, in smaller type."""
    order: float | None = None
    """What its column sorts by, where that is not its text."""

    def __str__(self) -> str:
        return f"{self.text} ({self.aside})" if self.aside else self.text


class Formatter(Protocol):
    def __call__(self, value: float, /, finer: int = 0) -> str:
        """With so many more decimals than usual."""


def percent(share: float, finer: int = 0) -> str:
    """Never 0% or 100% unless it is exactly that."""
    least, style = 0.001 / 10**finer, f".{1 + finer}%"
    if 0 < share < least / 2:
        return f"<{least:{style}}"
    return f">{1 - least:{style}}" if 1 - least / 2 <= share < 1 else f"{share:{style}}"


def decimal(value: float, finer: int = 0) -> str:
    return f"{value:z.{1 + finer}f}"


def fine_decimal(value: float, finer: int = 0) -> str:
    return decimal(value, finer + 1)


def signed(value: float, finer: int = 0) -> str:
    return f"{value:+z.{1 + finer}f}"


def fine_signed(value: float, finer: int = 0) -> str:
    return signed(value, finer + 1)


def signed_per_hundred(share: float, finer: int = 0) -> str:
    """A change in a share, in percentage points."""
    return signed(100 * share, finer)


def duration(seconds: float) -> str:
    """To two digits, in the unit that suits."""
    scale, unit = (1e6, "\u00b5s") if seconds < 0.000995 else (1e3, "ms") if seconds < 0.995 else (1, "s")
    return f"{float(f'{seconds * scale:.2g}'):g} {unit}"


def with_interval(row: Row, column: str, show: Formatter) -> Cell:
    """A column with its interval: COLUMN_low to COLUMN_high or, for a table's main figure, low to high."""
    if row[column] is None:
        return Cell(MISSING)
    low, high = (row.get(f"{column}_{end}", row.get(end)) for end in ("low", "high"))
    if low is None or high is None:
        return Cell(show(row[column]), "too few games", row[column])
    if low == high:
        return Cell(show(row[column]), "never varied", row[column])
    return Cell(show(row[column], _finer(low, high, show)), span(low, high, show), row[column])


def span(low: float, high: float, show: Formatter) -> str:
    finer = _finer(low, high, show)
    return f"{show(low, finer)} to {show(high, finer)}"


def _finer(low: float, high: float, show: Formatter) -> int:
    """Millions of games give intervals whose middle and ends would round to the same number."""
    marks = (low, (low + high) / 2, high)
    return next(
        (finer for finer in range(MOST_FINER + 1) if len({show(mark, finer) for mark in marks}) == len(marks)), 0
    )


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def some_of(names: list[str]) -> str:
    """A long list is cut short."""
    return listed(names if len(names) <= MOST_NAMED + 1 else [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} others"])


def seat_name(seat: int) -> str:
    """Seat 0 starts the game."""
    return f"{seat + 1}{ {0: 'st', 1: 'nd', 2: 'rd'}.get(seat, 'th') } player"
