"""A worker for plug-ins and custom games. They are written in Python, and so on threads could only take turns."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from sim.core.contract.engine import StopFlag
from sim.run.execution.serialization import serialize
from sim.run.execution.worker import LoopWorker, Worker
from sim.run.storage.chunks import Frames
from strategies.contract import GameHeuristics

if TYPE_CHECKING:
    from sim.run.execution.processes import Subprocess


class SubprocessWorker(Worker):
    """Wraps a worker, and has a copy of it in a subprocess run the loop.

    The two copies share their records. So this one can show progress, and if the subprocess dies it can still name the
    game and save the finished deals.
    """

    def __init__(self, make: Callable[[StopFlag], LoopWorker], heuristics: GameHeuristics, stop_flag: StopFlag) -> None:
        """Compile all that the subprocess will need. The subprocess itself is acquired on first use."""
        self._worker, self._stop_flag = make(stop_flag), stop_flag
        self._make, self._heuristics = make, heuristics
        self._process: Subprocess | None = None

    @property
    def games_played(self) -> int:
        return self._worker.games_played

    def play(self, games: range) -> Frames | None:
        return self._worker.play(games, self._run_loop)

    def finished_deals(self) -> tuple[range, Frames]:
        return self._worker.finished_deals()

    def close(self) -> None:
        if self._process:
            self._process.release()
            self._process = None

    def _run_loop(self, first: int, count: int) -> Any:
        """Return the result of the subprocess's `run_loop`, or None if it was stopped before it had one."""
        if self._stop_flag.stop:
            return None
        try:
            return self._acquire().run_loop(first, count, self._stop_flag)
        except ChildProcessError as error:
            raise self._worker.explain_death(first, str(error)) from None

    def _acquire(self) -> "Subprocess":
        from sim.run.execution.processes import acquire  # compiled line-ups need none of what this imports

        if self._process is None:
            types = self._worker.shared_types
            self._process = acquire(serialize((self._make, types), self._heuristics), types)
            self._worker.use_records(*self._process.shared.records)
        return self._process
