"""From forks to differences: each arm's result at a position, less the zero at the same position."""

from collections.abc import Iterator, Sequence

import polars as pl

from analysis.format.cards import NONE_ARM, TrialLogs
from analysis.stats.deal_sums import sum_by_deal

OVER_NONE = "over_none"
MOST_EXTREMES = 3
ARMS_FOR_EACH_EXTREME = 8


def differences(trial: TrialLogs, changes: Sequence[str], plain: Sequence[str] = ()) -> Iterator[pl.DataFrame]:
    """A row for each position and measured arm. `value` is the change in the lead, and `over_none` that from no card.

    Each column named in `changes` becomes a change too, and those in `plain` stay as they are.
    """
    changes = ["lead", *changes]
    for rows in trial.forks(*changes, *plain):
        zeros = rows.group_by("deal", "deck").agg((pl.col(changes) * pl.col("weight")).sum().name.suffix(" zero"))
        without = rows.filter(arm=NONE_ARM).select("deal", pl.col("lead").alias("lead without"))
        yield (
            rows.filter(pl.col("arm").is_in(trial.arms))
            .join(zeros, on=["deal", "deck"], maintain_order="left")
            .join(without, on="deal", how="left", maintain_order="left")
            .select(
                "deal",
                "round",
                "arm",
                *plain,
                *((pl.col(name) - pl.col(f"{name} zero")).alias(name) for name in changes),
                (pl.col("lead") - pl.col("lead without")).alias(OVER_NONE),
            )
            .rename({"lead": "value"})
        )


def arm_statistics(trial: TrialLogs) -> pl.DataFrame:
    """For each arm that was played: its `positions`, its mean `value`, and the `variance` of one position's."""
    sums = sum_by_deal(differences(trial, []), ["arm"], {"value": pl.col("value")})
    n, y = pl.col("n"), pl.col("y")
    variance = pl.when(n > 1).then((pl.col("yy") - y * y / n).clip(0) / (n - 1))
    return sums.select("arm", positions=n.cast(pl.Int64), value=y / n, variance=variance)


def extreme_arms(trial: TrialLogs) -> list[str]:
    """The best arms and the worst: up to three of each, and fewer in a small deck."""
    ranked = arm_statistics(trial).sort(pl.col("value").round(9), "arm")["arm"].to_list()
    each = min(MOST_EXTREMES, max(1, len(ranked) // ARMS_FOR_EACH_EXTREME))
    return list(dict.fromkeys([*ranked[:each], *ranked[-each:]]))
