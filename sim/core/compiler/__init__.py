"""Turns annotated Python functions over records into machine code, with Numba.

`@compiled` only marks a function, which stays plain Python. `native(function)` gives its machine code, with that of
every marked function it calls; so does assigning it to a `Callable` field of a record. Numba is imported only if that
code is not in the cache. With NUMBA_DISABLE_JIT=1 nothing is compiled, and a debugger can step through the rules.
"""

import os
from collections.abc import Callable
from typing import Any, ParamSpec, TypeVar

from sim.core.compiler.callbacks import Callback

P = ParamSpec("P")
R = TypeVar("R")

MARKED: list[Callable[..., Any]] = []
UNCOMPILED = os.environ.get("NUMBA_DISABLE_JIT", "0") not in ("", "0")
BOUNDS_CHECKED = os.environ.get("NUMBA_BOUNDSCHECK", "0") not in ("", "0")


def compiled(function: Callable[P, R]) -> Callable[P, R]:
    """Mark a function as callable from compiled code. Its annotations are its one signature."""
    MARKED.append(function)
    return function


def native(function: Callable[P, R]) -> Callable[P, R]:
    """The function as machine code, which runs without the interpreter lock."""
    if UNCOMPILED:
        return function
    from sim.core.compiler.calling import caller_of

    return caller_of(function)


def address_of_function(function: Callable[..., Any]) -> int:
    """Where the function's machine code starts."""
    if UNCOMPILED:
        return 0
    if isinstance(function, Callback):
        return function.address
    from sim.core.compiler.entries import load_entry

    return load_entry(function).address
