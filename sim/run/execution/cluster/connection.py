"""The connection to a Dask scheduler, which watches it and its workers. Nothing here waits without a limit."""

import asyncio
import logging
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from distributed import Client, KilledWorker
from distributed.versions import VersionMismatchWarning

from sim.core.contract.engine import StopFlag
from sim.core.errors import InputError, PlayError
from sim.run.execution.cluster.code_version import CURE, CodeVersion, local_version
from sim.run.execution.cluster.remote_worker import PROGRESS
from sim.run.execution.threads import POLL_SECONDS, wait_for

START_SECONDS = 10.0
WORKER_SECONDS = 10.0
"""Before play, the scheduler has the first of these times to answer, and then the second to get a worker."""
PATIENCE_SECONDS = 60.0
"""In play, this is how long to wait for a silent scheduler, or for a worker when all are gone."""
WATCH_SECONDS = 0.5
SHARE_SECONDS = 3.0
GRACE_SECONDS = 0.5
"""Dask has this long to close a connection, or to give one up."""
REPORTS_KEPT = 10_000
NOISY_LOGS = ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio")
RESUME = "Start it again, and add --resume to go on."

T = TypeVar("T")


class Connection:
    """A Dask client, with what is known of the cluster's health."""

    def __init__(self, client: Any, address: str, say: Callable[[str], None]) -> None:
        self.client, self.address, self._say = client, address, say
        self.threads = 0
        """The threads of the workers that can play now."""
        self.reports: deque[tuple[str, int, int]] = deque(maxlen=REPORTS_KEPT)
        self._checked: set[str] = set()
        self._problem: str | None = None
        self._outage: tuple[str, float] | None = None
        """What the cluster lacks, and since when."""
        self._said: set[object] = set()

    def start(self) -> Future[None]:
        """Raise InputError if the cluster cannot play. Otherwise start watching it, and return the watch to cancel."""
        try:
            self._run_async(asyncio.wait_for(self._check_cluster(), 2 * START_SECONDS + WORKER_SECONDS)).result()
        except OSError:
            self._problem = "the cluster does not answer. Look at the logs of its scheduler and workers."
        if self._problem or not self.threads:
            cure = f"Start one with: dask worker {self.address}"
            problem = self._problem or f"the scheduler has no worker, after {WORKER_SECONDS:g} s. {cure}"
            raise InputError(f"--cluster {self.address}: {problem}")
        self.client.subscribe_topic(PROGRESS, lambda event: self.reports.append(event[1]))
        return self._run_async(self._watch())

    def share(self, value: object, stop_flag: StopFlag) -> Any:
        """Return a Dask future of the value. It is a task's result, so the scheduler can make it again if it is lost.

        Dask sends a task to where its input is, so every worker gets a copy first, unless that is slow.
        """
        self._say_once("playing", f"Playing on {self.address}, where a worker first compiles any game new to it.")
        self.check()
        shared = self.client.submit(_identity, value, pure=False)

        async def copy() -> None:
            await asyncio.wait_for(self.client.replicate([shared], asynchronous=True), SHARE_SECONDS)

        copying = self._run_async(copy())
        wait_for(copying, lambda: (stop_flag.stop or self.client.status != "running") and copying.cancel())
        return shared

    def submit(self, task: Callable[..., T], *arguments: object) -> Future[T]:
        """Start a task, and return a future that is done once the result is on this machine, or Dask has given up.

        Dask's own future is done sooner, and fetching its result then has no time limit if the worker is lost.
        Cancelling the future cancels the task.
        """

        async def fetch() -> T:
            remote = self.client.submit(task, *arguments, pure=False)
            try:
                result: T = await remote
                return result
            finally:
                remote.release()

        return self._run_async(fetch())

    def check(self) -> None:
        """Raise PlayError if play cannot go on."""
        if self.client.status != "running":
            raise self._failure(f"the scheduler is gone. {RESUME}")
        if self._problem:
            raise self._failure(self._problem)
        if outage := self._outage:
            what, since = outage
            if time.monotonic() - since > PATIENCE_SECONDS:
                raise self._failure(f"the cluster has had {what} for {PATIENCE_SECONDS:g} s. {RESUME}")
            self._say_once(outage, f"The cluster has {what}. Waiting up to {PATIENCE_SECONDS:g} s.")

    def result_of(self, task: Future[T]) -> T:
        """Return the result of a submitted task that is done, or raise PlayError with the reason that Dask gave up."""
        try:
            return task.result()
        except Exception as error:
            raise self._explain(error) from None

    def _explain(self, error: Exception) -> PlayError:
        self.check()
        if isinstance(error, KilledWorker):
            deaths = f"{error.allowed_failures + 1} workers in turn died on the same games"
            return self._failure(f"{deaths}. Their logs say why; often it is their --memory-limit. {RESUME}")
        reason = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".")
        return self._failure(f"Dask gave up some games ({reason}). Look at the logs of the cluster. {RESUME}")

    async def _check_cluster(self) -> None:
        try:
            version = await self.client.run_on_scheduler(local_version)
        except Exception as error:
            version = error
        self._check_version("the scheduler", version)
        deadline = time.monotonic() + WORKER_SECONDS
        while not self._problem and not await self._count_threads() and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
        await self._check_new_workers()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                threads = await asyncio.wait_for(self._count_threads(), START_SECONDS)
                outage = None if threads else "no worker that can play"
            except Exception:
                outage = "no answer from its scheduler"
            if outage is None or self._outage is None:
                self._outage = (outage, time.monotonic()) if outage else None
            with suppress(Exception):
                await asyncio.wait_for(self._check_new_workers(), START_SECONDS)

    async def _count_threads(self) -> int:
        self._workers: dict[str, int] = await self.client.scheduler.ncores_running()
        self.threads = sum(self._workers.values())
        return self.threads

    async def _check_new_workers(self) -> None:
        if self.threads and (new := sorted(self._workers.keys() - self._checked)):
            versions = await self.client.run(local_version, workers=new, on_error="return")
            for worker, version in versions.items():
                self._check_version(f"the worker at {worker}", version)
                if isinstance(version, CodeVersion):
                    self._checked.add(worker)

    def _check_version(self, who: str, answer: object) -> None:
        """Record a problem if a machine's answer is not our version. An OSError means that a worker has just left."""
        problem = None
        if isinstance(answer, CodeVersion):
            problem = answer.difference_from(local_version())
        elif not isinstance(answer, OSError):
            problem = f"lacks Parkbench {local_version().version} ({answer})"
        if problem and not self._problem:
            self._problem = f"{who} {problem}. {CURE}"

    def _run_async(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self.client.loop.asyncio_loop)

    def _say_once(self, about: object, text: str) -> None:
        if about not in self._said:
            self._said.add(about)
            self._say(text)

    def _failure(self, problem: str) -> PlayError:
        return PlayError(f"--cluster {self.address}: {problem}")


@contextmanager
def connected(address: str, say: Callable[[str], None]) -> Iterator[Connection]:
    """Connect to the scheduler for the length of the block. Leaving it cancels whatever is still on the cluster."""
    with _quiet():
        client = _client_for(address)
        try:
            connection = Connection(client, address, say)
            with ExitStack() as undo:
                undo.callback(connection.start().cancel)
                yield connection
        finally:
            with suppress(Exception):
                client.close(timeout=GRACE_SECONDS)


def _client_for(address: str) -> Any:
    """Connect on a thread that can be abandoned, since Dask's time limit does not cover a listener that is silent."""
    made: Future[Any] = Future()

    def connect() -> None:
        try:
            made.set_result(Client(address, timeout=START_SECONDS, set_as_default=False, name="parkbench"))
        except Exception as error:
            made.set_exception(error)

    threading.Thread(target=connect, daemon=True).start()
    try:
        return made.result(START_SECONDS + GRACE_SECONDS)
    except Exception as error:
        if isinstance(error, OSError) and not isinstance(error, FileNotFoundError):
            cure = "Check the address, or start one with: dask scheduler"
            problem = f"no scheduler answered there in {START_SECONDS:g} s. {cure}"
        else:
            tls = " and the certificates under distributed.comm.tls in Dask's config" * address.startswith("tls")
            problem = f"cannot connect ({' '.join(str(error).split())}). Check the address{tls}."
        raise InputError(f"--cluster {address}: {problem}") from None


@contextmanager
def _quiet() -> Iterator[None]:
    """Silence Dask's logs and warnings, so that a failure is reported once, in our words."""
    with ExitStack() as undo, warnings.catch_warnings():
        warnings.simplefilter("ignore", VersionMismatchWarning)
        for log in map(logging.getLogger, NOISY_LOGS):
            undo.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL + 1)
        yield


def _identity(value: T) -> T:
    return value
