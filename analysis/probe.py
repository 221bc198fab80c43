"""The tables on probe."""

import polars as pl

from analysis.run import Run


def probe(run: Run) -> dict[str, pl.DataFrame]:
    return {}
