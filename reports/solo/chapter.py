"""The chapter, put together."""

from functools import partial
from typing import TYPE_CHECKING

from analysis.format.run import Run
from analysis.solo.tally import sources
from analysis.topics import Tables
from reports.render.chapter import Chapter
from reports.solo.findings import METHOD, facts, findings, warnings
from reports.solo.ratings import rating_playtests, star_ratings
from reports.solo.results import SoloResults
from reports.solo.tables import report_tables
from reports.solo.verdicts import difficulty, playtests, untested

if TYPE_CHECKING:
    from matplotlib.figure import Figure

DRAWN = ("solo_objectives", "solo_bands", "solo_stars")


def chapter(run: Run, tables: Tables) -> Chapter:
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
        charts={name: partial(_draw, name, results) for name in DRAWN},
        method=[METHOD],
    )


def _draw(name: str, results: SoloResults) -> "Figure":
    from reports.solo.charts import CHARTS  # matplotlib is slow to import, and the terminal needs none of it

    return CHARTS[name](results)
