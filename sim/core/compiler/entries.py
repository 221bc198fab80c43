"""Loads entry points, the functions that Python calls or that compiled code calls by address. Only these are cached."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, NamedTuple

from llvmlite import binding as llvm

from sim.core.compiler.cache import keep_code, read_code
from sim.core.compiler.processor import new_loader

SYMBOL = "entry_point"


class Entry(NamedTuple):
    address: int
    owner: Any
    """The LLVM engine that keeps the machine code alive."""


_before_compiling: list[Callable[[], None]] = []
_entries: dict[Callable[..., Any], Entry] = {}
_loading = threading.RLock()


@contextmanager
def before_compiling(action: Callable[[], None]) -> Iterator[None]:
    """Run an action once, as soon as anything in this block turns out not to be in the cache."""
    _before_compiling.append(action)
    try:
        yield
    finally:
        _before_compiling.clear()


def load_entry(function: Callable[..., Any]) -> Entry:
    """Return a function's machine code, from the cache or newly compiled."""
    with _loading:
        if function not in _entries:
            _entries[function] = _load(read_code(function) or _compile(function))
        return _entries[function]


def _compile(function: Callable[..., Any]) -> bytes:
    while _before_compiling:
        _before_compiling.pop()()
    from sim.core.compiler.backend.emit import emit  # importing Numba takes longer than all the rest of a start

    code = emit(function, SYMBOL)
    keep_code(function, code)
    return code


def _load(code: bytes) -> Entry:
    loader = new_loader()
    loader.add_object_file(llvm.ObjectFileRef.from_data(code))
    loader.finalize_object()
    return Entry(loader.get_function_address(SYMBOL), loader)
