"""The probe's charts. Each is named for the table that holds its numbers."""

import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter, PercentFormatter

from analysis.format.matches import ProbeLogs
from analysis.format.run import Run
from analysis.topics import Tables
from reports.probe.finishes import place_name
from reports.probe.luck import SOURCES, result_names
from reports.render import drawing
from reports.render.drawing import COLOURS, GREY, LINE_HEIGHT, error_bars, wrapped
from reports.render.formatting import counted

PER_HUNDRED = FuncFormatter(lambda share, _place: f"{100 * share:z.3g}")


def draw(name: str, run: Run, tables: Tables) -> Figure:
    """Return the chart that goes with the table of this name."""
    kind, _, players = name.partition("-")
    table = tables[kind]
    match kind:
        case "probe_styles":
            return _styles(table, solo=len(run.line_up) == 1)
        case "probe_style_pairs":
            return _grid(table.filter(players=int(players)), solo=len(run.line_up) == 1)
        case "probe_restrictions" if run.probe:
            return _restrictions(run.probe, table)
        case "probe_luck":
            return _luck(table, result_names(run))
        case "probe_comebacks":
            return _comebacks(table)
        case _:
            return _margins(tables["probe_margins"])


def _rows(labels: list[str], least: float = 0.38) -> tuple[Figure, Axes]:
    """Return an empty chart with a named row for each label, the first on top."""
    lines = max(label.count("\n") + 1 for label in labels)
    figure, axes = drawing.new_chart(1.0 + len(labels) * max(least, LINE_HEIGHT * (lines + 0.6)))
    drawing.label_rows(axes, labels)
    return figure, axes


def _mark(axes: Axes, value: float, label: str) -> None:
    axes.axvline(value, color=GREY, linestyle="dashed", linewidth=1, zorder=1)
    axes.text(value, 1.01, label, transform=axes.get_xaxis_transform(), ha="center", va="bottom", color=GREY)


def _in_percent(axes: Axes, label: str) -> None:
    axes.xaxis.set_major_locator(drawing.round_ticks(6))
    axes.xaxis.set_major_formatter(FuncFormatter(lambda share, _place: f"{100 * share:z.3g}%"))
    axes.set_xlabel(label)
    axes.grid(axis="x")


def _styles(table: pl.DataFrame, solo: bool) -> Figure:
    column, counts = "gain" if solo else "win", table.partition_by("players")
    names = list(dict.fromkeys(table.sort("gain", descending=True, maintain_order=True)["style"]))
    figure, axes = _rows(list(map(wrapped, names)), 0.26 + 0.12 * len(counts))
    for index, rows in enumerate(counts):
        places = [names.index(style) + (index - (len(counts) - 1) / 2) * 0.75 / len(counts) for style in rows["style"]]
        errors, label = error_bars(rows, column), counted(rows["players"][0], "player")
        marker, colour = drawing.MARKERS[index], COLOURS[index]
        axes.errorbar(rows[column], places, xerr=errors, fmt=marker, color=colour, ms=5, label=label)
    for place in range(0, len(names) if len(counts) > 1 else 0, 2):
        axes.axhspan(place - 0.5, place + 0.5, color="#f3f3f3", zorder=0)
    _mark(axes, 0 if solo else 0.5, "even")
    measure = "Wins gained per 100 games, over" if solo else "Share of the wins against"
    _in_percent(axes, f"{measure} balanced play,\nwith 95% intervals")
    if solo:
        axes.xaxis.set_major_formatter(PER_HUNDRED)
    if len(counts) > 1:
        figure.legend(loc="outside upper center", ncols=len(counts), columnspacing=1, handletextpad=0.3)
    return figure


def _grid(pairs: pl.DataFrame, solo: bool) -> Figure:
    """Draw each style against each, the strongest first."""
    ranking = pairs.group_by("style", maintain_order=True).agg(pl.mean("gain"))
    names = ranking.sort("gain", descending=True, maintain_order=True)["style"].to_list()
    figure, axes = _rows([wrapped(f"{place}. {name}") for place, name in enumerate(names, start=1)])
    values = np.full((len(names), len(names)), np.nan)
    for row in pairs.to_dicts():
        across, down, value = names.index(row["rival"]), names.index(row["style"]), row["gain" if solo else "win"]
        values[down, across] = value
        shown = f"{100 * value:+z.0f}" if solo else f"{100 * value:.0f}"
        weight = "bold" if row["verdict"] in ("above", "below") else "normal"
        axes.text(across, down, shown, ha="center", va="center", fontweight=weight)
    drawing.draw_matchups(axes, values, even=0 if solo else 0.5, spread=0.2 if solo else 0.4)
    measure = "wins gained per 100 games over" if solo else "percent of the wins against"
    axes.set_xlabel(f"A row's {measure} a column.\nBold: shown to differ from even", labelpad=8)
    return figure


def _restrictions(logs: ProbeLogs, table: pl.DataFrame) -> Figure:
    figure, axes = _rows([wrapped(logs.never[kind].summary) for kind in table["kind"]])
    tolerance = table["tolerance"][0]
    axes.axvspan(-tolerance, tolerance, color="#e8e8e8", zorder=0)
    _mark(axes, 0, f"within {100 * tolerance:g} wins")
    axes.errorbar(table["wins_lost"], range(len(table)), xerr=error_bars(table, "wins_lost"), fmt="o", color=COLOURS[0])
    _in_percent(axes, "Wins lost per 100 games, with 95% intervals")
    axes.xaxis.set_major_formatter(PER_HUNDRED)
    return figure


def _luck(table: pl.DataFrame, names: dict[str, str]) -> Figure:
    results = table.partition_by("result")
    figure, axes = _rows([SOURCES[source] for source in results[0]["source"]], 0.55)
    thickness = 0.7 / len(results)
    for index, rows in enumerate(results):
        places = np.arange(len(rows)) + (index - (len(results) - 1) / 2) * thickness
        colour, label = (COLOURS[4], COLOURS[1])[index], names[rows["result"][0]]
        shares, errors = rows["share"], error_bars(rows, "share")
        axes.barh(
            places, shares, thickness, xerr=errors, color=colour, label=label, hatch="//" * index, edgecolor="white"
        )
    axes.set_xlim(0, 1)
    _in_percent(axes, "Share of the variance, with 95% intervals")
    figure.legend(loc="outside upper center", ncols=len(results))
    return figure


def _comebacks(table: pl.DataFrame) -> Figure:
    figure, axes = _rows([f"{place_name(place)} at halfway" for place in table["place"]])
    axes.barh(range(len(table)), table["win"], 0.62, xerr=error_bars(table, "win"), color=COLOURS[4], capsize=3)
    axes.set_xlim(0, min(1.0, 1.08 * max(table["high"])))
    _mark(axes, 1 / len(table), "equal share")
    _in_percent(axes, "Goes on to win, with 95% intervals")
    return figure


def _margins(table: pl.DataFrame) -> Figure:
    figure, axes = drawing.new_chart(2.6)
    shares = np.bincount(table["margin"], weights=table["share"])
    axes.stairs(shares, np.arange(len(shares) + 1) - 0.5, fill=True, color=COLOURS[4])
    axes.xaxis.set_major_locator(drawing.round_ticks(10, integer=True, min_n_ticks=1))
    axes.yaxis.set_major_locator(drawing.round_ticks(5))
    axes.yaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.set(xlabel="Winning margin, in points", ylabel="Share of games")
    axes.grid(axis="y")
    return figure
