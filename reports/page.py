"""Write report.html, which is one file that works offline. Its charts are also saved beside it."""

import base64
from pathlib import Path

import jinja2

from analysis.format.layout import REPORT_FILE
from analysis.format.run import Run
from analysis.format.written import WrittenFiles
from analysis.topics import Tables, table_files
from reports.contents import chapters
from reports.overview import STANDINGS, overview
from reports.render.formatting import counted
from reports.render.svg import draw_charts
from reports.render.table_layout import table_layout
from reports.render.text import around_intervals, before_command, pieces


def write_report(run: Run, tables: Tables) -> Path:
    """Save all of a run's tables, its charts and its page together, in place of any from before."""
    contents = chapters(run, tables)
    charts = draw_charts(contents)
    page = _template().render(
        first=overview(run, contents),
        chapters=contents,
        shown=[chapter for chapter in contents if chapter.findings or chapter.tables or chapter.charts],
        charts={name: base64.b64encode(svg).decode() for name, svg in charts.items()},
        about=run.about,
        manifest=run.manifest,
    )
    files = table_files(tables) | {f"charts/{Path(name).name}.svg": svg for name, svg in charts.items()}
    written = WrittenFiles(run.path)
    earlier = [name for name in written.own() if name.startswith(("tables/", "charts/"))]
    written.save(files | {REPORT_FILE: page.encode()}, outdated=earlier)
    return run.path / REPORT_FILE


def _template() -> jinja2.Template:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (around_intervals, before_command, counted, pieces, table_layout)
    templates.filters |= {show.__name__: show for show in filters} | {"standing": STANDINGS.get}
    return templates.get_template("report.html")
