"""What happened to each card. This describes play: it cannot tell a strong card from one that strong players take."""

import polars as pl

from analysis.format.about import MARK
from analysis.format.run import Run
from analysis.line_up.card_rows import CardRows
from analysis.stats.deal_sums import DealTotals
from analysis.stats.estimates import estimate, in_order, widen

BY = ["entry"]
WEIGHT = 3
"""A game counts this many times towards the size of a batch, since it has some fifty rows of cards."""
TAKEN = "taken_when_shown"
"""The column with the share of a card's showings in which it was taken."""


def cards_in_play(run: Run) -> dict[str, pl.DataFrame]:
    """Return the table `cards`, with a row for every card and strategy. Only the players' cards count."""
    kinds = run.about.card_kinds
    own = list(dict.fromkeys(measure for kind in kinds for measure in kind.measures))
    measures = {"seen": pl.col("kept"), "win": pl.when("kept").then("win")} | {name: pl.col(name) for name in own}
    shares = ["win", *(name for kind in kinds for name, about in kind.measures.items() if about.share)]
    rows, taken = CardRows(run), pl.col("taken")
    holdings, uptake = DealTotals(BY, measures), DealTotals(BY, {TAKEN: taken}, count=~taken)
    for names in run.batches(WEIGHT):
        held = rows.held(names, list(dict.fromkeys(["kept", *own, *(["how"] if rows.shown_kinds else [])])))
        holdings.add(held)
        if rows.shown_kinds:
            uptake.add(rows.showings(names, held))
    estimates = estimate(holdings.table(), shares)
    counts = estimates.group_by(BY).agg(
        pl.col("count").filter(pl.col("measure") == measure).sum().alias(name)
        for measure, name in (("seen", "times_seen"), ("win", "times_kept"))
    )
    table = (
        rows.catalog.with_columns(entry=pl.int_range(pl.len()))
        .join(counts, on=BY, how="left", maintain_order="left")
        .with_columns(pl.col("times_seen", "times_kept").fill_null(0))
        .join(widen(estimates, BY, ["win", *own]), on=BY, how="left", maintain_order="left")
    )
    if rows.shown_kinds:
        table = table.join(_uptake(uptake.table()), on=BY, how="left", maintain_order="left")
    return {"cards": in_order(table.select(pl.exclude(*BY, MARK), MARK), strategy=run.strategies)}


def _uptake(sums: pl.DataFrame) -> pl.DataFrame:
    """Return the share of each card's showings in which one of a strategy's seats took it."""
    estimates = estimate(sums, [TAKEN])
    shown = estimates.select(*BY, pl.col("count").alias("times_shown"))
    return shown.join(widen(estimates, BY, [TAKEN]), on=BY)
