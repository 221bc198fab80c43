"""Compiles the operations of `sim.core.compiler.vectors` to LLVM vector instructions."""

import operator
from collections.abc import Callable
from functools import cache, partial
from typing import Any

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, lower_getattr_generic, models, register_model

from sim.core.compiler import vectors
from sim.core.compiler.backend.numba_internals import (
    declare,
    declare_attributes,
    get_or_insert_function,
    infer_global,
    signature,
    template,
)
from sim.core.compiler.backend.records import check_index
from sim.core.compiler.backend.types import BIT, BYTE, INT, VECTORS, WORD, ArrayType, VectorType, llvm_type

ANY_ARGUMENTS = types.VarArg(types.Any)

# LLVM instructions, for vectors of floats or of integers


def _is_float(vector: Any) -> bool:
    return not isinstance(vector.type.element, ir.IntType)


def _constant(form: Any, numbers: Any) -> Any:
    return form([number if isinstance(form.element, ir.IntType) else float(number) for number in numbers])


def _shuffle(builder: Any, vector: Any, order: Any, second: Any = None) -> Any:
    """Pick lanes by their index. Those past the vector's end come from the second vector, or else are 0."""
    return builder.shuffle_vector(vector, second or vector.type(None), ir.VectorType(INT, len(order))(list(order)))


def _splat(builder: Any, number: Any, lanes: int) -> Any:
    single = builder.insert_element(ir.VectorType(number.type, lanes)(None), number, INT(0))
    return _shuffle(builder, single, [0] * lanes)


def _convert(builder: Any, vector: Any, form: Any) -> Any:
    if isinstance(form.element, ir.IntType):
        return vector if vector.type == form else builder.sext(vector, form)
    if not _is_float(vector):
        return builder.sitofp(vector, form)
    narrows = form.element == ir.FloatType()
    return vector if vector.type == form else (builder.fptrunc if narrows else builder.fpext)(vector, form)


def _integers(builder: Any, vector: Any) -> Any:
    return builder.fptosi(vector, ir.VectorType(INT, vector.type.count)) if _is_float(vector) else vector


def _lane(builder: Any, vector: Any, index: Any) -> Any:
    number = builder.extract_element(vector, index)
    return builder.fpext(number, ir.DoubleType()) if _is_float(vector) else builder.sext(number, WORD)


def _arithmetic(name: str, builder: Any, first: Any, second: Any) -> Any:
    return getattr(builder, f"f{name}" if _is_float(first) else name)(first, second)


def _holds(symbol: str, builder: Any, first: Any, second: Any) -> Any:
    return (builder.fcmp_ordered if _is_float(first) else builder.icmp_signed)(symbol, first, second)


def _is_nonzero(builder: Any, vector: Any) -> Any:
    return (builder.fcmp_unordered if _is_float(vector) else builder.icmp_signed)("!=", vector, vector.type(None))


def _one_or_zero(builder: Any, truths: Any, form: Any) -> Any:
    return builder.select(truths, _constant(form, [1] * form.count), form(None))


def _bits(builder: Any, truths: Any) -> Any:
    return builder.zext(builder.bitcast(truths, ir.IntType(truths.type.count)), WORD)


def _compare(symbol: str, builder: Any, first: Any, second: Any) -> Any:
    return _one_or_zero(builder, _holds(symbol, builder, first, second), first.type)


def _extreme(symbol: str, builder: Any, first: Any, second: Any) -> Any:
    return builder.select(_holds(symbol, builder, first, second), first, second)


def _remainder(builder: Any, first: Any, second: Any) -> Any:
    name = f"llvm.floor.v{first.type.count}{first.type.element.intrinsic_name}"
    floor = get_or_insert_function(builder.module, ir.FunctionType(first.type, [first.type]), name)
    return builder.fsub(first, builder.fmul(second, builder.call(floor, [builder.fdiv(first, second)])))


def _power(builder: Any, base: Any, exponents: Any) -> Any:
    result, whole = _constant(base.type, [1] * base.type.count), _integers(builder, exponents)
    for bit in range(vectors.POWER_BITS):
        is_set = _is_nonzero(builder, builder.and_(whole, whole.type([1 << bit] * whole.type.count)))
        result, base = builder.select(is_set, builder.fmul(result, base), result), builder.fmul(base, base)
    return result


def _reduce_into_every_lane(combine: Callable[..., Any], builder: Any, vector: Any) -> Any:
    half = lanes = vector.type.count
    while half := half // 2:
        vector = combine(builder, vector, _shuffle(builder, vector, [lane ^ half for lane in range(lanes)]))
    return vector


def _reduce(combine: Callable[..., Any], builder: Any, vector: Any) -> Any:
    return _lane(builder, _reduce_into_every_lane(combine, builder, vector), INT(0))


def _argmax(builder: Any, vector: Any) -> Any:
    largest = _reduce_into_every_lane(partial(_extreme, ">"), builder, vector)
    is_largest = (builder.fcmp_unordered if _is_float(vector) else builder.icmp_signed)("==", vector, largest)
    return builder.cttz(_bits(builder, is_largest), BIT(1))


# Operations on vectors, in which a plain number stands for a copy in every lane


def _vector_among(kinds: Any) -> Any:
    return next((kind for kind in kinds if isinstance(kind, VectorType)), None)


def _signature(result: Any, vector: VectorType, kinds: Any) -> Any:
    """Return the signature for these arguments, in which a float never passes for an integer."""
    others = (kind if kind in (vector, vector.number) or isinstance(kind, ArrayType) else types.int64 for kind in kinds)
    return signature(result, *others) if vector.number == types.float64 or types.float64 not in kinds else None


def _as_vectors(context: Any, builder: Any, vector: VectorType, sig: Any, args: Any) -> list[Any]:
    return [
        value if kind == vector else _splat(builder, context.cast(builder, value, kind, vector.item), vector.lanes)
        for value, kind in zip(args, sig.args, strict=True)
    ]


def _define(function: Any, emit: Callable[..., Any], result: Callable[[Any], Any] = lambda vector: vector) -> None:
    """Register an operation. `emit` takes the builder and a vector for each argument."""

    def signature_for(*kinds: Any) -> Any:
        vector = _vector_among(kinds)
        return vector and _signature(result(vector), vector, kinds)

    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        return emit(builder, *_as_vectors(context, builder, _vector_among(sig.args), sig, args))

    declare(function, signature_for)
    if function.__module__ == vectors.__name__:
        lower_builtin(function, ANY_ARGUMENTS)(lower)
    else:  # an operator, which is left to Numba where both sides are plain numbers
        for kinds in ((VectorType, VectorType), (VectorType, types.Number), (types.Number, VectorType)):
            lower_builtin(function, *kinds)(lower)


for _name, _instruction in {"add": "add", "sub": "sub", "mul": "mul", "truediv": "div"}.items():
    for _operator in (getattr(operator, _name), getattr(operator, f"i{_name}")):
        _define(_operator, partial(_arithmetic, _instruction))
for _name, _symbol in {"lt": "<", "le": "<=", "gt": ">", "ge": ">="}.items():
    _define(getattr(operator, _name), partial(_compare, _symbol))
_define(operator.mod, _remainder)
_define(vectors.equal, partial(_compare, "=="))
_define(vectors.where, lambda builder, condition, *options: builder.select(_is_nonzero(builder, condition), *options))
_define(vectors.maximum, partial(_extreme, ">"))
_define(vectors.minimum, partial(_extreme, "<"))
_define(vectors.power, _power)
_define(vectors.reduce_sum, partial(_reduce, partial(_arithmetic, "add")), lambda vector: vector.number)
_define(vectors.reduce_max, partial(_reduce, partial(_extreme, ">")), lambda vector: vector.number)
_define(vectors.argmax, _argmax, lambda _vector: types.int64)
_define(vectors.to_bits, lambda builder, vector: _bits(builder, _is_nonzero(builder, vector)), lambda _: types.int64)
declare(operator.getitem, lambda of, _lane: of.number(of, types.int64) if isinstance(of, VectorType) else None)


@lower_builtin(operator.getitem, VectorType, types.int64)
def _get_lane(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    lanes = sig.args[0].lanes
    check_index(context, builder, args[1], lanes, "a vector")
    return _lane(builder, args[0], builder.and_(args[1], WORD(lanes - 1)))  # the mask lets LLVM load just that lane


# Operations on arrays


def _address(context: Any, builder: Any, array: ArrayType, pointer: Any, first: Any, count: int) -> Any:
    """Return a pointer to `count` items of an array, as one LLVM vector."""
    for index in (first, builder.add(first, WORD(count - 1))):
        check_index(context, builder, index, array.length, str(array))
    item = llvm_type(array.item)
    address = builder.gep(builder.bitcast(pointer, item.as_pointer()), [first], inbounds=True)
    return builder.bitcast(address, ir.VectorType(item, count).as_pointer())


def _is_square(array: ArrayType, vector: Any) -> bool:
    return (array.item, array.length) == (vector, VECTORS[vector].lanes)


declare(vectors.store, lambda array, vector, *first: _signature(types.none, vector, (array, vector, *first)))
declare(vectors.gather, lambda table, indices: _signature(indices, indices, (table, indices)))
declare(
    vectors.transpose, lambda *both: types.none(*both) if all(_is_square(each, both[0].item) for each in both) else None
)


@lower_builtin(vectors.store, ArrayType, ANY_ARGUMENTS)
def _store(context: Any, builder: Any, sig: Any, args: Any) -> None:
    array, vector, first = sig.args[0], sig.args[1], (*args, WORD(0))[2]
    form = ir.VectorType(llvm_type(array.item), vector.lanes)
    if form != vector.form and not (_is_float(args[1]) and form.element == ir.DoubleType()):
        raise TypeError(f"{vector} does not fit {array}")
    address = _address(context, builder, array, args[0], first, vector.lanes)
    builder.store(_convert(builder, args[1], form), address, align=1)


@lower_builtin(vectors.gather, ArrayType, VectorType)
def _gather_items(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    (array, vector), indices = sig.args, _integers(builder, args[1])
    found = ir.VectorType(llvm_type(array.item), vector.lanes)(None)
    for lane in map(INT, range(vector.lanes)):
        address = _address(
            context, builder, array, args[0], builder.zext(builder.extract_element(indices, lane), WORD), 1
        )
        item = builder.load(builder.bitcast(address, found.type.element.as_pointer()))
        found = builder.insert_element(found, item, lane)
    return _convert(builder, found, vector.form)


@lower_builtin(vectors.gather, VectorType, VectorType)
def _gather_lanes(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    table, indices, found = args[0], _integers(builder, args[1]), args[0].type(None)
    for lane in map(INT, range(table.type.count)):
        item = builder.extract_element(table, builder.extract_element(indices, lane))
        found = builder.insert_element(found, item, lane)
    return found


@lower_builtin(vectors.transpose, ArrayType, ArrayType)
def _transpose(_context: Any, builder: Any, sig: Any, args: Any) -> None:
    """Swap the off-diagonal quarters of the whole square, then of each quarter, and so on."""
    form = VECTORS[sig.args[0].item].form
    source, target = (builder.bitcast(array, form.as_pointer()) for array in args)
    half, lanes = form.count, range(form.count)
    rows = [builder.load(builder.gep(source, [WORD(row)]), align=1) for row in lanes]
    while half := half // 2:
        upper = [form.count + lane - half if lane & half else lane for lane in lanes]
        lower = [form.count + lane if lane & half else lane + half for lane in lanes]
        rows = [_shuffle(builder, rows[row & ~half], lower if row & half else upper, rows[row | half]) for row in lanes]
    for row in lanes:
        builder.store(rows[row], builder.gep(target, [WORD(row)]), align=1)


# The class methods, such as `F32x8.splat`


class _VectorClass(types.Dummy):
    """The type of a vector class itself, whose only use is to call a class method."""

    def __init__(self, vector: VectorType) -> None:
        self.vector = vector
        super().__init__(f"class {vector}")


@cache
def _class_method(owner: _VectorClass, name: str) -> Any:
    """Return the type of a class method. Its lowering is registered under the key "Vector.NAME"."""
    signature_for = partial(_signature, owner.vector, owner.vector)
    return types.Function(template(f"Vector.{name}", lambda *kinds: signature_for(kinds)))


register_model(_VectorClass)(models.OpaqueModel)
declare_attributes(_VectorClass, _class_method)
lower_getattr_generic(_VectorClass)(lambda *_: BYTE.as_pointer()(None))
for _class, _vector in VECTORS.items():
    infer_global(_class, _VectorClass(_vector))


def _define_class_method(name: str, emit: Callable[..., Any]) -> None:
    """Register a class method. `emit` takes the builder, the vector 0, 1, 2..., and a vector for each argument."""

    @lower_builtin(f"Vector.{name}", ANY_ARGUMENTS)
    def lower(context: Any, builder: Any, sig: Any, args: Any) -> Any:
        vector = sig.return_type
        indices = _constant(vector.form, range(vector.lanes))
        return emit(builder, indices, *_as_vectors(context, builder, vector, sig, args))


def _one_lane_of_each(builder: Any, result: Any, *splats: Any) -> Any:
    for lane, splat in zip(range(result.type.count), splats, strict=True):
        result = builder.insert_element(result, builder.extract_element(splat, INT(0)), INT(lane))
    return result


_define_class_method("of", _one_lane_of_each)
_define_class_method("splat", lambda _builder, _indices, splat: splat)
_define_class_method("count_from", partial(_arithmetic, "add"))
_define_class_method("one_hot", partial(_compare, "=="))
_define_class_method("ones", partial(_compare, "<"))


@lower_builtin("Vector.from_bits", types.int64)
def _from_bits(_context: Any, builder: Any, sig: Any, args: Any) -> Any:
    lanes = sig.return_type.lanes
    given = _splat(builder, builder.trunc(args[0], INT), lanes)
    bits = given.type([1 << lane for lane in range(lanes)])
    return _one_or_zero(builder, _holds("==", builder, builder.and_(given, bits), bits), sig.return_type.form)


@lower_builtin("Vector.load", ANY_ARGUMENTS)
def _load(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array, vector = sig.args[0], sig.return_type
    count = min(array.length or vector.lanes, vector.lanes) if len(args) == 1 else vector.lanes
    items = builder.load(_address(context, builder, array, args[0], (*args, WORD(0))[1], count), align=1)
    return _convert(builder, _shuffle(builder, items, [min(lane, count) for lane in range(vector.lanes)]), vector.form)
