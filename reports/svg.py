"""Drawing the chapters' charts as SVG."""

import io
import warnings
from collections.abc import Iterable

import matplotlib as mpl
from matplotlib.figure import Figure

from reports.chapter import Chapter
from reports.drawing import STYLE


def draw_charts(chapters: Iterable[Chapter]) -> dict[str, bytes]:
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, with its own fonts
        return {name: _svg(draw()) for chapter in chapters for name, draw in chapter.charts.items()}


def _svg(figure: Figure) -> bytes:
    buffer = io.BytesIO()
    figure.savefig(buffer, format="svg", metadata={"Date": None, "Creator": None})
    return buffer.getvalue()
