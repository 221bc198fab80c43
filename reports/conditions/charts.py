"""The charts of the table's cards: a row for each card, under its deck, and a panel for each figure."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from analysis.conditions.tables import SCORE_TOLERANCE, win_tolerance
from analysis.format.run import Run
from reports.conditions.effects import Effect, by_deck
from reports.render.drawing import COLOURS, GREY, WIDTH, label_grouped_rows, round_ticks, wrapped
from reports.render.formatting import seat_name

LABEL_WIDTH = 22
LINE, GAP = 0.16, 0.06
"""In inches: a line of a label, and the space between two rows."""


def draw(name: str, run: Run, found: list[Effect]) -> Figure:
    """Return the chart that goes with the table of this name."""
    return _scores(found) if name == "conditions" else _wins(run, found)


def _scores(found: list[Effect]) -> Figure:
    figure, (axes,), places = _chart(found, 1)
    intervals = [[card.score[column] for column in ("score", "score_low", "score_high")] for card in found]
    _plot(axes, places, intervals, SCORE_TOLERANCE)
    _caption(figure, "the mean score", SCORE_TOLERANCE)
    return figure


def _wins(run: Run, found: list[Effect]) -> Figure:
    seats, tolerance = len(run.line_up), 100 * win_tolerance(len(run.line_up))
    figure, panels, places = _chart(found, seats)
    for seat, axes in enumerate(panels):
        intervals = [[100 * card.seats[seat][column] for column in ("change", "low", "high")] for card in found]
        _plot(axes, places, intervals, tolerance)
        if seats > 1:
            axes.set_title(seat_name(seat).replace(" ", "\n" if seats > 4 else " "), fontsize="small")
            axes.xaxis.set_major_locator(round_ticks(3, symmetric=True, prune="both"))
            axes.tick_params(axis="x", labelsize="small")
    _caption(figure, "the win rate, in percentage points", tolerance)
    return figure


def _caption(figure: Figure, measure: str, tolerance: float) -> None:
    key = f"Shaded: within {tolerance:g} of no change. Filled: the interval leaves out 0."
    figure.supxlabel(f"Change in {measure}\n{key}", fontsize="medium")


def _chart(found: list[Effect], panels: int) -> tuple[Figure, list[Axes], list[float]]:
    """Return an empty chart, its panels and each card's height. Heights are in inches, so that two lines have room."""
    entries = [
        (wrapped(label, LABEL_WIDTH), weight)
        for deck, cards in by_deck(found).items()
        for label, weight in [(deck, "bold"), *((card.label, "normal") for card in cards)]
    ]
    heights = np.array([GAP + LINE * (1 + label.count("\n")) for label, _ in entries])
    places = heights.cumsum() - heights / 2
    figure = Figure(figsize=(WIDTH, heights.sum() + 0.95))
    axes = list(figure.subplots(1, panels, sharex=True, squeeze=False)[0])
    for panel in axes:
        panel.set(ylim=(heights.sum(), 0), yticks=[])
        panel.spines["left"].set_visible(False)
    label_grouped_rows(axes[0], places, [label for label, _ in entries], [weight for _, weight in entries])
    return figure, axes, [place for place, (_, weight) in zip(places, entries, strict=True) if weight == "normal"]


def _plot(axes: Axes, places: list[float], intervals: Sequence[Sequence[float]], tolerance: float) -> None:
    change, low, high = np.array(intervals).T
    axes.axvspan(-tolerance, tolerance, color="#eeeeee", linewidth=0)
    axes.axvline(0, color=GREY, linewidth=0.8)
    axes.hlines(places, low, high, color=COLOURS[0])
    fills = [COLOURS[0] if clear else "white" for clear in (low > 0) | (high < 0)]
    axes.scatter(change, places, 22, facecolors=fills, edgecolors=COLOURS[0], zorder=3)
