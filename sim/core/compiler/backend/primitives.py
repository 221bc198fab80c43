"""Compiles the functions of `sim.core.compiler.primitives`."""

import ctypes
from typing import Any

from numba import types
from numba.extending import lower_builtin, type_callable

from sim.core.compiler import primitives
from sim.core.compiler.backend.numba_internals import memset, raw_memmove
from sim.core.compiler.backend.records import allocate
from sim.core.compiler.backend.types import BIT, RecordType
from sim.core.compiler.marking import BOUNDS_CHECKED
from sim.core.compiler.primitives import POISON

type_callable(primitives.lowest_bit)(lambda _context: lambda bits: types.int64(types.int64))
type_callable(primitives.count_bits)(lambda _context: lambda bits: types.int64(types.int64))
type_callable(primitives.copy_bytes)(lambda _context: lambda to, source, count: types.none(to, source, types.int64))
type_callable(primitives.clear_bytes)(lambda _context: lambda target, count: types.none(target, types.int64))
type_callable(primitives.uninitialized)(lambda _context: lambda kind: RecordType(kind.typing_key))
type_callable(primitives.record_in)(lambda _context: lambda kind, memory: RecordType(kind.typing_key))


@lower_builtin(primitives.lowest_bit, types.int64)
def _lowest_bit(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    return builder.cttz(args[0], BIT(0))


@lower_builtin(primitives.count_bits, types.int64)
def _count_bits(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


@lower_builtin(primitives.copy_bytes, RecordType, RecordType, types.int64)
def _copy_bytes(_context: Any, builder: Any, _sig: Any, args: Any) -> None:
    raw_memmove(builder, *args, 1)


@lower_builtin(primitives.clear_bytes, RecordType, types.int64)
def _clear_bytes(_context: Any, builder: Any, _sig: Any, args: Any) -> None:
    memset(builder, *args, 0)


@lower_builtin(primitives.uninitialized, types.Function)
def _uninitialized(_context: Any, builder: Any, sig: Any, _args: Any) -> Any:
    return allocate(builder, sig.return_type.ctype, POISON if BOUNDS_CHECKED else None)


@lower_builtin(primitives.record_in, types.Function, RecordType)
def _record_in(_context: Any, _builder: Any, sig: Any, args: Any) -> Any:
    if ctypes.sizeof(sig.return_type.ctype) > ctypes.sizeof(sig.args[1].ctype):
        raise TypeError(f"{sig.return_type} does not fit in {sig.args[1]}")
    return args[1]
