"""Logged games that show a finding as it usually happens, and not at its most striking."""

import polars as pl

from analysis.format.logs import Logs

BY = ["seat", "result"]


def seat_examples(logs: Logs) -> pl.DataFrame:
    """Return, for each seat, the first game that it won by its median margin, and the first that it lost by that.

    A margin is over the runner-up or behind the winner. Shared wins are left out.
    """
    total: list[pl.DataFrame] = []
    for rows in logs.players("game", "seat", "score", "win"):
        total.append(_margins(rows).select(*BY, "margin", "game", len=pl.lit(1, pl.Int64)))
        total = [pl.concat(total).group_by(*BY, "margin").agg(pl.min("game"), pl.sum("len"))]
    tally = total[0].sort(*BY, "margin")
    from_the_middle = tally.filter(2 * pl.col("len").cum_sum().over(BY) >= pl.col("len").sum().over(BY))
    return from_the_middle.unique(BY, keep="first", maintain_order=True).select(*BY, "game", "margin")


def _margins(players: pl.DataFrame) -> pl.DataFrame:
    score, won = pl.col("score"), pl.col("win") == 1
    tops = players.group_by("game").agg(best=score.max(), runner_up=pl.when(~won).then(score).max())
    return (
        players.filter(won | (pl.col("win") == 0))
        .join(tops, on="game")
        .with_columns(
            result=pl.when(won).then(pl.lit("won")).otherwise(pl.lit("lost")),
            margin=pl.when(won).then(score - pl.col("runner_up")).otherwise(pl.col("best") - score),
        )
    )
