"""Teaches Numba the operations of `sim.core.datatypes.lanes`, as LLVM vector instructions."""

import ctypes
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin, lower_cast
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import type_callable

from sim.core.compiler.lowering import LANE_BYTES, WORD, check_index
from sim.core.compiler.types import LANES_TYPE, VECTOR, ArrayType
from sim.core.datatypes import lanes
from sim.core.datatypes.lanes import LANES, POWER_BITS

INT = ir.IntType(32)
INTS = ir.VectorType(INT, LANES)
ZEROS, ONES, INDICES = VECTOR([0.0] * LANES), VECTOR([1.0] * LANES), VECTOR(list(map(float, range(LANES))))


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    """An index past the vector's end gives a zero."""
    return builder.shuffle_vector(vector, vector.type(None), INTS([min(index, vector.type.count) for index in order]))


def _spread(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == LANES_TYPE:
        return value
    single = context.cast(builder, value, kind, types.float32)
    return _shuffle(builder, builder.insert_element(ZEROS, single, INT(0)), [0] * LANES)


def _define(function: Any, arity: int, emit: Callable[..., Any], result: Any = LANES_TYPE) -> None:
    """`emit` takes the builder and a vector for each argument. An operator on plain numbers is left to Numba."""
    is_ours = function.__module__ == lanes.__name__

    @infer_global(function)
    class Template(AbstractTemplate):
        def generic(self, args: Any, _keywords: Any) -> Any:
            kinds = [kind if kind in (LANES_TYPE, types.float64) else types.int64 for kind in args]
            return signature(result, *kinds) if len(args) == arity and (is_ours or LANES_TYPE in args) else None

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return emit(builder, *(_spread(context, builder, *pair) for pair in zip(args, sig.args, strict=True)))

    if is_ours:
        lower_builtin(function, *[types.Any] * arity)(lower)
    else:
        for kinds in ((LANES_TYPE, LANES_TYPE), (LANES_TYPE, types.Number), (types.Number, LANES_TYPE)):
            lower_builtin(function, *kinds)(lower)


def _compare(symbol: str, builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(symbol, first, second), ONES, ZEROS)


def _extreme(symbol: str, builder: Any, first: Any, second: Any) -> Any:
    return builder.select(builder.fcmp_ordered(symbol, first, second), first, second)


def _where(builder: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_unordered("!=", condition, ZEROS), chosen, otherwise)


def _power(builder: Any, base: Any, exponents: Any) -> Any:
    result, whole = ONES, builder.fptosi(exponents, INTS)
    for bit in range(POWER_BITS):
        is_set = builder.icmp_signed("!=", builder.and_(whole, INTS([1 << bit] * LANES)), INTS(None))
        result, base = builder.select(is_set, builder.fmul(result, base), result), builder.fmul(base, base)
    return result


def _remainder(builder: Any, first: Any, second: Any) -> Any:
    floor = cgutils.get_or_insert_function(builder.module, ir.FunctionType(VECTOR, [VECTOR]), f"llvm.floor.v{LANES}f32")
    return builder.fsub(first, builder.fmul(second, builder.call(floor, [builder.fdiv(first, second)])))


def _members_of(builder: Any, vector: Any) -> Any:
    return builder.zext(builder.bitcast(builder.fcmp_unordered("!=", vector, ZEROS), ir.IntType(LANES)), WORD)


def _look_up(builder: Any, table: Any, indices: Any) -> Any:
    """LLVM makes this one instruction where the processor has it, but only after judging it too long to inline."""
    builder.function.attributes.add("alwaysinline")
    found, whole = ZEROS, builder.fptosi(indices, INTS)
    for lane in map(INT, range(LANES)):
        item = builder.extract_element(table, builder.extract_element(whole, lane))
        found = builder.insert_element(found, item, lane)
    return found


def _fold_into_every_lane(combine: Callable[..., Any], builder: Any, vector: Any) -> Any:
    for half in (4, 2, 1):
        vector = combine(builder, vector, _shuffle(builder, vector, [index ^ half for index in range(LANES)]))
    return vector


def _fold(combine: Callable[..., Any], builder: Any, vector: Any) -> Any:
    folded = _fold_into_every_lane(combine, builder, vector)
    return builder.fpext(builder.extract_element(folded, INT(0)), ir.DoubleType())


def _lane_of_largest(builder: Any, vector: Any) -> Any:
    largest = _fold_into_every_lane(partial(_extreme, ">"), builder, vector)
    members = builder.bitcast(builder.fcmp_unordered("==", vector, largest), ir.IntType(LANES))
    return builder.cttz(builder.zext(members, WORD), cgutils.true_bit)


for _name, _instruction in {"add": "fadd", "sub": "fsub", "mul": "fmul", "truediv": "fdiv"}.items():
    for _operator in (getattr(operator, _name), getattr(operator, f"i{_name}")):
        _define(_operator, 2, getattr(ir.IRBuilder, _instruction))
for _name, _symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), 2, partial(_compare, _symbol))
_define(operator.mod, 2, _remainder)
_define(lanes.members_of, 1, _members_of, types.int64)
_define(lanes.lane, 1, lambda builder, index: _compare("==", builder, INDICES, index))
_define(lanes.first_lanes, 1, lambda builder, count: _compare("<", builder, INDICES, count))
_define(lanes.counting_from, 1, lambda builder, first: builder.fadd(INDICES, first))
_define(lanes.spread, 1, lambda _builder, number: number)
_define(lanes.look_up, 2, _look_up)
_define(lanes.equal, 2, partial(_compare, "=="))
_define(lanes.where, 3, _where)
_define(lanes.larger, 2, partial(_extreme, ">"))
_define(lanes.smaller, 2, partial(_extreme, "<"))
_define(lanes.power, 2, _power)
_define(lanes.total, 1, partial(_fold, ir.IRBuilder.fadd), types.float64)
_define(lanes.lane_of_largest, 1, _lane_of_largest, types.int64)
_define(lanes.largest, 1, partial(_fold, partial(_extreme, ">")), types.float64)


type_callable(lanes.lanes_in)(lambda _context: lambda members: LANES_TYPE(types.int64))


@lower_builtin(lanes.lanes_in, types.int64)
def _lanes_in(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    members = _shuffle(builder, builder.insert_element(INTS(None), builder.trunc(args[0], INT), INT(0)), [0] * LANES)
    bits = INTS([1 << index for index in range(LANES)])
    return builder.select(builder.icmp_signed("==", builder.and_(members, bits), bits), ONES, ZEROS)


@infer_global(lanes.transpose)
class _Transpose(AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        shapes = [(array.item, array.length) for array in args if isinstance(array, ArrayType)]
        return signature(types.none, *args) if shapes == [(lanes.Lanes, LANES)] * 2 else None


@lower_builtin(lanes.transpose, ArrayType, ArrayType)
def _transpose(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    """Swap the corners of blocks that are eight lanes wide, then four, then two."""
    source, target = (builder.bitcast(array, VECTOR.as_pointer()) for array in args)
    rows = [builder.load(builder.gep(source, [WORD(index)]), align=LANE_BYTES) for index in range(LANES)]
    for half in (4, 2, 1):
        upper = INTS([index if index & half == 0 else LANES + index - half for index in range(LANES)])
        lower = INTS([index + half if index & half == 0 else LANES + index for index in range(LANES)])
        rows = [
            builder.shuffle_vector(rows[index & ~half], rows[index | half], lower if index & half else upper)
            for index in range(LANES)
        ]
    for index, row in enumerate(rows):
        builder.store(row, builder.gep(target, [WORD(index)]), align=LANE_BYTES)
    return context.get_dummy_value()


@infer_global(lanes.lanes_of)
class _LanesOf(AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        is_short = isinstance(args[0], ArrayType) and 0 < (args[0].length or 0) <= LANES
        return signature(LANES_TYPE, *args) if is_short else None


@lower_builtin(lanes.lanes_of, ArrayType)
def _lanes_of(_context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array, size = sig.args[0], ctypes.sizeof(sig.args[0].item)
    is_real = array.item is ctypes.c_double
    stored = ir.VectorType(ir.DoubleType() if is_real else ir.IntType(8 * size), array.length)
    vector = _shuffle(builder, builder.load(builder.bitcast(args[0], stored.as_pointer()), align=size), [*range(LANES)])
    return builder.fptrunc(vector, VECTOR) if is_real else builder.sitofp(vector, VECTOR)


@infer_global(operator.getitem)
class _GetLane(AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        return signature(types.float64, LANES_TYPE, types.int64) if args[0] == LANES_TYPE else None


@lower_builtin(operator.getitem, LANES_TYPE, types.int64)
def _get_lane(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    vector, index = args
    check_index(context, builder, index, LANES, "lanes")
    in_range = builder.and_(index, index.type(LANES - 1))  # lets LLVM read the one lane from memory
    return builder.fpext(builder.extract_element(vector, in_range), ir.DoubleType())


@type_callable(lanes.put_reals)
def _type_put_reals(_context: Any) -> Any:
    return lambda reals, values: types.none if (reals.item, reals.length) == (ctypes.c_double, LANES) else None


@lower_builtin(lanes.put_reals, ArrayType, LANES_TYPE)
def _put_reals(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    wide = builder.fpext(args[1], ir.VectorType(ir.DoubleType(), LANES))
    builder.store(wide, builder.bitcast(args[0], wide.type.as_pointer()), align=ctypes.sizeof(ctypes.c_double))
    return context.get_dummy_value()


@lower_cast(types.boolean, types.float64)
def _zero_or_one(context: Any, builder: Any, _source: Any, _target: Any, truth: Any) -> Any:
    """Read from a table, since LLVM would turn `weight * (a > b)` into a jump that is hard to predict."""
    table = context.insert_unique_const(builder.module, "zero_or_one", ir.ArrayType(ir.DoubleType(), 2)([0.0, 1.0]))
    return builder.load(builder.gep(table, [WORD(0), builder.zext(truth, WORD)], inbounds=True))
