"""The first screen's two lines on solo, and what to try with people."""

from analysis.contrasts import DOWN, UP
from analysis.run import Run
from reports.chapter import Playtest, Verdict
from reports.figures import Row, command, counted, figure, fine_signed, listed, percent, signed_per_hundred
from reports.solo.results import Results

DIFFICULTY, STARS = "Difficulty", "Star ratings"
OUT_OF_REACH = 0.05
"""A Solo Objective whose whole interval lies below this, at every level, is as good as never won."""


def untested(run: Run) -> list[Verdict]:
    play = command("batch", *run.arguments)
    return [Verdict(topic, "untested", "No skill level was played", command=play) for topic in (DIFFICULTY, STARS)]


def difficulty(results: Results) -> Verdict:
    topic, names = DIFFICULTY, results.objectives
    if hopeless := _out_of_reach(results):
        headline = f"{listed([names[row['objective']] for row in hopeless])} can hardly be won at the levels played"
        return Verdict(topic, "flagged", headline, _met(results, hopeless[0], "At best, "))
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
    if unplayed := [card["name"] for key, card in results.about["objectives"].items() if key not in names]:
        return Verdict(topic, "open", f"Too few games to reach {listed(unplayed)}", evidence, _more(results))
    if unwon := [names[row["objective"]] for row in best if not row["win"]]:
        return Verdict(topic, "open", f"No level won {listed(unwon)}", evidence, _more(results))
    if not all(any(row["verdict"] in DOWN for row in rows) for rows in steps.values()):
        return Verdict(topic, "open", "Not every step up in stars is shown to be harder", evidence, _more(results))
    if not steps:
        return Verdict(topic, "sound", f"{listed(list(names.values()))} can be won", evidence)
    return Verdict(topic, "sound", "More stars mean a harder Solo Objective, and each can be won", evidence)


def star_ratings(results: Results) -> Verdict:
    topic, gaps, scale = STARS, results.rows("gaps"), results.scales[0]
    if crowds := _crowds(results):
        row = crowds[0]
        evidence = (
            f"On the {scale} scale, {figure(row, 'weaker_of_wins', percent)} of {row['weaker']}'s"
            f" {results.objectives[row['objective']]} wins rate {row['stars']}, and so do"
            f" {figure(row, 'of_wins', percent)} of {row['strategy']}'s."
        )
        return Verdict(topic, "flagged", "Weaker and stronger play often get the same stars", evidence)
    if not any(row["win"] for row in results.levels.values()):
        return Verdict(topic, "open", "No game was won, so none has a rating", command=_ladder(results))
    if len(results.levels) == 1:
        return Verdict(topic, "untested", "Only one skill level was played", command=_ladder(results))
    if not gaps:
        return Verdict(topic, "open", "Only one skill level ever won", command=_ladder(results, more=True))
    unclear = [row for row in gaps if row["band_verdict"] not in (*UP, *DOWN)]
    row = min(unclear or gaps, key=lambda gap: abs(gap["band"]))
    evidence = (
        f"On average, {row['strategy']}'s wins are {figure(row, 'band', fine_signed)} bands from {row['weaker']}'s."
    )
    if unclear:
        headline = "The bands are not shown to tell every skill level apart"
        return Verdict(topic, "open", headline, evidence, _ladder(results, more=True))
    return Verdict(topic, "sound", "The bands tell the skill levels apart", evidence)


def playtests(results: Results) -> list[Playtest]:
    names, found = results.objectives, []
    for row in _crowds(results)[:1]:
        name = names[row["objective"]]
        advice = (
            f"See whether people still care about their score in {name}: on the {row['scale']} scale, most wins rate"
            f" {row['stars']} for both {row['weaker']} and {row['strategy']}."
        )
        example = f"{results.game(row)}: {name} is met with {row['example_score']} points, and rates {row['stars']}"
        share = results.levels[row["strategy"]]
        found.append(Playtest(_crowding(row) * row["wins"] / (share["games"] * share["win"]), advice, example))
    hopeless = _out_of_reach(results)
    for row in hopeless[:1]:
        advice = f"See whether anyone can win {names[row['objective']]}. {_met(results, row, 'At best, ')}"
        found.append(Playtest(1 - row["high"], advice, _lost(results, row)))
    for step in _easier(results)[:1]:
        (row,) = results.rows("objectives", strategy=step["strategy"], objective=step["after"])
        advice = f"Try swapping the stars of {names[step['after']]} and {names[step['objective']]}."
        found.append(Playtest(step["low"], f"{advice} {_step(results, step)}", _lost(results, row)))
    hurdle = max(results.rows("missed", strategy=results.chosen), key=lambda row: row["alone_low"])
    if hurdle["alone_low"] > OUT_OF_REACH and hurdle["objective"] not in [row["objective"] for row in hopeless]:
        advice = (
            f"See whether {names[hurdle['objective']]} feels fair to lose: {hurdle['strategy']} misses only"
            f" {results.requirement(hurdle)} in {figure(hurdle, 'alone', percent)} of its games."
        )
        found.append(Playtest(hurdle["alone_low"], advice, _lost(results, hurdle)))
    return found


def _best(results: Results) -> list[Row]:
    """For each Solo Objective, the level that met it most often."""
    return [
        max(results.rows("objectives", objective=key), key=lambda row: (row["win"], row["games"]))
        for key in results.objectives
    ]


def _out_of_reach(results: Results) -> list[Row]:
    return [
        best
        for best in _best(results)
        if all(row["high"] < OUT_OF_REACH for row in results.rows("objectives", objective=best["objective"]))
    ]


def _steps(results: Results) -> dict[tuple[str, str], list[Row]]:
    groups = results.table("steps").partition_by("objective", "after")
    return {(group["objective"][0], group["after"][0]): group.to_dicts() for group in groups}


def _easier(results: Results) -> list[Row]:
    return sorted((row for row in results.rows("steps") if row["verdict"] in UP), key=lambda row: -row["low"])


def _crowding(row: Row) -> float:
    return float(min(row["of_wins_low"], row["weaker_of_wins_low"]))


def _crowds(results: Results) -> list[Row]:
    return sorted(results.rows("crowds", scale=results.scales[0]), key=_crowding, reverse=True)


def _met(results: Results, row: Row, opening: str = "") -> str:
    name, games = results.objectives[row["objective"]], counted(row["games"], "game")
    return f"{opening}{row['strategy']} meets {name} in {figure(row, 'win', percent)} of {games}."


def _range(results: Results) -> str:
    rows = results.rows("objectives", strategy=results.chosen)
    if len(rows) == 1:
        return _met(results, rows[0])
    ends = [f"{results.objectives[row['objective']]} in {figure(row, 'win', percent)}" for row in (rows[0], rows[-1])]
    return f"{results.chosen} meets {ends[0]} of games, and {ends[1]}."


def _step(results: Results, step: Row) -> str:
    names = results.objectives
    return (
        f"From {names[step['after']]} to {names[step['objective']]}, {step['strategy']}'s win rate changes by"
        f" {figure(step, 'change', signed_per_hundred)} percentage points."
    )


def _lost(results: Results, row: Row) -> str:
    name = results.objectives[row["objective"]]
    return f"{results.game(row)}: {name} is lost with {counted(row['example_score'], 'point')}"


def _more(results: Results) -> str:
    games = max(2000, 4 * results.levels[results.chosen]["games"])
    return command("batch", *results.run.arguments, "--games", str(games))


def _ladder(results: Results, more: bool = False) -> str:
    games = 4 * min(row["games"] for row in results.levels.values())
    return command("ladder", *results.run.arguments, *(["--games", str(max(400, games))] if more else []))
