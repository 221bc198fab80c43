"""Eight numbers that the processor works on at once, such as one for each type of token.

Arithmetic goes lane by lane, and a plain number stands for eight copies of itself. A comparison gives 1 or 0 in each
lane. Lanes hold single precision, and every operation rounds in one fixed order, so all machines agree.
`compiler/vectors.py` holds the compiled forms.
"""

import ctypes
import operator
from collections.abc import Callable, Iterable, Iterator
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

LANES = 8
POWER_BITS = 4
HIGHEST_POWER = (1 << POWER_BITS) - 1

if TYPE_CHECKING:
    from sim.core.datatypes.records import Array

    class _Floats:
        def __init__(self, *values: float) -> None: ...
        def __getitem__(self, index: int) -> float: ...
        def __iter__(self) -> Iterator[float]: ...

else:
    _Floats = ctypes.c_float * LANES


def _each(operation: Callable[[Any, Any], Any], reflected: bool = False) -> "Callable[[Lanes, Lanes | float], Lanes]":
    def method(own: "Lanes", other: "Lanes | float") -> "Lanes":
        first, second = (other, own) if reflected else (own, other)
        with np.errstate(all="ignore"):
            return lanes_of(operation(_array(first), _array(second)))

    return method


class Lanes(_Floats):
    """A value, and a type of field. Replace it whole: uncompiled, a field read earlier would show the change."""

    __add__, __radd__ = _each(operator.add), _each(operator.add, reflected=True)
    __sub__, __rsub__ = _each(operator.sub), _each(operator.sub, reflected=True)
    __mul__, __rmul__ = _each(operator.mul), _each(operator.mul, reflected=True)
    __truediv__, __rtruediv__ = _each(operator.truediv), _each(operator.truediv, reflected=True)
    __mod__ = _each(lambda first, second: first - second * np.floor(first / second))
    __lt__, __le__, __gt__, __ge__ = _each(operator.lt), _each(operator.le), _each(operator.gt), _each(operator.ge)


def _array(value: Lanes | float) -> NDArray[np.float32]:
    return np.array(list(value) if isinstance(value, Lanes) else [value] * LANES, dtype=np.float32)


def lanes_of(numbers: Iterable[float]) -> Lanes:
    """The items of a short array, and then zeros."""
    return Lanes(*numbers)


def spread(number: float) -> Lanes:
    """The number in every lane."""
    return lanes_of([number] * LANES)


def counting_from(first: int) -> Lanes:
    return lanes_of(range(first, first + LANES))


def lane(index: int) -> Lanes:
    """1 in this lane and 0 in the others; all 0 if there is no such lane."""
    return lanes_of(other == index for other in range(LANES))


def first_lanes(count: int) -> Lanes:
    """1 in so many lanes, and then 0."""
    return lanes_of(index < count for index in range(LANES))


def lanes_in(members: int) -> Lanes:
    """1 in each lane of a set, and 0 in the others."""
    return lanes_of(members >> index & 1 for index in range(LANES))


def members_of(values: Lanes) -> int:
    """The set of lanes that are not 0."""
    return sum(1 << index for index, value in enumerate(values) if value != 0)


def transpose(rows: "Array[Lanes]", columns: "Array[Lanes]") -> None:
    """Each of the eight columns gets its lane of each of the eight rows."""
    for index, column in enumerate(list(zip(*rows, strict=True))):
        columns[index] = lanes_of(column)


def look_up(table: Lanes, indices: Lanes) -> Lanes:
    """For each index, that lane of the table."""
    return lanes_of(table[int(index)] for index in indices)


def equal(first: Lanes, second: Lanes | float) -> Lanes:
    return lanes_of(_array(first) == _array(second))


def where(condition: Lanes, chosen: Lanes | float, otherwise: Lanes | float) -> Lanes:
    return lanes_of(np.where(_array(condition) != 0, _array(chosen), _array(otherwise)))


def larger(first: Lanes | float, second: Lanes | float) -> Lanes:
    return lanes_of(np.maximum(_array(first), _array(second)))


def smaller(first: Lanes | float, second: Lanes | float) -> Lanes:
    return lanes_of(np.minimum(_array(first), _array(second)))


def power(base: Lanes | float, exponents: Lanes) -> Lanes:
    """For whole exponents from 0 to HIGHEST_POWER."""
    result, base = first_lanes(LANES), lanes_of(_array(base))
    for bit in range(POWER_BITS):
        result = where(lanes_of(int(exponent) >> bit & 1 for exponent in exponents), result * base, result)
        base = base * base
    return result


def _fold(values: Lanes, operation: Callable[[Lanes, Lanes], Lanes]) -> float:
    for half in (4, 2, 1):
        values = operation(values, lanes_of(list(values)[half:]))
    return values[0]


def total(values: Lanes) -> float:
    return _fold(values, operator.add)


def largest(values: Lanes) -> float:
    return _fold(values, larger)


def lane_of_largest(values: Lanes) -> int:
    """Of equal ones, the first."""
    return list(values).index(largest(values))


def put_reals(reals: "Array[float]", values: Lanes) -> None:
    """Into an array of eight, in double precision."""
    for index, value in enumerate(values):
        reals[index] = value
