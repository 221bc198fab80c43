"""What happened to each card. This describes play: it cannot tell a strong card from one that strong players take."""

import polars as pl

from analysis.format.about import MARK
from analysis.format.batches import Batch, Tally
from analysis.format.run import Run
from analysis.line_up.card_rows import CardRows
from analysis.stats.deal_sums import DealTotals
from analysis.stats.estimates import estimate, in_order, widen

BY = ["entry"]
TAKEN = "taken_when_shown"
"""The column with the share of a card's showings in which it was taken."""


def cards_in_play(run: Run) -> Tally:
    """Fill the table `cards`, with a row for every card and strategy. Only the players' cards count."""
    own = list(dict.fromkeys(measure for kind in run.about.card_kinds for measure in kind.measures))
    columns, rows, taken = list(dict.fromkeys(["kept", *own])), CardRows(run), pl.col("taken")
    holdings = DealTotals(BY, {"win": pl.when("kept").then("win")} | {name: pl.col(name) for name in columns})
    uptake = DealTotals(BY, {TAKEN: taken}, count=~taken)

    def add(batch: Batch) -> None:
        holdings.add(held := rows.held(batch, columns))
        if rows.shown_kinds:
            uptake.add(rows.showings(batch, held))

    return Tally(run, rows.columns(columns), add, lambda: {"cards": _table(run, rows, own, holdings, uptake)})


def _table(run: Run, rows: CardRows, own: list[str], holdings: DealTotals, uptake: DealTotals) -> pl.DataFrame:
    shares = ["win", *(name for kind in run.about.card_kinds for name, about in kind.measures.items() if about.share)]
    estimates = estimate(holdings.table(), shares)
    counts = estimates.group_by(BY).agg(
        pl.col("count").filter(pl.col("measure") == measure).sum().alias(name)
        for measure, name in (("kept", "times_seen"), ("win", "times_kept"))
    )
    table = (
        rows.catalog.with_columns(entry=pl.int_range(pl.len()))
        .join(counts, on=BY, how="left", maintain_order="left")
        .with_columns(pl.col("times_seen", "times_kept").fill_null(0))
        .join(widen(estimates, BY, ["win", *own]), on=BY, how="left", maintain_order="left")
    )
    if rows.shown_kinds:
        table = table.join(_uptake(uptake.table()), on=BY, how="left", maintain_order="left")
    return in_order(table.select(pl.exclude(*BY, MARK), MARK), strategy=run.strategies)


def _uptake(sums: pl.DataFrame) -> pl.DataFrame:
    """Return the share of each card's showings in which one of a strategy's seats took it."""
    estimates = estimate(sums, [TAKEN])
    shown = estimates.select(*BY, pl.col("count").alias("times_shown"))
    return shown.join(widen(estimates, BY, [TAKEN]), on=BY)
