"""The line-up's charts."""

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from analysis.format.run import Run
from analysis.line_up.outcomes import SEAT_TOLERANCE
from analysis.topics import Tables
from reports.render.drawing import (
    COLOURS,
    GREY,
    LINES,
    error_bars,
    label_rows,
    new_chart,
    round_ticks,
    strategy_legend,
    wrapped,
)
from reports.render.formatting import Row, seat_name

DASHES = (*LINES, (0, (8, 2)), (0, (4, 1, 1, 1, 1, 1)))
HATCHES = ("", "///", "...", "xxx", "|||", "---")

MOST_BARS = 200
"""Scores that span more than this share their bars."""


def draw(name: str, run: Run, tables: Tables) -> Figure:
    """Return the chart that goes with the table of this name."""
    if name == "win_rates":
        return _strategies(run, tables[name])
    if name == "seats":
        return _seats(tables[name])
    return _distribution(run, tables["score_distribution"]) if name == "scores" else _parts(run, tables[name])


def _strategies(run: Run, table: pl.DataFrame) -> Figure:
    labels = list(map(wrapped, run.strategies))
    figure, axes = new_chart(0.9 + len(labels) * (0.25 + 0.17 * max(label.count("\n") + 1 for label in labels)))
    axes.barh(range(len(table)), table["win"], 0.62, xerr=error_bars(table, "win"), color=COLOURS[4], capsize=3)
    axes.set_xlim(0, min(1.0, 1.08 * max(table["high"])))
    _as_win_rates(axes, labels, 1 / len(run.line_up))
    axes.set_xlabel("Win rate of one seat, with 95% intervals")
    return figure


def _seats(table: pl.DataFrame) -> Figure:
    """Draw the seats' win rates as dots, since bars from 0 would hide the few points that matter."""
    figure, axes = new_chart(0.9 + 0.42 * len(table))
    axes.errorbar(table["win"], range(len(table)), xerr=error_bars(table, "win"), fmt="o", color=COLOURS[0], capsize=3)
    as_seats(axes, len(table), table.to_dicts())
    return figure


def as_seats(axes: Axes, seats: int, rows: list[Row]) -> None:
    """Give each seat a row, shade the fair win rates, and make room for the intervals of these rows."""
    equal = 1 / seats
    margin = SEAT_TOLERANCE * equal
    axes.axvspan(equal - margin, equal + margin, color=COLOURS[4], alpha=0.18, linewidth=0)
    extent = 1.1 * max(1.6 * margin, *(abs(row[end] - equal) for row in rows for end in ("low", "high")))
    axes.set_xlim(max(-0.02, equal - extent), min(1.02, equal + extent))
    _as_win_rates(axes, list(map(seat_name, range(seats))), equal)
    axes.set_xlabel("Win rate, with 95% intervals. The shaded band is fair")


def _as_win_rates(axes: Axes, labels: list[str], equal: float) -> None:
    label_rows(axes, labels)
    axes.xaxis.set_major_locator(round_ticks(8))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="x")
    axes.axvline(equal, color=GREY, linestyle="dashed", linewidth=1)
    axes.text(equal, 1, "equal share", transform=axes.get_xaxis_transform(), ha="center", va="bottom", color=GREY)


def _distribution(run: Run, table: pl.DataFrame) -> Figure:
    figure, axes = new_chart(3.0)
    marks, width = [], 1 + int(np.ptp(table["score"].to_numpy())) // MOST_BARS
    for index, strategy in enumerate(run.strategies):
        rows = table.filter(strategy=strategy)
        scores = rows["score"].to_numpy()
        shares = np.bincount((scores - scores.min()) // width, weights=rows["share"])
        edges = scores.min() + width * np.arange(len(shares) + 1) - 0.5
        axes.stairs(shares, edges, fill=True, color=COLOURS[index], alpha=0.2)
        marks.append(axes.stairs(shares, edges, color=COLOURS[index], linestyle=DASHES[index]))
    axes.xaxis.set_major_locator(round_ticks(10, integer=True))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="Final score", ylabel="Share of results")
    axes.grid(axis="y")
    strategy_legend(figure, run.strategies, marks)
    return figure


def _parts(run: Run, table: pl.DataFrame) -> Figure:
    labels, count = run.about.score_parts.values(), len(run.strategies)
    figure, axes = new_chart(0.9 + len(labels) * (0.2 + 0.18 * count))
    thickness, marks = 0.7 / count, []
    for index, strategy in enumerate(run.strategies):
        rows = table.filter(strategy=strategy)
        places = np.arange(len(rows)) + (index - (count - 1) / 2) * thickness
        errors = error_bars(rows, "mean")
        bars = axes.barh(
            places, rows["mean"], thickness, xerr=errors, color=COLOURS[index], hatch=HATCHES[index], edgecolor="white"
        )
        marks.append(bars)
    axes.set_yticks(range(len(labels)), map(wrapped, labels))
    axes.invert_yaxis()
    axes.set_xlabel("Mean points, with 95% intervals")
    axes.grid(axis="x")
    strategy_legend(figure, run.strategies, marks)
    return figure
