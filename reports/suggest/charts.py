"""Each card's value, and each seat's win rate, before and after the suggested changes."""

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter

from analysis.format.about import MARK
from reports.render.drawing import COLOURS, FAIR_BAND, GREY, label_cards, label_rows, new_chart
from reports.render.formatting import Row, seat_name

MOST_ROWS = 40
ROW_HEIGHT = 0.36
APART = 0.16
SERIES = (
    ("Before", ("before", "before_low", "before_high"), -APART, "o", GREY, "white"),
    ("After", ("value", "low", "high"), APART, "s", COLOURS[0], COLOURS[0]),
)


def draw(table: str, rows: list[Row]) -> Figure:
    """Return the chart of the rows of "suggestions" or of "head_starts"."""
    if table == "head_starts":
        figure, axes = _before_and_after([row | {"value": row["win"]} for row in rows], 1 / len(rows))
        label_rows(axes, [seat_name(row["seat"]) for row in rows], ticks=False)
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.set_xlabel("Games won, with 95% intervals\nThe shaded band is fair")
    else:
        rows = rows[:MOST_ROWS]
        figure, axes = _before_and_after(rows, 0)
        label_cards(axes, [row["name"] for row in rows], [row[MARK] for row in rows])
        axes.set_xlabel("Value in points, with 95% intervals\nThe shaded band is fair")
    return figure


def _before_and_after(rows: list[Row], fair: float) -> tuple[Figure, Axes]:
    figure, axes = new_chart(1.25 + ROW_HEIGHT * len(rows))
    tolerances = [row["tolerance"] for row in rows]
    starts = [fair - each for each in tolerances]
    axes.barh(range(len(rows)), [2 * each for each in tolerances], 1, starts, color=FAIR_BAND)
    axes.axvline(fair, color=GREY, linewidth=0.8)
    for label, (value, low, high), shift, marker, edge, face in SERIES:
        own = [(place + shift, row) for place, row in enumerate(rows) if None not in (row[value], row[low])]
        if not own:
            continue
        places = [place for place, _ in own]
        axes.hlines(places, [row[low] for _, row in own], [row[high] for _, row in own], color=edge)
        axes.plot([row[value] for _, row in own], places, marker, color=edge, markerfacecolor=face, label=label)
    axes.use_sticky_edges = False
    figure.legend(loc="outside upper center", ncols=2, handletextpad=0, fontsize="small")
    return figure, axes
