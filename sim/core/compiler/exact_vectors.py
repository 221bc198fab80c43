"""Teaches Numba the operations of `sim.core.datatypes.exact_lanes`, as LLVM vector instructions."""

import ctypes
import operator
from collections.abc import Callable
from functools import partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.core.imputils import lower_builtin
from numba.core.typing.templates import AbstractTemplate, infer_global, signature
from numba.extending import models, register_model

from sim.core.compiler.lowering import WORD, check_index
from sim.core.compiler.types import VALUES, ArrayType
from sim.core.datatypes import exact_lanes
from sim.core.datatypes.exact_lanes import QUAD, STRIP, Quad, Strip

INT, REAL = ir.IntType(32), ir.DoubleType()


class VectorType(types.Type):
    def __init__(self, name: str, item: Any, lanes: int) -> None:
        self.item, self.lanes = item, lanes
        super().__init__(name)

    @property
    def form(self) -> Any:
        return ir.VectorType(REAL if self.item == types.float64 else INT, self.lanes)


QUAD_TYPE = VALUES[Quad] = VectorType("Quad", types.float64, QUAD)
STRIP_TYPE = VALUES[Strip] = VectorType("Strip", types.int32, STRIP)


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.form)


def _declare(function: Any, signature_for: Callable[..., Any]) -> None:
    @infer_global(function)
    class Template(AbstractTemplate):
        def generic(self, args: Any, _keywords: Any) -> Any:
            return signature_for(*args)


# Lane by lane


def _is_real(vector: Any) -> bool:
    return bool(vector.type.element == REAL)


def _shuffle(builder: Any, vector: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(vector, vector, ir.VectorType(INT, len(order))(order))


def _spread(context: Any, builder: Any, vector: VectorType, value: Any, kind: Any) -> Any:
    if kind == vector:
        return value
    single = context.cast(builder, value, kind, vector.item)
    return _shuffle(builder, builder.insert_element(vector.form(None), single, INT(0)), [0] * vector.lanes)


def _define(function: Any, arity: int, emit: Callable[..., Any], results: Any = None, only: Any = None) -> None:
    """`emit` takes the builder and a vector for each argument. `results` has any other types of result."""

    def vector_among(args: Any) -> Any:
        return only or next((kind for kind in args if isinstance(kind, VectorType)), None)

    def signature_for(*args: Any) -> Any:
        vector = vector_among(args)
        if vector is None or len(args) != arity or (vector == STRIP_TYPE and types.float64 in args):
            return None
        kinds = [kind if kind in (vector, types.float64) else types.int64 for kind in args]
        return signature((results or {}).get(vector, vector), *kinds)

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        spread = partial(_spread, context, builder, vector_among(sig.args))
        return emit(builder, *map(spread, args, sig.args))

    _declare(function, signature_for)
    if function.__module__ == exact_lanes.__name__:
        lower_builtin(function, *[types.Any] * arity)(lower)
    else:
        for kinds in ((VectorType, VectorType), (VectorType, types.Number), (types.Number, VectorType)):
            lower_builtin(function, *kinds)(lower)


def _arithmetic(name: str, builder: Any, first: Any, second: Any) -> Any:
    return getattr(builder, f"f{name}" if _is_real(first) else name)(first, second)


def _holds(symbol: str, builder: Any, first: Any, second: Any) -> Any:
    return (builder.fcmp_ordered if _is_real(first) else builder.icmp_signed)(symbol, first, second)


def _compare(symbol: str, builder: Any, first: Any, second: Any) -> Any:
    holds = _holds(symbol, builder, first, second)
    if _is_real(first):
        return builder.select(holds, first.type([1.0] * QUAD), first.type(None))
    return builder.zext(builder.bitcast(holds, ir.IntType(STRIP)), WORD)


def _extreme(symbol: str, builder: Any, first: Any, second: Any) -> Any:
    return builder.select(_holds(symbol, builder, second, first), second, first)


def _where(builder: Any, condition: Any, chosen: Any, otherwise: Any) -> Any:
    return builder.select(builder.fcmp_unordered("!=", condition, condition.type(None)), chosen, otherwise)


def _count_up(builder: Any, first: Any) -> Any:
    steps = map(float if _is_real(first) else int, range(first.type.count))
    return _arithmetic("add", builder, first, first.type(list(steps)))


def _one_from_each(builder: Any, *vectors: Any) -> Any:
    joined = vectors[0]
    for lane, vector in enumerate(vectors):
        joined = builder.insert_element(joined, builder.extract_element(vector, INT(0)), INT(lane))
    return joined


def _fold(combine: Callable[..., Any], builder: Any, vector: Any) -> Any:
    while half := vector.type.count // 2:
        halves = [_shuffle(builder, vector, [*range(first, first + half)]) for first in (0, half)]
        vector = combine(builder, *halves)
    single = builder.extract_element(vector, INT(0))
    return single if _is_real(vector) else builder.sext(single, WORD)


ONE_NUMBER = {QUAD_TYPE: types.float64, STRIP_TYPE: types.int64}

for _name, _instruction in {"add": "add", "sub": "sub", "mul": "mul", "truediv": "div"}.items():
    for _operator in (getattr(operator, _name), getattr(operator, f"i{_name}")):
        _define(_operator, 2, partial(_arithmetic, _instruction))
for _name, _symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), 2, partial(_compare, _symbol), {STRIP_TYPE: types.int64})
_define(exact_lanes.quad, QUAD, _one_from_each, only=QUAD_TYPE)
_define(exact_lanes.four, 1, lambda _builder, copies: copies, only=QUAD_TYPE)
_define(exact_lanes.sixteen, 1, lambda _builder, copies: copies, only=STRIP_TYPE)
_define(exact_lanes.four_from, 1, _count_up, only=QUAD_TYPE)
_define(exact_lanes.sixteen_from, 1, _count_up, only=STRIP_TYPE)
_define(exact_lanes.equal, 2, partial(_compare, "=="), only=QUAD_TYPE)
_define(exact_lanes.where, 3, _where, only=QUAD_TYPE)
_define(exact_lanes.larger, 2, partial(_extreme, ">"))
_define(exact_lanes.smaller, 2, partial(_extreme, "<"))
_define(exact_lanes.total, 1, partial(_fold, partial(_arithmetic, "add")), ONE_NUMBER)
_define(exact_lanes.largest, 1, partial(_fold, partial(_extreme, ">")), ONE_NUMBER)
_declare(operator.getitem, lambda of, _lane: signature(types.float64, of, types.int64) if of == QUAD_TYPE else None)


@lower_builtin(operator.getitem, VectorType, types.int64)
def _get_lane(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    check_index(context, builder, args[1], QUAD, "a Quad")
    return builder.extract_element(*args)


# To and from arrays


def _stored(array: ArrayType) -> Any:
    return REAL if array.item is ctypes.c_double else ir.IntType(8 * ctypes.sizeof(array.item))


def _address(context: Any, builder: Any, array: ArrayType, pointer: Any, first: Any, lanes: int) -> Any:
    for index in (first, builder.add(first, WORD(lanes - 1))):
        check_index(context, builder, index, array.length, str(array))
    return builder.gep(builder.bitcast(pointer, _stored(array).as_pointer()), [first], inbounds=True)


def _widen(builder: Any, stored: Any, vector: VectorType) -> Any:
    if stored.type == vector.form:
        return stored
    return builder.sitofp(stored, vector.form) if vector == QUAD_TYPE else builder.sext(stored, vector.form)


def _read(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array, vector, first = sig.args[0], sig.return_type, (*args, WORD(0))[1]
    address = _address(context, builder, array, args[0], first, vector.lanes)
    whole = builder.bitcast(address, ir.VectorType(_stored(array), vector.lanes).as_pointer())
    return _widen(builder, builder.load(whole, align=1), vector)


def _look_up(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array, indices = sig.args[0], builder.fptosi(args[1], ir.VectorType(INT, QUAD))
    found = ir.VectorType(_stored(array), QUAD)(None)
    for lane in map(INT, range(QUAD)):
        index = builder.zext(builder.extract_element(indices, lane), WORD)
        found = builder.insert_element(found, builder.load(_address(context, builder, array, args[0], index, 1)), lane)
    return _widen(builder, found, QUAD_TYPE)


def _put(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array, vector, first = sig.args[0], sig.args[1], (*args, WORD(0))[2]
    if _stored(array) != vector.form.element:
        raise TypeError(f"a {vector} does not fit {array}")
    address = _address(context, builder, array, args[0], first, vector.lanes)
    builder.store(args[1], builder.bitcast(address, vector.form.as_pointer()), align=1)
    return context.get_dummy_value()


def _define_on_array(function: Any, result: Any, lower: Callable[..., Any]) -> None:
    def signature_for(array: Any, *others: Any) -> Any:
        return signature(result, array, *(kind if isinstance(kind, VectorType) else types.int64 for kind in others))

    _declare(function, signature_for)
    lower_builtin(function, ArrayType, types.VarArg(types.Any))(lower)


_define_on_array(exact_lanes.quad_of, QUAD_TYPE, _read)
_define_on_array(exact_lanes.strip_of, STRIP_TYPE, _read)
_define_on_array(exact_lanes.look_up, QUAD_TYPE, _look_up)
_define_on_array(exact_lanes.put, types.none, _put)
