"""How often each item is used, whether that is almost never, and what a use pays."""

import polars as pl

from analysis.format.about import UsedKind
from analysis.format.batches import Batch, Tally, all_columns
from analysis.format.run import Run
from analysis.stats.estimates import estimate, widen
from analysis.stats.game_totals import GameTotals, Ratio
from analysis.stats.intervals import critical_z
from analysis.stats.verdicts import first_that_holds
from analysis.usage.counts import Counts, columns_for, counts_of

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


def usage(run: Run) -> list[Tally]:
    """Fill the tables `usage` and `usage_pay`, unless the run's logs do not record uses."""
    kinds = [kind for kind in run.about.play.used if kind.items] if run.about.play else []
    totals = [GameTotals(pl.DataFrame({"kind": kind.kind, "item": list(kind.items)})) for kind in kinds]

    def add(batch: Batch) -> None:
        for kind, own in zip(kinds, totals, strict=True):
            own.add(batch.deal_starts, _measures(counts_of(run, kind, batch)))

    def tables() -> dict[str, pl.DataFrame]:
        uses, pay, is_rate = [], [], pl.col("measure").is_in(RATES)
        for kind, own in zip(kinds, totals, strict=True):
            uses.append(_uses(kind, own.table().filter(is_rate)))
            pay.append(_pay(kind, own.table().filter(~is_rate)))
        sample = {"games": pl.lit(run.games), "strategy": pl.lit(", ".join(run.strategies))}
        return {"usage": pl.concat(uses).with_columns(**sample), "usage_pay": pl.concat(pay).with_columns(**sample)}

    return [Tally(run, all_columns(map(columns_for, kinds)), add, tables)] if kinds else []


def _measures(counts: Counts) -> dict[str, Ratio]:
    rates: dict[str, Ratio] = {"per_game": (counts.uses, 1), "per_chance": (counts.uses, counts.chances)}
    rates["paid"] = (sum(counts.pay.values(), start=0 * counts.uses), counts.chances)
    return rates | {name: (paid, counts.uses) for name, paid in counts.pay.items()}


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
