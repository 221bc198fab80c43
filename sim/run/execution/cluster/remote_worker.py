"""A cluster process's side of a pool, and the messages that pass between it and the client.

It plays a chunk as a local pool would, and caches the worker for the next.
"""

import io
import threading
import time
from dataclasses import dataclass
from functools import cache
from typing import Any, Self

import polars as pl
from distributed import get_worker

from sim.core.contract.engine import StopFlag
from sim.core.errors import InputError, PlayError
from sim.run.execution.cluster.code_version import CURE, CodeVersion, local_version
from sim.run.execution.pool import LocalDispatcher, Save
from sim.run.execution.serialization import deserialize
from sim.run.execution.threads import run_stoppable
from sim.run.execution.worker import Worker
from sim.run.storage.chunks import Frames

PROGRESS = "parkbench-progress"
"""The topic of a worker's reports on a long chunk. Each has the factory's key, the first game and the games played."""
REPORT_SECONDS = 1.0
KEEP_SECONDS = 30.0


@dataclass(frozen=True)
class SerializedFactory:
    """A pool's `WorkerFactory` as bytes. It is sent once, for all of the pool's chunks."""

    key: str
    version: CodeVersion
    content: bytes


@dataclass(frozen=True)
class ChunkResult:
    """The rows that a worker made of a chunk, compressed, and any failure that cut the chunk short."""

    asked: range
    played: range = range(0)
    """The whole deals at the start of the chunk that were finished."""
    tables: tuple[tuple[str, bytes], ...] = ()
    failure: Exception | None = None

    @classmethod
    def of(cls, asked: range, played: range, frames: Frames, failure: Exception | None) -> Self:
        tables = ((name, frame.write_ipc(None, compression="zstd").getvalue()) for name, frame in frames.items())
        return cls(asked, played, tuple(tables), failure)

    @property
    def frames(self) -> Frames:
        return {name: pl.read_ipc(io.BytesIO(content)) for name, content in self.tables}


@dataclass
class CachedWorker:
    """A worker that a cluster process keeps between tasks. It is not thread-safe."""

    key: str
    worker: Worker
    stop_flag: StopFlag
    last_used: float = 0.0


class WorkerCache:
    """The idle workers of a cluster process. It keeps at most one for each thread, and none for long."""

    def __init__(self, capacity: int) -> None:
        self._capacity, self._idle = capacity, list[CachedWorker]()
        self._idle_lock, self._compile_lock = threading.Lock(), threading.Lock()
        threading.Thread(target=self._evict_regularly, daemon=True).start()

    def acquire(self, factory: SerializedFactory) -> CachedWorker:
        with self._idle_lock:
            for cached in self._idle:
                if cached.key == factory.key:
                    self._idle.remove(cached)
                    return cached
        self._evict(self._capacity - 1)  # an old worker's subprocess can then serve the new one
        with self._compile_lock:
            stop_flag = StopFlag()
            return CachedWorker(factory.key, deserialize(factory.content).new_worker(stop_flag), stop_flag)

    def release(self, cached: CachedWorker) -> None:
        if cached.stop_flag.stop:
            cached.worker.close()
            return
        with self._idle_lock:
            cached.last_used = time.monotonic()
            self._idle.append(cached)
        self._evict(self._capacity)

    def _evict(self, most: int) -> None:
        with self._idle_lock:
            while self._idle and (len(self._idle) > most or time.monotonic() - self._idle[0].last_used > KEEP_SECONDS):
                self._idle.pop(0).worker.close()

    def _evict_regularly(self) -> None:
        while True:
            time.sleep(KEEP_SECONDS)
            self._evict(self._capacity)


_worker_cache = cache(WorkerCache)


def play_chunk(factory: SerializedFactory, games: range) -> ChunkResult:
    """Play a chunk as a Dask task. A failure is part of the result, so that the games before it are kept."""
    node = get_worker()
    if difference := local_version().difference_from(factory.version):
        return ChunkResult(games, failure=PlayError(f"the worker at {node.address} {difference}. {CURE}"))
    workers, finished = _worker_cache(node.state.nthreads), [(games[:0], Frames())]
    failure = None
    try:
        cached = workers.acquire(factory)
        try:
            _play(node, cached, games, lambda *rows: finished.append(rows))
        finally:
            workers.release(cached)
    except (PlayError, OverflowError) as error:
        failure = error
    except Exception as error:
        reason = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        failure = PlayError(f"on the worker at {node.address}, {reason}")
    return ChunkResult.of(games, *finished[-1], failure)


def _play(node: Any, cached: CachedWorker, games: range, save: Save) -> None:
    """Dask cannot interrupt a task. So this thread watches whether the chunk is still wanted, and another plays."""
    task, before, reported = node.get_current_task(), cached.worker.games_played, time.monotonic()

    def watch() -> None:
        nonlocal reported
        if not _is_wanted(node, task):
            cached.stop_flag.stop = True
        elif time.monotonic() - reported > REPORT_SECONDS:
            reported = time.monotonic()
            node.log_event(PROGRESS, (cached.key, games.start, cached.worker.games_played - before))

    local = LocalDispatcher([cached.worker], cached.stop_flag)
    run_stoppable(lambda: local.play_chunks([games], save), cached.stop_flag, watch, must_end=True)


def _is_wanted(node: Any, task: str) -> bool:
    """Return whether the task should go on. The scheduler also cancels the tasks of a client that is gone."""
    state = getattr(node.state.tasks.get(task), "state", "cancelled")
    return state != "cancelled" and node.status.name not in ("closing", "closed", "failed")
