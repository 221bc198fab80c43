import numpy as np
import polars as pl
import pytest

from sim.core.contract.columns import named_lists, ragged_lists
from sim.run.storage.parquet import as_logged

IDS = ["sun", "water", "sun", "forest"]


def logged(*pieces):
    column = as_logged(pl.concat(pieces).to_frame("ids"))["ids"]
    assert column.dtype == pl.List(pl.String)
    return column.to_list()


def cut(indices, lengths, ids=IDS):
    return ragged_lists(ids, np.array(indices, np.int8), np.array(lengths, np.int32))


def test_ragged_lists_are_logged_as_text_whichever_pieces_are_empty():
    pieces = cut([], []), cut([3, 2, 1], [2, 0, 1]), cut([], [0])
    assert logged(*pieces) == [["forest", "sun"], [], ["water"], []]


def test_a_table_without_rows_gives_empty_lists():
    assert logged(cut([], [0, 0], ids=[])) == [[], []]


@pytest.mark.parametrize(
    ("indices", "lists"), [([[1, 3], [0, 2]], [["water", "forest"], ["sun", "sun"]]), ([[]], [[]])]
)
def test_a_matrix_gives_a_list_for_each_row(indices, lists):
    assert logged(named_lists(IDS, np.array(indices, np.int8))) == lists
    assert logged(named_lists(IDS, np.zeros((0, 2), np.int8))) == []
