"""A cluster worker's side: it plays a chunk as a local crew would, and keeps what it made for the next one."""

import threading
import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from functools import cache
from typing import Any

from distributed import get_worker

from sim.core.contract.engine import StopFlag
from sim.core.errors import InputError, PlayError
from sim.run.execution.cluster.code_version import CURE, local_version
from sim.run.execution.cluster.messages import PROGRESS, Job, Outcome
from sim.run.execution.pool import POLL_SECONDS, Hand, WorkerPool
from sim.run.execution.serialization import unpack
from sim.run.storage.chunks import Frames

REPORT_SECONDS = 1.0
KEEP_SECONDS = 30.0


@dataclass
class Post:
    """A hand, for one thread at a time."""

    job: str
    hand: Hand
    signal: StopFlag
    last_used: float = 0.0


class Posts:
    """The idle ones: at most one for each thread, and none for long."""

    def __init__(self, room: int) -> None:
        self._room, self._idle = room, list[Post]()
        self._changing, self._making = threading.Lock(), threading.Lock()
        threading.Thread(target=self._sweep, daemon=True).start()

    def take(self, job: Job) -> Post:
        with self._changing:
            for post in self._idle:
                if post.job == job.key:
                    self._idle.remove(post)
                    return post
        self._keep(self._room - 1)  # an old hand's process can then serve the new one
        with self._making:
            signal = StopFlag()
            return Post(job.key, unpack(job.hand)(signal), signal)

    def give_back(self, post: Post) -> None:
        if post.signal.stop:
            post.hand.close()
            return
        with self._changing:
            post.last_used = time.monotonic()
            self._idle.append(post)
        self._keep(self._room)

    def _keep(self, most: int) -> None:
        with self._changing:
            while self._idle and (len(self._idle) > most or time.monotonic() - self._idle[0].last_used > KEEP_SECONDS):
                self._idle.pop(0).hand.close()

    def _sweep(self) -> None:
        while True:
            time.sleep(KEEP_SECONDS)
            self._keep(self._room)


_posts_of = cache(Posts)


def play_chunk(job: Job, games: range) -> Outcome:
    """A Dask task. A failure is part of its result, so that the games before it are kept."""
    worker = get_worker()
    if difference := local_version().difference_from(job.edition):
        return Outcome(games, failure=PlayError(f"the worker at {worker.address} {difference}. {CURE}"))
    posts, finished = _posts_of(worker.state.nthreads), [(games[:0], Frames())]
    failure = None
    try:
        post = posts.take(job)
        try:
            _play(worker, post, games, finished)
        finally:
            posts.give_back(post)
    except (PlayError, OverflowError) as error:
        failure = error
    except Exception as error:
        reason = error if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        failure = PlayError(f"on the worker at {worker.address}, {reason}")
    return Outcome.of(games, *finished[-1], failure)


def _play(worker: Any, post: Post, games: range, finished: list[tuple[range, Frames]]) -> None:
    """Dask cannot interrupt a task. So this thread watches whether the chunk is still wanted, and another plays."""
    task, before, reported = worker.get_current_task(), post.hand.games_played, time.monotonic()
    crew = WorkerPool([post.hand], post.signal, [games])
    with ThreadPoolExecutor(1) as background:
        work = background.submit(crew.play_chunks, [games], lambda *rows: finished.append(rows))
        while wait([work], timeout=POLL_SECONDS).not_done:
            if not _is_wanted(worker, task):
                post.signal.stop = True
            elif time.monotonic() - reported > REPORT_SECONDS:
                reported = time.monotonic()
                worker.log_event(PROGRESS, (post.job, games.start, post.hand.games_played - before))
    work.result()


def _is_wanted(worker: Any, task: str) -> bool:
    """The scheduler also cancels the tasks of a client that is gone."""
    state = getattr(worker.state.tasks.get(task), "state", "cancelled")
    return state != "cancelled" and worker.status.name not in ("closing", "closed", "failed")
