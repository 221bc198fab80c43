from pathlib import Path

import polars as pl
import pytest

from sim.run.storage import parquet

BREED = pl.Enum(["toy", "hound", "=1+1"])
ROWS = {"breed": ["hound", None, "=1+1"], "awards": [["toy", "hound"], [], None], "score": [1, 2, 3]}
AS_TEXT = {"breed": pl.String, "awards": pl.List(pl.String), "score": pl.Int64}


@pytest.mark.parametrize("overridden", [True, False])
def test_enums_read_back_as_plain_text(monkeypatch, overridden):
    assert parquet._schema_override_works(), "this version of polars makes writing slower"
    monkeypatch.setattr(parquet, "_schema_override_works", lambda: overridden)
    frame = pl.DataFrame(ROWS, schema=AS_TEXT | {"breed": BREED, "awards": pl.List(BREED)})
    read = pl.read_parquet(parquet.log_bytes(frame, Path("games/0-2.parquet")))
    assert (read.schema, read.to_dict(as_series=False)) == (AS_TEXT, ROWS)
