"""SIMD vectors: a few numbers, called lanes, that the processor works on at once.

Arithmetic goes lane by lane, and a plain number stands for a copy of itself in every lane. A comparison gives 1 or 0
in each lane. Every operation rounds in one fixed order, so all machines agree.

This module says what each operation does, and runs it when nothing is compiled. `backend/vectors.py` compiles them.
"""

import ctypes
import operator
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import TYPE_CHECKING, Any, ClassVar, Generic, Self, TypeVar

import numpy as np

F32_LANES, F64_LANES, I32_LANES, WIDE_LANES = 8, 4, 16, 64
POWER_BITS = 4
HIGHEST_POWER = (1 << POWER_BITS) - 1
"""The largest exponent that `power` takes."""

N = TypeVar("N", int, float)
V = TypeVar("V", bound="Vector[Any]")

if TYPE_CHECKING:

    class _Array(Generic[N]):
        def __init__(self, *lanes: N) -> None: ...
        def __getitem__(self, lane: int) -> N: ...
        def __iter__(self) -> Iterator[N]: ...

    _CArray = object
else:
    _CArray = ctypes.Array

    class _Array(Generic[N]):
        pass


def _lane_by_lane(operation: Callable[..., Any], *operands: Any) -> Any:
    """Apply a NumPy operation to vectors and plain numbers, in the precision of the first vector among them."""
    kind = next(type(operand) for operand in operands if isinstance(operand, Vector))
    arrays = [np.array(list(each) if isinstance(each, Vector) else each, kind._type_) for each in operands]
    with np.errstate(all="ignore"):
        return kind(*operation(*arrays).tolist())


def _operator(operation: Callable[[Any, Any], Any], reflected: bool = False) -> Callable[[V, V | float], V]:
    return lambda own, other: _lane_by_lane(operation, *((other, own) if reflected else (own, other)))


class Vector(_Array[N]):
    """The base of the vector types. A vector is a value, and can be a field of a record.

    Replace such a field whole. Uncompiled, a vector that was read from it earlier would show the change.
    """

    _type_: ClassVar[Any]
    _length_: ClassVar[int]

    __add__, __radd__ = _operator(operator.add), _operator(operator.add, reflected=True)
    __sub__, __rsub__ = _operator(operator.sub), _operator(operator.sub, reflected=True)
    __mul__, __rmul__ = _operator(operator.mul), _operator(operator.mul, reflected=True)
    __truediv__, __rtruediv__ = _operator(operator.truediv), _operator(operator.truediv, reflected=True)
    __mod__ = _operator(lambda first, second: first - second * np.floor(first / second))
    __lt__, __le__ = _operator(operator.lt), _operator(operator.le)
    __gt__, __ge__ = _operator(operator.gt), _operator(operator.ge)

    @classmethod
    def of(cls, *lanes: N) -> Self:
        """Return the vector of these numbers, one for each lane."""
        return cls(*lanes)

    @classmethod
    def load(cls, items: Iterable[N], first: int | None = None) -> Self:
        """Return the items of an array from `first` on. Without `first`, a short array is padded with zeros."""
        if first is None:
            return cls(*islice(items, cls._length_))
        listed = list(items)
        return cls(*(listed[first + lane] for lane in range(cls._length_)))

    @classmethod
    def splat(cls, number: N) -> Self:
        """Return the vector that has this number in every lane."""
        return cls(*[number] * cls._length_)

    @classmethod
    def count_from(cls, first: int) -> Self:
        """Return the vector of first, first + 1, and so on."""
        return cls(*range(first, first + cls._length_))

    @classmethod
    def one_hot(cls, lane: int) -> Self:
        """Return 1 in this lane and 0 in the others. All are 0 if there is no such lane."""
        return cls(*(each == lane for each in range(cls._length_)))

    @classmethod
    def ones(cls, count: int) -> Self:
        """Return 1 in the first `count` lanes and 0 in the others."""
        return cls(*(lane < count for lane in range(cls._length_)))

    @classmethod
    def from_bits(cls, bits: int) -> Self:
        """Return 1 in each lane whose bit is set, and 0 in the others."""
        return cls(*(bits >> lane & 1 for lane in range(cls._length_)))


class F32x8(Vector[float], _CArray):
    """Eight floats in single precision, such as one for each type of token."""

    _type_, _length_ = ctypes.c_float, F32_LANES


class F32x64(Vector[float], _CArray):
    """Sixty-four floats in single precision, such as a layer of a network. It fills several registers."""

    _type_, _length_ = ctypes.c_float, WIDE_LANES


class F64x4(Vector[float], _CArray):
    """Four floats in double precision. Each lane rounds exactly as a plain float would."""

    _type_, _length_ = ctypes.c_double, F64_LANES


class I32x16(Vector[int], _CArray):
    """Sixteen integers of 32 bits, such as one for each card in a hand. They take no division, `%` or `power`."""

    _type_, _length_ = ctypes.c_int32, I32_LANES


def store(array: Any, vector: Vector[Any], first: int = 0) -> None:
    """Write a vector into an array from `first` on. The array's items must be of the lanes' type, or wider floats."""
    for index, number in enumerate(vector, first):
        array[index] = number


def gather(table: Any, indices: V) -> V:
    """Return the item of an array, or the lane of a vector, at each of these indices."""
    return type(indices)(*(table[int(index)] for index in indices))


def to_bits(vector: Vector[Any]) -> int:
    """Return the bit set of the lanes that are not 0."""
    return sum(1 << lane for lane, number in enumerate(vector) if number != 0)


def transpose(rows: Any, columns: Any) -> None:
    """Fill one square array of vectors with the transpose of another."""
    for index, column in enumerate(list(zip(*rows, strict=True))):
        columns[index] = type(rows[0])(*column)


def equal(first: V, second: V | float) -> V:
    """Return 1 in each lane in which the two are equal, and 0 in the others."""
    return _operator(operator.eq)(first, second)


def where(condition: V, chosen: V | float, otherwise: V | float) -> V:
    """Return `chosen` in each lane in which the condition is not 0, and `otherwise` in the others."""
    result: V = _lane_by_lane(np.where, condition, chosen, otherwise)
    return result


def maximum(first: V, second: V | float) -> V:
    """Return the larger of the two in each lane."""
    return where(first > second, first, second)


def minimum(first: V, second: V | float) -> V:
    """Return the smaller of the two in each lane."""
    return where(first < second, first, second)


def power(base: V, exponents: V | int) -> V:
    """Return each lane raised to its exponent, which is a whole number from 0 to HIGHEST_POWER."""
    result, whole = base.splat(1), base.splat(0) + exponents
    for bit in range(POWER_BITS):
        result = where(base.load(int(exponent) >> bit & 1 for exponent in whole), result * base, result)
        base = base * base
    return result


def _reduce(vector: Vector[N], operation: Callable[[Any, Any], Any]) -> N:
    half = vector._length_
    while half := half // 2:
        vector = operation(vector, vector.load(list(vector)[half:]))
    return vector[0]


def reduce_sum(vector: Vector[N]) -> N:
    """Return the sum of the lanes. The two halves are added first, so it may round otherwise than a loop would."""
    return _reduce(vector, operator.add)


def reduce_max(vector: Vector[N]) -> N:
    """Return the largest lane."""
    return _reduce(vector, maximum)


def argmax(vector: Vector[Any]) -> int:
    """Return the index of the largest lane, or of the first among equals."""
    return list(vector).index(reduce_max(vector))
