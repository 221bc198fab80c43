"""The line-up's tables laid out for reading."""

from collections.abc import Iterator

import polars as pl

from analysis.format.run import Run
from analysis.topics import Tables
from reports.render.chapter import ReportTable
from reports.render.formatting import (
    MISSING,
    Cell,
    Row,
    counted,
    decimal,
    fine_decimal,
    listed,
    percent,
    seat_name,
    with_interval,
)

VERDICTS = {"above": "above", "below": "below", "unresolved": "cannot tell", None: MISSING}


def report_tables(run: Run, tables: Tables) -> Iterator[ReportTable]:
    """Yield the line-up's tables. Wins by the only strategy or the only seat are shown only if asked for by name."""
    singled_out = not {"win_rates", "seats", "scores"} <= tables.keys()
    if "win_rates" in tables and (len(run.strategies) > 1 or singled_out):
        yield _win_rates(run, tables["win_rates"])
    if "seats" in tables and (len(run.line_up) > 1 or singled_out):
        yield _seats(run, tables["seats"], not _is_a_level(run, tables))
    if "outright_wins" in tables and tables["outright_wins"]["shared"].sum():
        yield _outright_wins(run, tables["outright_wins"])
    if "scores" in tables:
        yield _scores(run, tables["scores"])
    if "scores" in tables and run.about.score_parts:
        yield _score_parts(run, tables["score_parts"])


def _is_a_level(run: Run, tables: Tables) -> bool:
    """Return whether the table of the seats at each skill level has the line-up's figures too."""
    return bool("seats_by_skill" in tables and run.skill and run in run.skill.played_levels.values())


def _outcome(row: Row) -> list[Cell]:
    return [with_interval(row, "win", percent), Cell(VERDICTS[row["verdict"]]), with_interval(row, "score", decimal)]


def _win_rates(run: Run, table: pl.DataFrame) -> ReportTable:
    note = f"The win rate of one seat, over {counted(run.games, 'game')}. Joint winners share a win."
    if run.about.solo:
        note = f"A solo win is meeting the Solo Objective. This pools {counted(run.games, 'game')}."
    elif len(run.strategies) == 1:
        note += " One strategy holds every seat, so it has an equal share by construction."
    rows = [[Cell(row["strategy"]), Cell(str(row["seats"])), *_outcome(row)] for row in table.to_dicts()]
    columns = ["Strategy", "Seats", "Win rate", "Against equal", "Mean score"]
    return ReportTable("win_rates", "Wins by strategy", note, columns, rows, in_summary=True)


def _seats(run: Run, table: pl.DataFrame, in_summary: bool) -> ReportTable:
    note = f"By the turn order at the start, over {counted(run.games, 'game')} by {listed(run.strategies)}."
    if len(run.strategies) > 1:
        note += " Every strategy sat in every seat equally often."
    rows = [[Cell(seat_name(row["seat"])), *_outcome(row)] for row in table.to_dicts()]
    columns = ["Seat", "Win rate", "Against equal", "Mean score"]
    return ReportTable("seats", "Wins by seat", note, columns, rows, in_summary=in_summary)


def _outright_wins(run: Run, table: pl.DataFrame) -> ReportTable:
    note = f"Over {counted(run.games, 'game')}. In a win rate, a win that two players share counts as half for each."
    rows = [
        [Cell(seat_name(row["seat"])), *(with_interval(row, name, percent) for name in ("alone", "shared"))]
        for row in table.to_dicts()
    ]
    return ReportTable("outright_wins", "Draws", note, ["Seat", "Wins alone", "Shares a win"], rows, in_summary=True)


def _scores(run: Run, table: pl.DataFrame) -> ReportTable:
    note = f"Over {counted(run.games, 'game')}{', losses included' if run.about.solo else ''}."
    rows = [
        [
            Cell(row["strategy"]),
            with_interval(row, "mean", decimal),
            Cell(str(row["p50"])),
            Cell(f"{row['p25']} to {row['p75']}"),
            Cell(f"{row['p5']} to {row['p95']}"),
        ]
        for row in table.to_dicts()
    ]
    columns = ["Strategy", "Mean", "Median", "Middle half", "Middle 90%"]
    return ReportTable("scores", "Final scores", note, columns, rows, in_summary=len(run.strategies) == 1)


def _score_parts(run: Run, table: pl.DataFrame) -> ReportTable:
    rows = [
        [Cell(label), *(with_interval(row, "mean", fine_decimal) for row in table.filter(part=part).to_dicts())]
        for part, label in run.about.score_parts.items()
    ]
    return ReportTable(
        "score_parts", "Where the points come from", "Mean points per game.", ["Part", *run.strategies], rows
    )
