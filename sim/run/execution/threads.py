"""Compiled play runs on other threads, where it releases the interpreter lock, so that this one can answer Ctrl-C."""

import threading
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Future, wait
from contextlib import suppress
from itertools import takewhile
from queue import SimpleQueue
from typing import Any, TypeVar

import joblib

from sim.core.contract.engine import StopFlag

POLL_SECONDS = 0.1
STOP_SECONDS = 1.0

W = TypeVar("W")
T = TypeVar("T")
R = TypeVar("R")


def map_on_threads(task: Callable[[W, T], R], workers: Sequence[W], items: Iterable[T], stop_flag: StopFlag) -> list[R]:
    """Call `task` with an idle worker for each item, on one joblib thread per worker, and return the results in order.

    Items are taken as they are needed, until the stop flag is set. A failure or Ctrl-C sets the flag. The first failure
    is raised only when all running tasks have ended, so that they can save what they have finished.
    """
    idle: SimpleQueue[W] = SimpleQueue()
    for worker in workers:
        idle.put(worker)
    failures: list[Exception] = []

    def run(item: T) -> R | None:
        worker = idle.get()
        try:
            return task(worker, item)
        except Exception as error:
            failures.append(error)
            stop_flag.stop = True
            return None
        finally:
            idle.put(worker)

    tasks = map(joblib.delayed(run), takewhile(lambda _item: not stop_flag.stop, items))
    try:
        results: list[R] = joblib.Parallel(len(workers), backend="threading", batch_size=1)(tasks)
    except BaseException:
        stop_flag.stop = True
        raise
    if failures:
        raise failures[0]
    return results


def wait_for(future: Future[Any], on_poll: Callable[[], object]) -> None:
    """Wait until the future is done or cancelled, and call `on_poll` ten times a second meanwhile."""
    while not future.cancelled() and wait([future], POLL_SECONDS).not_done:
        on_poll()


def run_stoppable(
    work: Callable[[], T], stop_flag: StopFlag, on_poll: Callable[[], object] = lambda: None, must_end: bool = False
) -> T:
    """Run `work` on another thread and return its result, calling `on_poll` on this thread meanwhile.

    Ctrl-C, or an error in `on_poll`, sets the stop flag and gives the work a second to end. With `must_end` it has as
    long as it needs, whatever further Ctrl-C comes: no thread may go on writing once the run folder is unlocked.
    """
    outcome: Future[T] = Future()

    def run() -> None:
        if outcome.set_running_or_notify_cancel():
            try:
                outcome.set_result(work())
            except BaseException as error:
                outcome.set_exception(error)

    try:
        threading.Thread(target=run, daemon=True).start()
        wait_for(outcome, on_poll)
    except BaseException:
        stop_flag.stop = True
        if not outcome.cancel() and not must_end:
            wait([outcome], STOP_SECONDS)
        while must_end and not outcome.done():
            with suppress(KeyboardInterrupt):
                wait([outcome])
        raise
    return outcome.result()
