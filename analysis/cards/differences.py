"""Turn forked games into paired differences: each arm's result at a position, less the baseline at that position.

An arm is one treatment of the experiment: a card that is put into the game, or a control. The baseline is the weighted
mean of the control arms.
"""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import polars as pl

from analysis.format.cards import FRESH_DEALS, NONE_ARM, TrialLogs
from analysis.format.logs import ByDeal
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.intervals import Floats

OVER_NONE = "over_none"
"""The column that compares a card with having no card at all."""
MOST_EXTREMES = 3
ARMS_FOR_EACH_EXTREME = 8


def differences(trial: TrialLogs, changes: Sequence[str], plain: Sequence[str] = ()) -> Iterator[pl.DataFrame]:
    """Yield a row for each position and measured arm, whose `value` is the change in the holder's final lead.

    `over_none` is the change from having no card. Each column named in `changes` becomes a change from the baseline
    too, and those in `plain` stay as they are.
    """
    changes = ["lead", *changes]
    weighted = pl.col(changes) * pl.col("weight")
    for rows in trial.forks(*changes, *plain):
        baselines = rows.group_by("deal", "deck").agg(weighted.sum().name.suffix(" baseline"))
        without = rows.filter(arm=NONE_ARM).select("deal", pl.col("lead").alias("lead without"))
        yield (
            rows.filter(pl.col("arm").is_in(trial.arms))
            .join(baselines, on=["deal", "deck"], maintain_order="left")
            .join(without, on="deal", how="left", maintain_order="left")
            .select(
                "deal",
                "round",
                "arm",
                *plain,
                *((pl.col(name) - pl.col(f"{name} baseline")).alias(name) for name in changes),
                (pl.col("lead") - pl.col("lead without")).alias(OVER_NONE),
            )
            .rename({"lead": "value"})
        )


def arm_statistics(*trials: TrialLogs) -> pl.DataFrame:
    """Return each played arm's `positions`, its mean `value`, and the `variance` of one position's value."""
    return value_statistics(rows for trial in trials for rows in differences(trial, []))


def value_statistics(batches: Iterable[pl.DataFrame]) -> pl.DataFrame:
    """Return those figures from rows with a `deal`, an `arm` and a `value`."""
    sums = sum_by_deal(batches, ["arm"], {"value": pl.col("value")})
    n, y = pl.col("n"), pl.col("y")
    variance = pl.when(n > 1).then((pl.col("yy") - y * y / n).clip(0) / (n - 1))
    return sums.select("arm", positions=n.cast(pl.Int64), value=y / n, variance=variance)


def extreme_arms(*trials: TrialLogs) -> list[str]:
    """Return the best arms and the worst: up to three of each, and fewer in a small deck."""
    ranked = arm_statistics(*trials).sort(pl.col("value").round(9), "arm")["arm"].to_list()
    each = min(MOST_EXTREMES, max(1, len(ranked) // ARMS_FOR_EACH_EXTREME))
    return list(dict.fromkeys([*ranked[:each], *ranked[-each:]]))


def values_by_deal(trial: ByDeal[TrialLogs], deals: range, arms: Sequence[str]) -> Floats:
    """Return the values with a row for each of these deals and a column for each arm, and NaN where there is none."""
    values = np.full((len(deals), len(arms)), np.nan)
    columns = pl.DataFrame({"arm": arms}).with_row_index("column")
    for batch in differences(trial.around(deals), []):
        rows = batch.with_columns(row=pl.col("deal") % FRESH_DEALS - deals.start).join(columns, on="arm")
        rows = rows.filter(pl.col("row").is_between(0, len(deals), "left"))
        values[rows["row"].to_numpy(), rows["column"].to_numpy()] = rows["value"].to_numpy()
    return values
