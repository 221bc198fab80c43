"""The charts of card values."""

from collections.abc import Mapping
from math import ceil

from matplotlib.axes import Axes
from matplotlib.figure import Figure

from reports.cards.deck import Deck
from reports.cards.tables import Plot
from reports.render import drawing
from reports.render.drawing import CARD_LABEL_WIDTH, COLOURS, FAIR_BAND, GREY, WIDTH, error_bars, wrapped
from reports.render.formatting import Row

MARKS = {
    "strong": ("^", COLOURS[5], COLOURS[5]),
    "leans strong": ("^", COLOURS[5], "white"),
    "fair": ("o", GREY, GREY),
    "unresolved": ("o", GREY, "white"),
    "leans weak": ("v", COLOURS[0], "white"),
    "weak": ("v", COLOURS[0], COLOURS[0]),
}
"""Each verdict's marker, edge and face, so that colour is never the only sign."""
PANELS_ACROSS = 4
ROW_HEIGHT = 0.25


def draw(deck: Deck, plot: Plot) -> Figure:
    """Return the chart of a table of values, or of values by round."""
    return _lines(deck, plot) if any("round" in row for rows in plot.rows for row in rows) else _values(deck, plot)


def draw_verdicts(
    axes: Axes, rows: list[Row], column: str, tolerance: float, marks: Mapping[str, tuple[str, str, str]]
) -> None:
    """Draw each row's figure and interval in the marker of its verdict, over the band of the tolerance."""
    axes.axvspan(-tolerance, tolerance, color=FAIR_BAND, zorder=0)
    axes.axvline(0, color=GREY, linewidth=0.8)
    for verdict, (marker, edge, face) in marks.items():
        if places := [place for place, row in enumerate(rows) if row["verdict"] == verdict]:
            own = [rows[place] for place in places]
            axes.errorbar([row[column] for row in own], places, xerr=error_bars(own, column), fmt="none", color=edge)
            axes.plot([row[column] for row in own], places, marker, color=edge, markerfacecolor=face, label=verdict)
    axes.grid(axis="y", linewidth=0.5)


def _values(deck: Deck, plot: Plot) -> Figure:
    rows, tolerance = [row for (row,) in plot.rows], deck.logs.tolerance
    lines = max(wrapped(label, CARD_LABEL_WIDTH).count("\n") for label in plot.labels)
    figure, axes = drawing.new_chart(1.25 + len(rows) * (ROW_HEIGHT + 0.1 * lines))
    draw_verdicts(axes, rows, "value", tolerance, MARKS)
    drawing.label_cards(axes, plot.labels, plot.marks, margin=0.6)
    axes.set_xlabel(f"Points of {deck.outcome}, with 95% intervals\nThe shaded band is fair")
    figure.legend(loc="outside upper center", ncols=len(MARKS), handletextpad=0, columnspacing=0.8, fontsize="small")
    return figure


def _lines(deck: Deck, plot: Plot) -> Figure:
    """Draw values by round on one set of axes with a strip for each pool, which is far faster than a panel for each."""
    assert deck.run.cards
    count, rounds = len(plot.labels), max(row["round"] for rows in plot.rows for row in rows)
    bands = ceil(count / PANELS_ACROSS)
    figure = Figure(figsize=(WIDTH, 0.6 + 1.35 * bands))
    for band, axes in enumerate(figure.subplots(bands, sharey=True, squeeze=False)[:, 0]):
        own = slice(band * PANELS_ACROSS, (band + 1) * PANELS_ACROSS)
        _strips(axes, Plot(plot.labels[own], plot.rows[own]), rounds, deck.logs.tolerance, band > 0)
    figure.supxlabel(deck.run.cards.round_name.title(), fontsize="medium")
    figure.supylabel(f"Points of {deck.outcome}", fontsize="medium")
    return figure


def _strips(axes: Axes, plot: Plot, rounds: int, tolerance: float, is_below: bool) -> None:
    step, labels = rounds + 1, plot.labels
    for strip, (label, rows, mark) in enumerate(zip(labels, plot.rows, plot.marks, strict=True)):
        start = strip * step
        axes.fill_between(
            [start + 0.6, start + rounds + 0.4], -tolerance, tolerance, color=FAIR_BAND, linewidth=0, zorder=0
        )
        places, values = [start + row["round"] for row in rows], [row["value"] for row in rows]
        axes.errorbar(
            places, values, error_bars(rows, "value"), marker="o", markersize=3, color=COLOURS[0], linewidth=1.2
        )
        title, on_top = "\n" * is_below + wrapped(label, 18), axes.get_xaxis_transform()
        title, weight = (f"{title}\n[{mark}]", "bold") if mark else (title, "normal")
        axes.text(
            start + step / 2, 1.02, title, transform=on_top, ha="center", va="bottom", size="small", weight=weight
        )
    ticks = [(strip * step + number, str(number)) for strip in range(len(labels)) for number in range(1, step)]
    axes.set_xticks(*zip(*ticks, strict=True), size="small")
    axes.set_xlim(0.3, PANELS_ACROSS * step - 0.3)
    axes.yaxis.set_major_locator(drawing.round_ticks(5))
    axes.hlines(0, 0, len(labels) * step, color=GREY, linewidth=0.6)
    axes.spines["bottom"].set_visible(False)
