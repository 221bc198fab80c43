"""The chapter on seats, strategies and scores, put together."""

from functools import partial
from typing import TYPE_CHECKING

from analysis.format.run import Run
from analysis.topics import Tables
from reports.line_up.findings import facts, findings, warnings
from reports.line_up.seats import seat_method, seat_playtests, seat_verdicts
from reports.line_up.tables import report_tables
from reports.render.chapter import Chapter

if TYPE_CHECKING:
    from matplotlib.figure import Figure


def chapter(run: Run, tables: Tables) -> Chapter:
    shown = list(report_tables(run, tables))
    return Chapter(
        "line_up",
        "Seats and scores" if len(run.line_up) > 1 else "Scores",
        verdicts=seat_verdicts(run, tables),
        playtests=seat_playtests(run, tables),
        facts=facts(run) if run.planned else {},
        warnings=warnings(run),
        findings=findings(run, tables),
        tables=shown,
        charts={table.name: partial(_draw, table.name, run, tables) for table in shown},
        method=[seat_method(run)] if "seat_examples" in tables else [],
    )


def _draw(name: str, run: Run, tables: Tables) -> "Figure":
    from reports.line_up.charts import draw  # matplotlib is slow to import, and the terminal needs none of it

    return draw(name, run, tables)
