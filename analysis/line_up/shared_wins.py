"""Wins that are shared. The built-in games' tie-breaks make them rare, but a custom game may often be drawn."""

import polars as pl

from analysis.format.run import Run
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate, widen


def outright_wins(run: Run) -> dict[str, pl.DataFrame]:
    """Return how often each seat of a custom game wins alone, and how often it shares a win."""
    if not run.about.custom:
        return {}
    win = pl.col("win")
    measures = {"alone": win == 1, "shared": win.is_between(0, 1, closed="none")}
    shares = estimate(sum_by_deal(run.players("seat", "win"), ["seat"], measures), measures)
    return {"outright_wins": widen(shares, ["seat"], list(measures)).with_columns(games=pl.lit(run.games))}
