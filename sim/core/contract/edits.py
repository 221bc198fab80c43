"""The small edits that `sim suggest` tries. A game lists its head starts, and the numbers on each card to vary."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations

from sim.core.components import Row

MOST_UP = 3
MOST_DOWN = 10
"""One number may rise by MOST_UP and fall by MOST_DOWN. A smaller number always fits on the card."""
HIGHEST_NEW_CAP = 12


@dataclass(frozen=True)
class HeadStart:
    """A column of the table `seats` that makes a printable head start, with the words for one and for several."""

    column: str
    singular: str
    plural: str


@dataclass(frozen=True)
class Edit:
    """A change to one or two numbers that could be printed on a card."""

    cells: Mapping[str, int | str]
    """The new values, by their keys as a config's `[set]` writes them."""
    size: int
    """How many steps of one the edit takes. A new cap is one step."""
    text: str

    def combined_with(self, other: "Edit") -> "Edit":
        """Return an edit that makes both changes."""
        return Edit({**self.cells, **other.cells}, self.size + other.size, f"{self.text}, and {other.text}")


@dataclass(frozen=True)
class EditableNumber:
    """A number on a card that may be edited, or a few numbers that move together."""

    row: Row
    columns: Sequence[str]
    label: str
    helps: bool | None
    """Whether more of it makes the card stronger. If that is not known, it is edited both ways."""
    least: int = 0
    is_cap: bool = False
    """Whether the number is a cap, for which 0 stands for none."""
    around: tuple[str, str] | None = None
    """The text before and after the number, in a cell that holds more."""

    def edits(self, stronger: bool) -> list[Edit]:
        """Return the edits of this number that make the card stronger or weaker, the smallest first."""
        before, after = self.around or ("", "")
        now = [int(str(getattr(self.row, column)).removeprefix(before).removesuffix(after)) for column in self.columns]
        if self.is_cap and not any(now):
            return [] if stronger else [self._edit("none", [cap], 1) for cap in range(HIGHEST_NEW_CAP, 0, -1)]
        most_down = min(MOST_DOWN, min(now) - self.least)
        up, down = range(1, MOST_UP + 1), range(-1, -most_down - 1, -1)
        steps = sorted([*down, *up], key=abs) if self.helps is None else up if stronger == self.helps else down
        return [self._edit(_joined(now), [number + step for number in now], abs(step)) for step in steps]

    def _edit(self, old: str, numbers: Sequence[int], size: int) -> Edit:
        keys = [f"{self.row.table}.{self.row.key}.{column}" for column in self.columns]
        values = [str(number).join(self.around) if self.around else number for number in numbers]
        return Edit(dict(zip(keys, values, strict=True)), size, f"{self.label} from {old} to {_joined(numbers)}")


def single_edits(editable_numbers: Sequence[EditableNumber], stronger: bool) -> list[Edit]:
    """Return every edit that changes one of these numbers."""
    return [edit for number in editable_numbers for edit in number.edits(stronger)]


def small_edits(editable_numbers: Sequence[EditableNumber], stronger: bool) -> Iterator[Edit]:
    """Yield every edit that changes one number, and then those that change two numbers of one row by a step each."""
    yield from single_edits(editable_numbers, stronger)
    steps = [
        (number.row, edit) for number in editable_numbers if not number.is_cap for edit in number.edits(stronger)[:1]
    ]
    for (row, one), (other_row, other) in combinations(steps, 2):
        if row is other_row and one.cells.keys().isdisjoint(other.cells):
            yield one.combined_with(other)


def _joined(numbers: Sequence[int]) -> str:
    return " and ".join(map(str, numbers))
