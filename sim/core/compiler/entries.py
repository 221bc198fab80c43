"""Entry points: functions that Python calls, or that compiled code calls by address. Only these are cached."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any, NamedTuple

import numba
from numba.core import event
from numba.core.compiler_lock import global_compiler_lock

from sim.core.compiler.cache import cache_folder
from sim.core.compiler.helpers import EntryCompiler, register_everything
from sim.core.compiler.types import signature_of


class Entry(NamedTuple):
    call: Callable[..., Any]
    address: int
    dispatcher: Any  # owns the machine code


class _BeforeCompiling(event.Listener):
    """Numba tells its listeners of real compilations only, not of loads from the cache."""

    def __init__(self, action: Callable[[], None]) -> None:
        self.action: Callable[[], None] | None = action

    def on_start(self, _event: Any) -> None:
        action, self.action = self.action, None
        if action:
            action()

    def on_end(self, _event: Any) -> None:
        pass


@contextmanager
def before_compiling(action: Callable[[], None]) -> Iterator[None]:
    """Run an action once, as soon as anything in this block turns out to need compiling."""
    with event.install_listener("numba:compile", _BeforeCompiling(action)):
        yield


@cache
def load_entry(function: Callable[..., Any]) -> Entry:
    declared = signature_of(function)
    with global_compiler_lock, before_compiling(register_everything):
        dispatcher = _cached_dispatcher(function)
        call = dispatcher.compile(declared)
        result = dispatcher.overloads[declared.args]
        return Entry(call, result.library.get_pointer_to_function(result.fndesc.llvm_func_name), dispatcher)


def _cached_dispatcher(function: Callable[..., Any]) -> Any:
    # Numba reads its cache folder when a dispatcher is made. Other users of Numba in this process keep theirs.
    theirs, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache_folder())
    try:
        return numba.njit(
            function, cache=True, nogil=True, error_model="numpy", no_cfunc_wrapper=True, pipeline_class=EntryCompiler
        )
    finally:
        numba.config.CACHE_DIR = theirs
