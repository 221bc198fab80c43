"""The chart of the score, round by round."""

import polars as pl
from matplotlib.figure import Figure

from analysis.format.about import CourseOfPlay
from reports.render.drawing import COLOURS, MARKERS, error_bars, new_chart, round_ticks, strategy_legend


def draw(play: CourseOfPlay, curve: pl.DataFrame) -> Figure:
    """Return each strategy's mean score, over a band that holds half of its scores. One alone has a wider band too."""
    figure, axes = new_chart(3.2)
    strategies, marks = curve.partition_by("strategy"), []
    bands = [("p25", "p75"), *([("p5", "p95")] if len(strategies) == 1 else [])]
    for index, rows in enumerate(strategies):
        for low, high in bands:
            axes.fill_between(rows["round"], rows[low], rows[high], color=COLOURS[index], alpha=0.16, linewidth=0)
        errors, marker = error_bars(rows, "mean"), MARKERS[index % len(MARKERS)]
        marks.append(axes.errorbar(rows["round"], rows["mean"], errors, color=COLOURS[index], marker=marker))
    axes.set_xticks(range(1, play.rounds + 1))
    axes.yaxis.set_major_locator(round_ticks(8, integer=True))
    shaded = "the middle half and 90%" if len(bands) > 1 else "the middle half"
    axes.set(xlabel=f"After {play.round}. The shading holds {shaded} of scores", ylabel="Mean score")
    axes.grid(axis="y")
    strategy_legend(figure, [rows["strategy"][0] for rows in strategies], marks)
    return figure
