"""The line-up's charts."""

import numpy as np
import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator, PercentFormatter

from analysis.run import Run
from analysis.topics import Tables
from reports.drawing import COLOURS, GREY, LINES, new_chart, whiskers, wrapped
from reports.figures import seat_name


def draw(name: str, run: Run, tables: Tables) -> Figure:
    equal_share = 1 / len(run.line_up)
    if name == "win_rates":
        return _rates(tables[name], run.strategies, "Win rate of one seat", equal_share)
    if name == "seats":
        return _rates(tables[name], list(map(seat_name, tables[name]["seat"])), "Win rate", equal_share)
    return _distribution(run, tables["score_distribution"]) if name == "scores" else _parts(run, tables[name])


def _legend(figure: Figure, run: Run) -> None:
    if len(run.strategies) > 1:
        figure.legend(loc="outside upper center", ncols=min(len(run.strategies), 3))


def _rates(table: pl.DataFrame, labels: list[str], measure: str, equal_share: float | None) -> Figure:
    figure, axes = new_chart(0.9 + 0.42 * len(table))
    places = range(len(table))
    axes.barh(places, table["win"], 0.62, xerr=whiskers(table, "win"), color=COLOURS[4], capsize=3)
    axes.set_yticks(places, map(wrapped, labels))
    axes.invert_yaxis()
    axes.set_xlim(0, min(1.0, 1.08 * max(table["high"])) if equal_share else 1.0)
    axes.xaxis.set_major_locator(MaxNLocator(8, steps=[1, 2, 5, 10]))
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set_xlabel(f"{measure}, with 95% intervals")
    axes.grid(axis="x")
    if equal_share:
        axes.axvline(equal_share, color=GREY, linestyle="dashed", linewidth=1)
        axes.text(
            equal_share, 1, "equal share", transform=axes.get_xaxis_transform(), ha="center", va="bottom", color=GREY
        )
    return figure


def _distribution(run: Run, table: pl.DataFrame) -> Figure:
    figure, axes = new_chart(3.0)
    for index, strategy in enumerate(run.strategies):
        rows = table.filter(strategy=strategy)
        scores = rows["score"].to_numpy()
        shares = np.bincount(scores - scores.min(), weights=rows["share"])
        edges = np.arange(scores.min(), scores.max() + 2) - 0.5
        axes.stairs(shares, edges, fill=True, color=COLOURS[index], alpha=0.2)
        axes.stairs(shares, edges, color=COLOURS[index], linestyle=LINES[index % len(LINES)], label=wrapped(strategy))
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.yaxis.set_major_formatter(PercentFormatter(1))
    axes.set(xlabel="Final score", ylabel="Share of results")
    axes.grid(axis="y")
    _legend(figure, run)
    return figure


def _parts(run: Run, table: pl.DataFrame) -> Figure:
    labels, count = run.about["score_parts"].values(), len(run.strategies)
    figure, axes = new_chart(0.9 + len(labels) * (0.2 + 0.18 * count))
    thickness = 0.7 / count
    for index, strategy in enumerate(run.strategies):
        rows = table.filter(strategy=strategy)
        places = np.arange(len(rows)) + (index - (count - 1) / 2) * thickness
        reach = whiskers(rows, "mean")
        axes.barh(places, rows["mean"], thickness, xerr=reach, color=COLOURS[index], label=wrapped(strategy))
    axes.set_yticks(range(len(labels)), labels)
    axes.invert_yaxis()
    axes.set_xlim(left=0)
    axes.set_xlabel("Mean points, with 95% intervals")
    axes.grid(axis="x")
    _legend(figure, run)
    return figure
