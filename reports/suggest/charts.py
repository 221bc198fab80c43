"""Each card's value before and after its edit."""

from matplotlib.figure import Figure

from reports.render.drawing import CARD_LABEL_WIDTH, COLOURS, FAIR_BAND, GREY, label_rows, new_chart, wrapped
from reports.render.formatting import Row

MOST_ROWS = 40
ROW_HEIGHT = 0.36
APART = 0.16
SERIES = (
    ("Before", ("before", "before_low", "before_high"), -APART, "o", GREY, "white"),
    ("After", ("value", "low", "high"), APART, "s", COLOURS[0], COLOURS[0]),
)


def draw(rows: list[Row]) -> Figure:
    """Return the chart of the first cards' values before and after their edits."""
    rows = rows[:MOST_ROWS]
    figure, axes = new_chart(1.25 + ROW_HEIGHT * len(rows))
    tolerances = [row["tolerance"] for row in rows]
    axes.barh(range(len(rows)), [2 * each for each in tolerances], 1, [-each for each in tolerances], color=FAIR_BAND)
    axes.axvline(0, color=GREY, linewidth=0.8)
    for label, (value, low, high), shift, marker, edge, face in SERIES:
        own = [(place + shift, row) for place, row in enumerate(rows) if None not in (row[value], row[low])]
        places = [place for place, _ in own]
        axes.hlines(places, [row[low] for _, row in own], [row[high] for _, row in own], color=edge)
        axes.plot([row[value] for _, row in own], places, marker, color=edge, markerfacecolor=face, label=label)
    axes.use_sticky_edges = False
    label_rows(axes, [wrapped(row["name"], CARD_LABEL_WIDTH) for row in rows], ticks=False)
    axes.set_xlabel("Value in points, with 95% intervals\nThe shaded band is fair")
    figure.legend(loc="outside upper center", ncols=2, handletextpad=0, fontsize="small")
    return figure
