"""The chapter, put together."""

from functools import partial
from typing import TYPE_CHECKING

from analysis.format.run import Run
from analysis.topics import Tables
from reports.ladder.findings import ladder_facts, ladder_findings, ladder_method, ladder_warnings
from reports.ladder.tables import ladder_tables
from reports.ladder.trust import trust, trust_method
from reports.render.chapter import Chapter

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def chapter(run: Run, tables: Tables) -> Chapter:
    report_tables, method = list(ladder_tables(run, tables)), ladder_method(run)
    has_grid = "ladder" in tables and len(tables["ladder"]) > 2 and not run.about.solo
    drawn = [table.name for table in report_tables if has_grid or table.name != "ladder_pairs"]
    return Chapter(
        "ladder",
        "Strength of play",
        facts=ladder_facts(run),
        warnings=ladder_warnings(run),
        findings=ladder_findings(run, tables),
        tables=report_tables,
        charts={name: partial(_draw, name, run, tables) for name in drawn},
        method=[trust_method(run), *([method] if method else [])] if report_tables else [],
        trust=trust(run, tables),
    )


def _draw(name: str, run: Run, tables: Tables) -> "Figure":
    from reports.ladder.charts import draw  # matplotlib is slow to import, and the terminal needs none of it

    return draw(name, run, tables)
