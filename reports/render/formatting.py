"""Format numbers, intervals and lists for the reader."""

from dataclasses import dataclass
from typing import Any, Protocol

from analysis.format.run import Run
from analysis.shell import command as command
from analysis.shell import quoted as quoted

Row = dict[str, Any]
"""A row of one of the run's tables, by column."""
MISSING = "-"
"""What a cell shows when there is no figure."""
MOST_NAMED = 3
"""A sentence names this many things, and counts the rest."""
MOST_FINER = 3


@dataclass(frozen=True)
class Cell:
    """A cell of a report's table. As a string, it is its text with its aside in brackets."""

    text: str
    aside: str = ""
    """An interval or a description, in smaller type."""
    order: float | None = None
    """What its column sorts by, where that is not its text."""
    mark: str = ""
    """A word that singles out its row, such as "added"."""

    def __str__(self) -> str:
        return f"{self.text} ({self.aside})" if self.aside else self.text


class Formatter(Protocol):
    """A function that formats a number, such as `percent` or `signed`."""

    def __call__(self, value: float, /, finer: int = 0) -> str:
        """Return the value as text, with `finer` more decimals than usual."""


def marked(label: str, mark: str) -> str:
    """Return a label with its mark, if it has one, as plain text shows it."""
    return f"{label} [{mark}]" if mark else label


def percent(share: float, finer: int = 0) -> str:
    """Format a share as a percentage, which is never 0% or 100% unless it is exactly that."""
    least, style = 0.001 / 10**finer, f".{1 + finer}%"
    if 0 < share < least / 2:
        return f"<{least:{style}}"
    return f">{1 - least:{style}}" if 1 - least / 2 <= share < 1 else f"{share:{style}}"


def decimal(value: float, finer: int = 0) -> str:
    """Format a number with one decimal."""
    return f"{value:z.{1 + finer}f}"


def fine_decimal(value: float, finer: int = 0) -> str:
    """Format a number with two decimals."""
    return decimal(value, finer + 1)


def signed(value: float, finer: int = 0) -> str:
    """Format a number with its sign and one decimal."""
    return f"{value:+z.{1 + finer}f}"


def fine_signed(value: float, finer: int = 0) -> str:
    """Format a number with its sign and two decimals."""
    return signed(value, finer + 1)


def signed_per_hundred(share: float, finer: int = 0) -> str:
    """Format a change in a share as percentage points, with its sign."""
    return signed(100 * share, finer)


def interval_of(row: Row, column: str) -> list[Any]:
    """Return the ends of a column's interval: COLUMN_low and COLUMN_high or, for a main figure, low and high."""
    return [row.get(f"{column}_{end}", row.get(end)) for end in ("low", "high")]


def with_interval(row: Row, column: str, show: Formatter) -> Cell:
    """Return a cell with the figure in a column of this row, and its interval as the aside."""
    if row[column] is None:
        return Cell(MISSING)
    low, high = interval_of(row, column)
    if low is None or high is None:
        return Cell(show(row[column]), "too few games", row[column])
    if low == high:
        return Cell(show(row[column]), "never varied", row[column])
    return Cell(show(row[column], _finer(low, high, show)), span(low, high, show), row[column])


def span(low: float, high: float, show: Formatter) -> str:
    """Format an interval as "LOW to HIGH"."""
    finer = _finer(low, high, show)
    return f"{show(low, finer)} to {show(high, finer)}"


def _finer(low: float, high: float, show: Formatter) -> int:
    """Return how many more decimals it takes to tell an interval's middle from its ends, as after millions of games."""
    marks = (low, (low + high) / 2, high)
    return next(
        (finer for finer in range(MOST_FINER + 1) if len({show(mark, finer) for mark in marks}) == len(marks)), 0
    )


def counted(count: int, noun: str) -> str:
    """Return a count with its noun, as in "1 game" or "2,000 games"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: list[str]) -> str:
    """Join items as in "a, b and c"."""
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def sample_of(run: Run) -> str:
    """Return the line-up's games and strategies, as in "2,000 games by heuristic"."""
    return f"{counted(run.games, 'game')} by {listed(run.strategies)}"


def some_of(names: list[str]) -> str:
    """Join names as `listed` does, but cut a long list short."""
    return listed(names if len(names) <= MOST_NAMED + 1 else [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} others"])


def seat_name(seat: int) -> str:
    """Return a seat's name for the reader, which for seat 0 is "1st player"."""
    return f"{seat + 1}{ {0: 'st', 1: 'nd', 2: 'rd'}.get(seat, 'th') } player"


def count_cell(count: int) -> Cell:
    """Return a cell that shows a whole number, and sorts by it."""
    return Cell(f"{count:,}", order=count)
