"""Assemble the chapter on the shape of a game, and lay out its tables for reading."""

from collections.abc import Iterator

from analysis.format.about import CourseOfPlay
from analysis.format.run import Run
from analysis.topics import Tables, rows_of
from reports.render.chapter import Chapter, ReportTable, lazy_chart
from reports.render.formatting import Cell, Row, decimal, listed, percent, sample_of, with_interval

TITLE = "The shape of a game"
SPREAD = ["Middle half", "Middle 90%"]
LACKING = (
    "This run is from an earlier release, whose logs have no turns and no score after each round or season."
    " Play it again to see those."
)


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter, which is empty if the line-up played no games."""
    if "game_length" not in tables:
        return Chapter("shape", TITLE)
    play, lengths = run.about.play, tables["game_length"].to_dicts()
    units = [f"{with_interval(row, 'mean', decimal)} {row['unit']}" for row in lengths]
    length = f"Over {sample_of(run)}, the mean length is {listed(units)}, for the whole table."
    if not play:
        return Chapter(
            "shape", TITLE, findings=[length] if run.about.custom else [length, LACKING], tables=[_length(run, lengths)]
        )
    return Chapter(
        "shape",
        TITLE,
        findings=[length, *_leader_sentence(run, play, tables)],
        tables=[_curve(run, play, tables), *_leaders(run, play, tables), _length(run, lengths)],
        charts={"score_curve": lazy_chart(__name__, play, tables["score_curve"])},
    )


def _leader_sentence(run: Run, play: CourseOfPlay, tables: Tables) -> Iterator[str]:
    if rows := rows_of(tables, "round_leaders"):
        ends = {row["round"]: with_interval(row, "win", percent) for row in (rows[0], rows[-1])}
        wins = listed([f"{win} after {play.round} {number}" for number, win in ends.items()])
        yield f"The leader's chance of winning is {wins}. An equal share is {percent(1 / len(run.line_up))}."


def _spread(row: Row) -> list[Cell]:
    return [Cell(f"{row['p25']} to {row['p75']}"), Cell(f"{row['p5']} to {row['p95']}")]


def _after(play: CourseOfPlay, row: Row) -> str:
    return f"{play.round.capitalize()} {row['round']}"


def _curve(run: Run, play: CourseOfPlay, tables: Tables) -> ReportTable:
    several = len(run.strategies) > 1
    rows = [
        [
            Cell(_after(play, row), row["strategy"] if several else ""),
            with_interval(row, "mean", decimal),
            *_spread(row),
        ]
        for row in tables["score_curve"].to_dicts()
    ]
    note = f"What a player would score if the game ended then, over {sample_of(run)}."
    return ReportTable("score_curve", f"The score after each {play.round}", note, ["After", "Mean", *SPREAD], rows)


def _leaders(run: Run, play: CourseOfPlay, tables: Tables) -> Iterator[ReportTable]:
    rows = [[Cell(_after(play, row)), with_interval(row, "win", percent)] for row in rows_of(tables, "round_leaders")]
    note = f"Players who are level in front share the lead. This covers {sample_of(run)}."
    if rows:
        yield ReportTable("round_leaders", "How often the leader wins", note, ["Leader after", "Goes on to win"], rows)


def _length(run: Run, lengths: list[Row]) -> ReportTable:
    turn = f"A turn is {run.about.play.turn}. " if run.about.play else ""
    note = f"{turn}A decision is a choice among two or more moves. This covers {sample_of(run)}."
    rows = [[Cell(row["unit"].capitalize()), with_interval(row, "mean", decimal), *_spread(row)] for row in lengths]
    return ReportTable("game_length", "The length of a game", note, ["For the whole table", "Mean", *SPREAD], rows)
