"""Playing a plan's games in chunks, on joblib's threads.

Compiled play releases the interpreter lock. Where a seat is written in Python, each thread has a process play for it.
"""

from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from queue import SimpleQueue
from typing import Protocol

import joblib

from sim.core.engine import Signal
from sim.run.plan import Plan
from sim.run.process_worker import ProcessWorker
from sim.run.worker import Frames, Worker
from strategies.plugins.spec import PluginSpec

CHUNK_GAMES = 4096
CHUNK_EFFORT = 4 * CHUNK_GAMES
"""Slow strategies get smaller chunks, so that finished games reach the disk every few seconds."""
MOVE_LOG_EFFORT = 12
POLL_SECONDS = 0.1


class Folder(Protocol):
    """Where a batch saves its games."""

    def write_chunk(self, games: range, frames: Frames) -> None: ...
    def write_progress(self, played: int) -> None: ...


def chunks(plan: Plan, jobs: int) -> Iterator[range]:
    """Ranges of games, each of whole deals, of near equal size and shared evenly among the jobs."""
    effort = sum(plan.specs[text].effort for text in plan.line_up)
    effort += MOVE_LOG_EFFORT if plan.config.settings.log == "moves" else 0
    most_deals = max(1, min(CHUNK_GAMES, CHUNK_EFFORT // effort) // plan.rotations)
    count = min(plan.deals, jobs * -(-plan.deals // (most_deals * jobs)))
    for chunk in range(count):
        first, end = (plan.deals * edge // count * plan.rotations for edge in (chunk, chunk + 1))
        yield range(first, end)


class Batch:
    def __init__(self, plan: Plan, jobs: int | None = None) -> None:
        """Compiles what the plan needs, before any thread starts. By default there is a job for each core."""
        self.plan, self.signal = plan, Signal()
        kind = ProcessWorker if any(isinstance(plan.specs[text], PluginSpec) for text in plan.line_up) else Worker
        self.workers = [kind(plan, self.signal) for _ in range(min(jobs or joblib.cpu_count(), plan.deals))]
        self._saved: list[int] = []

    @property
    def saved(self) -> int:
        """The games that are on disk."""
        return sum(self._saved)

    def play(self, folder: Folder, on_progress: Callable[[int], None] = lambda _played: None) -> None:
        """Play every game. If play is stopped or fails, the whole deals that were finished are still saved.

        This thread only watches, since Ctrl-C would have to wait for compiled code.
        """
        with ThreadPoolExecutor(1) as background:
            work = background.submit(self._play_chunks, folder)
            try:
                while wait([work], timeout=POLL_SECONDS).not_done:
                    on_progress(sum(worker.table.games_played for worker in self.workers))
            finally:
                self.signal.stop = True
                wait([work])
                for worker in self.workers:
                    worker.close()
                folder.write_progress(self.saved)
        work.result()
        on_progress(self.saved)

    def _play_chunks(self, folder: Folder) -> None:
        idle: SimpleQueue[Worker] = SimpleQueue()
        for worker in self.workers:
            idle.put(worker)

        failures: list[Exception] = []

        @contextmanager
        def stopping_on_failure() -> Iterator[None]:
            try:
                yield
            except Exception as error:
                failures.append(error)
                self.signal.stop = True

        def play_chunk(games: range) -> None:
            worker, frames = idle.get(), None
            with stopping_on_failure():
                frames = worker.play(games)
            with stopping_on_failure():
                if frames is None:
                    games, frames = worker.finished_deals()
                if games:
                    folder.write_chunk(games, frames)
                    self._saved.append(len(games))
            idle.put(worker)

        def tasks() -> Iterator[object]:
            for games in chunks(self.plan, len(self.workers)):
                if self.signal.stop:
                    return
                yield joblib.delayed(play_chunk)(games)

        joblib.Parallel(n_jobs=len(self.workers), backend="threading", batch_size=1)(tasks())
        if failures:
            raise failures[0]
