"""The client's side of a pool on a cluster. A few chunks are in flight at a time, and each is saved as it returns."""

from collections import deque
from collections.abc import Iterable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from uuid import uuid4

from sim.core.contract.engine import StopFlag
from sim.run.execution.cluster.code_version import local_version
from sim.run.execution.cluster.connection import Connection
from sim.run.execution.cluster.remote_worker import ChunkResult, SerializedFactory, play_chunk
from sim.run.execution.pool import Dispatcher, Save, WorkerFactory
from sim.run.execution.serialization import serialize
from sim.run.execution.threads import POLL_SECONDS

CHUNKS_PER_THREAD = 2
"""One chunk is played while the other is in transit."""


class ClusterDispatcher(Dispatcher):
    """Plays chunks as Dask tasks. A new one is sent only when one is taken, so slow saving cannot fill the memory."""

    def __init__(self, connection: Connection, factory: WorkerFactory, jobs: int | None, stop_flag: StopFlag) -> None:
        self._connection, self._jobs, self._stop_flag = connection, jobs, stop_flag
        content = serialize(factory, factory.heuristics, portable=True)
        self._factory = SerializedFactory(uuid4().hex, local_version(), content)
        self._progress: dict[int, int] = {}
        """The games that a worker has reported for each unsaved chunk, by the chunk's first game."""
        self._saved = 0

    @property
    def threads(self) -> int:
        threads = max(1, self._connection.threads)
        return min(self._jobs or threads, threads)

    @property
    def games_played(self) -> int:
        return self._saved + sum(self._progress.copy().values())

    def play_chunks(self, chunks: Iterable[range], save: Save) -> None:
        """A worker that is closing may return only part of a chunk. The rest is sent again."""
        connection, unsent, to_resend = self._connection, iter(chunks), deque[range]()
        factory = connection.share(self._factory, self._stop_flag)
        in_flight: list[Future[ChunkResult]] = []

        def send_more() -> None:
            while len(in_flight) < self._window and (games := to_resend.popleft() if to_resend else next(unsent, None)):
                self._progress[games.start] = 0
                in_flight.append(connection.submit(play_chunk, factory, games))

        try:
            send_more()
            while in_flight and not self._stop_flag.stop:
                done = wait(in_flight, POLL_SECONDS, FIRST_COMPLETED).done
                if task := next(filter(done.__contains__, in_flight), None):
                    in_flight.remove(task)
                    result = connection.result_of(task)
                    if not result.failure:
                        send_more()  # before saving, so that no worker waits for the disk
                    self._save(result, save)
                    if rest := result.asked[len(result.played) :]:
                        to_resend.append(rest)
                connection.check()
                self._read_progress()
                send_more()
        finally:
            for task in in_flight:
                task.cancel()
            factory.release()

    @property
    def _window(self) -> int:
        """Return the most chunks to have in flight. It changes as workers join and leave."""
        return self.threads if self.threads < self._connection.threads else CHUNKS_PER_THREAD * self.threads

    def _save(self, result: ChunkResult, save: Save) -> None:
        if result.played:
            save(result.played, result.frames)
        del self._progress[result.asked.start]
        self._saved += len(result.played)
        if result.failure:
            raise result.failure

    def _read_progress(self) -> None:
        while self._connection.reports:
            key, first, played = self._connection.reports.popleft()
            if key == self._factory.key and first in self._progress:
                self._progress[first] = played
