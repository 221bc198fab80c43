"""Workers on joblib's threads, who play games a chunk at a time. Compiled play releases the interpreter lock."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager, suppress
from queue import SimpleQueue
from typing import Protocol

import joblib

from sim.core.contract.engine import StopFlag
from sim.run.storage.chunks import Frames, in_pieces, still_to_play

POLL_SECONDS = 0.1
SAVE_SECONDS = 4.0


class Folder(Protocol):
    """Where a crew saves its games."""

    def write_chunk(self, games: range, frames: Frames) -> None: ...
    @property
    def write_progress(self) -> Callable[[int], None]: ...
    @property
    def kept(self) -> Sequence[range]:
        """The games that it has from before a stop, in order."""

    @property
    def step(self) -> int | None:
        """The games in a deal, if their cost cannot be foreseen, as a plug-in's cannot. The clock then cuts chunks."""


class Hand(Protocol):
    """One thread's worker. `Worker` describes each member."""

    @property
    def games_played(self) -> int: ...
    def play(self, games: range) -> Frames | None: ...
    def finished_deals(self) -> tuple[range, Frames]: ...
    def close(self) -> None: ...


def worker_count(jobs: int | None, deals: int) -> int:
    """By default there is one for each core."""
    return min(jobs or int(joblib.cpu_count()), deals)


def split_deals(deals: range, most: int, jobs: int) -> Iterator[range]:
    """Into ranges of near equal size, which the jobs can share evenly."""
    count = min(len(deals), jobs * -(-len(deals) // (max(1, most) * jobs)))
    for chunk in range(count):
        yield deals[len(deals) * chunk // count : len(deals) * (chunk + 1) // count]


class WorkerPool:
    def __init__(self, workers: Sequence[Hand], signal: StopFlag, chunks: Iterable[range]) -> None:
        """The workers watch the signal. A crew plays once."""
        self.workers, self.signal, self._chunks = workers, signal, chunks
        self._saved: list[int] = []

    @property
    def saved(self) -> int:
        """The games that are on disk."""
        return sum(self._saved)

    @property
    def threads(self) -> int:
        return max(1, len(self.workers))

    @property
    def games_played(self) -> int:
        """Saved or not. It is read from another thread."""
        return sum(worker.games_played for worker in self.workers)

    def play(self, folder: Folder, on_progress: Callable[[int], None] = lambda _played: None) -> None:
        """Play every game that the folder lacks. If play is stopped or fails, the finished deals are still saved.

        This thread only watches, since Ctrl-C would have to wait for compiled code.
        """

        def save(games: range, frames: Frames) -> None:
            folder.write_chunk(games, frames)
            self._saved.append(len(games))

        def games_a_save() -> float:
            seconds = max(POLL_SECONDS, time.monotonic() - start) * self.threads
            return SAVE_SECONDS * self.games_played / seconds

        start = time.monotonic()
        kept, chunks = still_to_play(self._chunks, folder.kept)
        self._saved.append(kept)
        if folder.step:
            chunks = in_pieces(chunks, folder.step, games_a_save)
        with ThreadPoolExecutor(1) as background:
            try:
                work = background.submit(self.play_chunks, chunks, save)
                while wait([work], timeout=POLL_SECONDS).not_done:
                    on_progress(kept + self.games_played)
            finally:
                self.signal.stop = True
                _see_out(background)
                for worker in self.workers:
                    worker.close()
                folder.write_progress(self.saved)
        work.result()
        on_progress(self.saved)

    def play_chunks(self, chunks: Iterable[range], save: Callable[[range, Frames], None]) -> None:
        """Until the signal says stop. Any thread may save."""
        idle: SimpleQueue[Hand] = SimpleQueue()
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
                    save(games, frames)
            idle.put(worker)

        def tasks() -> Iterator[object]:
            for games in chunks:
                if self.signal.stop:
                    return
                yield joblib.delayed(play_chunk)(games)

        joblib.Parallel(n_jobs=len(self.workers), backend="threading", batch_size=1)(tasks())
        if failures:
            raise failures[0]


def _see_out(background: ThreadPoolExecutor) -> None:
    """Whatever further Ctrl-C comes: no thread may write on once the run's lock is gone."""
    last = background.submit(lambda: None)
    while not last.done():
        with suppress(KeyboardInterrupt):
            wait([last])
