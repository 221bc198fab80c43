"""The chart of the seats at each skill level."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from reports.line_up.charts import as_seats
from reports.line_up.levels import SeatLevels
from reports.render.drawing import COLOURS, GREY, MARKERS, error_bars, new_chart, wrapped

STEP = 0.24
"""A seat's levels lie so far apart, in rows."""


def draw(levels: SeatLevels) -> Figure:
    """Draw each seat's win rate at each level. The strongest level's marks are filled."""
    seats, count = len(levels.top), len(levels.rows)
    figure, axes = new_chart(1.3 + 0.62 * seats)
    marks: list[Any] = []
    for place, rows in enumerate(levels.rows.values()):
        below_top = count - 1 - place
        colour = (COLOURS[0], COLOURS[5], GREY)[below_top]
        marks.append(
            axes.errorbar(
                [row["win"] for row in rows],
                np.arange(seats) + STEP * (place - (count - 1) / 2),
                xerr=error_bars(rows, "win"),
                fmt=MARKERS[below_top],
                color=colour,
                markerfacecolor="white" if below_top else colour,
                markersize=5.5,
            )
        )
    as_seats(axes, seats, [row for rows in levels.rows.values() for row in rows])
    axes.hlines(np.arange(seats - 1) + 0.5, *axes.get_xlim(), color=GREY, linewidth=0.3)
    figure.legend(marks, list(map(wrapped, levels.rows)), loc="outside upper center", ncols=count)
    return figure
