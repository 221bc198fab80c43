"""Numba's types for records, their arrays and vectors.

A record or an array is a bare pointer, with no shape, strides or reference count. A vector is a value in a register.
"""

import ctypes
from typing import Annotated, Any, get_args, get_origin

from llvmlite import ir
from numba import types
from numba.extending import models, register_model

from sim.core.compiler.backend.numba_internals import Conversion, can_convert
from sim.core.compiler.vectors import F32x8, F32x64, F64x4, I32x16

BIT, BYTE, INT, WORD = (ir.IntType(bits) for bits in (1, 8, 32, 64))


def llvm_type(ctype: Any) -> Any:
    """Return the LLVM type in which a number or a vector is stored."""
    if issubclass(ctype, ctypes.Array):
        return ir.VectorType(llvm_type(ctype._type_), ctype._length_)
    floats = {ctypes.c_float: ir.FloatType(), ctypes.c_double: ir.DoubleType()}
    return floats.get(ctype) or ir.IntType(8 * ctypes.sizeof(ctype))


class VectorType(types.Type):
    def __init__(self, ctype: Any, item: Any, number: Any) -> None:
        """`item` is the type of a lane, and `number` is the type that a lane has once it is read."""
        self.item, self.number, self.lanes, self.form = item, number, ctype._length_, llvm_type(ctype)
        super().__init__(ctype.__name__)


VECTORS: dict[Any, VectorType] = {
    F32x8: VectorType(F32x8, types.float32, types.float64),
    F32x64: VectorType(F32x64, types.float32, types.float64),
    F64x4: VectorType(F64x4, types.float64, types.float64),
    I32x16: VectorType(I32x16, types.int32, types.int64),
}
VALUES: dict[Any, Any] = {int: types.int64, float: types.float64, bool: types.boolean, **VECTORS}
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

        `field` names the field that holds the array, where that is known.
        """
        self.item, self.length, self.field = item, length, field
        super().__init__(f"{field or ''}[{length} of {item.__module__}.{item.__qualname__}]")

    def can_convert_to(self, _context: Any, other: Any) -> Any:
        is_more_general = other in (ArrayType(self.item, None), ArrayType(self.item, self.length))
        return Conversion.safe if is_more_general else None

    def unify(self, _context: Any, other: Any) -> Any:
        if not isinstance(other, ArrayType) or other.item is not self.item:
            return None
        return ArrayType(self.item, self.length if other.length == self.length else None)


register_model(RecordType)(models.OpaqueModel)
register_model(ArrayType)(models.OpaqueModel)


@register_model(VectorType)
class _VectorModel(models.PrimitiveModel):
    def __init__(self, manager: Any, vector: VectorType) -> None:
        super().__init__(manager, vector, vector.form)


def type_of_stored(ctype: Any, field: str | None = None) -> Any:
    """Return the type that a field or item has once it is read."""
    if ctype in VECTORS:
        return VECTORS[ctype]
    if issubclass(ctype, ctypes.Structure):
        return RecordType(ctype)
    if issubclass(ctype, ctypes.Array):
        return ArrayType(ctype._type_, ctype._length_, field)
    special = {ctypes.c_bool: types.boolean, ctypes.c_double: types.float64, ctypes.c_uint64: types.uint64}
    return special.get(ctype, types.int64)


def type_of_hint(hint: Any) -> Any:
    """Return the type of an annotated parameter or result."""
    if get_origin(hint) is Annotated:
        base, detail = get_args(hint)
        return types.uint64 if detail == "unsigned" else type_of_hint(base)
    if get_origin(hint) is not None:  # Array[item]
        (item,) = get_args(hint)
        return ArrayType(get_args(item)[1] if get_origin(item) is Annotated else item, None)
    return VALUES[hint] if hint in VALUES else RecordType(hint)


def signature_of(function: Any) -> Any:
    """Return the signature that a function's annotations give."""
    hints = dict(function.__annotations__)
    result = type_of_hint(hints.pop("return"))
    return result(*map(type_of_hint, hints.values()))


def matching(args: Any, declared: Any) -> Any:
    """Return the signature if the arguments suit it, and otherwise None. A float never passes for an integer."""
    suit = len(args) == len(declared.args) and all(
        can_convert(given, wanted) and (wanted == types.float64 or given != types.float64)
        for given, wanted in zip(args, declared.args, strict=True)
    )
    return declared if suit else None
