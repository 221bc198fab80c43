"""Assemble the chapter on the seats at each skill level. The verdict on them is in the line-up's chapter."""

from analysis.format.run import Run
from analysis.topics import Tables
from reports.line_up.levels import SeatLevels, seat_levels
from reports.render.chapter import Chapter, ReportTable, lazy_chart
from reports.render.formatting import Cell, counted, percent, seat_name, with_interval

TITLE = "Seats at each skill level"
METHOD = (
    "At each skill level, one strategy held every seat. A seat depends on skill if a lower level and the strongest are"
    " shown to give it different win rates, and they also lead to different answers, out of ahead, behind and fair."
    " That allows for comparing all seats and levels at once. Advice on seats follows the strongest level."
)


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on the skill study, which is empty if the run has no seats at several levels."""
    if "seats_by_skill" not in tables:
        return Chapter("skill", TITLE)
    levels = seat_levels(run, tables)
    played = [f"{name} ({counted(rows[0]['games'], 'game')})" for name, rows in levels.rows.items()]
    return Chapter(
        "skill",
        TITLE,
        facts={"Skill levels": ", ".join(played)},
        findings=_findings(levels),
        tables=[_table(levels)],
        charts={"seats_by_skill": lazy_chart(__name__, levels)},
        method=[METHOD],
    )


def _findings(levels: SeatLevels) -> list[str]:
    if disputed := sorted(levels.disputed_seats):
        return list(map(levels.dispute, disputed))
    return ["The levels are not shown to disagree on which seats are fair."] if len(levels.rows) > 1 else []


def _table(levels: SeatLevels) -> ReportTable:
    rows = [[Cell(name), *(with_interval(row, "win", percent) for row in own)] for name, own in levels.rows.items()]
    columns = ["Strategy", *map(seat_name, range(len(levels.top)))]
    note = "Win rates with one strategy in every seat."
    return ReportTable("seats_by_skill", "Wins by seat and skill", note, columns, rows, in_summary=True)
