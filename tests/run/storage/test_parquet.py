from pathlib import Path

import polars as pl

from sim.run.storage.parquet import log_bytes

BREED = pl.Enum(["toy", "hound", "=1+1"])
ROWS = {"breed": ["hound", None, "=1+1"], "awards": [["toy", None], [], None], "score": [1, 2, 3]}
AS_TEXT = {"breed": pl.String, "awards": pl.List(pl.String), "score": pl.Int64}


def read_back(frame):
    return pl.read_parquet(log_bytes(frame, Path("games/0-2.parquet")))


def test_enums_read_back_as_plain_text_and_narrow_numbers_as_wide_ones():
    read = read_back(pl.DataFrame(ROWS, schema={"breed": BREED, "awards": pl.List(BREED), "score": pl.Int8}))
    assert (read.schema, read.to_dict(as_series=False)) == (AS_TEXT, ROWS)
