"""The chapter, put together."""

from functools import partial
from typing import TYPE_CHECKING

from analysis.format.run import Run
from analysis.topics import Tables
from reports.conditions.effects import Effect, effects
from reports.conditions.findings import TOPIC, findings, method, playtests, verdicts
from reports.conditions.tables import report_tables
from reports.render.chapter import Chapter

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def chapter(run: Run, tables: Tables) -> Chapter:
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
        charts={table.name: partial(_draw, table.name, run, measured) for table in shown},
        method=[method(run)] if shown else [],
    )


def _draw(name: str, run: Run, measured: list[Effect]) -> "Figure":
    from reports.conditions.charts import CHARTS  # matplotlib is slow to import, and the terminal needs none of it

    return CHARTS[name](run, measured)
