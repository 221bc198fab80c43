"""joblib's Dask backend, made safe for a long run.

As it comes, it waits for ever on a task that Dask gave up, plays in this process if the cluster has one thread, leaves
its tasks running when it is stopped, and sends more work however many results are waiting to be saved.
"""

from collections.abc import Callable
from concurrent.futures import Future
from queue import Empty, SimpleQueue
from typing import Any

from joblib._dask import DaskDistributedBackend

Callback = Callable[[Any], None]


class LostTaskError(Exception):
    """Dask has given a task up. The argument is its own error."""


class PacedBackend(DaskDistributedBackend):
    """joblib hears of a finished task, and so sends the next, only through `deliver`."""

    def __init__(self, client: Any) -> None:
        super().__init__(client=client)
        self.in_flight = 0
        self._finished: SimpleQueue[tuple[Callback, Future[Any]]] = SimpleQueue()

    def effective_n_jobs(self, n_jobs: int) -> int:
        """Any number above one. The caller says how many tasks to send."""
        return 2

    def submit(self, func: Any, callback: Callback) -> Any:
        self.in_flight += 1
        future = super().submit(func, lambda _result: None)
        future.add_done_callback(lambda done: self._finished.put((callback, done)))
        return future

    def deliver(self, timeout: float) -> bool:
        """Whether a task finished in time. If so, joblib has its result ready."""
        try:
            callback, done = self._finished.get(timeout=timeout)
        except Empty:
            return False
        self.in_flight -= 1
        result = done.exception() or done.result()
        if isinstance(result, BaseException):
            raise LostTaskError(result)
        callback(result)
        return True

    def abort_everything(self, ensure_ready: bool = True) -> None:
        async def cancel() -> None:
            await self.client.cancel(list(self.waiting_futures.futures), asynchronous=True)

        self.client.loop.add_callback(cancel)
