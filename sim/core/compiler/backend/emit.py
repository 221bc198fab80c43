"""Compiles entry points, each with all that it calls, into object files that need nothing of Numba's to run."""

import gc
import os
import pickle
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import joblib
import llvmlite
from llvmlite import binding as llvm

from sim.core.compiler.backend import optimise
from sim.core.compiler.backend.functions import RARE_SYMBOLS, register_everything, translated
from sim.core.compiler.backend.numba_internals import global_compiler_lock, modules_of, target_options

THREADS = 6
"""One thread at a time translates, while each of the others can wait for a process in which LLVM optimises."""
OBJECTS_BETWEEN_COLLECTIONS = 200_000
RUNTIME_PREFIXES = ("NRT_", "numba", "Py", "_Py", "_Z")
"""The names of Numba's and Python's own functions start with these."""

# The loops of a board game run a handful of times, and its branches are hard to predict. No result depends on these.
VECTORISE_LOOPS = False
LLVM_OPTIONS = ["-unroll-runtime=false", "-inline-threshold=800"]
if llvm.get_process_triple().startswith("x86"):
    LLVM_OPTIONS.append("-x86-cmov-converter=false")


def emit_all(functions: Sequence[Callable[..., Any]], symbol: str) -> Iterator[tuple[Callable[..., Any], bytes]]:
    """Yield each function with its object file, as soon as that is ready."""
    tasks = (joblib.delayed(lambda each: (each, emit(each, symbol)))(function) for function in functions)
    with _collecting_rarely():
        yield from joblib.Parallel(THREADS, backend="threading", return_as="generator_unordered")(tasks)


def emit(function: Callable[..., Any], symbol: str) -> bytes:
    """Return an object file in which the function is named `symbol`."""
    with global_compiler_lock:
        register_everything()
        entry = translated(function)
        parts = (*modules_of(entry), entry.symbol, symbol, set(RARE_SYMBOLS))
        settings = (target_options(), LLVM_OPTIONS, VECTORISE_LOOPS)
    done = subprocess.run(
        [sys.executable, "-P", optimise.__file__],
        input=pickle.dumps((parts, settings)),
        capture_output=True,
        env=os.environ | {"PYTHONPATH": str(Path(llvmlite.__file__).parents[1])},
        start_new_session=True,  # so that Ctrl-C reaches this process alone, which decides whether to stop
    )
    if done.returncode != 0:
        raise RuntimeError(f"LLVM could not compile {function.__name__}. {done.stderr.decode(errors='replace')}")
    needed, code = pickle.loads(done.stdout)
    for name in needed:
        if name.startswith(RUNTIME_PREFIXES):
            raise TypeError(f"{function.__name__} needs {name}. Use only numbers, records and constant messages.")
    return bytes(code)


@contextmanager
def _collecting_rarely() -> Iterator[None]:
    """Numba makes millions of objects, and Python would spend a tenth of the time looking for garbage among them."""
    before = gc.get_threshold()
    gc.set_threshold(OBJECTS_BETWEEN_COLLECTIONS)
    try:
        yield
    finally:
        gc.set_threshold(*before)
