"""The brief report's chart of the solo game, which is smaller than those of the full report."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from reports.render.drawing import COLOURS, GREY, MARKERS, error_bars, label_rows, new_chart, wrapped
from reports.solo.results import SoloResults

MOST_LEVELS = 5


def draw(results: SoloResults) -> Figure:
    """Draw how often each of the strongest levels meets each Solo Objective."""
    levels, objectives = list(results.levels)[-MOST_LEVELS:], list(results.objectives)
    figure, axes = new_chart(1.4 + len(objectives) * max(0.4, 0.13 * len(levels)))
    marks: list[Any] = []
    for index, level in enumerate(levels):
        rows = results.rows("objectives", strategy=level)
        offset = 0.8 * (index - (len(levels) - 1) / 2) / len(levels)
        places = [objectives.index(row["objective"]) + offset for row in rows]
        wins, errors = [row["win"] for row in rows], error_bars(rows, "win")
        marks.append(axes.errorbar(wins, places, xerr=errors, fmt=MARKERS[index], color=COLOURS[index], markersize=5))
    label_rows(axes, [wrapped(name, 18) for name in results.objectives.values()], ticks=False)
    axes.set(xlim=(-0.02, 1.02), xlabel="Games won, with 95% intervals")
    axes.hlines(np.arange(len(objectives) - 1) + 0.5, -0.02, 1.02, color=GREY, linewidth=0.3)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="x")
    figure.legend(marks, list(map(wrapped, levels)), loc="outside upper center", ncols=3)
    return figure
