"""The tables on conditions."""

import polars as pl

from analysis.run import Run


def conditions(run: Run) -> dict[str, pl.DataFrame]:
    return {}
