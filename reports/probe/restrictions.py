"""Restricted play: which kinds of move matter."""

from collections.abc import Iterator

from analysis.format.matches import ProbeLogs
from analysis.format.run import Run
from analysis.probe.restrictions import SOLO_POINTS
from analysis.topics import Tables, rows_of
from reports.probe.words import TOGETHER, more_games, per_hundred, subject_of, winning_example
from reports.render.chapter import Playtest, ReportTable, Verdict
from reports.render.formatting import Cell, Formatter, Row, counted, decimal, listed, with_interval

TOPIC = "Mechanics"
CLEARLY_MATTERS = "Matters"
VERDICTS = {
    "matters": "Helps, perhaps little",
    "negligible": "Hardly matters",
    "gains": "Better without",
    "unresolved": "Cannot tell",
}


def restriction_verdicts(run: Run, logs: ProbeLogs, tables: Tables) -> list[Verdict]:
    """Return the line on which moves matter. Unless it flags one, only a probe that was played alone shows it."""
    rows = rows_of(tables, "probe_restrictions")
    if gains := _with(rows, "gains"):
        return [Verdict(TOPIC, "flagged", "Giving up a move wins more", _effect(logs, gains[-1]))]
    if idle := _with(rows, "negligible"):
        headline = f"{len(idle)} kinds of move hardly matter" if len(idle) > 1 else "One kind of move hardly matters"
        return [Verdict(TOPIC, "flagged", headline, _effect(logs, idle[-1]))]
    if run.planned or not rows:
        return []
    in_doubt = [row for row in rows if not _clearly_matters(logs, row)]
    shown = len(rows) - len(in_doubt)
    if shown == len(logs.never):
        return [Verdict(TOPIC, "sound", "Every kind of move tested matters", _effect(logs, rows[-1]))]
    headline = f"{shown} of {len(logs.never)} kinds of move shown to matter" if shown else "Too few games to tell"
    return [Verdict(TOPIC, "open", headline, _effect(logs, (in_doubt or rows)[-1]), more_games(run))]


def restriction_playtests(run: Run, logs: ProbeLogs, tables: Tables) -> Iterator[Playtest]:
    """Yield an observation on each kind of move that hardly matters, or that is better given up."""
    for row in _with(rows_of(tables, "probe_restrictions"), "gains", "negligible"):
        gains = row["verdict"] == "gains"
        finding = "One kind of move may be a trap" if gains else "One kind of move hardly matters"
        if example := winning_example(row, "that player", len(run.line_up) == 1):
            yield Playtest(-row["high"] if gains else 0.0, f"{finding}. {_effect(logs, row)}", example)


def restriction_findings(logs: ProbeLogs, tables: Tables) -> Iterator[str]:
    """Yield the sentences on what giving up a move costs."""
    rows = rows_of(tables, "probe_restrictions")
    if costly := _with(rows, "matters"):
        most = " No other move tested cost more wins." if rows[1:] and rows[0] is costly[0] else ""
        yield f"{_effect(logs, costly[0])}{most}"
    for row in _with(rows, "gains"):
        yield f"{_effect(logs, row)} Either the move is a trap, or {logs.strategy} misuses it."
    if idle := _with(rows, "negligible"):
        who = " or ".join(subject_of(logs.never[row["kind"]].summary) for row in idle)
        yield f"A player {who} stays within {100 * idle[0]['tolerance']:g} wins in 100 games of balanced play."


def restriction_tables(run: Run, logs: ProbeLogs, tables: Tables) -> Iterator[ReportTable]:
    """Yield the table of what giving up each kind of move costs."""
    if not (rows := rows_of(tables, "probe_restrictions")):
        return
    note = (
        f"The player gives up one kind of move, on the deals that {logs.strategy} plays with it."
        if len(run.line_up) == 1
        else f"One player gives up a kind of move, in each seat in turn, against a table of {logs.strategy}. Losses are"
        f" measured from an equal share of {100 / len(run.line_up):.3g} wins in 100, and from the others' mean score."
    )
    points = f", and {counted(SOLO_POINTS, 'point')}," if len(run.line_up) == 1 else ""
    note += f' "Hardly matters" is within {100 * rows[0]["tolerance"]:g} wins in 100{points} either way. {TOGETHER}'
    if logs.absent:
        left_out = listed([f'"{variant.summary}"' for variant in logs.absent])
        note += f" Left out, as no such move came up in trial games: {left_out}."
    cells = [
        [
            Cell(logs.never[row["kind"]].summary, f"never={row['kind']}, {counted(row['games'], 'game')}"),
            with_interval(row, "wins_lost", per_hundred),
            with_interval(row, "points_lost", decimal),
            Cell(CLEARLY_MATTERS if _clearly_matters(logs, row) else VERDICTS[row["verdict"]]),
        ]
        for row in rows
    ]
    columns = ["Restriction", "Wins lost per 100 games", "Points lost", "Verdict"]
    yield ReportTable(
        "probe_restrictions", "What giving up a move costs", note, columns, cells, in_summary=not run.planned
    )


def _with(rows: list[Row], *verdicts: str) -> list[Row]:
    return [row for row in rows if row["verdict"] in verdicts]


def _clearly_matters(logs: ProbeLogs, row: Row) -> bool:
    """Return whether the loss from giving up this move is shown to be beyond the tolerance, and not only above 0."""
    if row["verdict"] != "matters":
        return False
    in_points = len(logs.matches[0].line_up) == 1 and (row["points_lost_low"] or 0) > SOLO_POINTS
    return bool(row["low"] > row["tolerance"] or in_points)


def _effect(logs: ProbeLogs, row: Row) -> str:
    effect = f"{_change(row['wins_lost'], row['low'], row['high'], per_hundred)} wins in 100 games"
    if len(logs.matches[0].line_up) == 1:
        points = _change(row["points_lost"], row["points_lost_low"], row["points_lost_high"], decimal)
        effect += f", and {points} points a game"
    return f"A player {subject_of(logs.never[row['kind']].summary)} {effect}."


def _change(lost: float, low: float | None, high: float | None, show: Formatter) -> str:
    if lost >= 0 or show(lost) == show(0):
        return f"loses {with_interval({'size': lost, 'low': low, 'high': high}, 'size', show)}"
    return f"gains {with_interval({'size': -lost, 'low': high and -high, 'high': low and -low}, 'size', show)}"
