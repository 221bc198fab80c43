import numpy as np
import polars as pl

from analysis.stats.value_counts import ValueCounts


def test_values_near_together_or_far_apart_are_counted_with_their_first_game_in_any_order_of_batches():
    counts = ValueCounts(pl.DataFrame({"seat": ["a", "b"]}))
    seats = np.array([[0], [1]])
    counts.add(seats, np.array([[-1, -1, 0], [0, 0, 0]]), np.array([7, 8, 9]))
    counts.add(seats, np.array([[10**9, -1], [-1, 0]]), np.array([2, 3]))
    assert counts.table().rows() == [
        ("a", -1, 3, 3),
        ("b", -1, 1, 2),
        ("a", 0, 1, 9),
        ("b", 0, 4, 3),
        ("a", 10**9, 1, 2),
    ]
