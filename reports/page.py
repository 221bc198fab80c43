"""report.html: one file that works offline, with its charts also saved beside it."""

import base64
from pathlib import Path

import jinja2

from analysis.files import whole_file
from analysis.run import Run
from analysis.topics import Tables
from reports.contents import chapters
from reports.overview import STANDINGS, overview
from reports.svg import draw_charts
from reports.text import pieces


def write_report(run: Run, tables: Tables) -> Path:
    contents = chapters(run, tables)
    charts = draw_charts(contents)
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
        first=overview(run, contents),
        standings=STANDINGS,
        chapters=[chapter for chapter in contents if chapter.findings or chapter.sheets],
        charts={name: base64.b64encode(svg).decode() for name, svg in charts.items()},
        method=[paragraph for chapter in contents for paragraph in chapter.method],
        about=run.about,
        manifest=run.manifest,
    )
    path = run.path / "report.html"
    with whole_file(path) as file:
        file.write(page.encode())
    return path
