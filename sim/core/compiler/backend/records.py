"""Compiles reads and writes of records and their arrays, and calls through a record's `Callable` fields.

With NUMBA_BOUNDSCHECK=1 every index is checked, negative ones included, and so is every store into a narrow field.
"""

import ctypes
import operator
from collections.abc import Callable
from functools import cache
from typing import Any, get_args, get_origin

from llvmlite import ir
from numba import types
from numba.extending import lower_builtin, lower_cast, lower_getattr_generic, lower_setattr_generic, type_callable

from sim.core.compiler.backend.numba_internals import (
    call_address,
    declare,
    declare_attributes,
    memset,
    raise_if,
    raw_memmove,
    signature,
    template,
)
from sim.core.compiler.backend.types import (
    BIT,
    BYTE,
    VECTORS,
    WORD,
    ArrayType,
    RecordType,
    llvm_type,
    matching,
    type_of_hint,
    type_of_stored,
)
from sim.core.compiler.marking import BOUNDS_CHECKED


def _is_link(record: RecordType, field: str) -> bool:
    return hasattr(record.ctype, f"_{field}")


@cache
def _ctypes_of_fields(record: Any) -> dict[str, Any]:
    return {name: ctype for base in record.__mro__ for name, ctype in vars(base).get("_fields_", ())}


@cache
def _full_name(record: Any, field: str) -> str:
    """Name a field after the class that declares it, so the name is the same however the record is reached."""
    owner = next(base for base in record.__mro__ if field in dict(vars(base).get("_fields_", ())))
    return f"{owner.__module__}.{owner.__qualname__}.{field}"


def _tag(builder: Any, access: Any, *family: str | None) -> Any:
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


def _load_address(builder: Any, slot: Any) -> Any:
    return _tag(builder, builder.load(builder.bitcast(slot, BYTE.as_pointer().as_pointer())), "link")


def _follow(builder: Any, record: RecordType, pointer: Any, field: str) -> Any:
    return _load_address(builder, _field_address(builder, record, pointer, f"_{field}"))


def _is_aggregate(ctype: Any) -> bool:
    return issubclass(ctype, ctypes.Structure | ctypes.Array) and ctype not in VECTORS


def _load(builder: Any, ctype: Any, address: Any, field: str | None) -> Any:
    if _is_aggregate(ctype):
        return address
    value = builder.load(builder.bitcast(address, llvm_type(ctype).as_pointer()), align=ctypes.alignment(ctype))
    _tag(builder, value, ctype.__name__, field)
    if ctype is ctypes.c_bool:
        return builder.trunc(value, BIT)
    return builder.sext(value, WORD) if isinstance(value.type, ir.IntType) else value


def _store(context: Any, builder: Any, ctype: Any, address: Any, value: Any, field: str | None) -> None:
    if _is_aggregate(ctype):
        raw_memmove(builder, address, value, WORD(ctypes.sizeof(ctype)), 1)
        return
    stored = value
    if ctype is ctypes.c_bool:
        stored = builder.zext(value, BYTE)
    elif ctypes.sizeof(ctype) < ctypes.sizeof(ctypes.c_int64):
        stored = builder.trunc(value, llvm_type(ctype))
        if BOUNDS_CHECKED:
            changed = builder.icmp_signed("!=", builder.sext(stored, WORD), value)
            raise_if(context, builder, changed, OverflowError, f"value too large for {field or 'an array'}")
    store = builder.store(stored, builder.bitcast(address, stored.type.as_pointer()), align=ctypes.alignment(ctype))
    _tag(builder, store, ctype.__name__, field)


# Fields


def _type_of_field(record: RecordType, field: str) -> Any:
    hint = record.ctype.hints.get(field)
    if hint is None:
        return None
    if get_origin(hint) is Callable:
        return _function_field(record.ctype, field)
    if _is_link(record, field):
        return type_of_hint(hint)
    return type_of_stored(_ctypes_of_fields(record.ctype)[field], _full_name(record.ctype, field))


declare_attributes(RecordType, _type_of_field)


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
    key = f"{record}.{field}"

    @lower_builtin(key, record, *declared.args)
    def call(context: Any, builder: Any, _sig: Any, args: Any) -> Any:
        address = _load_address(builder, _follow(builder, record, args[0], field))  # the field points at a slot
        return call_address(context, builder, address, declared, args[1:])

    return types.BoundFunction(template(key, lambda *args: matching(args, declared)), record)


@lower_cast(RecordType, RecordType)
@lower_cast(ArrayType, ArrayType)
def _same_pointer(_context: Any, _builder: Any, _source: Any, _target: Any, pointer: Any) -> Any:
    return pointer


# Items


def check_index(context: Any, builder: Any, index: Any, length: int | None, place: str) -> None:
    """Emit a check that an index is below the length, if bounds are checked and the length is known."""
    if BOUNDS_CHECKED and length is not None:
        outside = builder.icmp_unsigned(">=", index, WORD(length))
        raise_if(context, builder, outside, IndexError, f"index outside {place}")


def _item_address(context: Any, builder: Any, array: ArrayType, pointer: Any, index: Any) -> Any:
    check_index(context, builder, index, array.length, str(array))
    return builder.gep(pointer, [builder.mul(index, WORD(ctypes.sizeof(array.item)), flags=["nsw"])], inbounds=True)


def _type_of_get(array: Any, *others: Any) -> Any:
    is_ours = isinstance(array, ArrayType)
    return (
        matching((array, *others), signature(type_of_stored(array.item, array.field), array, types.int64))
        if is_ours
        else None
    )


def _type_of_set(array: Any, *others: Any) -> Any:
    is_ours = isinstance(array, ArrayType)
    return matching((array, *others), types.none(array, types.int64, type_of_stored(array.item))) if is_ours else None


declare(operator.getitem, _type_of_get)
declare(operator.setitem, _type_of_set)


@lower_builtin(operator.getitem, ArrayType, types.int64)
def _get_item(context: Any, builder: Any, sig: Any, args: Any) -> Any:
    return _load(builder, sig.args[0].item, _item_address(context, builder, sig.args[0], *args), sig.args[0].field)


@lower_builtin(operator.setitem, ArrayType, types.int64, types.Any)
def _set_item(context: Any, builder: Any, sig: Any, args: Any) -> None:
    array = sig.args[0]
    _store(context, builder, array.item, _item_address(context, builder, array, *args[:2]), args[2], array.field)


# Records on the stack


def allocate(builder: Any, ctype: Any, filling: int | None) -> Any:
    """Emit a record on the stack, which lasts until the function returns. Each byte is set to `filling`, if given."""
    with builder.goto_entry_block():
        words = builder.alloca(ir.ArrayType(WORD, ctypes.sizeof(ctype) // 8 + 1))
    pointer = builder.bitcast(words, BYTE.as_pointer())
    if filling is not None:
        memset(builder, pointer, WORD(ctypes.sizeof(ctype)), filling)
    return pointer


@cache
def allow_on_stack(ctype: Any) -> None:
    """Let compiled code call a record class to get a zeroed record."""
    type_callable(ctype)(lambda _context: lambda: RecordType(ctype))
    lower_builtin(ctype)(lambda _context, builder, _sig, _args: allocate(builder, ctype, 0))
