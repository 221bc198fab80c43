"""Assemble the chapter on the ladder, and write its sentences."""

from itertools import pairwise

from analysis.format.run import Run
from analysis.stats.intervals import RESAMPLES
from analysis.stats.ratings import NEIGHBOUR_DEALS
from analysis.topics import Tables, rows_of
from reports.ladder.lead import lead_match, lead_method
from reports.ladder.rungs import result
from reports.ladder.tables import gain_of, ladder_tables, rating_of, scale_of, searches_in, table_of
from reports.ladder.trust import trust, trust_method
from reports.render.chapter import Chapter, lazy_chart
from reports.render.formatting import MOST_NAMED, Row, counted, decimal, percent, signed, some_of, with_interval

FEW_DEALS = 10


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on strength of play. With no ladder, it only says how far to trust the report."""
    report_tables, method = list(ladder_tables(run, tables)), ladder_method(run)
    has_grid = "ladder" in tables and len(tables["ladder"]) > 2 and not run.about.solo
    drawn = [table.name for table in report_tables if has_grid or table.name != "ladder_pairs"]
    methods = [lead_method(run)] if lead_match(tables) and not run.about.custom else []
    methods += [trust_method(run), *([method] if method else [])] if report_tables else []
    return Chapter(
        "ladder",
        "Strength of play",
        facts=ladder_facts(run),
        warnings=ladder_warnings(run),
        findings=[*(result(run, row) for row in rows_of(tables, "skill_lead")), *ladder_findings(run, tables)],
        tables=report_tables,
        charts={name: lazy_chart(__name__, name, run, tables) for name in drawn},
        method=methods,
        trust=trust(run, tables),
    )


def ladder_facts(run: Run) -> dict[str, str]:
    """Return what the ladder played, for the first screen."""
    ladder = run.ladder
    if ladder is None or not ladder.games:
        return {}
    sample = f"{counted(ladder.games, 'game')} on {counted(len(ladder.rungs), 'rung')}"
    count = len(ladder.strategies)
    return {"Ladder": f"{count} {'strategy' if count == 1 else 'strategies'}, {sample}, seed {run.config.seed}"}


def ladder_warnings(run: Run) -> list[str]:
    """Return warnings about strategies that have few games or none."""
    ladder, found = run.ladder, []
    if ladder is None:
        return []
    if ladder.unplayed and ladder.games:
        found.append(f"The ladder has no games for {some_of(ladder.unplayed)}.")
    enough = [rung for rung in ladder.rungs if rung.games >= FEW_DEALS * len(run.line_up)]
    settled = {name for rung in enough for name in (rung.challenger, rung.opponent)}
    if thin := [name for name in ladder.strategies if name not in settled]:
        who = f" for {some_of(thin)}" if settled else ""
        found.append(
            f"With under {FEW_DEALS} deals on a rung, the ladder's figures{who} are rough. "
            "Play more with --set ladder.games=N."
        )
    return found


def ladder_findings(run: Run, tables: Tables) -> list[str]:
    """Return the sentences that open the chapter."""
    if "ladder" not in tables:
        return []
    ranking, pairs = tables["ladder"].to_dicts(), tables["ladder_pairs"].to_dicts()
    if run.about.solo:
        return _solo(ranking, pairs)
    found = [f"{_top(run, ranking, pairs)} {scale_of(tables['ladder'])}", _steps(ranking), *_sweeps(ranking)]
    return [*found, *_upsets(ranking, pairs), *_budgets(run, searches_in(tables["ladder"]).to_dicts(), pairs)]


def ladder_method(run: Run) -> str | None:
    """Return the paragraph on how the ratings are fitted, if there are ratings."""
    if run.about.solo or not (run.ladder and run.ladder.games):
        return None
    return (
        "The ladder's ratings are a Plackett-Luce fit to the finishing orders of all rungs. A tie counts equally as"
        f" each order of the tied seats. Neighbours in the ranking are given {NEIGHBOUR_DEALS} of a deal as equals,"
        f" which keeps a sweep finite. The intervals come from weighting the deals at random {RESAMPLES:,} times, alike"
        " in every rung. One number for each strategy cannot show a cycle, but the rungs can."
    )


def _rung_between(pairs: list[Row], one: Row, other: Row) -> Row | None:
    names = {one["strategy"], other["strategy"]}
    return next((row for row in pairs if {row["challenger"], row["opponent"]} == names), None)


def _top(run: Run, ranking: list[Row], pairs: list[Row]) -> str:
    top, anchor = ranking[0], next(row for row in ranking if row["anchor"])
    found = f"The highest rating on the ladder is that of {top['strategy']}"
    found += "." if top is anchor else f": {rating_of(top)}."
    if rung := _rung_between(pairs, top, ranking[1] if top is anchor else anchor):
        found += (
            f" Against {table_of(run, rung)}, {'it' if rung['challenger'] == top['strategy'] else rung['challenger']}"
            f" wins {with_interval(rung, 'win', percent)} of {counted(rung['games'], 'game')}."
        )
    return found


def _clear_steps(unclear: list[str], steps: int) -> str:
    if not unclear:
        return "each strategy is clearly stronger than the next one down."
    if len(unclear) == steps:
        return "these games cannot tell any strategy from the next one down."
    if len(unclear) > MOST_NAMED:
        return f"these games settle {steps - len(unclear)} of the {steps} steps from one strategy to the next."
    return f"these games cannot tell {', nor '.join(unclear)}. Every other step is clear."


def _steps(ranking: list[Row]) -> str:
    unclear = [f"{row['strategy']} from {below['strategy']}" for row, below in pairwise(ranking) if row["gap_low"] <= 0]
    return f"By rating, {_clear_steps(unclear, len(ranking) - 1)}"


def _sweeps(ranking: list[Row]) -> list[str]:
    gaps = [f"between {row['strategy']} and {below['strategy']}" for row, below in pairwise(ranking) if row["swept"]]
    if not gaps:
        return []
    return [f"The gap {some_of(gaps)} is only a lower bound, as no strategy below it ever finished ahead of one above."]


def _upsets(ranking: list[Row], pairs: list[Row]) -> list[str]:
    """Return a sentence on the rungs that clearly went against the ratings, if any did."""
    rating = {row["strategy"]: row["rating"] for row in ranking}
    sides = {"above": ("challenger", "opponent"), "below": ("opponent", "challenger")}
    results = [[row[side] for side in sides[row["ahead_verdict"]]] for row in pairs if row["ahead_verdict"] in sides]
    upsets = [f"{winner} beats {loser}" for winner, loser in results if rating[winner] < rating[loser]]
    return [f"The ratings hide a cycle: face to face, and against the ranking, {some_of(upsets)}."] if upsets else []


def _budgets(run: Run, searches: list[Row], pairs: list[Row]) -> list[str]:
    """Return a sentence for each family of searches, on whether its largest budget beats its next largest."""
    last_steps = {more["family"]: (less, more) for less, more in pairwise(searches) if less["family"] == more["family"]}
    found = []
    for family, (less, more) in list(last_steps.items())[:MOST_NAMED]:
        rung = _rung_between(pairs, less, more)
        if rung and less["rollouts"] < more["rollouts"] and rung["challenger"] == more["strategy"]:
            verdict = "still pays" if rung["ahead_verdict"] == "above" else "is not shown to pay"
            found.append(
                f"For {family}, going from {less['rollouts']:,} to {more['rollouts']:,} rollouts {verdict}: the larger"
                f" budget finishes ahead of {with_interval(rung, 'ahead', percent)} of its opponents."
            )
    return found


def _solo(ranking: list[Row], pairs: list[Row]) -> list[str]:
    def outcome(row: Row) -> str:
        return (
            f"{row['strategy']} meets the Solo Objective in {with_interval(row, 'rating', percent)} of"
            f" {counted(row['games'], 'game')}, with a mean score of {with_interval(row, 'score', decimal)}."
        )

    found = [f"At the top of the ladder, {outcome(ranking[0])}"]
    if len(ranking) > 1:
        steps = [(row, below, _rung_between(pairs, row, below)) for row, below in pairwise(ranking)]
        unclear = [
            f"{row['strategy']} from {below['strategy']}" for row, below, pair in steps if not pair or pair["low"] <= 0
        ]
        if pair := steps[0][2]:
            found[0] += (
                f" Against {pair['opponent']} on the same deals, that is {gain_of(pair)} Objectives in 100, and"
                f" {with_interval(pair, 'lead', signed)} points."
            )
        found += [f"At the bottom, {outcome(ranking[-1])}", f"By Objectives met, {_clear_steps(unclear, len(steps))}"]
    return found
