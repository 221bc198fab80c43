"""The conditions of an ability or a Solo Objective. Each takes four columns, and later ones end in _2 and _3."""

from collections.abc import Iterator
from dataclasses import dataclass

from sim.core.components import Row
from sim.games.dogpark.model import limits
from sim.games.dogpark.tables.words import FACTS, OF_BREED

SUFFIXES = ("", *(f"_{number}" for number in range(2, limits.MAX_CONDITIONS + 1)))
COLUMNS = ("needs", "at_least", "at_most", "breed")
CONDITION_COLUMNS = tuple(column + suffix for suffix in SUFFIXES for column in COLUMNS)
BREED_COLUMNS = {f"breed{suffix}": "breeds" for suffix in SUFFIXES}
"""The table that each of the columns of breeds refers to."""


@dataclass(frozen=True)
class Need:
    """The cells of one condition."""

    suffix: str
    """What the names of its columns end in."""
    needs: str
    at_least: int
    at_most: int | None
    breed: str

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the most that the count may be. With neither given, it must be at least one."""
        return (self.at_least or 1, limits.MAX_AMOUNT) if self.at_most is None else (self.at_least, self.at_most)

    def faults(self, per: str | None = None) -> Iterator[str]:
        """Yield what is wrong with these cells. `per` is the word in a `per` column that shares their breed."""
        needs, at_least, at_most, breed = (f"`{column}{self.suffix}`" for column in COLUMNS)
        least, most = self.bounds
        if self.breed and not {per, self.needs} & set(OF_BREED):
            columns = needs if per is None else f"`per` or {needs}"
            yield f"{breed} narrows a count. Clear it, or put in {columns} one of: {', '.join(OF_BREED)}."
        if not self.needs and (self.at_least or self.at_most):
            cure = "clear them" if per is None else "limit a gift with `cap`"
            yield f"{at_least} and {at_most} bound the count in {needs}. Name one there, or {cure}."
        elif least > most:
            yield f"{at_least} ({least}) is above {at_most} ({most}). Change one, or clear {at_most} for no limit."
        elif self.needs in FACTS and (least > 1 or (least == 0 and most > 0)):
            yield f'"{self.needs}" is true or false. Clear {at_least} and {at_most}; an {at_most} of 0 means "unless".'


def all_needs(row: Row) -> list[Need]:
    """Return the cells of each condition that a row has room for, blank or not."""
    return [Need(suffix, *(getattr(row, column + suffix) for column in COLUMNS)) for suffix in SUFFIXES]


def needs_of(row: Row) -> list[Need]:
    """Return the conditions that a row sets."""
    return [need for need in all_needs(row) if need.needs]
