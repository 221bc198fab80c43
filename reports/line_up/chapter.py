"""Assemble the chapter on seats, strategies and scores."""

from analysis.format.run import Run
from analysis.topics import Tables
from reports.line_up.findings import facts, few_deals_warning, findings
from reports.line_up.seats import seat_method, seat_playtests, seat_verdicts
from reports.line_up.tables import report_tables
from reports.render.chapter import Chapter, lazy_chart


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on the line-up's games."""
    shown = list(report_tables(run, tables))
    return Chapter(
        "line_up",
        "Seats and scores" if len(run.line_up) > 1 else "Scores",
        verdicts=seat_verdicts(run, tables),
        playtests=seat_playtests(run, tables),
        facts=facts(run) if run.planned else {},
        warnings=few_deals_warning(run.deals),
        findings=findings(run, tables),
        tables=shown,
        charts={
            table.name: lazy_chart(__name__, table.name, run, tables)
            for table in shown
            if table.name != "outright_wins"
        },
        method=[seat_method(run)] if "seat_examples" in tables else [],
    )
