"""Logged games that show a finding as it usually happens, and not at its most striking."""

import numpy as np
import polars as pl

from analysis.format.batches import Batch, Tally
from analysis.format.logs import Logs
from analysis.stats.value_counts import ValueCounts

BY = ["seat", "result"]
RESULTS = ["lost", "won", "shared"]


def seat_examples(logs: Logs, seats: int) -> Tally:
    """Find, for each seat, the first game that it won by its median margin, and the first that it lost by that.

    A margin is over the runner-up or behind the winner. Shared wins are left out.
    """
    margins = ValueCounts(pl.DataFrame([(seat, each) for each in RESULTS for seat in range(seats)], BY, orient="row"))

    def add(batch: Batch) -> None:
        score, win = batch.by_seat("score"), batch.by_seat("win")
        runner_up = np.where(win == 1, score.min(), score).max(axis=0)
        results = (win > 0) * (1 + (win < 1))
        margin = np.where(win == 1, score - runner_up, score.max(axis=0) - score)
        margins.add(results * seats + np.arange(seats)[:, None], margin, batch.games)

    def tables() -> dict[str, pl.DataFrame]:
        tally, count = margins.table().filter(pl.col("result") != "shared").sort(*BY, "value"), pl.col("count")
        from_the_middle = tally.filter(2 * count.cum_sum().over(BY) >= count.sum().over(BY))
        medians = from_the_middle.unique(BY, keep="first", maintain_order=True)
        return {"seat_examples": medians.select(*BY, "game", margin="value")}

    return Tally(logs, {"players": ["score", "win"]}, add, tables)
