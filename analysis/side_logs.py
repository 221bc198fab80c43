"""A comparison or a sweep in a run folder: several sides, each a whole run, that played the same deals."""

import copy
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from analysis.logs import BATCH_GAMES, STUDY_FILE, Logs, damaged, find_chunks, read_json, study_folder

if TYPE_CHECKING:
    from analysis.run import Run

COMPARE, SWEEP = "compare", "sweep"
STUDY_KEYS = ("key", "deals", "rotations", "finished", "reference", "sides", "cards", "notes", "command")
L = TypeVar("L", bound=Logs)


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


class SideLogs:
    def __init__(self, run: Path, name: str, open_run: Callable[[Path], "Run"]) -> None:
        self.name, self.path = name, study_folder(run, name)
        study = read_json(self.path / STUDY_FILE, STUDY_KEYS)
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

    @property
    def can_pair(self) -> bool:
        return bool(self.reference.run) and any(side.run for side in self.others)

    def _side(self, entry: dict[str, Any], open_run: Callable[[Path], "Run"]) -> Side:
        path = self.path / Path(entry["folder"]).name
        played = read_json(path / "run.json", ["progress"])["progress"]["played"]
        run = open_run(path) if find_chunks(path, played) else None
        return Side(entry["label"], run, entry["same"], [Difference(*each) for each in entry["differences"]])


class ByDeal(Generic[L]):
    """Logs that are read by the numbers of their deals. Two sides cut their files at different places."""

    def __init__(self, logs: L, rotations: int = 1) -> None:
        self._logs, self._names = logs, list(logs.chunks)
        self._starts = [games.start // rotations for games in logs.chunks.values()]
        self._stops = [games.stop // rotations for games in logs.chunks.values()]
        self.stop = max(self._stops, default=0)

    def around(self, deals: range) -> L:
        """Only the files that hold any of these deals."""
        part = copy.copy(self._logs)
        part.chunks = {self._names[index]: part.chunks[self._names[index]] for index in self._overlap(deals)}
        return part

    def has(self, deals: range) -> NDArray[np.bool_]:
        """Stopped play can leave gaps."""
        found = np.zeros(len(deals), np.bool_)
        for index in self._overlap(deals):
            found[max(0, self._starts[index] - deals.start) : self._stops[index] - deals.start] = True
        return found

    def _overlap(self, deals: range) -> range:
        return range(bisect_right(self._stops, deals.start), bisect_left(self._starts, deals.stop))


def windows(deals: int) -> Iterator[range]:
    for start in range(0, deals, BATCH_GAMES):
        yield range(start, min(deals, start + BATCH_GAMES))
