"""The score after each round, how often each round's leader wins, and the length of a game."""

from itertools import product

import numpy as np
import polars as pl

from analysis.format.batches import Batch, Tally, strategy_column
from analysis.format.run import Run
from analysis.line_up.scores import percentiles
from analysis.stats.estimates import estimate
from analysis.stats.game_totals import GameTotals
from analysis.stats.value_counts import ValueCounts


def shape(run: Run) -> list[Tally]:
    """Find the length of a game and, if the logs have each round's scores, the tables on those."""
    tallies, play = [_length(run)], run.about.play
    if play:
        tallies.append(_curve(run, play.rounds))
    if play and play.rounds > 1 and len(run.line_up) > 1:
        tallies.append(_leaders(run, play.rounds))
    return tallies


def _length(run: Run) -> Tally:
    units = [*(["turns"] if run.about.play else []), "decisions"]
    groups = pl.DataFrame({"unit": units})
    means, counts = GameTotals(groups), ValueCounts(groups)

    def add(batch: Batch) -> None:
        lengths = np.stack([batch.by_game(unit) for unit in units])
        means.add(batch.deal_starts, {"mean": (lengths, 1)})
        counts.add(np.arange(len(units))[:, None], lengths, batch.games)

    def tables() -> dict[str, pl.DataFrame]:
        table = _means_and_spread(run, means, counts, groups.columns)
        return {"game_length": table.with_columns(strategy=pl.lit(", ".join(run.strategies)))}

    return Tally(run, {"games": units}, add, tables)


def _curve(run: Run, rounds: int) -> Tally:
    groups = pl.DataFrame(list(product(run.strategies, range(1, rounds + 1))), ["strategy", "round"], orient="row")
    means, counts = GameTotals(groups), ValueCounts(groups)

    def add(batch: Batch) -> None:
        scores, strategy = batch.by_seat("round_scores"), batch.strategies(run.strategies)
        sits = (strategy == np.arange(len(run.strategies))[:, None, None]).astype(np.float64)
        seats = sits.sum(axis=1).repeat(rounds, axis=0)
        means.add(batch.deal_starts, {"mean": (np.einsum("tsg,srg->trg", sits, scores), seats)})
        counts.add(strategy[:, None] * rounds + np.arange(rounds)[:, None], scores, batch.games)

    def tables() -> dict[str, pl.DataFrame]:
        return {"score_curve": _means_and_spread(run, means, counts, groups.columns, signed=True)}

    return Tally(run, {"players": [*strategy_column(run.strategies), "round_scores"]}, add, tables)


def _means_and_spread(
    run: Run, means: GameTotals, counts: ValueCounts, by: list[str], signed: bool = False
) -> pl.DataFrame:
    """Return each group's mean and its percentiles."""
    estimates = estimate(means.table(), [], signed=["mean"] if signed else [])
    table = estimates.select(*by, pl.col("value").alias("mean"), "low", "high", games=pl.lit(run.games))
    return table.join(percentiles(counts.table(), by, "value"), on=by, maintain_order="left")


def _leaders(run: Run, rounds: int) -> Tally:
    """Count the wins of the leader after each round but the last. Seats that are level in front share that place."""
    totals = GameTotals(pl.DataFrame({"round": range(1, rounds)}))

    def add(batch: Batch) -> None:
        scores = batch.by_seat("round_scores")[:, :-1]
        leads = scores == scores.max(axis=0)
        wins = np.sum(leads * batch.by_seat("win")[:, None], axis=0) / leads.sum(axis=0)
        totals.add(batch.deal_starts, {"win": (wins, 1)})

    def tables() -> dict[str, pl.DataFrame]:
        table = estimate(totals.table(), ["win"]).select(
            "round", pl.col("value").alias("win"), "low", "high", games="count"
        )
        return {"round_leaders": table.with_columns(strategy=pl.lit(", ".join(run.strategies)))}

    return Tally(run, {"players": ["round_scores", "win"]}, add, tables)
