"""Drawing the chapters' charts as SVG."""

import io
import re
import warnings
from collections.abc import Callable, Iterable

import matplotlib as mpl
from matplotlib.backends.backend_svg import FigureCanvasSVG
from matplotlib.figure import Figure

from reports.render.chapter import Chapter
from reports.render.drawing import STYLE

UNSTAMPED = {"Date": None, "Creator": None}
NOT_IN_XML = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
"""One of these in a name would make the whole chart unreadable."""
HASHED_ID = re.compile(rb'(?:(?<= id=")|(?<=url\(#)|(?<=href="#))[a-zA-Z][0-9a-f]{10}(?=[")])')


def draw_charts(chapters: Iterable[Chapter]) -> dict[str, bytes]:
    """Return every chart of these chapters as SVG, by name. The same tables always give the same bytes."""
    return {name: draw_chart(draw) for chapter in chapters for name, draw in chapter.charts.items()}


def draw_chart(draw: Callable[[], Figure]) -> bytes:
    """Return as SVG the figure that a function draws, in the style of all charts."""
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, with its own fonts
        return _svg(draw())


def _svg(figure: Figure) -> bytes:
    """Return a figure as SVG, without `savefig`, which would draw it twice."""
    buffer = io.StringIO()
    FigureCanvasSVG(figure).print_svg(buffer, metadata=UNSTAMPED)  # type: ignore[no-untyped-call]
    return _renumbered(NOT_IN_XML.sub("\ufffd", buffer.getvalue()).encode(errors="replace"))


def _renumbered(svg: bytes) -> bytes:
    """Number the ids in order. Matplotlib's are hashes of positions, whose last digits differ between drawings."""
    numbers: dict[bytes, int] = {}
    return HASHED_ID.sub(lambda found: b"id%d" % numbers.setdefault(found[0], len(numbers)), svg)
