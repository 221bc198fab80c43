"""Turns annotated Python functions over records into machine code, with Numba.

`@compiled` only marks a function, which stays plain Python. `native(function)` gives its machine code, with that of
every marked function it calls; so does assigning it to a `Callable` field of a record. Numba is imported only if that
code is not in the cache. With NUMBA_DISABLE_JIT=1 nothing is compiled, and a debugger can step through the rules.
"""

import ctypes
from collections.abc import Callable
from typing import Any

from sim.core.compiler.callbacks import Callback
from sim.core.compiler.marking import UNCOMPILED, P, R, compiled, rarely_called, uncompiled_only

__all__ = ["UNCOMPILED", "address_of_function", "compiled", "native", "rarely_called", "uncompiled_only"]


def native(function: Callable[P, R]) -> Callable[P, R]:
    """Return the function as machine code, which runs without the interpreter lock."""
    if UNCOMPILED:
        return function
    from sim.core.compiler.calling import caller_of
    from sim.core.compiler.entries import fill_slots

    caller = caller_of(function)
    fill_slots()
    return caller


def address_of_function(function: Callable[..., Any]) -> int:
    """Return the address of a slot that will hold that of the function's machine code by the time any is run."""
    if UNCOMPILED:
        return 0
    if isinstance(function, Callback):
        return function.address
    from sim.core.compiler.entries import slot_of

    return ctypes.addressof(slot_of(function))
