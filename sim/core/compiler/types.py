"""Numba's types for records and their arrays. Each is a bare pointer: no shape, no strides, no reference count."""

import ctypes
from typing import Annotated, Any, get_args, get_origin

from llvmlite import ir
from numba import types
from numba.core.typeconv import Conversion
from numba.extending import models, register_model

from sim.core.datatypes.lanes import LANES, Lanes
from sim.core.datatypes.records import Record


class LanesType(types.Type):
    """Unlike the others, a value: it is kept in a register."""


LANES_TYPE, VECTOR = LanesType("Lanes"), ir.VectorType(ir.FloatType(), LANES)
VALUES: dict[Any, Any] = {int: types.int64, float: types.float64, bool: types.boolean, Lanes: LANES_TYPE}
VALUES |= {type(None): types.none, None: types.none}


class RecordType(types.Type):
    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        super().__init__(f"{ctype.__module__}.{ctype.__qualname__}")

    @property
    def mangling_args(self) -> tuple[str, tuple[()]]:
        return self.ctype.__name__, ()

    def can_convert_to(self, _context: Any, other: Any) -> Any:
        return Conversion.safe if isinstance(other, RecordType) and issubclass(self.ctype, other.ctype) else None


class ArrayType(types.Type):
    def __init__(self, item: Any, length: int | None, field: str | None = None) -> None:
        """Without a length, this is a parameter that takes any array of such items; its indices are not checked.

        `field` is the one that holds it, where that is known.
        """
        self.item, self.length, self.field = item, length, field
        super().__init__(f"{field or ''}[{length} of {item.__module__}.{item.__qualname__}]")

    def can_convert_to(self, _context: Any, other: Any) -> Any:
        is_vaguer = other in (ArrayType(self.item, None), ArrayType(self.item, self.length))
        return Conversion.safe if is_vaguer else None

    def unify(self, _context: Any, other: Any) -> Any:
        if not isinstance(other, ArrayType) or other.item is not self.item:
            return None
        return ArrayType(self.item, self.length if other.length == self.length else None)


register_model(RecordType)(models.OpaqueModel)
register_model(ArrayType)(models.OpaqueModel)


@register_model(LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes: LanesType) -> None:
        super().__init__(manager, lanes, VECTOR)


def type_of_stored(ctype: Any, field: str | None = None) -> Any:
    """The type that a field or item has once it is read."""
    if ctype is Lanes:
        return LANES_TYPE
    if issubclass(ctype, Record):
        return RecordType(ctype)
    if issubclass(ctype, ctypes.Array):
        return ArrayType(ctype._type_, ctype._length_, field)
    special = {ctypes.c_bool: types.boolean, ctypes.c_double: types.float64, ctypes.c_uint64: types.uint64}
    return special.get(ctype, types.int64)


def type_of_hint(hint: Any) -> Any:
    """The type of an annotated parameter or result."""
    if get_origin(hint) is Annotated:
        base, detail = get_args(hint)
        return types.uint64 if detail == "unsigned" else type_of_hint(base)
    if get_origin(hint) is not None:  # Array[item]
        (item,) = get_args(hint)
        return ArrayType(get_args(item)[1] if get_origin(item) is Annotated else item, None)
    return VALUES[hint] if hint in VALUES else RecordType(hint)


def signature_of(function: Any) -> Any:
    hints = dict(function.__annotations__)
    result = type_of_hint(hints.pop("return"))
    return result(*map(type_of_hint, hints.values()))
