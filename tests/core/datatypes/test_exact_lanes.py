from typing import Annotated

import pytest

from sim.core.compiler import compiled, native
from sim.core.datatypes import exact_lanes as exact
from sim.core.datatypes.records import I8, I32, Array, Real, Record, fill

pytestmark = pytest.mark.parametrize("run", [native, lambda function: function], ids=["compiled", "uncompiled"])


class Sheet(Record):
    counts: Annotated[Array[I8], 18]
    reals: Annotated[Array[Real], 6]
    quads: Annotated[Array[Annotated[Array[Real], 4]], 6]
    strip: Annotated[Array[I32], 16]


@compiled
def work_on_quads(sheet: Sheet) -> float:
    counts, reals = exact.quad_of(sheet.counts), exact.quad_of(sheet.reals, 2)
    exact.put(sheet.quads[0], (1 - reals) / 3 + counts * reals)
    exact.put(sheet.quads[1], exact.where(counts > 1, exact.four_from(10), -1))
    exact.put(sheet.quads[2], exact.smaller(exact.larger(counts, exact.four(1)), 2.5))
    exact.put(sheet.quads[3], (counts < 0) + 2 * (counts <= 0) + 4 * (counts >= 3) + 8 * exact.equal(counts, 2))
    exact.put(sheet.quads[4], exact.look_up(sheet.reals, counts + 1))
    exact.put(sheet.quads[5], exact.quad(exact.total(counts), exact.largest(reals), 7, counts[1]))
    return exact.total(reals)


@compiled
def work_on_strips(sheet: Sheet, first: int) -> int:
    counts = exact.strip_of(sheet.counts, first)
    exact.put(sheet.strip, exact.smaller(exact.larger(counts * 100, -150), 1000) + exact.sixteen_from(1))
    sheet.reals[0], sheet.reals[1] = exact.total(counts), exact.largest(counts)
    return (counts < 0) | (counts >= exact.sixteen(12))


def test_each_lane_of_a_quad_rounds_as_it_would_alone(run):
    sheet, counts, reals = Sheet(), [3, -1, 0, 2], [0.1, 0.2, 0.3, 1e-9]
    fill(sheet.counts, counts)
    fill(sheet.reals, [50, 60, *reals])
    assert run(work_on_quads)(sheet) == (0.1 + 0.3) + (0.2 + 1e-9)
    assert [list(quad) for quad in sheet.quads] == [
        [(1 - real) / 3 + count * real for count, real in zip(counts, reals, strict=True)],
        [10, -1, -1, 13],
        [2.5, 1, 1, 2],
        [4, 3, 2, 8],
        [0.3, 50, 60, 0.2],
        [4, 0.3, 7, -1],
    ]


def test_a_strip_widens_its_numbers_and_compares_into_a_set(run):
    sheet = Sheet()
    fill(sheet.counts, range(-4, 14))
    assert run(work_on_strips)(sheet, 2) == 0b1100_0000_0000_0011
    hundreds = [-150, *range(-100, 1001, 100), 1000, 1000, 1000]
    assert list(sheet.strip) == [number + lane for lane, number in enumerate(hundreds, 1)]
    assert sheet.reals[:2] == [sum(range(-2, 14)), 13]


def test_a_strip_cannot_reach_past_the_end_of_its_array(run):
    with pytest.raises(IndexError):
        run(work_on_strips)(Sheet(), 3)
