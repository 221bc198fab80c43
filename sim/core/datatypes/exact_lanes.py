"""Numbers that the processor works on at once, each with exactly the result that it would have alone.

A `Quad` is four reals, such as one for each kind of resource. A `Strip` is sixteen whole numbers of 32 bits, such as
one for each card in a hand. Arithmetic goes lane by lane, and a plain number stands for a copy in every lane. Both are
values, and no types of field: they are read from arrays and put into arrays.
`compiler/exact_vectors.py` holds the compiled forms.
"""

import operator
from collections.abc import Callable, Iterable
from typing import Any, TypeVar, overload

import numpy as np

from sim.core.datatypes.records import Array

QUAD = 4
STRIP = 16

V = TypeVar("V", bound="_Vector")


def _each(operation: Callable[[Any, Any], Any], reflected: bool = False) -> "Callable[[V, V | float], V]":
    def method(own: V, other: V | float) -> V:
        first, second = (other, own) if reflected else (own, other)
        with np.errstate(all="ignore"):
            return type(own)(operation(_numbers(first), _numbers(second)))

    return method


def _members(comparison: Callable[[Any, Any], Any]) -> "Callable[[Strip, Strip | int], int]":
    return lambda own, other: sum(1 << int(lane) for lane in np.flatnonzero(comparison(own.numbers, _numbers(other))))


def _numbers(value: "_Vector | float") -> Any:
    return value.numbers if isinstance(value, _Vector) else value


class _Vector:
    item: type

    def __init__(self, numbers: Iterable[float]) -> None:
        self.numbers: Any = np.array(list(numbers), self.item)

    __add__, __radd__ = _each(operator.add), _each(operator.add, reflected=True)
    __sub__, __rsub__ = _each(operator.sub), _each(operator.sub, reflected=True)
    __mul__, __rmul__ = _each(operator.mul), _each(operator.mul, reflected=True)


class Quad(_Vector):
    """A comparison gives 1 or 0 in each lane."""

    item = np.float64
    __truediv__, __rtruediv__ = _each(operator.truediv), _each(operator.truediv, reflected=True)
    __lt__, __le__, __gt__, __ge__ = _each(operator.lt), _each(operator.le), _each(operator.gt), _each(operator.ge)

    def __getitem__(self, lane: int) -> float:
        return float(self.numbers[lane])


class Strip(_Vector):
    """A comparison gives the set of lanes in which it holds."""

    item = np.int32
    __lt__, __le__ = _members(operator.lt), _members(operator.le)
    __gt__, __ge__ = _members(operator.gt), _members(operator.ge)


def quad(first: float, second: float, third: float, fourth: float) -> Quad:
    return Quad([first, second, third, fourth])


def four(number: float) -> Quad:
    return Quad([number] * QUAD)


def four_from(first: int) -> Quad:
    """Counting up."""
    return Quad(range(first, first + QUAD))


def sixteen(number: int) -> Strip:
    return Strip([number] * STRIP)


def sixteen_from(first: int) -> Strip:
    """Counting up."""
    return Strip(range(first, first + STRIP))


def quad_of(array: Array[Any], first: int = 0) -> Quad:
    return Quad(array[index] for index in range(first, first + QUAD))


def strip_of(array: Array[int], first: int = 0) -> Strip:
    return Strip(array[index] for index in range(first, first + STRIP))


def look_up(array: Array[Any], indices: Quad) -> Quad:
    """The item at each index."""
    return Quad(array[int(index)] for index in indices.numbers)


def put(array: Array[Any], values: Quad | Strip, first: int = 0) -> None:
    """A Quad goes into an array of reals, and a Strip into one of 32-bit numbers."""
    for index, value in enumerate(values.numbers.tolist(), first):
        array[index] = value


def equal(first: Quad, second: Quad | float) -> Quad:
    return Quad(first.numbers == _numbers(second))


def where(condition: Quad, chosen: Quad | float, otherwise: Quad | float) -> Quad:
    return Quad(np.where(condition.numbers != 0, _numbers(chosen), _numbers(otherwise)))


def larger(first: V, second: V | float) -> V:
    return type(first)(np.where(_numbers(second) > first.numbers, _numbers(second), first.numbers))


def smaller(first: V, second: V | float) -> V:
    return type(first)(np.where(_numbers(second) < first.numbers, _numbers(second), first.numbers))


def _fold(values: V, operation: Callable[[V, V], V]) -> Any:
    while half := len(values.numbers) // 2:
        values = operation(type(values)(values.numbers[:half]), type(values)(values.numbers[half:]))
    return values.numbers.item()


@overload
def total(values: Quad) -> float: ...
@overload
def total(values: Strip) -> int: ...
def total(values: Any) -> Any:
    """The two halves are added first, so fractions may round otherwise than in a loop."""
    return _fold(values, operator.add)


@overload
def largest(values: Quad) -> float: ...
@overload
def largest(values: Strip) -> int: ...
def largest(values: Any) -> Any:
    return _fold(values, larger)
