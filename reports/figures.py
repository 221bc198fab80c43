"""Numbers as they are shown."""

import json
import re
import shlex
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

Row = dict[str, Any]
MISSING = "-"
MOST_NAMED = 3
BARE = re.compile(r"[\w./:=,+-]+")


@dataclass(frozen=True)
class Cell:
    text: str
    aside: str = ""
    """An interval or a description, in smaller type."""
    order: float | None = None
    """What its column sorts by, where that is not its text."""

    def __str__(self) -> str:
        return f"{self.text} ({self.aside})" if self.aside else self.text


def percent(share: float) -> str:
    """Never 0% or 100% unless it is exactly that."""
    return "<0.1%" if 0 < share < 0.0005 else ">99.9%" if 0.9995 <= share < 1 else f"{share:.1%}"


def decimal(value: float) -> str:
    return f"{value:z.1f}"


def fine_decimal(value: float) -> str:
    return f"{value:z.2f}"


def signed(value: float) -> str:
    return f"{value:+z.1f}"


def signed_per_hundred(share: float) -> str:
    """A change in a share, in percentage points."""
    return signed(100 * share)


def duration(seconds: float) -> str:
    """To two digits, in the unit that suits."""
    scale, unit = (1e6, "\u00b5s") if seconds < 0.000995 else (1e3, "ms") if seconds < 0.995 else (1, "s")
    return f"{float(f'{seconds * scale:.2g}'):g} {unit}"


def figure(row: Row, column: str, show: Callable[[float], str]) -> Cell:
    """A column with its interval: COLUMN_low to COLUMN_high or, for a table's main figure, low to high."""
    if row[column] is None:
        return Cell(MISSING)
    low, high = (row.get(f"{column}_{end}", row.get(end)) for end in ("low", "high"))
    if low is None or high is None:
        return Cell(show(row[column]), "too few games", row[column])
    return Cell(show(row[column]), "never varied" if low == high else f"{show(low)} to {show(high)}", row[column])


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(items: list[str]) -> str:
    return f"{', '.join(items[:-1])} and {items[-1]}" if len(items) > 1 else "".join(items)


def some_of(names: list[str]) -> str:
    """A long list is cut short."""
    return listed(names if len(names) <= MOST_NAMED + 1 else [*names[:MOST_NAMED], f"{len(names) - MOST_NAMED} others"])


def command(*words: str) -> str:
    """A `sim` command to copy."""
    return " ".join(["sim", *map(quoted, words)])


def quoted(word: str) -> str:
    """Double quotes are the kind that every shell takes, but most shells still expand some signs inside them."""
    if BARE.fullmatch(word):
        return word
    return shlex.quote(word) if set(word) & set("$`!") else json.dumps(word, ensure_ascii=False)


def seat_name(seat: int) -> str:
    """Seat 0 starts the game."""
    return f"{seat + 1}{ {0: 'st', 1: 'nd', 2: 'rd'}.get(seat, 'th') } player"
