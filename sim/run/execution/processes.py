"""The processes that play for Python seats. They are kept for the next batch, since starting one is slow.

They are those of joblib's loky, which starts a fresh interpreter on every system and never runs the main script again.
Each is driven alone, since in a pool one that died would take the others along, and hide which it was.
"""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple

from joblib.externals.loky.backend import get_context

from sim.core.compiler import UNCOMPILED
from sim.core.datatypes.records import Record
from sim.run.execution.serialization import unpack
from sim.run.execution.shared_records import Shared
from strategies.plugins.faults import guard_user_code

THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
END_SECONDS = 1.0
LISTENING = "listening"

_idle: list["Process"] = []
_hiring = threading.Lock()


class Job(NamedTuple):
    """What a process must know to play for one worker."""

    packed: bytes
    """A `Deputy`'s `start` and `kinds`. They are unpacked once the import path is set."""
    shared: str
    folder: Path
    import_path: list[str]


class Process:
    shared: Shared
    answer: Any
    """To its last order."""

    def __init__(self) -> None:
        context = get_context("loky")
        self._pipe, their_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(their_end,), daemon=True, env=_environment())
        with _ctrl_c_held_back(), _allowed_children():
            self._process.start()
        their_end.close()
        self._job: Job | None = None
        self._order: tuple[Job | None, int, int] | None = None
        """What it is playing, or is to play once it has started."""
        self._listens = False

    def is_ready(self) -> bool:
        return self._order is None and bool(self._process.is_alive())

    def take_on(self, packed: bytes, shared: Shared) -> None:
        self.shared, self._job = shared, Job(packed, shared.memory.name, Path.cwd(), list(sys.path))

    def start_games(self, first: int, count: int) -> None:
        self._order, self._job = (self._job, first, count), None
        if self._listens:  # until then, sending would block, and Ctrl-C would have to wait
            self._send_order()

    def has_finished(self, timeout: float) -> bool:
        """Raises what play raised, or ChildProcessError if the process is dead."""
        try:
            if not self._pipe.poll(timeout) and self._process.is_alive():
                return False
            if not self._pipe.poll():  # a process of its own may still hold the pipe open
                raise EOFError
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self._process.join(END_SECONDS)
            code = self._process.exitcode or 0
            raise ChildProcessError(
                f"was killed by signal {-code}" if code < 0 else f"ended with code {code}"
            ) from None
        if answer == LISTENING:
            self._listens = True
            self._send_order()
            return False
        self._order, self.answer = None, answer
        if isinstance(answer, Exception):
            raise answer
        return True

    def end(self) -> None:
        self._pipe.close()
        self._process.terminate()
        self._process.join(END_SECONDS)

    def dismiss(self) -> None:
        if self.is_ready():
            _idle.append(self)
        else:
            self.end()
        self.shared.memory.unlink()

    def _send_order(self) -> None:
        with suppress(OSError):  # `has_finished` will find that it is dead
            self._pipe.send(self._order)


def hire(packed: bytes, kinds: Sequence[type[Record]]) -> Process:
    """A process for this job, to be dismissed afterwards."""
    with _hiring:
        shared = Shared(kinds)
        _idle[:] = [process for process in _idle if process.is_ready()]
        process = _idle.pop() if _idle else Process()
    process.take_on(packed, shared)
    return process


def _environment() -> dict[str, str]:
    """Sets of text keep one order in every run, no file in the working folder hides a library, a job is one core."""
    settings = {"PYTHONHASHSEED": "0", "PYTHONSAFEPATH": "1"} | {name: os.getenv(name, "1") for name in THREAD_LIMITS}
    if not UNCOMPILED:
        from sim.core.compiler.cache import cache_folder

        settings["PARKBENCH_CACHE"] = str(cache_folder().parent.resolve())
    return settings


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """A new process inherits this, so that Ctrl-C cannot reach it before it is able to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _allowed_children() -> Iterator[None]:
    """A cluster's worker is often a daemon, which may have none, lest they outlive it. Ours end with their parent."""
    parent = multiprocessing.current_process()
    was_daemon, parent.daemon = parent.daemon, False
    try:
        yield
    finally:
        parent.daemon = was_daemon


def _serve(pipe: Any) -> None:
    """The life of a process. Ctrl-C is its parent's to answer, and it ends as soon as that does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    orders: SimpleQueue[tuple[Job | None, int, int]] = SimpleQueue()
    end_process = os._exit

    def listen() -> None:
        with suppress(EOFError, OSError):
            pipe.send(LISTENING)
            while True:
                orders.put(pipe.recv())
        end_process(0)

    threading.Thread(target=listen, daemon=True).start()
    with guard_user_code():
        while True:
            job, first, count = orders.get()
            try:
                if job:
                    play = _start(job)
                answer = play(first, count)
            except Exception as error:
                answer = error
            sys.stderr.flush()
            with suppress(OSError):
                pipe.send(answer)


def _start(job: Job) -> Any:
    os.chdir(job.folder)
    sys.path[:] = job.import_path
    start, kinds = unpack(job.packed)
    shared = Shared(kinds, job.shared)
    return start(shared.signal, *shared.records)
