"""The ladder's charts. Every strategy is named beside its mark, so that no number of them runs out of colours."""

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.format.run import Run
from analysis.topics import Tables
from reports.ladder.budget_chart import budget_chart
from reports.ladder.tables import objective_names
from reports.render import drawing
from reports.render.drawing import COLOURS, GREY, LINE_HEIGHT, WIDTH, error_bars, wrapped

PANELS_ACROSS = 4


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
