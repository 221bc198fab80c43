"""What cards are worth, from forked games. Each kind's intervals hold for all of its rows at once."""

from collections.abc import Iterator, Sequence

import polars as pl

from analysis.card_checks import examples, net_of_price, rechecks
from analysis.differences import OVER_NONE, differences
from analysis.estimates import add_up_deals, sum_by_deal
from analysis.fork_logs import KindLogs
from analysis.run import Run
from analysis.worth import simultaneous, verdict_of

POOL = ["by", "pool"]
TABLES = ("card_values", "card_pools", "card_rounds", "card_pool_rounds", "card_rechecks")


def card_values(run: Run) -> dict[str, pl.DataFrame]:
    kinds = [kind for kind in run.forks.kinds.values() if kind.main.games] if run.forks else []
    if not kinds:
        return {}
    by_kind = [
        [table.select(pl.lit(kind.kind).alias("kind"), pl.all()) for table in _tables(run, kind)] for kind in kinds
    ]
    tables = {name: pl.concat(parts, how="diagonal") for name, *parts in zip(TABLES, *by_kind, strict=True)}
    return {name: table for name, table in tables.items() if len(table)}


def _tables(run: Run, kind: KindLogs) -> list[pl.DataFrame]:
    valued, strategy = kind.cards.filter("valued"), pl.lit(kind.main.strategy).alias("strategy")
    shares = [column for column, about in kind.remarks.items() if about["share"]]
    changes = ["win", "score", *(column for column in kind.remarks if column not in shares)]
    measures = ["value", *changes, *shares, *([OVER_NONE] if kind.against == "deck and none" else [])]

    def positions() -> Iterator[pl.DataFrame]:
        return differences(kind.main, changes, shares)

    def of_arms(by: list[str], names: Sequence[str]) -> pl.DataFrame:
        sums = sum_by_deal(positions(), by, {name: pl.col(name) for name in names})
        return simultaneous(sums, by, names, shares)

    def of_pools(by: list[str], names: Sequence[str]) -> pl.DataFrame:
        return simultaneous(add_up_deals(_pooled(positions(), members, by, names), by, names), by, names, shares)

    def judged(table: pl.DataFrame, *keys: str) -> pl.DataFrame:
        first: list[str | pl.Expr] = [
            *keys,
            "value",
            "low",
            "high",
            verdict_of("value", kind.tolerance).alias("verdict"),
            "positions",
        ]
        return table.select(*first, strategy, pl.exclude(*keys, "value", "low", "high", "positions", "arm"))

    members = _members(kind)
    forked = pl.lit(sum(rows["deal"].n_unique() for rows in kind.main.forks()), pl.Int64)
    cards = valued.select("card", "arm").join(of_arms(["arm"], measures), on="arm", how="left", maintain_order="left")
    cards = _described(run, kind, cards.with_columns(pl.col("positions").fill_null(0), forked=forked))
    assert run.forks
    cards = net_of_price(cards, ["arm"], valued.select("arm").unique(), kind, run.forks.sources)
    cards = cards.join(examples(cards, kind, run.forks.sources), on="card", how="left", maintain_order="left")
    sizes = members.group_by(POOL).agg(pl.sum("cards"))
    pools = of_pools(POOL, measures).join(sizes, on=POOL, maintain_order="left")
    pools = net_of_price(pools, POOL, members.select(*POOL, "arm"), kind, run.forks.sources)
    in_play = pl.col("round") > 0
    rounds = valued.select("card", "arm").join(
        of_arms(["arm", "round"], ["value", "win"]), on="arm", maintain_order="left_right"
    )
    best_first = -pl.col("value").round(9)
    return [
        judged(cards, "card").sort(best_first, nulls_last=True, maintain_order=True),
        judged(pools, *POOL).sort("by", best_first, maintain_order=True),
        judged(rounds.filter(in_play), "card", "round"),
        judged(of_pools([*POOL, "round"], ["value", "win"]).filter(in_play), *POOL, "round"),
        rechecks(kind),
    ]


def _members(kind: KindLogs) -> pl.DataFrame:
    """The copies, and the cards, that each arm gives to each pool. A pool is left out unless all of it was valued."""
    whole = kind.pools.join(kind.cards, on="card").filter(pl.col("valued").all().over(POOL))
    return whole.group_by(*POOL, "arm").agg(pl.sum("copies"), cards=pl.len().cast(pl.Int64)).sort(*POOL, "arm")


def _pooled(
    batches: Iterator[pl.DataFrame], members: pl.DataFrame, by: list[str], measures: Sequence[str]
) -> Iterator[pl.DataFrame]:
    """A pool's result at a position is that of a card drawn from it, so each copy counts."""
    copies = pl.col("copies").cast(pl.Float64)
    for rows in batches:
        yield (
            rows.join(members, on="arm", maintain_order="left")
            .group_by(*by, "deal")
            .agg(
                *((copies * pl.col(name)).sum().alias(f"y {name}") for name in measures),
                *(copies.sum().alias(f"n {name}") for name in measures),
            )
        )


def _described(run: Run, kind: KindLogs, cards: pl.DataFrame) -> pl.DataFrame:
    about = next(entry["cards"] for entry in run.about["card_kinds"] if entry["kind"] == kind.kind)
    words = {
        key: pl.Series([about[card][key] for card in cards["card"]], dtype=pl.String)
        for key in ("name", "group", "text")
    }
    return cards.with_columns(**words, tolerance=pl.lit(kind.tolerance, pl.Float64), same_as=pl.col("arm"))
