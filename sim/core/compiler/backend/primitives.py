"""Compiles the functions of `sim.core.compiler.primitives`, and the conversion of a bool to a float."""

from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, lower_cast, type_callable

from sim.core.compiler import primitives
from sim.core.compiler.backend.numba_internals import global_constant, is_translating, memset, raw_memmove
from sim.core.compiler.backend.records import allocate
from sim.core.compiler.backend.types import BIT, INT, WORD, RecordType
from sim.core.compiler.marking import BOUNDS_CHECKED
from sim.core.compiler.primitives import POISON

type_callable(primitives.lowest_bit)(lambda _context: lambda bits: types.int64(types.int64))
type_callable(primitives.count_bits)(lambda _context: lambda bits: types.int64(types.int64))
type_callable(primitives.copy_bytes)(lambda _context: lambda to, source, count: types.none(to, source, types.int64))
type_callable(primitives.clear_bytes)(lambda _context: lambda target, count: types.none(target, types.int64))
type_callable(primitives.uninitialized)(lambda _context: lambda kind: RecordType(kind.typing_key))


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


@lower_cast(types.boolean, types.float64)
def _bool_to_float(context: Any, builder: Any, _source: Any, _target: Any, truth: Any) -> Any:
    """Read 0 or 1 from a table, since LLVM would turn `weight * (a > b)` into a jump that is hard to predict."""
    if not is_translating(context):  # a user's own Numba code gets Numba's own conversion
        return builder.sitofp(builder.zext(truth, INT), ir.DoubleType())
    table = global_constant(context, builder, "zero_or_one", ir.ArrayType(ir.DoubleType(), 2)([0.0, 1.0]))
    return builder.load(builder.gep(table, [WORD(0), builder.zext(truth, WORD)], inbounds=True))
