import polars as pl

from analysis.stats.deal_sums import DealTotals, sum_by_deal

VALUE = pl.col("value")


def rows(*items):
    return pl.DataFrame(items, {"card": pl.String, "deal": pl.Int64, "value": pl.Int64}, orient="row")


def test_rows_of_a_deal_are_added_before_they_are_squared_in_whatever_order_they_come():
    far = 10**12
    batches = [rows(("b", 0, 2), ("a", far, 5), ("b", far, 1), ("b", 0, 3), ("c", 0, None)), rows(), rows(("b", 7, 4))]
    assert sum_by_deal(batches, ["card"], {"value": VALUE}).rows() == [
        ("a", "value", 1, 1, 5, 1, 5, 25),
        ("b", "value", 3, 2 + 1 + 1, 5 + 1 + 4, 4 + 1 + 1, 10 + 1 + 4, 25 + 1 + 16),
    ]


def test_a_row_may_count_several_times():
    totals = DealTotals(["card"], {"value": 10 * VALUE}, count=VALUE)
    totals.add(rows(("a", 0, 2), ("a", 0, 1), ("a", 1, 0)))
    assert totals.table().rows() == [("a", "value", 1, 3, 30, 9, 90, 900)]
