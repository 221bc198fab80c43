"""The subprocesses that run a user's code. They are kept for the next batch, since starting one is slow.

They come from joblib's loky, which starts a fresh interpreter on every system and never runs the main script again.
Each is driven separately, since in loky's own pool one that died would end the others too, and hide which it was.
"""

import ctypes
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing.shared_memory import SharedMemory
from pathlib import Path
from queue import SimpleQueue
from typing import Any, NamedTuple, TypeVar

from joblib.externals.loky import ProcessPoolExecutor
from joblib.externals.loky.backend import get_context

from sim.core.compiler import UNCOMPILED
from sim.core.contract.engine import StopFlag
from sim.core.datatypes.records import Record
from sim.run.execution.serialization import deserialize
from sim.run.execution.worker import LoopWorker
from strategies.plugins.faults import guard_user_code

ALIGNMENT = 64
THREAD_LIMITS = ("OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS")
END_SECONDS = 1.0
POLL_SECONDS = 0.05
POLLS_TO_STOP = 10
"""A process that has not stopped after so many polls is stuck in a user's code, and is terminated."""

T = TypeVar("T")

_idle: list["Subprocess"] = []
_idle_lock = threading.Lock()


class SharedRecords:
    """A stop flag and a record of each given type, in one block of shared memory.

    A worker shares them with its subprocess. They outlast the subprocess, however that ends.
    """

    def __init__(self, types: Sequence[type[Record]], name: str | None = None) -> None:
        """Make them new and zeroed, or open those that another process made under this name."""
        kinds: list[Any] = [StopFlag, *types]
        sizes = [-(-ctypes.sizeof(kind) // ALIGNMENT) * ALIGNMENT for kind in kinds]
        self.memory = SharedMemory(name, create=name is None, size=sum(sizes))
        buffer: Any = self.memory.buf
        start = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
        records = [kind.from_address(start + sum(sizes[:index])) for index, kind in enumerate(kinds)]
        for record in records:
            record.memory = self.memory  # it stays mapped for as long as any of them is in use
        self.stop_flag, *self.records = records


class WorkerSetup(NamedTuple):
    """All that a subprocess needs to make its copy of a worker."""

    serialized: bytes
    """The function that makes the worker, and its `shared_types`. They are loaded once the import path is set."""
    shared: str
    folder: Path
    import_path: list[str]


class Subprocess:
    """A process that calls a worker's `run_loop` on request. Only one thread may use it at a time."""

    shared: SharedRecords

    def __init__(self) -> None:
        context = get_context("loky")
        self._pipe, child_end = context.Pipe()
        self._process = context.Process(target=_serve, args=(child_end,), daemon=True, env=_environment())
        with _ctrl_c_blocked(), _children_allowed():
            self._process.start()
        child_end.close()
        self._setup: WorkerSetup | None = None
        self._is_listening = self._is_busy = False

    def is_ready(self) -> bool:
        return not self._is_busy and bool(self._process.is_alive())

    def assign(self, serialized: bytes, shared: SharedRecords) -> None:
        self.shared, self._setup = shared, WorkerSetup(serialized, shared.memory.name, Path.cwd(), list(sys.path))

    def run_loop(self, first: int, count: int, stop_flag: StopFlag) -> Any:
        """Return the result of the worker's `run_loop`, or None if the process had to be terminated.

        Raise what play raised, or ChildProcessError if the process died.
        """
        self._is_busy = True
        try:
            if not self._is_listening:  # until it is, sending would block, and Ctrl-C would have to wait
                self._is_listening = self._receive(stop_flag)
            with suppress(OSError):  # `_receive` will find that it is dead
                self._pipe.send((self._setup, first, count))
            result = self._receive(stop_flag)
        except TimeoutError:
            self.terminate()
            return None
        self._setup, self._is_busy = None, False
        if isinstance(result, Exception):
            raise result
        return result

    def terminate(self) -> None:
        self._pipe.close()
        self._process.terminate()
        self._process.join(END_SECONDS)

    def release(self) -> None:
        """Keep the process for another worker if it is idle, or else terminate it."""
        if self.is_ready():
            _idle.append(self)
        else:
            self.terminate()
        self.shared.memory.unlink()

    def _receive(self, stop_flag: StopFlag) -> Any:
        """Return the next message. Pass a stop on to the process, and raise TimeoutError if it does not obey."""
        polls_left = POLLS_TO_STOP
        with suppress(EOFError, OSError):
            while polls_left and not self._pipe.poll(POLL_SECONDS) and self._process.is_alive():
                self.shared.stop_flag.stop = stop_flag.stop
                polls_left -= stop_flag.stop
            if self._pipe.poll():  # the pipe of a dead process stays open if it has a child of its own
                return self._pipe.recv()
        if not polls_left:
            raise TimeoutError
        self._process.join(END_SECONDS)
        code = self._process.exitcode or 0
        raise ChildProcessError(f"was killed by signal {-code}" if code < 0 else f"ended with code {code}")


def acquire(serialized: bytes, types: Sequence[type[Record]]) -> Subprocess:
    """Return an idle or a new subprocess, assigned to this worker. The caller must release it."""
    with _idle_lock:
        shared = SharedRecords(types)
        _idle[:] = [process for process in _idle if process.is_ready()]
        process = _idle.pop() if _idle else Subprocess()
    process.assign(serialized, shared)
    return process


def call_as_a_worker_would(function: Callable[[], T]) -> T:
    """Call a function in a process with a worker's settings, where a set has the order that it had in play."""
    with ProcessPoolExecutor(1, env=_environment()) as executor:
        result: T = executor.submit(function).result()
    return result


def _environment() -> dict[str, str]:
    """Return the settings for a subprocess.

    Sets of text then keep one order in every run, no file in the working folder hides a library, and a job is one core.
    """
    settings = {"PYTHONHASHSEED": "0", "PYTHONSAFEPATH": "1"} | {name: os.getenv(name, "1") for name in THREAD_LIMITS}
    if not UNCOMPILED:
        from sim.core.compiler.cache import cache_folder

        settings["PARKBENCH_CACHE"] = str(cache_folder().parent.resolve())
    return settings


@contextmanager
def _ctrl_c_blocked() -> Iterator[None]:
    """Block Ctrl-C. A new process inherits the block, so Ctrl-C cannot reach it before it is able to ignore it."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


@contextmanager
def _children_allowed() -> Iterator[None]:
    """Let a daemon, as a cluster's worker often is, start processes. That is safe, since ours end with their parent."""
    parent = multiprocessing.current_process()
    was_daemon, parent.daemon = parent.daemon, False
    try:
        yield
    finally:
        parent.daemon = was_daemon


def _serve(pipe: Any) -> None:
    """Answer requests in the subprocess. It leaves Ctrl-C to its parent, and ends as soon as the parent does."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.dup2(2, 1)
    requests: SimpleQueue[tuple[WorkerSetup | None, int, int]] = SimpleQueue()
    end_process = os._exit

    def listen() -> None:
        with suppress(EOFError, OSError):
            pipe.send(True)  # says that it is listening
            while True:
                requests.put(pipe.recv())
        end_process(0)

    threading.Thread(target=listen, daemon=True).start()
    with guard_user_code():
        while True:
            setup, first, count = requests.get()
            try:
                if setup:
                    worker = _make_worker(setup)
                result = worker.run_loop(first, count)
            except Exception as error:
                result = error
            sys.stderr.flush()
            with suppress(OSError):
                pipe.send(result)


def _make_worker(setup: WorkerSetup) -> LoopWorker:
    os.chdir(setup.folder)
    sys.path[:] = setup.import_path
    make, types = deserialize(setup.serialized)
    shared = SharedRecords(types, setup.shared)
    worker: LoopWorker = make(shared.stop_flag)
    worker.use_records(*shared.records)
    return worker
