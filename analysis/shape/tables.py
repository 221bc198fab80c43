"""The score after each round, how often each round's leader wins, and the length of a game."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl

from analysis.format.run import Run
from analysis.line_up.scores import percentiles
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate, in_order
from analysis.stats.game_totals import GameTotals, matrix_of


def shape(run: Run) -> dict[str, pl.DataFrame]:
    """Return the length of a game and, if the logs have each round's scores, the tables on those."""
    tables, play = {"game_length": _length(run)}, run.about.play
    if play:
        tables["score_curve"] = _curve(run)
    if play and play.rounds > 1 and len(run.line_up) > 1:
        tables["round_leaders"] = _leaders(run, play.rounds)
    return tables


def _length(run: Run) -> pl.DataFrame:
    units = [*(["turns"] if run.about.play else []), "decisions"]
    batches = (
        run.read("games", names, ["deal", *units]).unpivot(units, index="deal", variable_name="unit")
        for names in run.batches()
    )
    table = _means_and_spread(run, batches, ["unit"])
    return in_order(table, unit=units).with_columns(strategy=pl.lit(", ".join(run.strategies)))


def _curve(run: Run) -> pl.DataFrame:
    def batches() -> Iterator[pl.DataFrame]:
        for rows in run.players("strategy", "round_scores"):
            seats = rows.select("deal", pl.col("strategy").cast(pl.Enum(run.strategies)))
            by_round = enumerate(matrix_of(rows["round_scores"]).T, start=1)
            yield pl.concat(seats.with_columns(round=pl.lit(number, pl.Int64), value=own) for number, own in by_round)

    table = _means_and_spread(run, batches(), ["strategy", "round"], signed=True)
    return table.sort("strategy", "round").with_columns(pl.col("strategy").cast(pl.String))


def _means_and_spread(
    run: Run, batches: Iterable[pl.DataFrame], by: Sequence[str], signed: bool = False
) -> pl.DataFrame:
    """Return each group's mean `value` and its percentiles, which come from a running count of each value."""
    counts: list[pl.DataFrame] = []

    def counting() -> Iterator[pl.DataFrame]:
        for rows in batches:
            own = rows.group_by(*by, "value").agg(count=pl.len().cast(pl.Int64))
            counts[:] = [pl.concat([*counts, own]).group_by(*by, "value").sum()]
            yield rows

    sums = sum_by_deal(counting(), by, {"mean": pl.col("value")})
    means = estimate(sums, [], signed=["mean"] if signed else [])
    table = means.select(*by, pl.col("value").alias("mean"), "low", "high", games=pl.lit(run.games))
    return table.join(percentiles(counts[0].sort("value"), by, "value"), on=list(by), maintain_order="left")


def _leaders(run: Run, rounds: int) -> pl.DataFrame:
    """Return the wins of the leader after each round but the last. Seats that are level in front share that place."""
    seats, totals = len(run.line_up), GameTotals(pl.DataFrame({"round": range(1, rounds)}))
    for rows in run.players("round_scores", "win"):
        scores = matrix_of(rows["round_scores"]).reshape(-1, seats, rounds)[:, :, :-1]
        leads = scores == scores.max(axis=1, keepdims=True)
        wins = np.sum(leads * rows["win"].to_numpy().reshape(-1, seats, 1), axis=1) / leads.sum(axis=1)
        totals.add(rows["deal"].to_numpy()[::seats], {"win": (wins, 1)})
    return estimate(totals.table(), ["win"]).select(
        "round", pl.col("value").alias("win"), "low", "high", games="count", strategy=pl.lit(", ".join(run.strategies))
    )
