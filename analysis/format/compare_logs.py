"""A comparison or a sweep in a run folder: several sides, each a whole run, that played the same deals."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from analysis.format.logs import STUDY_FILE, damaged, find_chunks, read_shaped, study_folder
from analysis.format.run_shapes import MANIFEST
from analysis.format.shapes import count, positive, texts
from analysis.format.windows import ByDeal, windows

if TYPE_CHECKING:
    from analysis.format.run import Run

COMPARE, SWEEP = "compare", "sweep"
SHAPE = {
    "key": (None, str),
    "deals": count,
    "rotations": positive,
    "finished": bool,
    "reference": count,
    "sides": [{**texts("label", "folder"), "same": bool, "differences": [[str]]}],
    "cards": [{**texts("kind", "noun", "card", "name"), "valued": bool}],
    "notes": [str],
    "command": [str],
}


class Difference(NamedTuple):
    what: str
    before: str
    after: str


@dataclass(frozen=True)
class Side:
    label: str
    """In a sweep, its value."""
    run: "Run | None"
    """None if play was stopped before it had any game."""
    planned: int
    same: bool
    """Whether it is the very game of the reference, played by the very same strategies."""
    differences: list[Difference]
    """From the reference."""


@dataclass(frozen=True)
class ChangedCard:
    kind: str
    noun: str
    card: str
    name: str
    valued: bool


class CompareLogs:
    def __init__(self, run: Path, name: str, open_run: Callable[[Path], "Run"]) -> None:
        self.name, self.path = name, study_folder(run, name)
        study = read_shaped(self.path / STUDY_FILE, SHAPE)
        self.key: str | None = study["key"]
        self.deals: int = study["deals"]
        self.rotations: int = study["rotations"]
        """The games that --games counts for each deal."""
        self.finished: bool = study["finished"]
        self.notes: list[str] = study["notes"]
        self.command: list[str] = study["command"]
        try:
            self.all = [self._side(entry, open_run) for entry in study["sides"]]
            self.reference: Side = self.all[study["reference"]]
            self.cards = [ChangedCard(**entry) for entry in study["cards"]]
        except (LookupError, TypeError, ValueError):
            raise damaged(self.path / STUDY_FILE) from None
        self.others = [side for side in self.all if side is not self.reference]
        if not self.others or (self.key is None) != (name == COMPARE):
            raise damaged(self.path / STUDY_FILE)

    @property
    def can_pair(self) -> bool:
        """Chunks finish out of order, so two stopped sides may have games and yet no deal in common."""
        if not self.reference.run:
            return False
        own, *others = (
            ByDeal(side.run, side.run.manifest["rotations"]) for side in (self.reference, *self.others) if side.run
        )
        return any((own.has(deals) & other.has(deals)).any() for deals in windows(own.stop) for other in others)

    def _side(self, entry: dict[str, Any], open_run: Callable[[Path], "Run"]) -> Side:
        path = self.path / Path(entry["folder"]).name
        progress = read_shaped(path / "run.json", MANIFEST)["progress"]
        run = open_run(path) if find_chunks(path, progress["played"]) else None
        differences = [Difference(*each) for each in entry["differences"]]
        return Side(entry["label"], run, progress["planned"], entry["same"], differences)
