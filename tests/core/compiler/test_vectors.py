from typing import Annotated

import pytest

from sim.core.compiler import compiled, native, vectors
from sim.core.compiler.vectors import F32x8, F64x4, I32x16
from sim.core.datatypes.records import I8, I16, I32, Array, Real, Record, fill

pytestmark = pytest.mark.parametrize("run", [native, lambda function: function], ids=["compiled", "uncompiled"])


class Fields(Record):
    counts: Annotated[Array[I16], 5]
    given: F32x8
    found: Annotated[Array[F32x8], 6]


@compiled
def work_lane_by_lane(fields: Fields) -> None:
    counts = F32x8.load(fields.counts)
    fields.found[0] = (10 - counts * 2) / 4
    fields.found[1] = vectors.where(counts > 1, F32x8.count_from(10), -1)
    fields.found[2] = vectors.minimum(vectors.maximum(counts, 1), 3.5)
    fields.found[3] = vectors.power(F32x8.splat(0.5), vectors.maximum(counts, 0))
    fields.found[4] = (counts < 0) + 2 * (counts <= 0) + 4 * (counts >= 3) + 8 * vectors.equal(counts, 1)
    fields.found[5] = F32x8.ones(3)
    fields.found[5] += 2 * F32x8.one_hot(2) + F32x8.one_hot(-1)


@compiled
def sum_up(fields: Fields, index: int) -> float:
    given = fields.given
    fields.found[0] = vectors.where(F32x8.one_hot(0), vectors.reduce_sum(given), vectors.reduce_max(given))
    fields.counts[0] = vectors.argmax(given)
    return given[index]


def test_each_lane_is_worked_on_by_itself(run):
    fields = Fields()
    fill(fields.counts, [3, -2, 1, 15, 2])
    run(work_lane_by_lane)(fields)
    assert [list(found) for found in fields.found] == [
        [1, 3.5, 2, -5, 1.5, 2.5, 2.5, 2.5],
        [10, -1, -1, 13, 14, -1, -1, -1],
        [3, 1, 1, 3.5, 2, 1, 1, 1],
        [1 / 8, 1, 1 / 2, 1 / 2**15, 1 / 4, 1, 1, 1],
        [4, 3, 8, 4, 0, 2, 2, 2],
        [1, 1, 3, 0, 0, 0, 0, 0],
    ]


def test_the_total_the_largest_and_the_first_lane_that_holds_it(run):
    fields = Fields(given=F32x8(1, -2, 4, 0.5, 3, 9, 9, -8))
    assert run(sum_up)(fields, 3) == 0.5
    assert (fields.found[0][0], fields.found[0][1], fields.counts[0]) == (16.5, 9, 5)
    with pytest.raises(IndexError):
        run(sum_up)(fields, 8)


def test_a_total_rounds_in_one_order(run):
    """In single precision 2**24 + 1 is 2**24, so a sum from left to right would give 0."""
    fields = Fields(given=F32x8(2**24, 1, 0, 0, -(2**24)))
    run(sum_up)(fields, 0)
    assert fields.found[0][0] == 1


class Squares(Record):
    rows: Annotated[Array[F32x8], 8]
    columns: Annotated[Array[F32x8], 8]
    reals: Annotated[Array[Real], 8]


@compiled
def rearrange(squares: Squares) -> int:
    vectors.transpose(squares.rows, squares.columns)
    vectors.store(squares.reals, vectors.gather(squares.rows[1], 7 - squares.rows[0]) % 3)
    return vectors.to_bits(F32x8.from_bits(0b1001_0011) * squares.rows[0])


def test_lanes_are_transposed_looked_up_and_turned_into_sets(run):
    squares = Squares()
    fill(squares.rows, (F32x8.count_from(10 * row) for row in range(8)))
    assert run(rearrange)(squares) == 0b1001_0010
    assert [list(column) for column in squares.columns] == [list(range(lane, 80, 10)) for lane in range(8)]
    assert list(squares.reals) == [number % 3 for number in range(17, 9, -1)]


class Arrays(Record):
    counts: Annotated[Array[I8], 18]
    reals: Annotated[Array[Real], 6]
    doubles: Annotated[Array[Annotated[Array[Real], 4]], 6]
    integers: Annotated[Array[I32], 16]


@compiled
def work_on_doubles(arrays: Arrays) -> float:
    counts, reals = F64x4.load(arrays.counts), F64x4.load(arrays.reals, 2)
    vectors.store(arrays.doubles[0], (1 - reals) / 3 + counts * reals)
    vectors.store(arrays.doubles[1], vectors.where(counts > 1, F64x4.count_from(10), -1))
    vectors.store(arrays.doubles[2], vectors.minimum(vectors.maximum(counts, F64x4.splat(1)), 2.5))
    vectors.store(
        arrays.doubles[3], (counts < 0) + 2 * (counts <= 0) + 4 * (counts >= 3) + 8 * vectors.equal(counts, 2)
    )
    vectors.store(arrays.doubles[4], vectors.gather(arrays.reals, counts + 1))
    vectors.store(arrays.doubles[5], F64x4.of(vectors.reduce_sum(counts), vectors.reduce_max(reals), 7, counts[1]))
    return vectors.reduce_sum(reals)


@compiled
def work_on_integers(arrays: Arrays, first: int) -> int:
    counts = I32x16.load(arrays.counts, first)
    vectors.store(arrays.integers, vectors.minimum(vectors.maximum(counts * 100, -150), 1000) + I32x16.count_from(1))
    arrays.reals[0], arrays.reals[1] = vectors.reduce_sum(counts), vectors.reduce_max(counts)
    return vectors.to_bits(counts < 0) | vectors.to_bits(counts >= I32x16.splat(12))


def test_each_lane_of_doubles_rounds_as_it_would_alone(run):
    arrays, counts, reals = Arrays(), [3, -1, 0, 2], [0.1, 0.2, 0.3, 1e-9]
    fill(arrays.counts, counts)
    fill(arrays.reals, [50, 60, *reals])
    assert run(work_on_doubles)(arrays) == (0.1 + 0.3) + (0.2 + 1e-9)
    assert [list(row) for row in arrays.doubles] == [
        [(1 - real) / 3 + count * real for count, real in zip(counts, reals, strict=True)],
        [10, -1, -1, 13],
        [2.5, 1, 1, 2],
        [4, 3, 2, 8],
        [0.3, 50, 60, 0.2],
        [4, 0.3, 7, -1],
    ]


def test_integers_are_widened_and_compared_into_a_set(run):
    arrays = Arrays()
    fill(arrays.counts, range(-4, 14))
    assert run(work_on_integers)(arrays, 2) == 0b1100_0000_0000_0011
    hundreds = [-150, *range(-100, 1001, 100), 1000, 1000, 1000]
    assert list(arrays.integers) == [number + lane for lane, number in enumerate(hundreds, 1)]
    assert arrays.reals[:2] == [sum(range(-2, 14)), 13]


def test_a_load_cannot_reach_past_the_end_of_its_array(run):
    with pytest.raises(IndexError):
        run(work_on_integers)(Arrays(), 3)
