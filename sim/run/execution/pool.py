"""The worker pool plays games a chunk at a time, on this machine or on the active cluster, and saves each chunk."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from contextvars import ContextVar
from functools import partial
from typing import NamedTuple, Protocol

import joblib

from sim.core.contract.engine import StopFlag
from sim.run.execution.subprocess_worker import SubprocessWorker
from sim.run.execution.threads import POLL_SECONDS, map_on_threads, run_stoppable
from sim.run.execution.worker import LoopWorker, Worker
from sim.run.storage.chunks import Frames, in_pieces, still_to_play
from strategies.contract import GameHeuristics

SAVE_SECONDS = 4.0

Save = Callable[[range, Frames], None]
"""A function that saves a chunk's rows. Any thread may call it."""


class ChunkStore(Protocol):
    """The place where a pool saves its games: a run folder, or the logs of one study in it."""

    def write_chunk(self, games: range, frames: Frames) -> None:
        """Save the rows of these games. Any thread may call this."""

    @property
    def write_progress(self) -> Callable[[int], None]:
        """Return the function that records how many games are saved. It is called once, when play ends or fails."""

    @property
    def kept(self) -> Sequence[range]:
        """Return the games that were saved before the run was resumed, in order."""

    @property
    def step(self) -> int | None:
        """Return the games in a deal if their cost is unknown, as with a user's code. The clock then cuts chunks."""


class WorkerFactory(NamedTuple):
    """The means to make one thread's worker. It can be serialised and sent to another machine."""

    heuristics: GameHeuristics
    make: Callable[[StopFlag], LoopWorker]
    runs_python: bool

    def new_worker(self, stop_flag: StopFlag) -> Worker:
        """Return a worker that watches this flag, and compile what it needs."""
        return SubprocessWorker(self.make, self.heuristics, stop_flag) if self.runs_python else self.make(stop_flag)


class Dispatcher(Protocol):
    """A dispatcher hands chunks to workers, and saves what they return."""

    @property
    def threads(self) -> int:
        """Return how many chunks can be played at once."""

    @property
    def games_played(self) -> int:
        """Return the games played so far, saved or not. Any thread may read this."""

    def play_chunks(self, chunks: Iterable[range], save: Save) -> None:
        """Play and save the chunks, until they run out, the stop flag is set or one fails."""


active_cluster: ContextVar[Callable[[WorkerFactory, int | None, StopFlag], Dispatcher] | None] = ContextVar(
    "active_cluster", default=None
)
"""While a cluster is in use, this makes its dispatcher from a factory, the value of --jobs and a stop flag."""


class LocalDispatcher:
    """Plays chunks with workers on this machine's threads."""

    def __init__(self, workers: Sequence[Worker], stop_flag: StopFlag) -> None:
        self._workers, self._stop_flag = workers, stop_flag
        self.threads = max(1, len(workers))

    @property
    def games_played(self) -> int:
        return sum(worker.games_played for worker in self._workers)

    def play_chunks(self, chunks: Iterable[range], save: Save) -> None:
        map_on_threads(partial(self._play_chunk, save), self._workers, chunks, self._stop_flag)

    def _play_chunk(self, save: Save, worker: Worker, games: range) -> None:
        def save_finished_deals() -> None:
            finished, frames = worker.finished_deals()
            if finished:
                save(finished, frames)

        try:
            frames = worker.play(games)
        except Exception:
            self._stop_flag.stop = True
            with suppress(Exception):  # the failure of play is the one to report
                save_finished_deals()
            raise
        if frames is None:
            save_finished_deals()
        else:
            save(games, frames)


class WorkerPool:
    """A set of workers that plays a range of deals into a store. A pool plays only once."""

    def __init__(
        self, factory: WorkerFactory, jobs: int | None, deals: range, chunk_deals: int, games_per_deal: int = 1
    ) -> None:
        """A chunk has at most `chunk_deals` deals. Local workers are compiled now, before any thread starts."""
        self._stop_flag = flag = StopFlag()
        cluster = active_cluster.get()
        self.workers = [] if cluster else [factory.new_worker(flag) for _ in range(worker_count(jobs, len(deals)))]
        self.dispatcher: Dispatcher = cluster(factory, jobs, flag) if cluster else LocalDispatcher(self.workers, flag)
        shares = split_deals(deals, chunk_deals, self.dispatcher.threads)
        self._chunks = (range(share.start * games_per_deal, share.stop * games_per_deal) for share in shares)
        self._saved: list[int] = []

    @property
    def saved(self) -> int:
        """Return how many of the pool's games are on disk."""
        return sum(self._saved)

    def play(self, store: ChunkStore, on_progress: Callable[[int], None] = lambda _played: None) -> None:
        """Play every game that the store lacks. If play is stopped or fails, the finished deals are still saved."""
        dispatcher, start = self.dispatcher, time.monotonic()

        def save(games: range, frames: Frames) -> None:
            store.write_chunk(games, frames)
            self._saved.append(len(games))

        def games_per_save() -> float:
            seconds = max(POLL_SECONDS, time.monotonic() - start) * dispatcher.threads
            return SAVE_SECONDS * dispatcher.games_played / seconds

        kept, chunks = still_to_play(self._chunks, store.kept)
        self._saved.append(kept)
        if store.step:
            chunks = in_pieces(chunks, store.step, games_per_save)
        try:
            work = partial(dispatcher.play_chunks, chunks, save)
            run_stoppable(work, self._stop_flag, lambda: on_progress(kept + dispatcher.games_played), must_end=True)
        finally:
            for worker in self.workers:
                worker.close()
            store.write_progress(self.saved)
        on_progress(self.saved)


def worker_count(jobs: int | None, deals: int) -> int:
    """Return how many local workers play these deals. By default there is one for each core."""
    return min(jobs or int(joblib.cpu_count()), deals)


def split_deals(deals: range, most: int, threads: int) -> Iterator[range]:
    """Split the deals into ranges of nearly equal size, none above `most`, which the threads can share evenly."""
    count = min(len(deals), threads * -(-len(deals) // (max(1, most) * threads)))
    for chunk in range(count):
        yield deals[len(deals) * chunk // count : len(deals) * (chunk + 1) // count]
