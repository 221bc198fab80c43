"""A process that plays for one worker, since Python seats on threads would only take turns."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, TypeVar

from sim.core.contract.engine import StopFlag
from sim.core.datatypes.records import Record
from sim.run.execution.serialization import pack
from strategies.contract import GameHeuristics

if TYPE_CHECKING:
    from sim.run.execution.processes import Process

POLL_SECONDS = 0.05
POLLS_TO_STOP = 10
"""A process that has not stopped by then is deep in a plug-in's thoughts, and is ended."""

T = TypeVar("T")


class Deputy(Generic[T]):
    def __init__(
        self,
        heuristics: GameHeuristics,
        start: Callable[..., Callable[[int, int], T]],
        kinds: Sequence[type[Record]],
        signal: StopFlag,
    ) -> None:
        """The process is hired on first use. There, `start` takes a signal and `records`, and gives its `play`."""
        self._knowledge, self._start, self._kinds, self._signal = heuristics, start, kinds, signal
        self._process: Process | None = None

    @property
    def records(self) -> list[Any]:
        """One of each kind, which both processes can read and write."""
        return self._hired().shared.records

    def play(self, first: int, count: int, meanwhile: Callable[[], None] = lambda: None) -> T | None:
        """None if the process had to be ended. Raises what play raised, or ChildProcessError if it died."""
        process, patience = self._hired(), POLLS_TO_STOP
        process.start_games(first, count)
        while not process.has_finished(POLL_SECONDS):
            meanwhile()
            if self._signal.stop:
                process.shared.signal.stop = True
                if (patience := patience - 1) == 0:
                    process.end()
                    return None
        answer: T = process.answer
        return answer

    def dismiss(self) -> None:
        if self._process:
            self._process.dismiss()
            self._process = None

    def _hired(self) -> "Process":
        from sim.run.execution.processes import hire  # compiled line-ups need none of what this imports

        if self._process is None:
            self._process = hire(pack((self._start, self._kinds), self._knowledge), self._kinds)
        return self._process
