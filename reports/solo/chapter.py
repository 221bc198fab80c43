"""Assemble the chapter on solo games, and write its sentences."""

from analysis.format.run import Run
from analysis.solo.bands import LOSS
from analysis.solo.tally import sources
from analysis.topics import Tables
from reports.render.chapter import Chapter, lazy_chart
from reports.render.formatting import Row, counted, decimal, listed, percent, with_interval
from reports.solo.ratings import rating_findings, rating_playtests, star_ratings
from reports.solo.results import SoloResults, band_names
from reports.solo.tables import report_tables
from reports.solo.verdicts import difficulty, playtests, untested

DRAWN = ("solo_objectives", "solo_bands", "solo_stars")
METHOD = (
    "Solo skill levels play the same deals, and are ordered by how often they win. A loss has no band and no rating,"
    " and stays in every share of games and every mean score. Solo Objectives are compared with Newcombe intervals"
    " that hold for all the comparisons at once. The ratings are judged on the scale in force. They are flagged"
    " where one rating is shown to take more than half of a level's wins, on one Solo Objective or on all together."
    " They are sound if every rating is shown to take less, and each level's wins rate higher than those of the level"
    " below. Proposed bands are fitted to this run's wins, so they would spread the ratings of other games a little"
    " less evenly."
)


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on solo games, which is empty if the run has none."""
    if "solo_levels" not in tables:
        return Chapter("solo", "Solo", verdicts=untested(run) if run.about.solo and not sources(run) else [])
    results = SoloResults(run, tables)
    return Chapter(
        "solo",
        "Solo",
        verdicts=[difficulty(results), star_ratings(results)],
        playtests=[*rating_playtests(results), *playtests(results)],
        facts=facts(results),
        warnings=warnings(results),
        findings=findings(results),
        tables=list(report_tables(results)),
        charts={name: lazy_chart(__name__, name, results) for name in DRAWN},
        method=[METHOD],
    )


def facts(results: SoloResults) -> dict[str, str]:
    """Return the skill levels that played, for the first screen."""
    levels = [f"{name} ({counted(row['games'], 'game')})" for name, row in results.levels.items()]
    return {"Skill levels": ", ".join(levels)} if len(levels) > 1 else {}


def warnings(results: SoloResults) -> list[str]:
    """Return a warning if the tables use other bands than those played with."""
    if results.bands == results.played_bands:
        return []
    return [
        f"Re-banded: these tables use --bands {results.bands.argument}, and the run was played with"
        f" {results.played_bands.argument}. `sim report` goes back to those."
    ]


def findings(results: SoloResults) -> list[str]:
    """Return the sentences that open the chapter."""
    return [
        *(_objective(results, row) for row in results.rows("objectives", strategy=results.chosen)),
        f"The score bands are {listed(band_names(results.bands))} (--bands {results.bands.argument}).",
        *(_level(results, row) for row in results.levels.values()),
        *rating_findings(results),
    ]


def _objective(results: SoloResults, row: Row) -> str:
    met = (
        f"{results.objectives[row['objective']]} is met in {with_interval(row, 'win', percent)} of"
        f" {counted(row['games'], 'game')} by {row['strategy']}."
    )
    if cause := results.main_cause(row):
        return f"{met} Missed most: {results.requirement(cause)}, in {with_interval(cause, 'share', percent)} of games."
    return met


def _level(results: SoloResults, row: Row) -> str:
    score = f"a mean score of {with_interval(row, 'score', decimal)}"
    if not row["win"]:
        return f"{row['strategy']} has no win in {counted(row['games'], 'game')}, and {score}."
    bands = [band for band in results.rows("spread", strategy=row["strategy"]) if band["band"] != LOSS]
    fullest = max(bands, key=lambda band: band["share"])
    return (
        f"{row['strategy']} wins {with_interval(row, 'win', percent)} of its games, with {score}. Of its wins,"
        f" {with_interval(fullest, 'of_wins', percent)} score {band_names(results.bands)[int(fullest['band'])]}."
    )
