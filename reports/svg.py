"""Drawing the chapters' charts as SVG."""

import io
import warnings
from collections.abc import Iterable

import matplotlib as mpl
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from reports.chapter import Chapter
from reports.drawing import STYLE

UNSTAMPED = {"Date": None, "Creator": None}


def draw_charts(chapters: Iterable[Chapter]) -> dict[str, bytes]:
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, with its own fonts
        return {name: _svg(draw()) for chapter in chapters for name, draw in chapter.charts.items()}


def _svg(figure: Figure) -> bytes:
    """`savefig` would draw the whole figure twice."""
    buffer = io.BytesIO()
    FigureCanvasSVG(figure).print_svg(buffer, metadata=UNSTAMPED)  # type: ignore[no-untyped-call]
    return buffer.getvalue()
