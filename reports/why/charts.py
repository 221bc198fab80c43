"""The chart of each seat's lead, round by round."""

import polars as pl
from matplotlib.figure import Figure

from analysis.format.about import CourseOfPlay
from reports.render.drawing import COLOURS, GREY, MARKERS, error_bars, new_chart
from reports.render.formatting import seat_name

SHIFT = 0.04
"""The seats' markers stand this far apart, so that their intervals do not cover each other."""


def draw(play: CourseOfPlay, curve: pl.DataFrame) -> Figure:
    """Return a line for each seat."""
    figure, axes = new_chart(3.4)
    seats = curve.partition_by("seat")
    for seat, rows in enumerate(seats):
        axes.errorbar(
            rows["round"] + SHIFT * (seat - (len(seats) - 1) / 2),
            rows["lead"],
            error_bars(rows, "lead"),
            color=COLOURS[seat],
            marker=MARKERS[seat % len(MARKERS)],
            capsize=3,
            label=seat_name(seat),
        )
    axes.axhline(0, color=GREY, linestyle="dashed", linewidth=1)
    axes.set_xticks(range(1, play.rounds + 1))
    axes.set(xlabel=f"After {play.round}, with 95% intervals", ylabel="Points ahead of the others")
    axes.grid(axis="y")
    figure.legend(loc="outside upper center", ncols=min(len(seats), 4) if len(seats) != 5 else 3)
    return figure
