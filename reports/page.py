"""Write report.html and brief.html, each of which is one file that works offline. The charts are saved beside them."""

import base64
from dataclasses import dataclass
from pathlib import Path

import jinja2

from analysis.format.layout import BRIEF_FILE, REPORT_FILE
from analysis.format.run import Run
from analysis.format.written import WrittenFiles
from analysis.topics import Tables, table_files
from reports.brief.contents import brief
from reports.contents import chapters
from reports.overview import STANDINGS, overview
from reports.render.chapter import Chapter, ReportTable
from reports.render.formatting import MISSING, Cell, counted
from reports.render.svg import draw_chart, draw_charts
from reports.render.text import around_intervals, before_command, pieces

SORTED_FROM = 6
LONG_FROM = 17
FEW_COLUMNS = 4
DESCRIPTION_WORDS = 6
"""A shorter aside is a label, and not worth a search."""


def write_report(run: Run, tables: Tables, with_brief: bool = False) -> Path:
    """Save all of a run's tables, its charts and its page together, in place of any from before.

    A brief report that is there already is written again too, so that the two never disagree.
    """
    contents = chapters(run, tables)
    charts = draw_charts(contents)
    page = _template(REPORT_FILE).render(
        first=overview(run, contents),
        chapters=contents,
        shown=[chapter for chapter in contents if chapter.findings or chapter.tables or chapter.charts],
        charts={name: base64.b64encode(svg).decode() for name, svg in charts.items()},
        about=run.about,
        manifest=run.manifest,
    )
    files = table_files(tables) | {f"charts/{Path(name).name}.svg": svg for name, svg in charts.items()}
    written = WrittenFiles(run.path)
    own = written.own()
    if with_brief or BRIEF_FILE in own:
        files[BRIEF_FILE] = _brief_page(run, tables, contents).encode()
    earlier = [name for name in own if name.startswith(("tables/", "charts/"))]
    written.save(files | {REPORT_FILE: page.encode()}, outdated=earlier)
    return run.path / REPORT_FILE


def _brief_page(run: Run, tables: Tables, contents: list[Chapter]) -> str:
    content = brief(run, tables, contents)
    charts = {title: base64.b64encode(draw_chart(draw)).decode() for title, draw in content.charts.items()}
    return _template(BRIEF_FILE).render(brief=content, charts=charts, about=run.about, manifest=run.manifest)


def _template(name: str) -> jinja2.Template:
    templates = jinja2.Environment(
        loader=jinja2.PackageLoader("reports"),
        autoescape=True,
        undefined=jinja2.StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    filters = (around_intervals, before_command, counted, pieces, table_layout)
    templates.filters |= {show.__name__: show for show in filters} | {"standing": STANDINGS.get}
    return templates.get_template(name)


@dataclass(frozen=True)
class TableLayout:
    """How the page shows one table. Each flag but the first is also a CSS class."""

    wordy: list[bool]
    """For each column, whether it holds words, which align left and wrap."""
    sortable: bool
    searchable: bool
    long: bool
    """Whether only its first rows show on screen, until the reader asks for more."""
    narrow: bool
    """Whether it wraps its words to stand beside its chart."""
    stacked: bool
    """Whether, on a phone, each row's name takes a line of its own above its figures."""


def table_layout(table: ReportTable) -> TableLayout:
    """Return the layout that suits this table."""
    rows = len(table.rows)
    described = any(len(row[0].aside.split()) >= DESCRIPTION_WORDS for row in table.rows)
    return TableLayout(
        wordy=[index == 0 or _wordy([row[index] for row in table.rows]) for index in range(len(table.columns))],
        sortable=rows >= SORTED_FROM,
        searchable=rows >= (SORTED_FROM if described else LONG_FROM),
        long=rows >= LONG_FROM,
        narrow=table.beside or len(table.columns) <= FEW_COLUMNS,
        stacked=len(table.columns) + described > FEW_COLUMNS,
    )


def _wordy(cells: list[Cell]) -> bool:
    texts = [cell.text for cell in cells if cell.text not in ("", MISSING)]
    return 2 * sum(text[0].isalpha() for text in texts) > len(texts)
