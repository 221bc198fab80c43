"""Compiles calls between `@compiled` functions.

Numba would optimise each function and emit its machine code, then do both again in every caller. Here a called
function stops at LLVM IR, once, and only the entry point that links it is optimised and emitted.
"""

import ctypes
from collections.abc import Callable, Iterator
from functools import cache
from typing import Any

from numba import types
from numba.extending import lower_builtin

from sim.core.compiler.backend import primitives, vectors  # noqa: F401 (importing them registers them with Numba)
from sim.core.compiler.backend.numba_internals import Translated, call_translated, declare, translate
from sim.core.compiler.backend.records import allow_on_stack
from sim.core.compiler.backend.types import matching, signature_of
from sim.core.compiler.marking import LEFT_OUT, MARKED, RARE

RARE_SYMBOLS: set[str] = set()
"""The names in LLVM of the `@rarely_called` functions that have been translated."""


@cache
def translated(function: Callable[..., Any]) -> Translated:
    """Return the function's LLVM IR. Call `register_everything` first."""
    result = translate(function, signature_of(function))
    if function in RARE:
        RARE_SYMBOLS.add(result.symbol)
    return result


@cache
def _allow_calls(function: Callable[..., Any]) -> None:
    declared = signature_of(function)
    declare(function, lambda *args: matching(args, declared))

    @lower_builtin(function, types.VarArg(types.Any))
    def call(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return call_translated(context, builder, translated(function), sig, args)


@cache
def _leave_out_calls(function: Callable[..., None]) -> None:
    declare(function, types.none)
    lower_builtin(function, types.VarArg(types.Any))(lambda *_: None)


def _record_classes(base: Any = ctypes.Structure) -> Iterator[Any]:
    for subclass in base.__subclasses__():
        if "hints" in vars(subclass):
            yield subclass
            yield from _record_classes(subclass)


def register_everything() -> None:
    """Make every marked function and every record class known to Numba."""
    for function in MARKED:
        _allow_calls(function)
    for function in LEFT_OUT:
        _leave_out_calls(function)
    for record in _record_classes():
        allow_on_stack(record)
