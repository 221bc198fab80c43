"""The contracts of a worker, which plays one thread's share of the games."""

from collections.abc import Callable, Sequence
from typing import Any, Protocol

from sim.core.datatypes.records import Record
from sim.core.errors import PlayError
from sim.run.storage.chunks import Frames

RunLoop = Callable[[int, int], Any]
"""A worker's `run_loop`, or a function that has another process call it."""


class Worker(Protocol):
    """A worker plays ranges of games and returns their log rows. Only one thread may play with it at a time."""

    @property
    def games_played(self) -> int:
        """Return how many games it has played in all. Any thread may read this."""

    def play(self, games: range) -> Frames | None:
        """Return the rows of these games, or None if play was stopped first."""

    def finished_deals(self) -> tuple[range, Frames]:
        """Return the games of the whole deals that a stopped or failed `play` had finished, and their rows."""
        return range(0), {}

    def close(self) -> None:
        """Release any subprocess that it holds."""
        return


class LoopWorker(Worker, Protocol):
    """A worker that runs one of the loops in `sim.run.loops`. A `SubprocessWorker` can run that loop elsewhere."""

    @property
    def shared_types(self) -> Sequence[type[Record]]:
        """Return the types of the records in which the loop leaves its progress."""

    def use_records(self, *records: Any) -> None:
        """Use these records, one of each of `shared_types`, from now on."""

    def run_loop(self, first: int, count: int) -> Any:
        """Do the part of `play` that calls the strategies, for `count` games from number `first` on."""

    def play(self, games: range, run_loop: RunLoop | None = None) -> Frames | None:
        """Play as any worker does. A `run_loop` that is given takes the place of the worker's own."""

    def explain_death(self, first: int, how: str) -> PlayError:
        """Return the error for a subprocess that died in a `run_loop` from game `first`. `how` says how it ended."""
