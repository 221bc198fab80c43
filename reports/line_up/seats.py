"""The verdict on seats, and the playtest that it suggests."""

import polars as pl

from analysis.format.run import Run
from analysis.format.suggest import head_start_key
from analysis.line_up.outcomes import SEAT_TOLERANCE
from analysis.topics import Tables
from reports.advice import compare_command
from reports.render.chapter import Playtest, Verdict
from reports.render.formatting import Row, command, counted, percent, seat_name, with_interval

TOPIC = "Seats"
GAMES_TO_SETTLE = 10_000


def seat_verdicts(run: Run, tables: Tables) -> list[Verdict]:
    """Return the first screen's line on whether the seats are fair, unless the game is solo."""
    if len(run.line_up) == 1:
        return []
    if "seats" not in tables:
        return [Verdict(TOPIC, "untested", "Not tested", command=command("batch", *run.arguments))]
    rows = tables["seats"].to_dicts()
    if large := [row for row in rows if row["gap"] == "large"]:
        repair = command("suggest", *run.arguments, "--only", "seats") if run.about.head_starts else None
        return [Verdict(TOPIC, "flagged", _faults(run, large), _spread(run, rows), repair)]
    if all(row["gap"] == "small" for row in rows):
        differ = any(row["verdict"] != "unresolved" for row in rows)
        headline = "The seats differ, but by too little to matter" if differ else "No seat has an edge that matters"
        return [Verdict(TOPIC, "sound", headline, _spread(run, rows))]
    more = command("batch", *run.arguments, "--no-studies", "--games", str(games_to_settle(run.games)))
    if leaning := _worth_testing(rows):
        row = _furthest(run, leaning)
        headline = f"The {_name(row)} is {'ahead' if row['verdict'] == 'above' else 'behind'}, perhaps enough to matter"
        return [Verdict(TOPIC, "open", headline, _against_equal(run, row), more)]
    return [Verdict(TOPIC, "open", "Too few games to tell whether the seats are fair", _spread(run, rows), more)]


def seat_playtests(run: Run, tables: Tables) -> list[Playtest]:
    """Return a playtest for the seat that is furthest from an equal share, if one may be unfair."""
    if "seat_examples" not in tables or not (rows := _worth_testing(tables["seats"].to_dicts())):
        return []
    row = _furthest(run, rows)
    ahead = row["verdict"] == "above"
    share = f"wins {percent(row['win'])} of games where {percent(1 / len(run.line_up))} would be equal"
    helped = [seat for seat in range(len(run.line_up)) if (seat == row["seat"]) != ahead]
    if changes := _one_more_point(run, helped):
        who = f"everyone but the {_name(row)}" if ahead else f"the {_name(row)}"
        advice = f"Try a head start of 1 {run.about.head_starts[-1].singular} for {who}, who {share}."
    else:
        advice = f"The {_name(row)} {share}."
    examples = tables["seat_examples"].filter(seat=row["seat"], result="won" if ahead else "lost")
    test = compare_command(run, changes)
    return [Playtest(_stakes(run, row), advice, _example(examples), test)] if len(examples) else []


def _one_more_point(run: Run, seats: list[int]) -> dict[str, int]:
    """Return the changes that give these seats 1 more point at the end, or none if the game has no head starts."""
    if not run.about.head_starts:
        return {}
    played = {key: cell.value for sheet in run.about.sheet_changes.values() for key, cell in sheet.cells.items()}
    played |= run.config.set
    keys = [head_start_key(seat, run.about.head_starts[-1].column) for seat in seats]
    return {key: int(played.get(key) or 0) + 1 for key in keys}


def seat_method(run: Run) -> str:
    """Return the paragraph on how seats are judged."""
    return (
        f"A seat is flagged when its win rate is shown to lie further from an equal share than {SEAT_TOLERANCE:.0%} of"
        f" that share, so here {_fair(run)}. The seats are sound when every one is shown to lie within that."
        ' These verdicts, and "Against equal", allow for judging all rows at once, so they are stricter than the'
        " intervals shown."
    )


def fair_range(seats: int) -> str:
    """Return a clause that gives the win rates that are fair at a table of so many seats."""
    return f"{percent((1 - SEAT_TOLERANCE) / seats)} to {percent((1 + SEAT_TOLERANCE) / seats)} counts as fair"


def games_to_settle(played: int) -> int:
    """Return how many games to ask for when those played leave the seats undecided."""
    return max(4 * played, GAMES_TO_SETTLE)


def _worth_testing(rows: list[Row]) -> list[Row]:
    """Return the seats that are shown to differ from an equal share, and not shown to differ only a little."""
    return [row for row in rows if row["verdict"] in ("above", "below") and row["gap"] != "small"]


def _stakes(run: Run, row: Row) -> float:
    equal = 1 / len(run.line_up)
    return float(row["low"] - equal if row["verdict"] == "above" else equal - row["high"])


def _furthest(run: Run, rows: list[Row]) -> Row:
    return max(rows, key=lambda row: _stakes(run, row))


def _name(row: Row) -> str:
    return seat_name(row["seat"])


def _faults(run: Run, rows: list[Row]) -> str:
    """Return a headline on the seat that is furthest ahead, and the one that is furthest behind."""
    faults = [
        f"{_name(_furthest(run, side))} wins too {word}"
        for verdict, word in (("above", "often"), ("below", "seldom"))
        if (side := [row for row in rows if row["verdict"] == verdict])
    ]
    return f"The {', and the '.join(faults)}"


def _fair(run: Run) -> str:
    return fair_range(len(run.line_up))


def _against_equal(run: Run, row: Row) -> str:
    return f"That seat wins {with_interval(row, 'win', percent)} of {counted(row['games'], 'game')}; {_fair(run)}."


def _spread(run: Run, rows: list[Row]) -> str:
    worst, *_, best = sorted(rows, key=lambda row: row["win"])
    return (
        f"Wins run from {with_interval(worst, 'win', percent)} for the {_name(worst)} to"
        f" {with_interval(best, 'win', percent)} for the {_name(best)}; {_fair(run)}."
    )


def _example(examples: pl.DataFrame) -> str:
    row = examples.row(0, named=True)
    margin = f"by {counted(row['margin'], 'point')}, a typical margin" if row["margin"] else "on the tie-break"
    return f"Game {row['game']}: the {_name(row)} {'wins' if row['result'] == 'won' else 'loses'} {margin}"
