"""The line to a scheduler, and a watch on it and its workers. Nothing here waits without a limit."""

import asyncio
import logging
import threading
import time
import warnings
from collections import deque
from collections.abc import Callable, Coroutine, Iterator
from concurrent.futures import Future, wait
from contextlib import ExitStack, contextmanager, suppress
from typing import Any, TypeVar

from distributed import Client, KilledWorker
from distributed.versions import VersionMismatchWarning

from sim.core.contract.engine import StopFlag
from sim.core.errors import InputError, PlayError
from sim.run.execution.cluster.code_version import CURE, CodeVersion, local_version
from sim.run.execution.cluster.messages import PROGRESS
from sim.run.execution.pool import POLL_SECONDS

START_SECONDS = 10.0
WORKER_SECONDS = 10.0
"""Before play: for the scheduler to answer, and then for a first worker."""
PATIENCE_SECONDS = 60.0
"""In play: for a silent scheduler, or for a worker when all are gone."""
WATCH_SECONDS = 0.5
SHARE_SECONDS = 3.0
GRACE_SECONDS = 0.5
"""For Dask to close a line, or to give one up."""
REPORTS_KEPT = 10_000
NOISY_LOGS = ("distributed", "distributed.client", "tornado", "tornado.application", "asyncio")
RESUME = "Start it again, and add --resume to go on."

T = TypeVar("T")


class Connection:
    def __init__(self, client: Any, address: str, say: Callable[[str], None]) -> None:
        self.client, self.address, self._say = client, address, say
        self.threads = 0
        """Of the workers that can play now."""
        self.reports: deque[tuple[str, int, int]] = deque(maxlen=REPORTS_KEPT)
        self._fit: set[str] = set()
        self._unfit: str | None = None
        self._lack: tuple[str, float] | None = None
        """What play lacks, and since when."""
        self._said: set[object] = set()

    def start(self) -> Future[None]:
        """Refuses a cluster that cannot play. Gives the watch, to cancel."""
        try:
            self._soon(asyncio.wait_for(self._look_over(), 2 * START_SECONDS + WORKER_SECONDS)).result()
        except OSError:
            self._unfit = "the cluster does not answer. Look at the logs of its scheduler and workers."
        if self._unfit or not self.threads:
            cure = f"Start one with: dask worker {self.address}"
            problem = self._unfit or f"the scheduler has no worker, after {WORKER_SECONDS:g} s. {cure}"
            raise InputError(f"--cluster {self.address}: {problem}")
        self.client.subscribe_topic(PROGRESS, lambda event: self.reports.append(event[1]))
        return self._soon(self._watch())

    def share(self, job: object, signal: StopFlag) -> Any:
        """A Dask future for tasks to take. It is a task's result, so the scheduler can make it again if it is lost.

        Dask sends a task to where its input is, so every worker gets a copy first, unless that is slow.
        """
        self._say_once("playing", f"Playing on {self.address}, where a worker first compiles any game new to it.")
        self.check()
        shared = self.client.submit(_same, job, pure=False)

        async def copy() -> None:
            await asyncio.wait_for(self.client.replicate([shared], asynchronous=True), SHARE_SECONDS)

        copying = self._soon(copy())
        while wait([copying], timeout=POLL_SECONDS).not_done and not signal.stop and self.client.status == "running":
            pass
        copying.cancel()
        return shared

    def check(self) -> None:
        """Raises PlayError if play cannot go on."""
        if self.client.status != "running":
            raise self._failure(f"the scheduler is gone. {RESUME}")
        if self._unfit:
            raise self._failure(self._unfit)
        if lack := self._lack:
            what, since = lack
            if time.monotonic() - since > PATIENCE_SECONDS:
                raise self._failure(f"the cluster has had {what} for {PATIENCE_SECONDS:g} s. {RESUME}")
            self._say_once(lack, f"The cluster has {what}. Waiting up to {PATIENCE_SECONDS:g} s.")

    def explain(self, error: BaseException) -> PlayError:
        """Why Dask gave a task up."""
        self.check()
        if isinstance(error, KilledWorker):
            deaths = f"{error.allowed_failures + 1} workers in turn died on the same games"
            return self._failure(f"{deaths}. Their logs say why; often it is their --memory-limit. {RESUME}")
        reason = " ".join(f"{type(error).__name__}: {error}".split()).rstrip(".")
        return self._failure(f"Dask gave up some games ({reason}). Look at the logs of the cluster. {RESUME}")

    async def _look_over(self) -> None:
        try:
            edition = await self.client.run_on_scheduler(local_version)
        except Exception as error:
            edition = error
        self._judge("the scheduler", edition)
        deadline = time.monotonic() + WORKER_SECONDS
        while not self._unfit and not await self._count_threads() and time.monotonic() < deadline:
            await asyncio.sleep(POLL_SECONDS)
        await self._judge_newcomers()

    async def _watch(self) -> None:
        while True:
            await asyncio.sleep(WATCH_SECONDS)
            try:
                threads = await asyncio.wait_for(self._count_threads(), START_SECONDS)
                lack = None if threads else "no worker that can play"
            except Exception:
                lack = "no answer from its scheduler"
            if lack is None or self._lack is None:
                self._lack = (lack, time.monotonic()) if lack else None
            with suppress(Exception):
                await asyncio.wait_for(self._judge_newcomers(), START_SECONDS)

    async def _count_threads(self) -> int:
        self._workers: dict[str, int] = await self.client.scheduler.ncores_running()
        self.threads = sum(self._workers.values())
        return self.threads

    async def _judge_newcomers(self) -> None:
        if self.threads and (new := sorted(self._workers.keys() - self._fit)):
            editions = await self.client.run(local_version, workers=new, on_error="return")
            for worker, edition in editions.items():
                self._judge(f"the worker at {worker}", edition)
                if isinstance(edition, CodeVersion):
                    self._fit.add(worker)

    def _judge(self, who: str, answer: object) -> None:
        """An OSError is that of a worker which has just left."""
        problem = None
        if isinstance(answer, CodeVersion):
            problem = answer.difference_from(local_version())
        elif not isinstance(answer, OSError):
            problem = f"lacks Parkbench {local_version().version} ({answer})"
        if problem and not self._unfit:
            self._unfit = f"{who} {problem}. {CURE}"

    def _soon(self, work: Coroutine[Any, Any, T]) -> Future[T]:
        return asyncio.run_coroutine_threadsafe(work, self.client.loop.asyncio_loop)

    def _say_once(self, about: object, text: str) -> None:
        if about not in self._said:
            self._said.add(about)
            self._say(text)

    def _failure(self, problem: str) -> PlayError:
        return PlayError(f"--cluster {self.address}: {problem}")


@contextmanager
def connected(address: str, say: Callable[[str], None]) -> Iterator[Connection]:
    """Closing the line also cancels whatever is still on the cluster."""
    with _quiet():
        client = _client_for(address)
        try:
            connection = Connection(client, address, say)
            watch = connection.start()
            try:
                yield connection
            finally:
                watch.cancel()
        finally:
            with suppress(Exception):
                client.close(timeout=GRACE_SECONDS)


def _client_for(address: str) -> Any:
    """Dask's own limit does not cover a listener that says nothing, so it connects on a thread that can be left."""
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
    """What goes wrong is said once, in our words."""
    with ExitStack() as undo, warnings.catch_warnings():
        warnings.simplefilter("ignore", VersionMismatchWarning)
        for log in map(logging.getLogger, NOISY_LOGS):
            undo.callback(log.setLevel, log.level)
            log.setLevel(logging.CRITICAL + 1)
        yield


def _same(thing: T) -> T:
    return thing
