"""How often each item is used, whether that is almost never, and what a use pays."""

import numpy as np
import polars as pl

from analysis.format.about import UsedKind
from analysis.format.run import Run
from analysis.stats.estimates import estimate, widen
from analysis.stats.game_totals import GameTotals, Ratio
from analysis.stats.intervals import critical_z
from analysis.stats.verdicts import first_that_holds
from analysis.usage.counts import counts_of

RARE = "almost never"
"""The verdict on an item that is shown to fall below one of the two rates."""
UNPAID = "pays almost nothing"
"""The verdict on an item that is used, but whose pay of all kinds together is shown to fall below the first rate."""
FLAGS = (RARE, UNPAID)
RARE_PER_CHANCE = 0.05
RARE_PER_GAME = 0.01
"""This second rate is for what is on a card, which may be used well whenever it is held, but is hardly ever taken."""
RATES = ["per_game", "per_chance", "paid"]
LACKING = "is from an earlier release, whose logs do not record what was used"
"""These words follow "this run" if it has no tables of use."""


def usage(run: Run) -> dict[str, pl.DataFrame]:
    """Return the tables `usage` and `usage_pay`, or none if the run's logs do not record uses."""
    kinds = [kind for kind in run.about.play.used if kind.items] if run.about.play else []
    uses, pay = [], []
    for kind in kinds:
        sums = _sums(run, kind)
        uses.append(_uses(kind, sums.filter(pl.col("measure").is_in(RATES))))
        pay.append(_pay(kind, sums.filter(~pl.col("measure").is_in(RATES))))
    sample = {"games": pl.lit(run.games), "strategy": pl.lit(", ".join(run.strategies))}
    tables = {"usage": uses, "usage_pay": pay} if kinds else {}
    return {name: pl.concat(parts).with_columns(**sample) for name, parts in tables.items()}


def _sums(run: Run, kind: UsedKind) -> pl.DataFrame:
    totals = GameTotals(pl.DataFrame({"item": list(kind.items)}).select(pl.lit(kind.kind).alias("kind"), "item"))
    for counts in counts_of(run, kind):
        rates: dict[str, Ratio] = {"per_game": (counts.uses, 1), "per_chance": (counts.uses, counts.chances)}
        rates["paid"] = (np.sum(list(counts.pay.values()), axis=0), counts.chances)
        totals.add(counts.deals, rates | {name: (paid, counts.uses) for name, paid in counts.pay.items()})
    return totals.table()


def _rates(sums: pl.DataFrame, comparisons: int) -> pl.DataFrame:
    """Return each item's rates. An interval reaches at least as high as Wilson's does for no use in so many deals."""
    squared = critical_z(comparisons) ** 2
    least = squared / (pl.col("deals") + squared)
    rates = estimate(sums, [], comparisons).with_columns(high=pl.col("high").clip(least))
    return widen(rates, ["kind", "item"], RATES)


def _uses(kind: UsedKind, sums: pl.DataFrame) -> pl.DataFrame:
    """Return a row for each item that could be in play. The verdicts hold for all the items of the kind at once."""
    on_cards = kind.chances is None
    is_rare = (pl.col("per_chance_high") < RARE_PER_CHANCE) | on_cards & (pl.col("per_game_high") < RARE_PER_GAME)
    is_used = (pl.col("per_chance_low") >= RARE_PER_CHANCE) & (not on_cards or pl.col("per_game_low") >= RARE_PER_GAME)
    is_unpaid = (pl.col("paid_high") < RARE_PER_CHANCE) & kind.must_pay
    is_paid = not kind.must_pay or pl.col("paid_low") >= RARE_PER_CHANCE
    verdict = first_that_holds({RARE: is_rare, UNPAID: is_unpaid, "used": is_used & is_paid})
    counts = sums.group_by("item", maintain_order=True).agg(
        uses=pl.first("y").cast(pl.Int64), chances=pl.col("n").filter(measure="per_chance").sum().cast(pl.Int64)
    )
    return (
        _rates(sums, 1)
        .drop("^paid.*$")
        .rename({"per_game_low": "low", "per_game_high": "high"})
        .hstack(counts.drop("item"))
        .hstack(_rates(sums, len(kind.items)).select(verdict=verdict))
        .with_columns(name=pl.Series([item.name for item in kind.items.values()]))
        .filter((pl.col("chances") > 0) | on_cards)
    )


def _pay(kind: UsedKind, sums: pl.DataFrame) -> pl.DataFrame:
    return estimate(sums, [], signed=kind.pay).select(
        "kind", "item", pl.col("measure").alias("pay"), pl.col("value").alias("per_use"), "low", "high", uses="count"
    )
