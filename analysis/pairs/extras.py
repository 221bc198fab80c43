"""Turn forks into one observation for each position and pair: both cards, less each alone, plus neither."""

from collections.abc import Iterator, Sequence

import polars as pl

from analysis.cards.differences import value_statistics
from analysis.format.cards import Partner, TrialLogs, pair_arm

Pairs = Sequence[tuple[Partner, Partner]]
SIGNS = (1, -1, -1, 1)


def extras(trial: TrialLogs, pairs: Pairs) -> Iterator[pl.DataFrame]:
    """Yield a row for each position and pair, by its index as `arm`, whose `value` is the extra lead.

    `win` is the extra share of wins. A position counts only if all four of the pair's arms were played there.
    """
    terms = pl.DataFrame(
        [
            (number, pair_arm(*two), sign)
            for number, (first, second) in enumerate(pairs)
            for two, sign in zip([(first, second), (first, None), (None, second), (None, None)], SIGNS, strict=True)
        ],
        {"pair": pl.Int64, "arm": pl.String, "sign": pl.Float64},
        orient="row",
    )
    sign = pl.col("sign")
    for rows in trial.forks("lead", "win"):
        yield (
            rows.select("deal", pl.col("arm").cast(pl.String), "lead", "win")
            .join(terms, on="arm", maintain_order="left_right")
            .group_by("deal", "pair", maintain_order=True)
            .agg(pl.len(), value=(sign * pl.col("lead")).sum(), win=(sign * pl.col("win")).sum())
            .filter(len=len(SIGNS))
            .select("deal", "value", "win", arm="pair")
        )


def pair_statistics(trial: TrialLogs, pairs: Pairs) -> pl.DataFrame:
    """Return what `arm_statistics` does, for each pair's extra value."""
    return value_statistics(extras(trial, pairs))
