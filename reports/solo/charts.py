"""The solo charts. All have the same rows: each Solo Objective, with its skill levels beneath it."""

import matplotlib as mpl
import numpy as np
import polars as pl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import PercentFormatter

from analysis.solo.bands import LOSS
from reports.render import drawing
from reports.render.drawing import COLOURS, GREY, LINE_HEIGHT, WIDTH, error_bars, wrapped
from reports.render.formatting import Row
from reports.solo.results import SoloResults, scale_name

LOST = "#c4c4c4"
HEADING = 0.9
"""The room for a Solo Objective's name, in rows."""
LABEL_WIDTH = 18
NARROWEST_LABELLED = 0.085


def draw(name: str, results: SoloResults) -> Figure:
    """Return the chart that goes with the table of this name."""
    return {"solo_objectives": _losses, "solo_bands": _scores, "solo_stars": _stars}[name](results)


def _chart(
    results: SoloResults, row_height: float, margin: float, panels: int = 1
) -> tuple[Figure, list[Axes], list[Row]]:
    """Return an empty chart, its panels, and the rows of solo_objectives, each with its `place` on the axis."""
    rows, ticks, place = [], [], 0.0
    for key, name in results.objectives.items():
        ticks.append((place, wrapped(name, LABEL_WIDTH), "bold"))
        place += HEADING
        for row in results.rows("objectives", objective=key):
            rows.append(row | {"place": place})
            ticks.append((place, wrapped(row["strategy"], LABEL_WIDTH), "normal"))
            place += 1
    places, labels, weights = zip(*ticks, strict=True)
    lines = max(label.count("\n") for label in labels)
    figure = Figure(figsize=(WIDTH, margin + place * (row_height + LINE_HEIGHT * lines)))
    axes = list(figure.subplots(1, panels, squeeze=False, gridspec_kw={"wspace": 0.05})[0])
    for panel in axes:
        panel.set(ylim=(place - 0.35, -0.5), yticks=[])
    drawing.label_grouped_rows(axes[0], places, labels, weights)
    return figure, axes, rows


def _losses(results: SoloResults) -> Figure:
    figure, (axes,), rows = _chart(results, 0.26, 0.6)
    places, losses = [row["place"] for row in rows], [row["loss"] for row in rows]
    axes.barh(places, losses, 0.7, xerr=error_bars(rows, "loss"), color=COLOURS[1], capsize=3)
    axes.set(xlim=(0, 1), xlabel="Games lost, with 95% intervals")
    axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    axes.grid(axis="x")
    return figure


def _scores(results: SoloResults) -> Figure:
    figure, (axes,), rows = _chart(results, 0.32, 1.2)
    starts, table = [top + 1 for top in results.bands.tops], results.table("scores")
    for row in rows:
        own = table.filter(strategy=row["strategy"], objective=row["objective"])
        values = own["score"].to_numpy()
        steps, edges = values - values.min(), np.arange(values.min(), values.max() + 2) - 0.5
        played, won = (np.bincount(steps, weights=shares) for shares in (own["share"], own["share"] * own["won"]))
        floor = row["place"] + 0.45
        for shares, colour in ((played, LOST), (won, COLOURS[0])):
            axes.stairs(floor - 0.88 * shares / played.max(), edges, baseline=floor, fill=True, color=colour)
    for start in starts:
        axes.axvline(start - 0.5, color="black", linestyle="dashed", linewidth=0.8)
    above = axes.secondary_xaxis("top")
    above.set_xticks([start - 0.5 for start in starts], [f"{start}+" for start in starts], fontsize="small")
    axes.xaxis.set_major_locator(drawing.round_ticks(10, integer=True))
    axes.set_xlabel("Final score; each row is scaled to its own peak")
    band = Line2D([], [], color="black", linestyle="dashed", linewidth=0.8, label="A band starts")
    handles = [Patch(color=COLOURS[0], label="Won"), Patch(color=LOST, label="Lost"), band]
    figure.legend(handles=handles, loc="outside upper right", ncols=3)
    return figure


def _stars(results: SoloResults) -> Figure:
    seen = set(results.table("stars").filter(pl.col("share") > 0)["stars"])
    ratings = [rating for rating in results.table("stars")["stars"].unique(maintain_order=True) if rating in seen]
    figure, panels, rows = _chart(results, 0.28, 1.0 + 0.22 * ((len(ratings) + 1) // 2), len(results.scales))
    most = max(1, results.about.max_stars)
    shade = {rating: 1 - int(rating) / most for rating in ratings if rating != LOSS}
    colours = {LOSS: LOST} | {rating: mpl.colormaps["viridis"](value) for rating, value in shade.items()}
    for axes, scale in zip(panels, results.scales, strict=True):
        bars = []
        for row in rows:
            left = 0.0
            for own in results.matching(row, "stars", scale=scale):
                if own["share"]:
                    bars.append((row["place"], own["share"], left, own["stars"]))
                    left += own["share"]
        places, widths, lefts, names = zip(*bars, strict=True)
        fills = [colours[name] for name in names]
        axes.barh(places, widths, 0.82, left=lefts, color=fills, edgecolor="white", linewidth=0.5, in_layout=False)
        for place, width, left, name in bars:
            if width >= NARROWEST_LABELLED * max(1, len(name) / 2):
                ink = "white" if shade.get(name, 1) < 0.55 else "black"
                axes.text(left + width / 2, place, name, ha="center", va="center", color=ink, size=9, in_layout=False)
        axes.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel="Share of games")
        axes.set_title(scale_name(scale).capitalize(), fontsize="medium", color=GREY)
        axes.xaxis.set_major_formatter(PercentFormatter(1, decimals=0))
    handles = [Patch(color=colours[rating], label=wrapped(results.rating(rating), 34)) for rating in ratings]
    figure.legend(handles=handles, loc="outside lower center", ncols=2, fontsize="small")
    return figure
