"""Teaches Numba the functions of `sim.core.datatypes.scratch`."""

import ctypes
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin
from numba.extending import type_callable

from sim.core.compiler import BOUNDS_CHECKED
from sim.core.compiler.lowering import WORD
from sim.core.compiler.types import ArrayType, RecordType
from sim.core.datatypes.scratch import CACHE_LINE, RUBBISH, laid_in, same_bytes, unfilled

BLOCK_BYTES = 32

type_callable(unfilled)(lambda _context: lambda kind: RecordType(kind.typing_key))


@lower_builtin(unfilled, types.Function)
def _unfilled(_context: Any, builder: Any, sig: Any, _args: Any) -> Any:
    size = ctypes.sizeof(sig.return_type.ctype)
    with builder.goto_entry_block():
        words = builder.alloca(ir.ArrayType(WORD, size // 8 + 1))
    pointer = builder.bitcast(words, cgutils.voidptr_t)
    if BOUNDS_CHECKED:
        cgutils.memset(builder, pointer, WORD(size), RUBBISH)
    return pointer


def _size_of(kind: Any) -> int:
    return ctypes.sizeof(kind.ctype if isinstance(kind, RecordType) else kind.item * kind.length)


@type_callable(same_bytes)
def _type_same_bytes(_context: Any) -> Any:
    return lambda first, second: types.boolean if _size_of(first) == _size_of(second) else None


@lower_builtin(same_bytes, types.Any, types.Any)
def _same_bytes(_context: Any, builder: Any, sig: Any, args: Any) -> Any:
    """In blocks, of which the last may overlap the one before."""
    size = _size_of(sig.args[0])
    width = min(size, BLOCK_BYTES)
    block = ir.VectorType(ir.IntType(8), width)
    changed = block(None)
    for start in (*range(0, size - width, width), size - width):
        places = (builder.bitcast(builder.gep(pointer, [WORD(start)]), block.as_pointer()) for pointer in args)
        changed = builder.or_(changed, builder.xor(*(builder.load(place, align=1) for place in places)))
    whole = ir.IntType(8 * width)
    return builder.icmp_unsigned("==", builder.bitcast(changed, whole), whole(0))


@type_callable(laid_in)
def _type_laid_in(_context: Any) -> Any:
    def result(room: Any, kind: Any) -> Any:
        record = RecordType(kind.typing_key)
        return record if _size_of(record) + CACHE_LINE <= _size_of(room) else None

    return result


@lower_builtin(laid_in, ArrayType, types.Function)
def _laid_in(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    gap = builder.and_(builder.neg(builder.ptrtoint(args[0], WORD)), WORD(CACHE_LINE - 1))
    return builder.gep(args[0], [gap], inbounds=True)
