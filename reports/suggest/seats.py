"""The head starts' part of the chapter on suggested edits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from analysis.format.run import Run
from analysis.suggest.seats import FAIR, NO_SMALL_HEAD_START
from analysis.suggest.tables import FIXED, NOT_FIXED, NOT_SHOWN_UNFAIR, UNCONFIRMED
from analysis.topics import Tables, rows_of
from reports.line_up.seats import TOPIC, fair_range
from reports.render.chapter import Chapter, ReportTable, Standing, Verdict, lazy_chart
from reports.render.formatting import (
    MISSING,
    Cell,
    Row,
    count_cell,
    counted,
    listed,
    percent,
    seat_name,
    signed_per_hundred,
    with_interval,
)

OUTCOMES: dict[str, tuple[Standing, str, str]] = {
    FAIR: ("sound", "Fair", "The seats are fair, and need no head start"),
    NOT_SHOWN_UNFAIR: ("open", "Undecided", "The seats are not shown to be unfair, so no head start is suggested"),
    NO_SMALL_HEAD_START: ("flagged", "No fix", "The seats are unfair, and no small head start was found to fix them"),
    NOT_FIXED: ("flagged", "Not fixed", "The seats are unfair, and the best head starts fall short"),
    UNCONFIRMED: ("open", "Unconfirmed", "The seats are unfair, and the best head starts are not shown to fix them"),
    FIXED: ("sound", "Fixed", "The seats are unfair, and head starts fix them"),
}
"""The standing, the badge and the answer for each outcome."""
METHOD = (
    "The seats were judged as in any report, with one strategy in all of them. If one was shown to be unfair, the seats"
    " that were behind were given some of each extra in turn, to find its worth. The simplest head starts that should"
    " even the seats were tried, and refined once if none was safely within the tolerance. The best was then played"
    " beside the game without it, on deals that had no say in the choice. It is suggested only if every seat is then"
    " shown to be fair, and each unfair seat to have changed. The intervals hold for all the seats at once."
)


def with_head_starts(run: Run, tables: Tables, chapter: Chapter) -> Chapter:
    """Return the chapter with what the search for head starts found, if the run has one."""
    logs, question, rows = run.head_starts, chapter.question, rows_of(tables, "head_starts")
    if not (logs and question):
        return chapter
    if not (logs.finished and rows):
        answer = f"{question.answer} No head start is suggested until the search has ended."
        return replace(chapter, question=replace(question, answer=answer.strip()))
    first = rows[0]
    standing, badge, answer = OUTCOMES[first["outcome"]]
    lines, notes = [], []
    if first["suggested"]:
        lines = first["set"].split("; ")
        notes = [f"The head starts are in suggested.toml. They suit {logs.strategy}'s play, so try them with people."]
    question = replace(
        question,
        answer=f"{question.answer} {answer}.".strip(),
        differences=[*question.differences, *lines],
        notes=[*question.notes, *notes],
    )
    edits = ", with the edits to cards made" if logs.with_edits else ""
    shown = [_repair_table(rows), _tried_table(rows_of(tables, "head_starts_tried"), len(rows))]
    return replace(
        chapter,
        question=question,
        verdicts=[*chapter.verdicts, Verdict(TOPIC, standing, *_verdict_text(rows), badge=badge)],
        facts={**chapter.facts, TOPIC: f"{counted(logs.games, 'game')} by {logs.strategy}{edits}"},
        tables=[*chapter.tables, *(shown if first["head_start"] else shown[:1])],
        charts={**chapter.charts, "head_starts": lazy_chart(__name__, "head_starts", rows)},
        method=[*chapter.method, METHOD],
    )


def _verdict_text(rows: list[Row]) -> tuple[str, str]:
    outcome, fair = rows[0]["outcome"], fair_range(len(rows))
    if not rows[0]["head_start"]:
        headline = {FAIR: "No head start is needed", NOT_SHOWN_UNFAIR: "Not shown to be unfair"}
        more = " More --games may tell." if outcome == NOT_SHOWN_UNFAIR else ""
        return headline.get(outcome, "No small head start works"), f"Wins run {_spread(rows, 'before')}; {fair}.{more}"
    gifts = listed(list(_gifts(rows))) or "no seat a head start"
    figures = f"wins run {_spread(rows, 'win')}; {fair}. Before, they ran {_spread(rows, 'before')}."
    if outcome == FIXED:
        return f"Give {gifts}", f"On fresh deals, {figures}"
    if outcome == NO_SMALL_HEAD_START:
        return "No small head start was found to work", f"The nearest gives {gifts}, and then {figures}"
    if outcome == NOT_FIXED:
        return f"Giving {gifts} falls short", f"On fresh deals, {figures} It is left out."
    return f"Giving {gifts} is not shown to work", f"On fresh deals, {figures} It is left out: more --games may tell."


def _gifts(rows: list[Row]) -> Iterator[str]:
    return (f"the {seat_name(row['seat'])} {row['head_start']}" for row in rows if row["head_start"] != "nothing")


def _spread(rows: list[Row], column: str) -> str:
    worst, *_, best = sorted(rows, key=lambda row: row[column])
    ends = [f"{with_interval(row, column, percent)} for the {seat_name(row['seat'])}" for row in (worst, best)]
    return f"from {ends[0]} to {ends[1]}"


def _repair_table(rows: list[Row]) -> ReportTable:
    first = rows[0]
    columns = {
        "Seat": [Cell(seat_name(row["seat"])) for row in rows],
        "Head start": [Cell(row["head_start"] or MISSING) for row in rows],
        "Before": [with_interval(row, "before", percent) for row in rows],
        "After": [with_interval(row, "win", percent) for row in rows],
        "Change": [with_interval(row, "change", signed_per_hundred) for row in rows],
    }
    note = f"Shares of the wins in {counted(first['before_games'], 'game')}; {fair_range(len(rows))}."
    if first["change"] is not None:
        note += " Before and after are the same fresh deals, and the change is in percentage points."
    elif first["head_start"]:
        note += f" After is the nearest that was tried, in {counted(first['games'], 'other game')}."
    shown = {title: cells for title, cells in columns.items() if any(cell.text != MISSING for cell in cells)}
    cells = [list(row) for row in zip(*shown.values(), strict=True)]
    return ReportTable("head_starts", "The seats", note, list(shown), cells, in_summary=True)


def _tried_table(rows: list[Row], seats: int) -> ReportTable:
    cells = []
    for _, group in groupby(rows, key=lambda row: row["trial"]):
        own = list(group)
        wins = [with_interval(row, "win", percent) for row in own]
        cells.append([Cell(" / ".join(row["head_start"] for row in own)), count_cell(own[0]["games"]), *wins])
    note = "Each seat's extras, in turn order, and its share of the wins. These games chose the head starts."
    columns = ["Head starts", "Games", *map(seat_name, range(seats))]
    return ReportTable("head_starts_tried", "Every head start tried", note, columns, cells, folded=True)
