"""Assemble the chapter on solo games."""

from analysis.format.run import Run
from analysis.solo.tally import sources
from analysis.topics import Tables
from reports.render.chapter import Chapter, lazy_chart
from reports.solo.findings import METHOD, facts, findings, warnings
from reports.solo.ratings import rating_playtests, star_ratings
from reports.solo.results import SoloResults
from reports.solo.tables import report_tables
from reports.solo.verdicts import difficulty, playtests, untested

DRAWN = ("solo_objectives", "solo_bands", "solo_stars")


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
