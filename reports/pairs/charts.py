"""The chart of the pairs of one kind of card."""

from matplotlib.figure import Figure

from analysis.stats.verdicts import STRENGTH, TOGETHER, UNRESOLVED
from reports.cards.charts import MARKS, draw_verdicts
from reports.pairs.chapter import KindPairs, half_name
from reports.render import drawing
from reports.render.drawing import CARD_LABEL_WIDTH, GREY, LINE_HEIGHT, wrapped

ROW_GAP = 0.12
PAIR_MARKS = {word: MARKS[like] for word, like in zip(TOGETHER, STRENGTH, strict=True)} | {
    TOGETHER.slightly_above: ("^", GREY, GREY),
    TOGETHER.slightly_below: ("v", GREY, GREY),
    UNRESOLVED: MARKS[UNRESOLVED],
}


def draw(pairs: KindPairs) -> Figure:
    """Return the chart of the best and the worst pairs, each with its interval."""
    rows = pairs.ends
    labels = [
        "\n".join(
            wrapped(text, CARD_LABEL_WIDTH) for text in (half_name(row, "first"), f"+ {half_name(row, 'second')}")
        )
        for row in rows
    ]
    lines = 1 + max(label.count("\n") for label in labels)
    figure, axes = drawing.new_chart(1.4 + len(rows) * (ROW_GAP + LINE_HEIGHT * lines))
    draw_verdicts(axes, rows, "extra", pairs.logs.tolerance, PAIR_MARKS)
    drawing.label_rows(axes, labels, margin=0.6, ticks=False)
    axes.set_xlabel(f"Extra points of {pairs.outcome}, with 95% intervals\nThe shaded band is too little to matter")
    figure.legend(loc="outside upper center", ncols=4, handletextpad=0, columnspacing=0.8, fontsize="small")
    return figure
