"""Loads entry points, the functions that Python calls or that compiled code calls by address. Only these are cached.

Each has a slot, which holds the address of its machine code, and a record's `Callable` field points at that slot. So
an entry point that is not in the cache can wait until machine code is about to run, and all that have waited are then
compiled together, on several cores.
"""

import ctypes
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from llvmlite import binding as llvm

from sim.core.compiler.cache import keep_code, read_code
from sim.core.compiler.processor import new_loader

SYMBOL = "entry_point"


class Entry:
    """The machine code of one function. The slot is empty until that is loaded."""

    def __init__(self) -> None:
        self.slot = ctypes.c_void_p()

    def load(self, code: bytes) -> None:
        self._owner = new_loader()
        self._owner.add_object_file(llvm.ObjectFileRef.from_data(code))
        self._owner.finalize_object()
        self.slot.value = self._owner.get_function_address(SYMBOL)


_before_compiling: list[Callable[[], None]] = []
_entries: dict[Callable[..., Any], Entry] = {}
_waiting: list[Callable[..., Any]] = []
_loading = threading.RLock()


@contextmanager
def before_compiling(action: Callable[[], None]) -> Iterator[None]:
    """Run an action once, as soon as anything in this block turns out not to be in the cache."""
    _before_compiling.append(action)
    try:
        yield
    finally:
        _before_compiling.clear()


def slot_of(function: Callable[..., Any]) -> ctypes.c_void_p:
    """Return a function's slot. If its code is not in the cache, that stays empty until `fill_slots` is called."""
    with _loading:
        entry = _cached_entry(function)
        if not entry.slot and function not in _waiting:
            _waiting.append(function)
        return entry.slot


def fill_slots() -> None:
    """Compile every function whose slot was given out empty. Call this before any machine code runs."""
    if _waiting:
        with _loading:
            _compile(_waiting)
            _waiting.clear()


def load_entry(function: Callable[..., Any]) -> int:
    """Return the address of a function's machine code, from the cache or newly compiled."""
    with _loading:
        entry = _cached_entry(function)
        _compile([*_waiting, function])
        return entry.slot.value or 0


def _cached_entry(function: Callable[..., Any]) -> Entry:
    entry = _entries.setdefault(function, Entry())
    if not entry.slot and (code := read_code(function)):
        entry.load(code)
    while not entry.slot and _before_compiling:
        _before_compiling.pop()()
    return entry


def _compile(functions: list[Callable[..., Any]]) -> None:
    if missing := [function for function in dict.fromkeys(functions) if not _entries[function].slot]:
        from sim.core.compiler.backend.emit import emit_all  # importing Numba takes longer than all the rest of a start

        for function, code in emit_all(missing, SYMBOL):
            keep_code(function, code)
            _entries[function].load(code)
