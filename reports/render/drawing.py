"""What all charts share: the style, the palette, and the labelling of axes."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from analysis.stats.intervals import Floats
from reports.render.formatting import Row, interval_of, marked
from reports.render.text import pieces, printable

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
"""Colours from Okabe and Ito's palette, which people with any common colour blindness can tell apart."""
LINES = ("solid", "dashed", "dashdot", "dotted")
MARKERS = "osD^v"
GREY = "#666666"
FAIR_BAND = "#e9edf0"
"""The colour behind the values that are within the tolerance."""
BEHIND_TO_AHEAD = LinearSegmentedColormap.from_list("ahead", [COLOURS[1], "#ffffff", COLOURS[4]])
CARD_LABEL_WIDTH = 32
"""A card's name wraps after this many characters."""
WIDTH = 6.4
"""The width of every chart, in inches."""
LINE_HEIGHT = 0.17
"""The height of a line of text, in inches."""
LONGEST_LABEL = 57
"""A label with more characters loses its middle."""
STYLE: dict[Any, Any] = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "parkbench",
    "font.size": 10.5,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "grid.color": "#e4e4e4",
    "legend.frameon": False,
    "figure.constrained_layout.use": True,
}
"""The Matplotlib settings for every chart."""


def new_chart(height: float) -> tuple[Figure, Axes]:
    """Return an empty chart of this height in inches, and its axes."""
    figure = Figure(figsize=(WIDTH, height))
    return figure, figure.subplots()


def wrapped(label: str, width: int = 24) -> str:
    """Return a label broken into lines. A long one keeps its two ends, where names of files and settings differ."""
    text = printable(label)
    if len(text) > LONGEST_LABEL:
        text = f"{text[: LONGEST_LABEL // 3]}\u2026{text[-LONGEST_LABEL * 2 // 3 :]}"
    lines = [""]
    for word in pieces(text):
        for start in range(0, len(word), width):
            part = word[start : start + width]
            if len(lines[-1]) + len(part.rstrip()) > width:
                lines.append("")
            lines[-1] += part
    return "\n".join(line.strip() for line in lines)


def error_bars(table: pl.DataFrame | list[Row], column: str) -> list[list[float]]:
    """Return how far each row's interval extends below and above a column's figure, or 0 where it has no interval."""
    rows = table if isinstance(table, list) else table.to_dicts()
    ends = [(row[column], interval_of(row, column)) for row in rows]
    return [[0 if pair[side] is None else abs(pair[side] - value) for value, pair in ends] for side in (0, 1)]


def strategy_legend(figure: Figure, strategies: Sequence[str], marks: Sequence[Any]) -> None:
    """Name each strategy's mark above a chart, if there are several."""
    if len(marks) > 1:
        names = list(map(wrapped, strategies))
        figure.legend(marks, names, loc="outside upper center", ncols=3 if max(map(len, names)) < 18 else 2)


def round_ticks(most: int, **options: Any) -> MaxNLocator:
    """Return a locator that divides an axis into at most this many steps of 1, 2 or 5 times a power of ten."""
    return MaxNLocator(most, steps=[1, 2, 5, 10], **options)


def label_rows(axes: Axes, labels: list[str], margin: float = 0.5, ticks: bool = True) -> None:
    """Give each label a row on the vertical axis, with the first at the top."""
    axes.set_yticks(range(len(labels)), labels)
    axes.set_ylim(len(labels) - 1 + margin, -margin)
    if not ticks:
        axes.tick_params(axis="y", length=0)


def label_cards(axes: Axes, names: Sequence[str], marks: Sequence[str | None], margin: float = 0.5) -> None:
    """Give each card or pool a row on the vertical axis. One with a mark, such as "added", has it in bold."""
    labels = [marked(wrapped(name, CARD_LABEL_WIDTH), mark or "") for name, mark in zip(names, marks, strict=True)]
    label_rows(axes, labels, margin, ticks=False)
    for label, mark in zip(axes.get_yticklabels(), marks, strict=True):
        label.set_fontweight("bold" if mark else "normal")


def label_grouped_rows(axes: Axes, places: Sequence[float], labels: Sequence[str], weights: Sequence[str]) -> None:
    """Write labels on the vertical axis, each in its font weight, so that bold ones can head groups of rows."""
    axes.tick_params(axis="y", length=0)
    axes.set_yticks(places, labels)
    for label, weight in zip(axes.get_yticklabels(), weights, strict=True):
        label.set_fontweight(weight)


def draw_matchups(axes: Axes, values: Floats, even: float, spread: float, **font: Any) -> None:
    """Draw a square heatmap of how each row fares against each column, which is white at `even`.

    The columns go by the rows' numbers, since their names would not fit.
    """
    edges = np.arange(len(values) + 1) - 0.5
    axes.set_facecolor("#eeeeee")
    axes.pcolormesh(edges, edges, values, cmap=BEHIND_TO_AHEAD, vmin=even - spread, vmax=even + spread)
    axes.set_xticks(range(len(values)), [str(index + 1) for index in range(len(values))], **font)
    axes.tick_params(length=0, top=True, labeltop=True, bottom=False, labelbottom=False)
    axes.spines[:].set_visible(False)
