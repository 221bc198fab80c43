"""What happened to each card. This describes play: it cannot tell a strong card from one that strong players take."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from analysis.card_values import card_values
from analysis.estimates import add_up_deals, estimate, in_order, sum_by_deal, widen
from analysis.run import Run

BY = ["kind", "card", "strategy"]
TAKEN = "taken_when_shown"


def cards(run: Run) -> dict[str, pl.DataFrame]:
    """The values of any card study, and the line-up's play."""
    return card_values(run) | ({"cards": _in_play(run)} if run.games else {})


def _in_play(run: Run) -> pl.DataFrame:
    """A row for every card and strategy, over the players' cards only."""
    kinds = run.about["card_kinds"]
    own = list(dict.fromkeys(measure for kind in kinds for measure in kind["measures"]))
    measures = {"seen": pl.col("kept"), "win": pl.when("kept").then("win")} | {name: pl.col(name) for name in own}
    shares = ["win", *(name for kind in kinds for name, about in kind["measures"].items() if about["share"])]
    estimates = estimate(sum_by_deal(_holdings(run, own), BY, measures), shares)
    counts = estimates.group_by(BY).agg(
        pl.col("count").filter(pl.col("measure") == measure).sum().alias(name)
        for measure, name in (("seen", "times_seen"), ("win", "times_kept"))
    )
    table = (
        _catalog(kinds)
        .join(pl.DataFrame({"strategy": run.strategies}), how="cross", maintain_order="left")
        .join(counts, on=BY, how="left", maintain_order="left")
        .with_columns(pl.col("times_seen", "times_kept").fill_null(0))
        .join(widen(estimates, BY, ["win", *own]), on=BY, how="left", maintain_order="left")
    )
    if any("shown" in kind for kind in kinds):
        table = table.join(_uptake(run), on=BY, how="left", maintain_order="left")
    return in_order(table, strategy=run.strategies)


def _holdings(run: Run, measures: list[str]) -> Iterator[pl.DataFrame]:
    for names in run.batches():
        held = run.read("cards", names, list(dict.fromkeys(["game", "seat", "kind", "card", "kept", *measures])))
        yield held.join(run.read("players", names, ["game", "seat", "deal", "strategy", "win"]), on=["game", "seat"])


def _uptake(run: Run) -> pl.DataFrame:
    """Of the times that a card came face up, the share in which one of a strategy's seats took it from there."""
    estimates = estimate(add_up_deals(_showings(run), BY, [TAKEN]), [TAKEN])
    shown = estimates.select(*BY, pl.col("count").alias("times_shown"))
    return shown.join(widen(estimates, BY, [TAKEN]), on=BY)


def _showings(run: Run) -> Iterator[pl.DataFrame]:
    kinds = [kind for kind in run.about["card_kinds"] if "shown" in kind]
    catalog = _catalog(kinds).select("kind", "card").join(pl.DataFrame({"strategy": run.strategies}), how="cross")
    ways = pl.DataFrame([{"kind": kind["kind"], "how": how} for kind in kinds for how in kind["shown"]["how"]])
    for names in run.batches():
        shown = run.read("games", names, ["deal", "shown"]).explode("shown").rename({"shown": "card"})
        taken = (
            run.read("cards", names, ["game", "seat", "kind", "card", "how"])
            .join(ways, on=["kind", "how"])
            .join(run.read("players", names, ["game", "seat", "deal", "strategy"]), on=["game", "seat"])
        )
        yield (
            shown.group_by("deal", "card")
            .len(f"n {TAKEN}")
            .join(catalog, on="card")
            .join(taken.group_by(*BY, "deal").len(f"y {TAKEN}"), on=[*BY, "deal"], how="left")
            .with_columns(pl.col(f"n {TAKEN}", f"y {TAKEN}").fill_null(0).cast(pl.Float64))
        )


def _catalog(kinds: list[dict[str, Any]]) -> pl.DataFrame:
    return pl.DataFrame(
        [{"kind": kind["kind"], "card": card, **about} for kind in kinds for card, about in kind["cards"].items()],
        schema=dict.fromkeys(["kind", "card", "name", "group", "text"], pl.String),
    )
