"""Assemble the chapter on conditions."""

from analysis.format.run import Run
from analysis.topics import Tables
from reports.conditions.effects import effects
from reports.conditions.findings import TOPIC, findings, method, playtests, verdicts
from reports.conditions.tables import report_tables
from reports.render.chapter import Chapter, lazy_chart


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on conditions, which is empty if the run has none."""
    if "conditions" not in tables:
        return Chapter("conditions", TOPIC)
    found = effects(run, tables)
    measured = [card for card in found if card.measured]
    shown = list(report_tables(run, found)) if measured else []
    return Chapter(
        "conditions",
        TOPIC,
        verdicts=verdicts(run, found),
        playtests=playtests(run, found),
        findings=list(findings(run, found)),
        tables=shown,
        charts={table.name: lazy_chart(__name__, table.name, run, measured) for table in shown},
        method=[method(run)] if shown else [],
    )
