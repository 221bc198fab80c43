"""Teaches Numba to read and write records, to call through their `Callable` fields, and the primitives.

With NUMBA_BOUNDSCHECK=1 every index is checked, negative ones included, and so is every store into a narrow field.
"""

import ctypes
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.core.imputils import lower_builtin, lower_cast, lower_getattr_generic, lower_setattr_generic
from numba.core.typing.templates import AbstractTemplate, AttributeTemplate, infer_getattr, infer_global, signature
from numba.extending import type_callable

from sim.core.compiler import BOUNDS_CHECKED
from sim.core.compiler.types import VECTOR, ArrayType, RecordType, type_of_hint, type_of_stored
from sim.core.datatypes import events, primitives
from sim.core.datatypes.lanes import Lanes

BYTE, WORD = ir.IntType(8), ir.IntType(64)
LANE_BYTES = ctypes.sizeof(ctypes.c_float)


def _is_link(record: RecordType, field: str) -> bool:
    return hasattr(record.ctype, f"_{field}")


@cache
def _ctypes_of_fields(record: Any) -> dict[str, Any]:
    return {name: ctype for base in record.__mro__ for name, ctype in vars(base).get("_fields_", ())}


@cache
def _full_name(record: Any, field: str) -> str:
    """By the class that declares the field, so it is the same however the record is reached."""
    owner = next(base for base in record.__mro__ if field in dict(vars(base).get("_fields_", ())))
    return f"{owner.__module__}.{owner.__qualname__}.{field}"


def _tagged(builder: Any, access: Any, *family: str | None) -> Any:
    """Tell LLVM which memory a load or store touches, or any store would make it load every other field again.

    The names go from the general to the particular. Two accesses can overlap only if one's names begin the other's.
    """
    add = builder.module.add_metadata
    node = add(["records"])
    for name in filter(None, family):
        node = add([name, node, WORD(0)])
    access.set_metadata("tbaa", add([node, node, WORD(0)]))
    return access


def _field_address(builder: Any, record: RecordType, pointer: Any, field: str) -> Any:
    return builder.gep(pointer, [WORD(getattr(record.ctype, field).offset)], inbounds=True)


def _follow(builder: Any, record: RecordType, pointer: Any, field: str) -> Any:
    slot = _field_address(builder, record, pointer, f"_{field}")
    return _tagged(builder, builder.load(builder.bitcast(slot, cgutils.voidptr_t.as_pointer())), "link")


def _raise_if(context: Any, builder: Any, condition: Any, error: type[Exception], message: str) -> None:
    with cgutils.if_unlikely(builder, condition):
        context.call_conv.return_user_exc(builder, error, (message,))


def _storage(ctype: Any) -> Any:
    return ir.DoubleType() if ctype is ctypes.c_double else ir.IntType(8 * ctypes.sizeof(ctype))


def _is_aggregate(ctype: Any) -> bool:
    return issubclass(ctype, ctypes.Structure | ctypes.Array)


def _load(builder: Any, ctype: Any, address: Any, field: str | None) -> Any:
    if ctype is Lanes:
        lanes = builder.load(builder.bitcast(address, VECTOR.as_pointer()), align=LANE_BYTES)
        return _tagged(builder, lanes, ctype.__name__, field)
    if _is_aggregate(ctype):
        return address
    value = builder.load(builder.bitcast(address, _storage(ctype).as_pointer()))
    _tagged(builder, value, ctype.__name__, field)
    if ctype is ctypes.c_bool:
        return builder.trunc(value, ir.IntType(1))
    return value if ctype is ctypes.c_double else builder.sext(value, WORD)


def _store(context: Any, builder: Any, ctype: Any, address: Any, value: Any, field: str | None) -> None:
    if ctype is Lanes:
        store = builder.store(value, builder.bitcast(address, VECTOR.as_pointer()), align=LANE_BYTES)
        _tagged(builder, store, ctype.__name__, field)
        return
    if _is_aggregate(ctype):
        cgutils.raw_memmove(builder, address, value, WORD(ctypes.sizeof(ctype)), 1)
        return
    stored = value
    if ctype is ctypes.c_bool:
        stored = builder.zext(value, BYTE)
    elif ctypes.sizeof(ctype) < ctypes.sizeof(ctypes.c_int64):
        stored = builder.trunc(value, _storage(ctype))
        if BOUNDS_CHECKED:
            changed = builder.icmp_signed("!=", builder.sext(stored, WORD), value)
            _raise_if(context, builder, changed, OverflowError, f"value too large for {field or 'an array'}")
    _tagged(builder, builder.store(stored, builder.bitcast(address, stored.type.as_pointer())), ctype.__name__, field)


# Fields


@infer_getattr
class _RecordFields(AttributeTemplate):
    key = RecordType

    def generic_resolve(self, record: RecordType, field: str) -> Any:
        hint = record.ctype.hints.get(field)
        if hint is None:
            return None
        if get_origin(hint) is Callable:
            return _function_field(record.ctype, field)
        if _is_link(record, field):
            return type_of_hint(hint)
        return type_of_stored(_ctypes_of_fields(record.ctype)[field], _full_name(record.ctype, field))


@lower_getattr_generic(RecordType)
def _get_field(_context: Any, builder: Any, record: RecordType, pointer: Any, field: str) -> Any:
    if _is_link(record, field):
        return _follow(builder, record, pointer, field)
    address = _field_address(builder, record, pointer, field)
    return _load(builder, _ctypes_of_fields(record.ctype)[field], address, _full_name(record.ctype, field))


@lower_setattr_generic(RecordType)
def _set_field(context: Any, builder: Any, sig: Any, args: Any, field: str) -> None:
    record = sig.args[0]
    address = _field_address(builder, record, args[0], field)
    _store(context, builder, _ctypes_of_fields(record.ctype)[field], address, args[1], _full_name(record.ctype, field))


@cache
def _function_field(ctype: Any, field: str) -> Any:
    """A `Callable` field works like a method whose code is found at run time. Exceptions pass through it."""
    record = RecordType(ctype)
    parameters, result = get_args(ctype.hints[field])
    declared = signature(type_of_hint(result), *map(type_of_hint, parameters), recvr=record)

    class Template(AbstractTemplate):
        key = f"{record}.{field}"

        def generic(self, args: Any, _keywords: Any) -> Any:
            return declared if fits(self.context, args, declared) else None

    @lower_builtin(Template.key, record, *declared.args)
    def call(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        convention = context.call_conv
        function_type = convention.get_function_type(declared.return_type, declared.args)
        function = builder.bitcast(_follow(builder, record, args[0], field), function_type.as_pointer())
        status, value = convention.call_function(builder, function, declared.return_type, declared.args, args[1:])
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return value

    return types.BoundFunction(Template, record)


def fits(context: Any, args: Any, declared: Any) -> bool:
    """Whether arguments suit a signature. A fraction never passes for a whole number."""
    return len(args) == len(declared.args) and all(
        context.can_convert(given, wanted) is not None and (wanted == types.float64 or given != types.float64)
        for given, wanted in zip(args, declared.args, strict=True)
    )


@lower_cast(RecordType, RecordType)
@lower_cast(ArrayType, ArrayType)
def _same_pointer(_context: Any, _builder: Any, _source: Any, _target: Any, pointer: Any) -> Any:
    return pointer


# Items


def check_index(context: Any, builder: Any, index: Any, length: int | None, place: str) -> None:
    if BOUNDS_CHECKED and length is not None:
        outside = builder.icmp_unsigned(">=", index, WORD(length))
        _raise_if(context, builder, outside, IndexError, f"index outside {place}")


def _item_address(context: Any, builder: Any, array: ArrayType, pointer: Any, index: Any) -> Any:
    check_index(context, builder, index, array.length, str(array))
    return builder.gep(pointer, [builder.mul(index, WORD(ctypes.sizeof(array.item)), flags=["nsw"])], inbounds=True)


@infer_global(operator.getitem)
class _GetItem(AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        if not isinstance(args[0], ArrayType):
            return None
        declared = signature(type_of_stored(args[0].item, args[0].field), args[0], types.int64)
        return declared if fits(self.context, args, declared) else None


@infer_global(operator.setitem)
class _SetItem(AbstractTemplate):
    def generic(self, args: Any, _keywords: Any) -> Any:
        if not isinstance(args[0], ArrayType):
            return None
        declared = signature(types.none, args[0], types.int64, type_of_stored(args[0].item))
        return declared if fits(self.context, args, declared) else None


@lower_builtin(operator.getitem, ArrayType, types.int64)
def _get_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _load(builder, sig.args[0].item, _item_address(context, builder, sig.args[0], *args), sig.args[0].field)


@lower_builtin(operator.setitem, ArrayType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    array = sig.args[0]
    _store(context, builder, array.item, _item_address(context, builder, array, *args[:2]), args[2], array.field)
    return context.get_dummy_value()


# Records on the stack


@cache
def allow_on_stack(ctype: Any) -> None:
    """Let compiled code call a record class, for a zeroed record that lasts until the function returns."""
    size = ctypes.sizeof(ctype)
    type_callable(ctype)(lambda _context: lambda: RecordType(ctype))

    @lower_builtin(ctype)
    def create(_context: Any, builder: Any, _sig: Any, _args: Any) -> Any:
        with builder.goto_entry_block():
            words = builder.alloca(ir.ArrayType(WORD, size // 8 + 1))
        pointer = builder.bitcast(words, cgutils.voidptr_t)
        cgutils.memset(builder, pointer, WORD(size), 0)
        return pointer


# Primitives

type_callable(primitives.lowest_bit)(lambda _context: lambda bits: types.int64(types.int64))
type_callable(primitives.count_bits)(lambda _context: lambda bits: types.int64(types.int64))
type_callable(primitives.copy_bytes)(lambda _context: lambda to, source, count: types.none(to, source, types.int64))
type_callable(primitives.clear_bytes)(lambda _context: lambda target, count: types.none(target, types.int64))


@lower_builtin(primitives.lowest_bit, types.int64)
def _lowest_bit(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    return builder.cttz(args[0], cgutils.false_bit)


@lower_builtin(primitives.count_bits, types.int64)
def _count_bits(_context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    return builder.ctpop(args[0])


@lower_builtin(primitives.copy_bytes, RecordType, RecordType, types.int64)
def _copy_bytes(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    cgutils.raw_memmove(builder, *args, 1)
    return context.get_dummy_value()


@lower_builtin(primitives.clear_bytes, RecordType, types.int64)
def _clear_bytes(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
    cgutils.memset(builder, *args, 0)
    return context.get_dummy_value()


# Events, which compile to nothing


def _leave_out(function: Any) -> None:
    @infer_global(function)
    class Template(AbstractTemplate):
        def generic(self, args: Any, _keywords: Any) -> Any:
            return signature(types.none, *args)

    lower_builtin(function, types.VarArg(types.Any))(lambda context, *_: context.get_dummy_value())


for _function in (events.report, events.report_start, events.report_end):
    _leave_out(_function)
