"""Assemble the chapter on people's scores, and say which skill level they are like."""

from collections.abc import Iterator

from analysis.format.run import Run
from analysis.playtests.likeness import FEWEST_GAMES, LIKE
from analysis.playtests.tables import LAYOUT, LEFT_OUT, NOT_READ, PLACE
from analysis.stats.verdicts import PAIRED_CHANGE, UNRESOLVED
from analysis.topics import Tables
from reports.render.chapter import Chapter, ReportTable, Verdict, lazy_chart
from reports.render.formatting import (
    MISSING,
    Cell,
    Row,
    count_cell,
    counted,
    decimal,
    listed,
    signed,
    some_of,
    with_interval,
)

NAME, TITLE, TOPIC = "playtests", "People's scores", "People"
MOST_LISTED = 6
"""The first screen names so many of the columns and rows that were not read."""
VERDICTS = {LIKE: "alike", UNRESOLVED: "cannot tell"}
METHOD = (
    "People's mean score is compared with each level's. A game counts as one observation, since its players' scores"
    " are related. People score like a level if the interval on the difference takes in 0 and lies within the"
    " tolerance, which is two thirds of the standard deviation of that level's scores. If they are shown to differ from"
    " every level, they are like the nearest one within its tolerance, or else like none. While any level is neither"
    " alike nor shown to differ, there are too few to tell. This is about scores alone, and the people who played:"
    " players who score alike may still differ in skill."
)


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on playtests, which is empty unless a sheet of them was given."""
    if NAME not in tables:
        return Chapter(NAME, TITLE)
    people, levels = tables[NAME].row(0, named=True), tables["playtest_levels"].to_dicts()
    answer = _verdict(people, levels)
    (place,), (layout,) = (_of_kind(tables, kind) for kind in (PLACE, LAYOUT))
    read = f"{counted(people['games'], 'game')} from {place['text']}. {layout['text']}"
    if parts := [row["text"] for row in _of_kind(tables, NOT_READ)]:
        read += f" Not read: {_few(parts)}."
    return Chapter(
        NAME,
        TITLE,
        verdicts=[answer],
        warnings=list(_warnings(tables)),
        findings=[f"{answer.headline}. {answer.evidence}"],
        tables=[_table(run, people, levels), *_left_out(tables)],
        charts={NAME: lazy_chart(__name__, tables)},
        method=[METHOD],
        facts={"Playtests": read},
    )


def _verdict(people: Row, levels: list[Row]) -> Verdict:
    nearest = min(levels, key=lambda row: abs(row["change"]))
    matched = [row for row in levels if row["matched"]]
    shown = min(matched, key=lambda row: abs(row["change"]), default=nearest)
    evidence = (
        f"In {counted(people['games'], 'game')}, people average {with_interval(people, 'score', decimal)} points, and"
        f" {shown['strategy']} averages {with_interval(shown, 'score', decimal)}."
    )
    if matched:
        headline = f"People score like {listed([row['strategy'] for row in matched])}"
        headline += "" if shown["verdict"] == LIKE else f", but {shown['verdict']}"
        return Verdict(TOPIC, "sound", headline, f"{evidence} {_sides(levels, matched)}".strip(), badge="Matched")
    if all(row["verdict"] != UNRESOLVED for row in levels):
        headline = "People score like none of the levels" if levels[1:] else f"People score unlike {shown['strategy']}"
        return Verdict(TOPIC, "flagged", headline, f"{evidence} {_sides(levels, [])}", badge="No match")
    if people["games"] >= FEWEST_GAMES and any(row["low"] is None for row in levels):
        return Verdict(TOPIC, "open", "Too few simulated games to compare people with", evidence)
    more = f"It takes at least {FEWEST_GAMES} games." if people["games"] < FEWEST_GAMES else _sides(levels, [])
    return Verdict(TOPIC, "open", "Too few playtests to tell which level people are like", f"{evidence} {more}".strip())


def _sides(levels: list[Row], matched: list[Row]) -> str:
    """Return a sentence on the other levels that people are shown to score above or below, if there are any."""
    clauses = [
        f"{word} {listed(names)}"
        for word, verdicts in (("above", PAIRED_CHANGE.positive), ("below", PAIRED_CHANGE.negative))
        if (names := [row["strategy"] for row in levels if row["verdict"] in verdicts and row not in matched])
    ]
    return f"They are shown to score {', and '.join(clauses)}." if clauses else ""


def _of_kind(tables: Tables, kind: str) -> list[Row]:
    return tables["playtest_sheet"].filter(kind=kind).to_dicts()


def _few(parts: list[str]) -> str:
    return listed(parts if len(parts) <= MOST_LISTED else [*parts[:MOST_LISTED], f"{len(parts) - MOST_LISTED:,} more"])


def _warnings(tables: Tables) -> Iterator[str]:
    if left_out := _of_kind(tables, LEFT_OUT):
        reasons = some_of([f"row {row['row']} ({row['text']})" for row in left_out])
        yield f"Left out of the playtests: {counted(len(left_out), 'game')}, at {reasons}."
    if far := tables["playtest_scores"].filter("far").to_dicts():
        scores = some_of([f"{row['score']} in the game at row {row['row']}" for row in far])
        yield f"Far from every simulated score, but counted: {scores}. Check for a slip or a total."


def brief_warnings(tables: Tables) -> Iterator[str]:
    """Yield the same warnings for a reader who does not have the sheet."""
    if NAME in tables and (left_out := _of_kind(tables, LEFT_OUT)):
        yield f"Left out, as incomplete or of another number of players: {counted(len(left_out), 'playtest')}."
    if NAME in tables and (far := len(tables["playtest_scores"].filter("far"))):
        yield f"The playtests have {counted(far, 'score')} far from every simulated one."


def _table(run: Run, people: Row, levels: list[Row]) -> ReportTable:
    rows = [
        [Cell("People"), count_cell(people["games"]), with_interval(people, "score", decimal), *[Cell(MISSING)] * 2]
    ]
    for row in levels:
        verdict = Cell(VERDICTS.get(row["verdict"]) or row["verdict"], f"tolerance {decimal(row['tolerance'])}")
        figures = [with_interval(row, "score", decimal), with_interval(row, "change", signed)]
        rows.append([Cell(row["strategy"]), count_cell(row["games"]), *figures, verdict])
    note = "Final scores, losses included." if run.about.solo else f"Final scores at {len(run.line_up)} players."
    columns = ["Played by", "Games", "Mean score", "People, less that", "People's scores are"]
    return ReportTable(NAME, "People and the skill levels", note, columns, rows, in_summary=True, beside=True)


def _left_out(tables: Tables) -> Iterator[ReportTable]:
    rows = [[Cell(f"the game at row {row['row']}"), Cell(row["text"])] for row in _of_kind(tables, LEFT_OUT)]
    rows += [[Cell(row["text"]), Cell(NOT_READ)] for row in _of_kind(tables, NOT_READ)]
    if rows:
        note = "Only whole games with this run's number of players are compared."
        yield ReportTable("playtest_sheet", "What was left out of the sheet", note, ["What", "Why"], rows, folded=True)
