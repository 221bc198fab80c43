"""Who wins: by strategy and by seat."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analysis.format.batches import Batch, Tally, strategy_column
from analysis.format.run import Run
from analysis.stats.estimates import estimate, judge_shares, widen
from analysis.stats.game_totals import GameTotals, Ratio
from analysis.stats.verdicts import SIZE

SEAT_TOLERANCE = 0.1
"""How far a fair seat may be from an equal share, as a part of it: from 22.5% to 27.5% at four players."""
MEASURES = ["win", "score"]


def win_rates(run: Run) -> Tally:
    """Count the wins by strategy. `win` is per seat, so a strategy with three seats compares with one with one."""
    totals = GameTotals(pl.DataFrame({"strategy": run.strategies}))

    def add(batch: Batch) -> None:
        totals.add(batch.deal_starts, by_strategy(batch, run.strategies, MEASURES))

    def tables() -> dict[str, pl.DataFrame]:
        seats = pl.col("strategy").replace_strict({name: run.line_up.count(name) for name in run.strategies})
        return {"win_rates": _wins(run, "strategy", totals.table()).with_columns(seats=seats)}

    return Tally(run, {"players": [*strategy_column(run.strategies), *MEASURES]}, add, tables)


def by_strategy(batch: Batch, strategies: Sequence[str], columns: Sequence[str]) -> dict[str, Ratio]:
    """Return each strategy's total of these columns of `players` in each game, with its number of seats."""
    sits = (batch.strategies(strategies) == np.arange(len(strategies))[:, None, None]).astype(np.float64)
    return {name: (np.einsum("tsg,sg->tg", sits, batch.by_seat(name)), sits.sum(axis=1)) for name in columns}


def seats(run: Run) -> Tally:
    """Count the wins by seat. `gap` says whether a seat's distance from an equal share is large or small."""
    totals = GameTotals(pl.DataFrame({"seat": range(len(run.line_up))}))

    def add(batch: Batch) -> None:
        totals.add(batch.deal_starts, {name: (batch.by_seat(name), 1) for name in MEASURES})

    def tables() -> dict[str, pl.DataFrame]:
        table, wins = _wins(run, "seat", totals.table()), totals.table().filter(measure="win")
        return {"seats": table.with_columns(gap=judge_gaps(wins)) if len(wins) > 1 else table}

    return Tally(run, {"players": MEASURES}, add, tables)


def outright_wins(run: Run) -> Tally:
    """Count how often each seat wins alone, and how often it shares a win. A custom game may often be drawn."""
    totals, shares = GameTotals(pl.DataFrame({"seat": range(len(run.line_up))})), ["alone", "shared"]

    def add(batch: Batch) -> None:
        win = batch.by_seat("win")
        totals.add(batch.deal_starts, {"alone": (1.0 * (win == 1), 1), "shared": (1.0 * ((win > 0) & (win < 1)), 1)})

    def tables() -> dict[str, pl.DataFrame]:
        table = widen(estimate(totals.table(), shares), ["seat"], shares)
        return {"outright_wins": table.with_columns(games=pl.lit(run.games))}

    return Tally(run, {"players": ["win"]}, add, tables)


def judge_gaps(wins: pl.DataFrame) -> pl.Series:
    """Return whether each seat's distance from an equal share is large or small, from the sums of all seats' wins."""
    equal = 1 / len(wins)
    return judge_shares(wins, equal, SIZE, SEAT_TOLERANCE * equal)


def _wins(run: Run, by: str, sums: pl.DataFrame) -> pl.DataFrame:
    """Return each group's win rate and mean score. The verdict compares the win rate with an equal share."""
    wins = sums.filter(pl.col("measure") == "win")
    verdict = judge_shares(wins, 1 / len(run.line_up)) if len(wins) > 1 else pl.lit(None, pl.String)
    return widen(estimate(sums, ["win"]), [by], MEASURES).select(
        by,
        pl.lit(run.games).alias("games"),
        "win",
        pl.col("win_low").alias("low"),
        pl.col("win_high").alias("high"),
        pl.lit(run.deals).alias("deals"),
        verdict.alias("verdict"),
        "^score.*$",
    )
