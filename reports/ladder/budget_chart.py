"""Strength against search budget: a line for each family of searches, and a level one for each other strategy."""

import textwrap
from typing import NamedTuple

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import NullLocator, PercentFormatter

from analysis.stats.ratings import DOUBLING
from reports.ladder.tables import points, searches_in
from reports.render import drawing
from reports.render.drawing import COLOURS, GREY, LINE_HEIGHT, error_bars, wrapped
from reports.render.formatting import Row

FAR = 5 * DOUBLING
"""A strategy that is rated this far below every search is left off, since its line would flatten the rest."""
MOST_TICKS = 7


class Label(NamedTuple):
    """A strategy's name, to be written beside its level line."""

    text: str
    y: float

    @property
    def height(self) -> float:
        """The label's height in inches, with room between labels."""
        return LINE_HEIGHT * (self.text.count("\n") + 1.3)


def budget_chart(ranking: pl.DataFrame, solo: bool) -> Figure:
    """Return the chart of strength against rollouts."""
    searches, others = searches_in(ranking), ranking.filter(pl.col("rollouts").is_null()).to_dicts()
    floor = searches["rating"].to_numpy().min() - FAR
    far = [row for row in others if not solo and row["rating"] < floor and not row["anchor"]]
    budgets = sorted(set(searches["rollouts"]))
    figure, axes = drawing.new_chart(1)
    families = searches.partition_by("family")
    names = [wrapped(rows["family"][0], 32) for rows in families]
    for index, rows in enumerate(families):
        _draw_family(axes, index, rows, names[index])
    figure.legend(loc="outside upper center", ncols=min(2, len(names)))
    legend_height = LINE_HEIGHT * -(-len(names) // 2) * max(name.count("\n") + 1.5 for name in names)
    labels = [Label(wrapped(row["strategy"]), row["rating"]) for row in others if row not in far]
    for label in labels:
        axes.axhline(label.y, color=GREY, linestyle="dashed", linewidth=1, zorder=1)

    axes.set_xscale("log")
    axes.set_xlim(budgets[0] / 1.4, budgets[-1] * 1.4)
    ticks = _spaced(budgets)
    axes.set_xticks(ticks, [f"{budget:,}" for budget in ticks])
    axes.xaxis.set_minor_locator(NullLocator())
    if solo:
        axes.set_ylim(-0.03, 1.03)
        axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_ylabel(f"{'Solo Objective met' if solo else 'Rating'}, with 95% intervals")
    axes.set_xlabel("Rollouts per decision, on a log scale")
    axes.grid(axis="y")
    height = max(3.0, sum(label.height for label in labels))
    figure.set_figheight(height + legend_height + 0.9)
    _label_at_right(axes, labels, height)
    if far:
        figure.supxlabel(_left_off(far), fontsize="small", color=GREY)
    return figure


def _draw_family(axes: Axes, index: int, rows: pl.DataFrame, name: str) -> None:
    colour, marker = COLOURS[index % len(COLOURS)], drawing.MARKERS[index % len(drawing.MARKERS)]
    x, y, (below, above) = rows["rollouts"].to_numpy(), rows["rating"].to_numpy(), error_bars(rows, "rating")
    bounds = rows["bound"].to_list() if "bound" in rows.columns else [None] * len(rows)
    at_least, at_most = (np.array([bound == side for bound in bounds]) for side in ("lower", "upper"))
    errors = [np.where(at_most, 0, below), np.where(at_least, 0, above)]
    for point in np.flatnonzero(at_least | at_most):
        axes.errorbar(x[point], y[point], DOUBLING, color=colour, lolims=at_least[point], uplims=at_most[point])
    line = drawing.LINES[index // len(COLOURS) % len(drawing.LINES)]
    axes.errorbar(x, y, errors, color=colour, marker=marker, linestyle=line, capsize=3, label=name)


def _spaced(budgets: list[int]) -> list[int]:
    """Return the budgets to mark on the axis, leaving room for their labels."""
    step, ticks = (2 * budgets[-1] / budgets[0]) ** (1 / MOST_TICKS), budgets[:1]
    for budget in budgets:
        if budget >= ticks[-1] * step:
            ticks.append(budget)
    return ticks


def _label_at_right(axes: Axes, labels: list[Label], height: float) -> None:
    """Write each label as near to the height of its line as the others allow."""
    labels, (bottom, top) = sorted(labels, key=lambda label: label.y), axes.get_ylim()
    places, free = [], 0.0
    for label in labels:
        places.append(max((label.y - bottom) / (top - bottom) * height, free + label.height / 2))
        free = places[-1] + label.height / 2
    free = height
    for label, wanted in zip(reversed(labels), reversed(places), strict=True):
        place = min(wanted, free - label.height / 2)
        free = place - label.height / 2
        leader = {"arrowstyle": "-", "color": GREY, "linewidth": 0.5, "relpos": (0, 0.5), "patchA": None}
        line_end, text_at = (1, label.y), (1.06, place / height)
        axes.annotate(label.text, line_end, text_at, ("axes fraction", "data"), "axes fraction", leader, va="center")


def _left_off(rows: list[Row]) -> str:
    name = wrapped(rows[0]["strategy"], drawing.LONGEST_LABEL + 1)
    rest = f", and {len(rows) - 1} more below it" if len(rows) > 1 else ""
    return textwrap.fill(f"Too far below to show: {name} at about {points(rows[0]['rating'])}{rest}", 80)
