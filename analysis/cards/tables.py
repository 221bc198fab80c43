"""The tables of what cards and pools of cards are worth. Each kind's intervals hold for all of its rows at once."""

from collections import Counter

import polars as pl

from analysis.cards.checks import Prices, examples, pool_rechecks, rechecks
from analysis.cards.differences import OVER_NONE, differences
from analysis.cards.intervals import card_intervals, judge_value
from analysis.cards.marks import with_marks
from analysis.format.about import MARK
from analysis.format.cards import POOL, KindLogs
from analysis.format.run import Run
from analysis.stats.deal_sums import DealTotals

BY_ROUND = ["value", "win"]
TABLES = ("card_values", "card_pools", "card_rounds", "card_pool_rounds", "card_rechecks", "card_pool_rechecks")


def card_values(run: Run) -> dict[str, pl.DataFrame]:
    """Return the tables of the run's card study, with the rows of every kind of card together."""
    kinds = [kind for kind in run.cards.kinds.values() if kind.main.games] if run.cards else []
    if not kinds:
        return {}
    by_kind = [
        [table.select(pl.lit(kind.kind).alias("kind"), pl.all()) for table in _tables(run, kind)] for kind in kinds
    ]
    tables = {name: pl.concat(parts, how="diagonal") for name, *parts in zip(TABLES, *by_kind, strict=True)}
    return {name: table.select(pl.exclude(MARK), MARK) for name, table in tables.items() if len(table)}


def _tables(run: Run, kind: KindLogs) -> list[pl.DataFrame]:
    """Return one kind's rows of each table, in the order of TABLES."""
    valued, strategy = kind.cards.filter("valued"), pl.lit(kind.main.strategy).alias("strategy")
    shares = [column for column, about in kind.remarks.items() if about.share]
    changes = ["win", "score", *(column for column in kind.remarks if column not in shares)]
    measures = ["value", *changes, *shares, *([OVER_NONE] if kind.against == "deck and none" else [])]

    def in_all_and_by_round(sums: pl.DataFrame, by: list[str]) -> tuple[pl.DataFrame, pl.DataFrame]:
        """Return the values over all rounds, and in each round but setup. A deal is in one round, so sums add."""
        in_all = sums.drop("round").group_by(*by, "measure").sum().sort(*by, "measure")
        by_round = sums.filter(pl.col("round") > 0, pl.col("measure").is_in(BY_ROUND))
        return card_intervals(in_all, by, measures, shares), card_intervals(by_round, [*by, "round"], BY_ROUND)

    def judged(table: pl.DataFrame, *keys: str) -> pl.DataFrame:
        first, verdict = [*keys, "value", "low", "high"], judge_value("value", kind.tolerance).alias("verdict")
        return table.select(*first, verdict, "positions", strategy, pl.exclude(*first, "positions", "arm"))

    assert run.cards
    members, sources, forked = kind.pool_members, run.cards.sources, _positions_forked(kind)
    of_arms = DealTotals(["arm", "round"], {name: pl.col(name) for name in measures})
    weight, weights = pl.col("weight"), _pool_weights(members, forked)
    of_pools = DealTotals([*POOL, "round"], {name: weight * pl.col(name) for name in measures}, count=weight)
    for rows in (rows for trial in kind.valuing for rows in differences(trial, changes, shares)):
        of_arms.add(rows)
        of_pools.add(rows.select("deal", "round", "arm", *measures).join(weights, on="arm", maintain_order="left"))
    arms, arm_rounds = in_all_and_by_round(of_arms.table(), ["arm"])
    pools, pool_rounds = in_all_and_by_round(of_pools.table(), POOL)

    cards = valued.select("card", "arm").join(arms, on="arm", how="left", maintain_order="left")
    cards = cards.join(forked, on="arm", how="left", maintain_order="left")
    cards = _described(run, kind, cards.with_columns(pl.col("positions").fill_null(0)))
    pools = pools.join(members.group_by(POOL).agg(pl.sum("cards")), on=POOL, maintain_order="left")
    if kind.auctioned and sources.games:
        prices = Prices(kind, sources)
        cards = prices.net(cards, ["arm"], valued.select("arm").unique())
        pools = prices.net(pools, POOL, members.select(*POOL, "arm"))
    cards = cards.join(examples(cards, kind, sources), on="card", how="left", maintain_order="left")
    rounds = valued.select("card", "arm").join(arm_rounds, on="arm", maintain_order="left_right")
    best_first = -pl.col("value").round(9)
    tables = [
        judged(cards, "card").sort(best_first, nulls_last=True, maintain_order=True),
        judged(pools, *POOL).sort("by", best_first, maintain_order=True),
        judged(rounds, "card", "round"),
        judged(pool_rounds, *POOL, "round"),
        rechecks(kind),
        pool_rechecks(kind),
    ]
    return [with_marks(table, run.about.card_kind(kind.kind), kind) for table in tables]


def _positions_forked(kind: KindLogs) -> pl.DataFrame:
    """Return how many positions were `forked` for each arm, whether or not the player could pay for its card there."""
    forked: Counter[str] = Counter()
    for trial in kind.valuing:
        positions = sum(trial.read("forks", [name], ["deal"])["deal"].n_unique() for name in trial.chunks)
        forked.update(dict.fromkeys(trial.arms, positions))
    return pl.DataFrame(list(forked.items()), {"arm": pl.String, "forked": pl.Int64}, orient="row")


def _pool_weights(members: pl.DataFrame, forked: pl.DataFrame) -> pl.DataFrame:
    """Return the `weight` in a pool of each position of an arm.

    A pool's value is that of a card drawn from it. So each copy counts, and counts no more for having more positions.
    """
    positions = pl.col("forked").clip(1)
    weight = pl.col("copies") * (positions.max() / positions)
    return members.join(forked, on="arm", maintain_order="left").select(*POOL, "arm", weight=weight)


def _described(run: Run, kind: KindLogs, cards: pl.DataFrame) -> pl.DataFrame:
    about = run.about.card_kind(kind.kind).cards
    words = {
        key: pl.Series([getattr(about[card], key) for card in cards["card"]], dtype=pl.String)
        for key in ("name", "group", "text")
    }
    return cards.with_columns(**words, tolerance=pl.lit(kind.tolerance, pl.Float64), same_as=pl.col("arm"))
