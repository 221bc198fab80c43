"""The chapter on what happened to each card in the line-up's games."""

import polars as pl

from analysis.format.about import MARK, CardKindText, CardMeasure
from analysis.format.run import Run
from analysis.line_up.cards_in_play import TAKEN
from analysis.topics import Tables
from reports.render.chapter import Chapter, ReportTable
from reports.render.formatting import Cell, count_cell, fine_decimal, percent, with_interval

DESCRIPTION_ONLY = (
    "These tables describe play, and do not measure strength: a card's win rate also reflects who took it, and when."
)


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on cards in play, with a table for each kind and strategy."""
    kinds = run.about.card_kinds if "cards" in tables else []
    if run.about.custom:  # its `cards_taken` may leave out a whole table
        kinds = [kind for kind in kinds if tables["cards"].filter(kind=kind.kind)["times_seen"].sum()]
    report_tables = [_cards(run, kind, strategy, tables["cards"]) for kind in kinds for strategy in run.strategies]
    return Chapter("cards", "Cards in play", findings=[DESCRIPTION_ONLY] if report_tables else [], tables=report_tables)


def _cards(run: Run, kind: CardKindText, strategy: str, table: pl.DataFrame) -> ReportTable:
    uptake = {TAKEN: CardMeasure(label=kind.shown.label, share=True)} if kind.shown else {}
    measures = uptake | kind.measures
    has_groups = len({card.group for card in kind.cards.values()}) > 1
    rows = [
        [
            Cell(row["name"], f"{row['group']}. {row['text']}" if has_groups else row["text"], mark=row[MARK] or ""),
            with_interval(row, "win", percent),
            count_cell(row["times_seen"]),
            *(with_interval(row, name, percent if about.share else fine_decimal) for name, about in measures.items()),
        ]
        for row in table.filter(kind=kind.kind, strategy=strategy)
        .sort(pl.col(MARK).is_not_null(), "win", descending=True, nulls_last=True, maintain_order=True)
        .to_dicts()
    ]
    labels = [about.label for about in measures.values()]
    columns = ["Card", f"Win rate when {kind.held}", kind.seen, *labels]
    title = f"{kind.title}, played by {strategy}"
    note = kind.note
    if uptake and len(run.strategies) > 1:
        note += f" {labels[0]} counts every showing, and this strategy's seats alone as takers."
    return ReportTable(f"cards-{kind.kind}", title, note, columns, rows, folded=True)
