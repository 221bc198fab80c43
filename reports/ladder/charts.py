"""The ladder's charts. Every strategy is named beside its mark, so that no number of them runs out of colours."""

import textwrap
from typing import NamedTuple

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, NullLocator, PercentFormatter

from analysis.format.run import Run
from analysis.stats.ratings import DOUBLING
from analysis.topics import Tables
from reports.ladder.tables import objective_names, points, searches_in
from reports.render import drawing
from reports.render.drawing import COLOURS, GREY, LINE_HEIGHT, WIDTH, error_bars, wrapped
from reports.render.formatting import Row

PANELS_ACROSS = 4
FAR = 5 * DOUBLING
"""A strategy that is rated this far below every search is left off, since its line would flatten the rest."""
MOST_TICKS = 7


def draw(name: str, run: Run, tables: Tables) -> Figure:
    """Return the chart that goes with the table of this name."""
    ranking, solo = tables["ladder"], bool(run.about.solo)
    if name == "ladder_budget":
        return budget_chart(ranking, solo)
    if name == "ladder_objectives":
        return _objectives(run, ranking, tables[name])
    if name == "ladder_pairs":
        return _grid(ranking, tables[name])
    return _solo_ranking(ranking) if solo else _ratings(ranking)


def _height(labels: list[str]) -> float:
    """Return the height in inches of a row for each label."""
    lines = max(label.count("\n") + 1 for label in labels)
    return len(labels) * max(0.4 if len(labels) < 9 else 0.3, LINE_HEIGHT * (lines + 0.4))


def _ratings(ranking: pl.DataFrame) -> Figure:
    """Draw the ratings. An interval that is open on one side ends in an arrow at the chart's edge."""
    labels = list(map(wrapped, ranking["strategy"]))
    figure, axes = drawing.new_chart(0.8 + _height(labels))
    rows = ranking.to_dicts()
    ends = [row["rating"] if row["bound"] == "upper" else row["low"] for row in rows]
    ends += [row["rating"] if row["bound"] == "lower" else row["high"] for row in rows]
    margin = 0.08 * (max(ends) - min(ends)) or 1
    left, right = min(ends) - margin, max(ends) + margin
    for place, row in enumerate(rows):
        low, high = left if row["bound"] == "upper" else row["low"], right if row["bound"] == "lower" else row["high"]
        axes.plot([low, high], [place, place], color=COLOURS[0], linewidth=1.5)
        axes.plot(low, place, "<" if row["bound"] == "upper" else "|", color=COLOURS[0], clip_on=False)
        axes.plot(high, place, ">" if row["bound"] == "lower" else "|", color=COLOURS[0], clip_on=False)
    axes.plot(ranking["rating"], range(len(rows)), "o", color=COLOURS[0], markersize=5)
    axes.axvline(0, color=GREY, linestyle="dashed", linewidth=1, zorder=1)
    drawing.label_rows(axes, labels)
    axes.set_xlim(left - margin / 2, right + margin / 2)
    axes.xaxis.set_major_locator(MaxNLocator(7, steps=[1, 2, 2.5, 5, 10], integer=True))
    open_ended = "\nAn arrow: the games set no limit on that side" if ranking["swept"].any() else ""
    axes.set_xlabel(f"Rating, with 95% intervals{open_ended}")
    axes.grid()
    return figure


def _grid(ranking: pl.DataFrame, pairs: pl.DataFrame) -> Figure:
    """Draw every pair twice, once from each side."""
    place = {name: index for index, name in enumerate(ranking["strategy"])}
    count = len(place)
    labels = [wrapped(f"{index + 1}. {name}") for name, index in place.items()]
    ahead = np.full((count, count), np.nan)
    for challenger, opponent, share in pairs.select("challenger", "opponent", "ahead").rows():
        ahead[place[challenger], place[opponent]], ahead[place[opponent], place[challenger]] = share, 1 - share
    figure, axes = drawing.new_chart(0.9 + _height(labels))
    size = min(10.5, 130 / count)
    drawing.draw_matchups(axes, ahead, even=0.5, spread=0.5, fontsize=size)
    for row, column in np.argwhere(~np.isnan(ahead)):
        share = ahead[row, column]
        shown = round(100 * share) if share in (0, 1) else min(99, max(1, round(100 * share)))
        axes.text(column, row, str(shown), ha="center", va="center", fontsize=size)
    drawing.label_rows(axes, labels)
    axes.set_xlabel("How often a row's strategy finishes\nahead of a column's, in percent", labelpad=8)
    return figure


def _share_bars(axes: Axes, places: list[int], table: pl.DataFrame, column: str) -> None:
    axes.barh(places, table[column], 0.62, xerr=error_bars(table, column), color=COLOURS[4], capsize=2)
    axes.set_xlim(0, 1)
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="x")


def _solo_ranking(ranking: pl.DataFrame) -> Figure:
    labels, places = list(map(wrapped, ranking["strategy"])), list(range(len(ranking)))
    figure = Figure(figsize=(WIDTH, 1.0 + _height(labels)))
    met, scores = figure.subplots(1, 2, sharey=True, gridspec_kw={"wspace": 0.08})
    _share_bars(met, places, ranking, "rating")
    met.set(xlabel="Solo Objective met,\nwith 95% intervals", xticks=[0, 0.5, 1])
    scores.barh(places, ranking["score"], 0.62, xerr=error_bars(ranking, "score"), color=COLOURS[1], capsize=2)
    scores.set_xlabel("Mean score,\nwith 95% intervals")
    scores.grid(axis="x")
    drawing.label_rows(met, labels)
    return figure


def _objectives(run: Run, ranking: pl.DataFrame, table: pl.DataFrame) -> Figure:
    strategies, names = ranking["strategy"].to_list(), objective_names(run, table)
    labels, across = list(map(wrapped, strategies)), min(len(names), PANELS_ACROSS)
    down = -(-len(names) // across)
    figure = Figure(figsize=(WIDTH, 0.4 + down * (0.6 + _height(labels))))
    panels = figure.subplots(down, across, sharey=True, squeeze=False).ravel()
    for axes, name, rows in zip(panels, names, table.partition_by("objective"), strict=False):
        _share_bars(axes, [strategies.index(strategy) for strategy in rows["strategy"]], rows, "win")
        axes.set_xticks([0, 0.5, 1], ["0", "50", "100"])
        axes.set_title(wrapped(name, 48 // across), loc="left", fontsize="medium")
    for unused in panels[len(names) :]:
        unused.set_visible(False)
    drawing.label_rows(panels[0], labels)
    figure.supxlabel("Percent met, with 95% intervals", fontsize="medium")
    return figure


class Label(NamedTuple):
    """A strategy's name, to be written beside its level line."""

    text: str
    y: float

    @property
    def height(self) -> float:
        """The label's height in inches, with room between labels."""
        return LINE_HEIGHT * (self.text.count("\n") + 1.3)


def budget_chart(ranking: pl.DataFrame, solo: bool) -> Figure:
    """Return the chart of strength against rollouts, with a line for each family of searches.

    Each other strategy gets a level line.
    """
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
