from typing import Annotated

import pytest

from sim.core.compiler import compiled, native
from sim.core.datatypes import lanes
from sim.core.datatypes.lanes import Lanes
from sim.core.datatypes.records import I16, Array, Real, Record, fill

pytestmark = pytest.mark.parametrize("run", [native, lambda function: function], ids=["compiled", "uncompiled"])


class Sheet(Record):
    counts: Annotated[Array[I16], 5]
    given: Lanes
    found: Annotated[Array[Lanes], 6]


@compiled
def work_lane_by_lane(sheet: Sheet) -> None:
    counts = lanes.lanes_of(sheet.counts)
    sheet.found[0] = (10 - counts * 2) / 4
    sheet.found[1] = lanes.where(counts > 1, lanes.counting_from(10), -1)
    sheet.found[2] = lanes.smaller(lanes.larger(counts, 1), 3.5)
    sheet.found[3] = lanes.power(0.5, lanes.larger(counts, 0))
    sheet.found[4] = (counts < 0) + 2 * (counts <= 0) + 4 * (counts >= 3) + 8 * lanes.equal(counts, 1)
    sheet.found[5] = lanes.first_lanes(3)
    sheet.found[5] += 2 * lanes.lane(2) + lanes.lane(-1)


@compiled
def sum_up(sheet: Sheet, index: int) -> float:
    given = sheet.given
    sheet.found[0] = lanes.where(lanes.lane(0), lanes.total(given), lanes.largest(given))
    sheet.counts[0] = lanes.lane_of_largest(given)
    return given[index]


def test_each_lane_is_worked_on_by_itself(run):
    sheet = Sheet()
    fill(sheet.counts, [3, -2, 1, 15, 2])
    run(work_lane_by_lane)(sheet)
    assert [list(found) for found in sheet.found] == [
        [1, 3.5, 2, -5, 1.5, 2.5, 2.5, 2.5],
        [10, -1, -1, 13, 14, -1, -1, -1],
        [3, 1, 1, 3.5, 2, 1, 1, 1],
        [1 / 8, 1, 1 / 2, 1 / 2**15, 1 / 4, 1, 1, 1],
        [4, 3, 8, 4, 0, 2, 2, 2],
        [1, 1, 3, 0, 0, 0, 0, 0],
    ]


def test_the_total_the_largest_and_the_first_lane_that_holds_it(run):
    sheet = Sheet(given=Lanes(1, -2, 4, 0.5, 3, 9, 9, -8))
    assert run(sum_up)(sheet, 3) == 0.5
    assert (sheet.found[0][0], sheet.found[0][1], sheet.counts[0]) == (16.5, 9, 5)
    with pytest.raises(IndexError):
        run(sum_up)(sheet, 8)


def test_a_total_rounds_in_one_order(run):
    """In single precision 2**24 + 1 is 2**24, so a sum from left to right would give 0."""
    sheet = Sheet(given=Lanes(2**24, 1, 0, 0, -(2**24)))
    run(sum_up)(sheet, 0)
    assert sheet.found[0][0] == 1


class Pages(Record):
    rows: Annotated[Array[Lanes], 8]
    columns: Annotated[Array[Lanes], 8]
    reals: Annotated[Array[Real], 8]


@compiled
def rearrange(pages: Pages) -> int:
    lanes.transpose(pages.rows, pages.columns)
    lanes.put_reals(pages.reals, lanes.look_up(pages.rows[1], 7 - pages.rows[0]) % 3)
    return lanes.members_of(lanes.lanes_in(0b1001_0011) * pages.rows[0])


def test_lanes_are_transposed_looked_up_and_turned_into_sets(run):
    pages = Pages()
    fill(pages.rows, (lanes.counting_from(10 * row) for row in range(8)))
    assert run(rearrange)(pages) == 0b1001_0010
    assert [list(column) for column in pages.columns] == [list(range(lane, 80, 10)) for lane in range(8)]
    assert list(pages.reals) == [number % 3 for number in range(17, 9, -1)]
