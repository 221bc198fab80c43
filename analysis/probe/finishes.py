"""How games end: comebacks from halfway, margins and ties."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.format.batches import Batch, Tally
from analysis.format.logs import Logs
from analysis.stats.estimates import estimate
from analysis.stats.game_totals import GameTotals
from analysis.stats.value_counts import ValueCounts

CLOSE_POINTS = 2
SHARES = ("close", "level", "shared")


def finishes(logs: Logs, line_up: list[str], match: int | None) -> Tally:
    """Fill the tables on comebacks and margins. `match` numbers the probe's match, and is None for the line-up."""
    places, everything = [f"place {place}" for place in range(1, len(line_up) + 1)], pl.DataFrame({"all": [True]})
    totals, margins, leader_wins = GameTotals(everything), ValueCounts(everything), list[int]()

    def add(batch: Batch) -> None:
        wins, scores = _wins_by_place(batch), np.sort(batch.by_seat("score"), axis=0)
        margin, shared = scores[-1] - scores[-2], (batch.by_seat("win") > 0).sum(axis=0) > 1
        found = dict(zip(places, wins, strict=True))
        found |= {"margin": margin, "close": margin <= CLOSE_POINTS, "level": margin == 0, "shared": shared}
        totals.add(batch.deal_starts, {name: (values, 1) for name, values in found.items()})
        margins.add(np.zeros(1, np.int64), margin, batch.games)
        leader_wins.extend(batch.games[wins[0] == 1][:1].tolist())

    def tables() -> dict[str, pl.DataFrame]:
        table = estimate(totals.table(), [*places, *SHARES]).select(
            "measure", "value", "low", "high", "deals", games="count", match=pl.lit(match, pl.Int64)
        )
        counts = margins.table().select(margin="value", count="count", share=pl.col("count") / logs.games)
        return _figures(table, places, min(leader_wins, default=None)) | {"probe_margins": counts}

    return Tally(logs, {"players": ["halfway_score", "score", "win"]}, add, tables)


def _figures(table: pl.DataFrame, places: list[str], example: int | None) -> dict[str, pl.DataFrame]:
    is_place, measure = pl.col("measure").is_in(places), pl.col("measure")
    return {
        "probe_comebacks": table.filter(is_place).select(
            pl.int_range(1, len(places) + 1).alias("place"),
            pl.col("value").alias("win"),
            pl.exclude("measure", "value"),
            example_game=pl.when(measure == places[0]).then(pl.lit(example, pl.Int64)),
        ),
        "probe_finishes": table.filter(~is_place).with_columns(within=pl.when(measure == "close").then(CLOSE_POINTS)),
    }


def _wins_by_place(batch: Batch) -> NDArray[Any]:
    """Return the win of each halfway place in each game. Seats that were level then share their places."""
    halfway = batch.by_seat("halfway_score")
    level = np.sort(halfway, axis=0)[::-1, None] == halfway
    wins: NDArray[Any] = (level * batch.by_seat("win")).sum(axis=1) / level.sum(axis=1)
    return wins
