"""Assemble the chapter on why a seat wins, and lay out its tables for reading."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from analysis.format.run import Run
from analysis.topics import Tables
from analysis.why.tables import OPEN_SHARE
from reports.render.chapter import Chapter, ReportTable, lazy_chart
from reports.render.formatting import Cell, Formatter, fine_decimal, fine_signed, sample_of, seat_name, with_interval
from reports.why.findings import findings, seats_to_explain

TITLE = "Why a seat wins"
METHOD = (
    "A seat's lead is over the mean of the other seats in the same game. A part of the score or a way to take cards is"
    " named only if its lead is clear when the whole table is judged at once. A gap opens in the round from which it"
    f" stays clear, and at least {OPEN_SHARE:.0%} of its final size. These figures show where a gap lies, and do not"
    " prove what causes it."
)


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter, which is empty in solo. Its tables are folded if no seat is clearly ahead or behind."""
    if "seat_gaps" not in tables:
        return Chapter("why", TITLE)
    has_gap = bool(seats_to_explain(tables))
    return Chapter(
        "why",
        TITLE,
        findings=list(findings(run, tables)),
        tables=list(_report_tables(run, tables, folded=not has_gap)),
        charts={"seat_curve": lazy_chart(__name__, run.about.play, tables["seat_curve"])}
        if has_gap and run.about.play
        else {},
        method=[METHOD],
    )


def _report_tables(run: Run, tables: Tables, folded: bool) -> Iterator[ReportTable]:
    seats, sample, play = list(map(seat_name, range(len(run.line_up)))), sample_of(run), run.about.play
    if not run.about.score_parts:
        return
    rows = _rows(tables["seat_parts"], "part", run.about.score_parts, "mean", fine_decimal)
    note = f"Mean points per game, over {sample}."
    yield ReportTable("seat_parts", "Where each seat's points come from", note, ["Part", *seats], rows, folded=folded)
    if not play:
        return
    labels = {name: taking.label for name, taking in play.takings.items()}
    rows = _rows(tables["seat_cards"], "taking", labels, "mean", fine_decimal)
    note = f"Mean cards per game, over {sample}."
    yield ReportTable("seat_cards", "What each seat takes", note, ["Cards", *seats], rows, folded=folded)
    rounds = {number: f"{play.round.capitalize()} {number}" for number in range(1, play.rounds + 1)}
    rows = _rows(tables["seat_curve"], "round", rounds, "lead", fine_signed)
    note = f"The lead in points over the mean of the other seats, had the game ended then, over {sample}."
    yield ReportTable("seat_curve", f"Each seat's lead, by {play.round}", note, ["After", *seats], rows, folded=True)


def _rows(table: pl.DataFrame, key: str, labels: Mapping[Any, str], column: str, show: Formatter) -> list[list[Cell]]:
    """Return a row for each label, with a figure for each seat."""
    return [
        [Cell(label), *(with_interval(row, column, show) for row in table.filter(pl.col(key) == value).to_dicts())]
        for value, label in labels.items()
    ]
