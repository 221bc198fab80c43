"""Whatever is written must be read back by polars, whose reader shares no code with the writer."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

from sim.run.storage.parquet import as_logged, log_bytes

BREED = pl.Enum(["toy", "hound", "=1+1"])
ROWS = {"breed": ["hound", None, "=1+1"], "awards": [["toy", None], [], None], "score": [1, 2, 3]}
AS_TEXT = {"breed": pl.String, "awards": pl.List(pl.String), "score": pl.Int64}


def read_back(frame):
    return pl.read_parquet(log_bytes(frame, Path("games/0-2.parquet")))


def assert_survives(frame):
    read, logged = read_back(frame), as_logged(frame)
    assert (read.schema, read.equals(logged)) == (logged.schema, True)


def test_enums_read_back_as_plain_text_and_narrow_numbers_as_wide_ones():
    read = read_back(pl.DataFrame(ROWS, schema={"breed": BREED, "awards": pl.List(BREED), "score": pl.Int8}))
    assert (read.schema, read.to_dict(as_series=False)) == (AS_TEXT, ROWS)


@pytest.mark.parametrize("span", [1, 2, 3, 4, 5, 16, 17, 256, 257, 2**16, 2**16 + 1])
@pytest.mark.parametrize("run", [1, 200])
def test_numbers_survive_at_each_width_of_code_in_runs_or_not(span, run):
    drawn = np.random.default_rng(span).integers(span, size=max(9, 2 * span // run + 1))
    codes = np.concatenate([[0, span - 1], drawn.repeat(run), np.zeros(run * 90, int)])
    frame = pl.DataFrame({"low": codes - 128, "far": codes + 10**12})
    assert_survives(frame.with_columns(narrow=frame["low"].shrink_dtype(), gaps=pl.when(codes % 3 > 0).then("low")))


@pytest.mark.parametrize("rows", [0, 1, 7, 8, 9, 300])
def test_each_type_survives_with_no_nulls_some_or_only_nulls(rows):
    number = pl.int_range(rows, eager=True)
    columns = {
        "number": number,
        "ends": (number % 2 * 2 - 1) * (2**63 - 1),
        "share": number / 3,
        "flag": number % 3 == 0,
        "distinct": "\u00e9" + number.cast(pl.String),
        "repeated": pl.Series(["", "\U0001f415"]).gather(number % 2),
        "ragged": pl.Series([[], [1], [2, None, 3]]).gather(number % 3),
        "even": pl.Series([[1, 2], [3, 4]]).gather(number % 2),
    }
    frame = pl.DataFrame(columns)
    some, none = pl.when(pl.col("number") % 5 > 0).then(pl.all()), pl.when(pl.col("number") < 0).then(pl.all())
    assert_survives(frame.with_columns(some.name.suffix(" some"), none.name.suffix(" none")))
    assert_survives(frame.cast({"even": pl.Array(pl.Int16, 2)}))
