"""The verdict on the difficulty of solo, and what to try with people."""

from analysis.format.run import Run
from analysis.solo.ratings import WIN_TOLERANCE
from analysis.solo.tally import LADDER, SKILL
from analysis.stats.verdicts import UNPAIRED_CHANGE
from reports.advice import compare_command, more_games
from reports.render.chapter import Playtest, Verdict
from reports.render.formatting import Row, command, counted, listed, percent, signed_per_hundred, with_interval
from reports.solo.advice import eased, swapped_stars
from reports.solo.ratings import STARS
from reports.solo.results import SoloResults

DIFFICULTY = "Difficulty"
EASIER, HARDER, CLEARLY_HARDER = UNPAIRED_CHANGE.positive, UNPAIRED_CHANGE.negative, UNPAIRED_CHANGE.below
HARDLY_EVER = 0.05
"""A Solo Objective whose whole interval lies below this, at every level, is as good as never won."""


def untested(run: Run) -> list[Verdict]:
    """Return the first screen's lines for a solo run in which no skill level played."""
    play = command("batch", *run.arguments)
    return [Verdict(topic, "untested", "No skill level was played", command=play) for topic in (DIFFICULTY, STARS)]


def difficulty(results: SoloResults) -> Verdict:
    """Return the first screen's line on whether more stars mean a harder Solo Objective."""
    topic, names = DIFFICULTY, results.objectives
    if unwinnable := _unwinnable(results):
        headline = f"{listed([names[row['objective']] for row in unwinnable])} can hardly be won at the levels played"
        return Verdict(topic, "flagged", headline, _met(results, unwinnable[0], "At best, "))
    if easier := _easier(results):
        step = easier[0]
        headline = f"{names[step['objective']]} gives more stars than {names[step['after']]}, but is easier"
        return Verdict(topic, "flagged", headline, _step(results, step))
    steps = _steps(results)
    for (objective, after), rows in steps.items():
        if all(row["verdict"] == "level" for row in rows):
            headline = f"{names[objective]} gives more stars than {names[after]}, but is about as hard"
            return Verdict(topic, "flagged", headline, _step(results, rows[-1]))
    best, evidence = _best(results), _range(results)
    if unplayed := [card.name for key, card in results.about.objectives.items() if key not in names]:
        return Verdict(topic, "open", f"Too few games to reach {listed(unplayed)}", evidence, _more(results))
    if unwon := [names[row["objective"]] for row in best if not row["win"]]:
        return Verdict(topic, "open", f"No level won {listed(unwon)}", evidence, _more(results))
    if not all(any(row["verdict"] in HARDER for row in rows) for rows in steps.values()):
        return Verdict(topic, "open", "Not every step up in stars is shown to be harder", evidence, _more(results))
    for (objective, after), rows in steps.items():
        if not any(row["verdict"] == CLEARLY_HARDER for row in rows):
            headline = f"{names[objective]} is harder than {names[after]}, but perhaps by too little to matter"
            step = min((row for row in rows if row["verdict"] in HARDER), key=lambda row: row["high"])
            likeliest = min((row for row in rows if row["low"] is not None), key=lambda row: row["change"])
            return Verdict(topic, "open", headline, _step(results, step), _more(results, likeliest["strategy"]))
    for row in best:
        if all(own["low"] < HARDLY_EVER for own in results.rows("objectives", objective=row["objective"])):
            headline = f"{names[row['objective']]} may be too hard for the levels played"
            return Verdict(topic, "open", headline, _met(results, row, "At best, "), _more(results, row["strategy"]))
    if not steps:
        return Verdict(topic, "sound", f"{listed(list(names.values()))} can be won", evidence)
    where = "" if all(row["verdict"] == CLEARLY_HARDER for row in results.rows("steps")) else " at some skill level"
    return Verdict(topic, "sound", f"More stars mean a harder Solo Objective{where}, and each can be won", evidence)


def playtests(results: SoloResults) -> list[Playtest]:
    """Return playtests for Solo Objectives that are too hard, out of order, or lost on one requirement."""
    names, found = results.objectives, []
    unwinnable = _unwinnable(results)
    for row in unwinnable[:1]:
        if cause := results.main_cause(row):
            advice, test = _easing(results, cause)
            advice += f" {_met(results, row, 'At best, ')}"
            found.append(Playtest(1 - row["high"], advice, _lost(results, row), test))
    for step in _easier(results)[:1]:
        (row,) = results.rows("objectives", strategy=step["strategy"], objective=step["after"])
        advice = f"Try swapping the stars of {names[step['after']]} and {names[step['objective']]}."
        test = compare_command(results.run, swapped_stars(results.about, step["after"], step["objective"]))
        found.append(Playtest(step["low"], f"{advice} {_step(results, step)}", _lost(results, row), test))
    cause = max(results.rows("missed", strategy=results.chosen), key=lambda row: row["alone_low"])
    if cause["alone_low"] > HARDLY_EVER and all(row["objective"] != cause["objective"] for row in unwinnable):
        advice, test = _easing(results, cause)
        advice += f" In {with_interval(cause, 'alone', percent)} of its games, {cause['strategy']} misses only that."
        found.append(Playtest(cause["alone_low"], advice, _lost(results, cause), test))
    return found


def _easing(results: SoloResults, cause: Row) -> tuple[str, str | None]:
    """Return the advice to lower a requirement that is missed and the command that tests it, or else an observation."""
    name, requirement = results.objectives[cause["objective"]], results.requirement(cause)
    if test := compare_command(results.run, eased(results.about, cause["objective"], cause["requirement"])):
        return f"Try easing {name}, by asking 1 less of {requirement}.", test
    return f"{name} is often lost on one requirement: {requirement}.", None


def _best(results: SoloResults) -> list[Row]:
    """Return, for each Solo Objective, the row of the level that met it most often."""
    return [
        max(results.rows("objectives", objective=key), key=lambda row: (row["win"], row["games"]))
        for key in results.objectives
    ]


def _unwinnable(results: SoloResults) -> list[Row]:
    return [
        best
        for best in _best(results)
        if all(row["high"] < HARDLY_EVER for row in results.rows("objectives", objective=best["objective"]))
    ]


def _steps(results: SoloResults) -> dict[tuple[str, str], list[Row]]:
    groups = results.table("steps").partition_by("objective", "after")
    return {(group["objective"][0], group["after"][0]): group.to_dicts() for group in groups}


def _easier(results: SoloResults) -> list[Row]:
    return sorted((row for row in results.rows("steps") if row["verdict"] in EASIER), key=lambda row: -row["low"])


def _met(results: SoloResults, row: Row, opening: str = "") -> str:
    name, games = results.objectives[row["objective"]], counted(row["games"], "game")
    return f"{opening}{row['strategy']} meets {name} in {with_interval(row, 'win', percent)} of {games}."


def _range(results: SoloResults) -> str:
    rows = results.rows("objectives", strategy=results.chosen)
    if len(rows) == 1:
        return _met(results, rows[0])
    ends = [
        f"{results.objectives[row['objective']]} in {with_interval(row, 'win', percent)}" for row in (rows[0], rows[-1])
    ]
    return f"{results.chosen} meets {ends[0]} of games, and {ends[1]}."


def _step(results: SoloResults, step: Row) -> str:
    names = results.objectives
    return (
        f"From {names[step['after']]} to {names[step['objective']]}, {step['strategy']}'s win rate changes by"
        f" {with_interval(step, 'change', signed_per_hundred)} percentage points."
    )


def _lost(results: SoloResults, row: Row) -> str:
    name = results.objectives[row["objective"]]
    return f"{results.game(row)}: {name} is lost with {counted(row['example_score'], 'point')}"


def _more(results: SoloResults, level: str | None = None) -> str:
    """Return the command that plays more games of this skill level, or else of the line-up."""
    row, arguments = results.levels[level or results.chosen], results.run.arguments
    if level and row["source"] == LADDER:
        return command("ladder", *arguments, "--games", str(max(2000, 4 * row["games"])))
    reach = max(own["high"] - own["low"] for own in results.rows("objectives", strategy=row["strategy"])) / 2
    skill = results.run.skill if row["source"] == SKILL else None
    levels = ["--set", f"skill.strategy={skill.strongest}"] if skill else []
    return command("batch", *arguments, *more_games(min(WIN_TOLERANCE, reach / 2), row["games"]), *levels)
