"""What all charts share: the style, the palette and a few strokes."""

from typing import Any

import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reports.render.text import pieces, printable

COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00")
"""From Okabe and Ito's palette, which people with any common colour blindness can tell apart."""
LINES = ("solid", "dashed", "dashdot", "dotted")
GREY = "#666666"
WIDTH = 6.4
LINE_HEIGHT = 0.17
LONGEST_LABEL = 57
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


def new_chart(height: float) -> tuple[Figure, Axes]:
    figure = Figure(figsize=(WIDTH, height))
    return figure, figure.subplots()


def wrapped(label: str, width: int = 24) -> str:
    """A long name keeps its two ends, since that is where the names of files and of settings differ."""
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


def error_bars(table: pl.DataFrame, column: str) -> list[pl.Series]:
    """The reach of a column's interval on each side: COLUMN_low to COLUMN_high, or else low to high."""
    low, high = (table[f"{column}_{end}" if f"{column}_{end}" in table.columns else end] for end in ("low", "high"))
    return [(table[column] - low).fill_null(0), (high - table[column]).fill_null(0)]
