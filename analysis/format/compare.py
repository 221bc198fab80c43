"""The study.json of a comparison or a sweep. Each side is a whole run, so `run.CompareLogs` opens them."""

from pathlib import Path
from typing import NamedTuple, Self

from pydantic import StrictBool, model_validator

from analysis.format.models import Count, Model, Positive
from analysis.format.series import Manifest, Series


class Difference(NamedTuple):
    """One way in which a side differs from the reference, in words."""

    what: str
    before: str
    after: str


class SideEntry(Model):
    """One of the games that are compared. In a sweep, its label is its value."""

    label: str
    folder: str
    same: StrictBool
    """This says whether it is the very game of the reference, played by the very same strategies."""
    differences: list[Difference]


class ChangedCard(Model):
    """A card that is not the same on every side."""

    kind: str
    noun: str
    card: str
    name: str
    valued: StrictBool


class CompareManifest(Manifest):
    """The content of the study.json of a comparison or a sweep."""

    key: str | None
    """This is the config key that is swept, or None in a comparison."""
    command: list[str]
    """These words follow `sim` to play it again. A comparison of saved runs has none."""
    deals: Count
    rotations: Positive
    """--games counts so many games for each deal."""
    finished: StrictBool
    notes: list[str]
    reference: Count
    """Every change is measured from the side at this index."""
    sides: list[SideEntry]
    cards: list[ChangedCard]
    paired: StrictBool = True
    """This says whether the sides played the same deals. Only saved runs may not have."""

    @model_validator(mode="after")
    def _check_sides(self) -> Self:
        if len(self.sides) < 2 or self.reference >= len(self.sides):
            raise ValueError("a comparison needs a reference and another side")
        return self

    def series(self, folder: Path) -> list[Series]:
        """Return none, as each side records its games in a run.json of its own."""
        return []
