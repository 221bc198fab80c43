"""A record is flat memory that Python and compiled code both read by field name.

A record is declared once, as an annotated class, and is a ctypes structure. Calling the class gives a zeroed one. In
compiled code that one lives on the stack: pass it on, but never return it. Records and arrays pass by reference, and
assigning one to a field or an item copies it. Every whole number reads as a 64-bit integer, whatever its width.
"""

import ctypes
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Protocol, TypeVar, get_args, get_origin, get_type_hints

from sim.core.compiler import address_of_function

I8 = Annotated[int, ctypes.c_int8]
I16 = Annotated[int, ctypes.c_int16]
I32 = Annotated[int, ctypes.c_int32]
I64 = Annotated[int, ctypes.c_int64]
U64 = Annotated[int, ctypes.c_uint64]
Real = Annotated[float, ctypes.c_double]
Flag = Annotated[bool, ctypes.c_bool]

T = TypeVar("T")

Link = Annotated[T, "link"]
"""A field that points at another record and keeps it alive. Links and `Callable` fields are set from Python only."""


class Array(Protocol[T]):
    """A fixed number of items inside a record, declared as `Annotated[Array[I8], 4]`."""

    def __getitem__(self, index: int) -> T: ...
    def __setitem__(self, index: int, value: T) -> None: ...
    def __iter__(self) -> Iterator[T]: ...


class _Pointer(ctypes.Structure):
    """Compiled code follows the address, and Python follows the target."""

    _fields_ = (("address", ctypes.c_void_p), ("target", ctypes.py_object))


def _pointer_property(field: str, address_of: Callable[[Any], int]) -> property:
    def read(record: object) -> Any:
        return getattr(record, field).target[0]

    def write(record: object, target: Any) -> None:
        pointer = getattr(record, field)
        pointer.address, pointer.target = address_of(target), (target,)  # ctypes would copy a bare structure

    return property(read, write)


def _ctype_of(hint: Any) -> Any:
    if get_origin(hint) is not Annotated:
        return hint
    base, detail = get_args(hint)
    return _ctype_of(get_args(base)[0]) * detail if get_origin(base) is Array else detail


class _RecordClass(type(ctypes.Structure)):  # type: ignore[misc]
    """Derives a structure's layout from its annotations. A subclass's fields follow those of its base."""

    def __init__(cls, name: str, bases: tuple[type, ...], namespace: dict[str, Any]) -> None:
        super().__init__(name, bases, namespace)
        hints = get_type_hints(cls, include_extras=True)
        inherited = getattr(cls, "hints", {})
        fields = []
        for field, hint in hints.items():
            if field in inherited:
                continue
            is_function = get_origin(hint) is Callable
            if is_function or get_args(hint)[1:] == ("link",):
                fields.append((f"_{field}", _Pointer))
                address_of = address_of_function if is_function else ctypes.addressof
                setattr(cls, field, _pointer_property(f"_{field}", address_of))
            else:
                fields.append((field, _ctype_of(hint)))
        cls._fields_ = fields
        cls.hints = hints


if TYPE_CHECKING:  # To mypy a record is a plain class, so that a misspelt field is an error.

    class Record:
        hints: ClassVar[dict[str, Any]]

else:

    class Record(ctypes.Structure, metaclass=_RecordClass):
        """The base of all records. As a parameter type it stands for a record that the function only passes on."""


def address_of(record: Any) -> int:
    """Return the address by which compiled code knows a record."""
    return ctypes.addressof(record)


def offset_of(record: type[Record], field: str) -> int:
    """Return the number of bytes in front of a field."""
    return int(getattr(record, field).offset)


def fill(array: Array[T], values: Any) -> None:
    """Write values into the front of an array, from Python."""
    for index, value in enumerate(values):
        array[index] = value
