"""Entry points: functions that Python calls, or that compiled code calls by address. Only these are cached."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import Any, NamedTuple

import numba
from numba.core.compiler_lock import global_compiler_lock
from numba.core.runtime import rtsys

from sim.core.compiler.cache import cache_folder
from sim.core.compiler.helpers import EntryCompiler, register_everything
from sim.core.compiler.types import signature_of

_before_compiling: list[Callable[[], None]] = []


class Entry(NamedTuple):
    call: Callable[..., Any]
    address: int
    owner: Any
    """Keeps the machine code alive."""


@contextmanager
def before_compiling(action: Callable[[], None]) -> Iterator[None]:
    """Run an action once, as soon as anything in this block turns out not to be in the cache."""
    _before_compiling.append(action)
    try:
        yield
    finally:
        _before_compiling.clear()


@cache
def load_entry(function: Callable[..., Any]) -> Entry:
    declared = signature_of(function)
    with global_compiler_lock:
        dispatcher = _cached_dispatcher(function)
        result = _load(dispatcher, declared) or _compile(dispatcher, declared)
        return Entry(result.entry_point, result.library.get_pointer_to_function(result.fndesc.llvm_func_name), result)


def _cached_dispatcher(function: Callable[..., Any]) -> Any:
    # Numba reads its cache folder when a dispatcher is made. Other users of Numba in this process keep theirs.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        return numba.njit(
            function, cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, pipeline_class=EntryCompiler
        )
    finally:
        numba.config.CACHE_DIR = theirs


def _load(dispatcher: Any, declared: Any) -> Any:
    """Numba's own loading first imports all its NumPy and SciPy support, which our code has no use for."""
    rtsys.initialize(dispatcher.targetctx)
    try:
        return dispatcher._cache._load_overload(declared, dispatcher.targetctx)
    except Exception:  # unpickling a damaged file can raise anything
        with suppress(OSError):
            dispatcher._cache.flush()
        return None


def _compile(dispatcher: Any, declared: Any) -> Any:
    while _before_compiling:
        _before_compiling.pop()()
    register_everything()
    dispatcher.compile(declared)
    return dispatcher.overloads[declared.args]
