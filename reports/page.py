"""report.html: one file that works offline, with its charts also saved beside it."""

import base64
from itertools import groupby
from pathlib import Path

import jinja2

from analysis.files import whole_file
from analysis.run import Run
from analysis.topics import Tables
from reports import findings
from reports.charts import draw_charts
from reports.contents import all_sheets
from reports.ladder_findings import ladder_method
from reports.text import pieces


def write_report(run: Run, tables: Tables) -> Path:
    charts = draw_charts(run, tables)
    for name, svg in charts.items():
        with whole_file(run.path / "charts" / f"{Path(name).name}.svg") as file:
            file.write(svg)

    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["pieces"] = pieces
    page = templates.get_template("report.html").render(
        headline=findings.headline(run),
        facts=findings.facts(run),
        warnings=findings.warnings(run),
        findings=findings.findings(run, tables),
        groups=[
            (name, list(group))
            for name, group in groupby(all_sheets(run, tables), key=lambda sheet: sheet.name.partition("-")[0])
            if name not in _pointless(run)
        ],
        charts={name: base64.b64encode(svg).decode() for name, svg in charts.items()},
        ladder_method=ladder_method(run),
        about=run.about,
        manifest=run.manifest,
    )
    path = run.path / "report.html"
    with whole_file(path) as file:
        file.write(page.encode())
    return path


def _pointless(run: Run) -> tuple[str, ...]:
    """The sheets that would only repeat the line-up."""
    return ("win_rates", "seats") if run.about["solo"] else ("win_rates",) if len(run.strategies) == 1 else ()
