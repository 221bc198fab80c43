"""Assemble the chapter on the ladder."""

from analysis.format.run import Run
from analysis.topics import Tables
from reports.ladder.findings import ladder_facts, ladder_findings, ladder_method, ladder_warnings
from reports.ladder.tables import ladder_tables
from reports.ladder.trust import trust, trust_method
from reports.render.chapter import Chapter, lazy_chart


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on strength of play. With no ladder, it only says that trust was not tested."""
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
        charts={name: lazy_chart(__name__, name, run, tables) for name in drawn},
        method=[trust_method(run), *([method] if method else [])] if report_tables else [],
        trust=trust(run, tables),
    )
