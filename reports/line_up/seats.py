"""The verdict on seats, and the playtest that it suggests."""

from collections.abc import Sequence

import polars as pl

from analysis.format.run import Run
from analysis.format.series import SeriesLogs
from analysis.format.suggest import head_start_key
from analysis.line_up.outcomes import SEAT_TOLERANCE
from analysis.stats.precision import precision_to_settle
from analysis.stats.verdicts import UNRESOLVED
from analysis.topics import Tables
from reports.advice import compare_command, is_below_expert, more_games
from reports.line_up.levels import FAIR, SeatLevels, answer, seat_levels
from reports.render.chapter import Playtest, Standing, Verdict
from reports.render.formatting import Row, command, counted, listed, percent, seat_name, with_interval

TOPIC = "Seats"
MOST_DISPUTED = 2
"""The first screen gives the figures of so many seats that depend on skill."""


def seat_verdicts(run: Run, tables: Tables) -> list[Verdict]:
    """Return the first screen's line on whether the seats are fair, unless the game is solo."""
    if len(run.line_up) == 1:
        return []
    if "seats" not in tables:
        return [Verdict(TOPIC, "untested", "Not tested", command=command("batch", *run.arguments))]
    levels = seat_levels(run, tables)
    rows, disputed = levels.top, levels.disputed_seats
    large = [row for row in rows if row["gap"] == "large"]
    repair = None
    if large and run.about.head_starts:
        repair = command("suggest", *run.arguments, "--only", "seats", *_naming(run, tables, "--strategy", "{}"))
    if agreed := [row for row in large if row["seat"] not in disputed]:
        evidence = _spread(run, levels) + _holds(levels, _furthest_each_way(run, agreed))
        evidence += f" {levels.dispute(disputed[0])}" if disputed else ""
        return [Verdict(TOPIC, "flagged", _faults(run, agreed), evidence, repair)]
    if disputed:
        unclear = [name for name, own in levels.rows.items() if _is_unclear(own)]
        then = repair if large else _to_settle(run, tables, unclear) if unclear else None
        named = sorted(disputed, key=lambda seat: rows[seat] not in large)[:MOST_DISPUTED]
        evidence = " ".join(f"The {seat_name(seat)} wins {levels.figures(seat)}." for seat in named)
        faults = f": with {levels.strongest}, t{_faults(run, large)[1:]}" if large else ""
        standing: Standing = "flagged" if large else "open"
        return [Verdict(TOPIC, standing, f"It depends on skill{faults}", f"{evidence} Here {_fair(run)}.", then)]
    unsettled = [name for name, own in levels.rows.items() if any(answer(row) != FAIR for row in own)]
    if not unsettled:
        differ = any(row["verdict"] != "unresolved" for row in rows)
        headline = "The seats differ, but by too little to matter" if differ else "No seat has an edge that matters"
        return [Verdict(TOPIC, "sound", headline, _spread(run, levels) + _holds(levels, rows))]
    more = _to_settle(run, tables, unsettled)
    if levels.strongest not in unsettled:
        headline = f"The seats are fair with {levels.strongest}, but that is not shown with {listed(unsettled)}"
        return [Verdict(TOPIC, "open", headline, _spread(run, levels), more)]
    if leaning := _worth_testing(rows):
        row = _furthest(run, leaning)
        headline = f"The {_name(row)} is {'ahead' if row['verdict'] == 'above' else 'behind'}, perhaps enough to matter"
        return [Verdict(TOPIC, "open", headline, f"That seat wins {levels.figures(row['seat'])}; {_fair(run)}.", more)]
    return [Verdict(TOPIC, "open", "Too few games to tell whether the seats are fair", _spread(run, levels), more)]


def seat_playtests(run: Run, tables: Tables) -> list[Playtest]:
    """Return a playtest for the seat that is furthest from an equal share at the strongest level, if it may be unfair.

    It advises no change if only strategies weaker than the expert played, since the fault may be a habit of theirs.
    """
    if "seat_examples" not in tables:
        return []
    levels = seat_levels(run, tables)
    if not (rows := _worth_testing(levels.top)):
        return []
    row, has_levels = _furthest(run, rows), "seats_by_skill" in tables
    ahead = row["verdict"] == "above"
    equal = percent(1 / len(run.line_up))
    share = f"wins {percent(row['win'])} of games with {levels.strongest}, where {equal} would be equal"
    helped = [seat for seat in range(len(run.line_up)) if (seat == row["seat"]) != ahead]
    is_supported = has_levels or not all(map(is_below_expert, run.line_up))
    if changes := _one_more_point(run, helped) if is_supported else {}:
        who = f"everyone but the {_name(row)}" if ahead else f"the {_name(row)}"
        advice = f"Try a head start of 1 {run.about.head_starts[-1].singular} for {who}, who {share}."
    else:
        advice = f"The {_name(row)} {share}."
    advice += _holds(levels, [row]) if is_supported else " Stronger players may find otherwise."
    examples = tables["skill_examples" if has_levels else "seat_examples"].filter(
        seat=row["seat"], result="won" if ahead else "lost"
    )
    match = _top_match(run, tables)
    seating = ["--set", f"players={levels.strongest}", "--players", str(len(run.line_up))] if match else []
    test = compare_command(run, changes, *seating)
    return [Playtest(_stakes(run, row), advice, _example(examples, match), test)] if len(examples) else []


def _top_match(run: Run, tables: Tables) -> SeriesLogs | None:
    """Return the skill study's match of the strongest level, or None if that level's games are the line-up's."""
    if "seats_by_skill" not in tables or not run.skill:
        return None
    logs = run.skill.played_levels[run.skill.strongest]
    return None if logs is run else logs


def _naming(run: Run, tables: Tables, option: str, form: str) -> list[str]:
    """Return the option that gives another command the strongest level, unless it would take that by default."""
    strongest = seat_levels(run, tables).strongest
    return [option, form.format(strongest)] if "seats_by_skill" in tables and strongest != "expert" else []


def _is_unclear(rows: list[Row]) -> bool:
    """Return whether a level's seats are shown to be neither fair nor unfair."""
    gaps = {row["gap"] for row in rows}
    return UNRESOLVED in gaps and "large" not in gaps


def _to_settle(run: Run, tables: Tables, unsettled: list[str]) -> str:
    """Return the command that plays the seats again, to a precision that is likely to settle these levels."""
    levels = seat_levels(run, tables)
    rates = ([(row["win"], row["low"], row["high"]) for row in levels.rows[name]] for name in unsettled)
    more = more_games(min(map(seat_precision, rates)), levels.top[0]["games"])
    if "seats_by_skill" not in tables:
        return command("batch", *run.arguments, "--no-studies", *more)
    more += ["--set", f"skill.games={more[1]}"] if more[0] == "--games" else []
    return command("batch", *run.arguments, *more, "--set", f"skill.strategy={levels.strongest}")


def _holds(levels: SeatLevels, rows: list[Row]) -> str:
    """Return a sentence that names the levels which give all these seats the same answer as the strongest does."""
    if len(levels.rows) == 1:
        return ""
    names = [name for name in levels.rows if all(name in levels.agreeing(row["seat"]) for row in rows)]
    others = [name for name in levels.rows if name not in names]
    return f" That holds with {listed(names)}{f', but is not shown with {listed(others)}' if others else ''}."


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


def seat_precision(rates: Sequence[tuple[float, float, float]]) -> float:
    """Return a precision that is likely to settle whether seats are fair, from each one's win rate and interval."""
    equal = 1 / len(rates)
    distance, reach = max(abs(win - equal) for win, _, _ in rates), max(high - low for _, low, high in rates) / 2
    return precision_to_settle(distance, SEAT_TOLERANCE * equal, reach, len(rates))


def _worth_testing(rows: list[Row]) -> list[Row]:
    """Return the seats that are shown to differ from an equal share, and not shown to differ only a little."""
    return [row for row in rows if answer(row) not in (FAIR, None)]


def _stakes(run: Run, row: Row) -> float:
    equal = 1 / len(run.line_up)
    return float(row["low"] - equal if row["verdict"] == "above" else equal - row["high"])


def _furthest(run: Run, rows: list[Row]) -> Row:
    return max(rows, key=lambda row: _stakes(run, row))


def _name(row: Row) -> str:
    return seat_name(row["seat"])


def _furthest_each_way(run: Run, rows: list[Row]) -> list[Row]:
    """Return the seat that is furthest ahead, and the one that is furthest behind, if there are such."""
    sides = ([row for row in rows if row["verdict"] == verdict] for verdict in ("above", "below"))
    return [_furthest(run, side) for side in sides if side]


def _faults(run: Run, rows: list[Row]) -> str:
    faults = [
        f"{_name(row)} wins too {'often' if row['verdict'] == 'above' else 'seldom'}"
        for row in _furthest_each_way(run, rows)
    ]
    return f"The {', and the '.join(faults)}"


def _fair(run: Run) -> str:
    return fair_range(len(run.line_up))


def _spread(run: Run, levels: SeatLevels) -> str:
    worst, *_, best = sorted(levels.top, key=lambda row: row["win"])
    return (
        f"With {levels.strongest}, wins run from {with_interval(worst, 'win', percent)} for the {_name(worst)} to"
        f" {with_interval(best, 'win', percent)} for the {_name(best)}; {_fair(run)}."
    )


def _example(examples: pl.DataFrame, match: SeriesLogs | None) -> str:
    row = examples.row(0, named=True)
    margin = f"by {counted(row['margin'], 'point')}, a typical margin" if row["margin"] else "on the tie-break"
    where = f" of {match.series.title}" if match else ""
    return f"Game {row['game']}{where}: the {_name(row)} {'wins' if row['result'] == 'won' else 'loses'} {margin}"
