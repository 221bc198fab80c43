"""The client's side of one crew's work: a few chunks in flight at a time, each saved as it comes back."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Any
from uuid import uuid4

import joblib

from sim.core.contract.engine import StopFlag
from sim.run.execution.cluster.backend import LostTaskError, PacedBackend
from sim.run.execution.cluster.code_version import local_version
from sim.run.execution.cluster.connection import Connection
from sim.run.execution.cluster.messages import Job, Outcome
from sim.run.execution.cluster.remote_worker import play_chunk
from sim.run.execution.pool import POLL_SECONDS
from sim.run.execution.serialization import pack
from sim.run.execution.work import Save, Work

CHUNKS_A_THREAD = 2
"""One plays while the other travels."""


class StoppedError(Exception):
    """Thrown into joblib, to have it cancel what is in flight."""


class ClusterErrand:
    def __init__(self, connection: Connection, work: Work, jobs: int | None, signal: StopFlag) -> None:
        self._connection, self._jobs, self._signal = connection, jobs, signal
        self._job = Job(uuid4().hex, local_version(), pack(work.hand, work.heuristics, elsewhere=True))
        self._saved = 0
        self._in_play: dict[int, int] = {}
        """By the first game of each chunk that was sent, the games that its worker has told of."""

    @property
    def threads(self) -> int:
        threads = max(1, self._connection.threads)
        return min(self._jobs or threads, threads)

    @property
    def games_played(self) -> int:
        return self._saved + sum(self._in_play.copy().values())

    def play_chunks(self, chunks: Iterable[range], save: Save) -> None:
        """A worker that is closing may hand back part of a chunk. The rest is sent again."""
        job = self._connection.share(self._job, self._signal)
        try:
            while chunks and not self._signal.stop:
                chunks = self._play_once(job, chunks, save)
        finally:
            job.release()

    def _play_once(self, job: Any, chunks: Iterable[range], save: Save) -> list[range]:
        """Gives the games that are left."""
        backend, left, all_sent = PacedBackend(self._connection.client), list[range](), False

        def tasks() -> Iterator[object]:
            nonlocal all_sent
            for games in chunks:
                self._in_play[games.start] = 0
                yield joblib.delayed(play_chunk)(job, games)
            all_sent = True

        parallel = joblib.Parallel(
            backend=backend, batch_size=1, pre_dispatch=self._window, return_as="generator_unordered"
        )
        outcomes = parallel(tasks())
        try:
            while backend.in_flight and not self._signal.stop:
                if backend.deliver(POLL_SECONDS):
                    left += self._take(next(outcomes), save)
                self._connection.check()
                self._count_progress()
                while not all_sent and backend.in_flight < self._window:  # workers have joined
                    parallel.dispatch_next()
        except LostTaskError as lost:
            raise self._connection.explain(lost.args[0]) from None
        finally:
            with suppress(StoppedError):
                outcomes.throw(StoppedError())
        return left

    @property
    def _window(self) -> int:
        most = CHUNKS_A_THREAD * self.threads
        return self._jobs if self._jobs and self._jobs < self._connection.threads else most

    def _take(self, outcome: Outcome, save: Save) -> list[range]:
        if outcome.played:
            save(outcome.played, outcome.frames)
        del self._in_play[outcome.asked.start]
        self._saved += len(outcome.played)
        if outcome.failure:
            raise outcome.failure
        rest = outcome.asked[len(outcome.played) :]
        return [rest] if rest else []

    def _count_progress(self) -> None:
        while self._connection.reports:
            job, first, played = self._connection.reports.popleft()
            if job == self._job.key and first in self._in_play:
                self._in_play[first] = played
