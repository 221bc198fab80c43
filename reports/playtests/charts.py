"""The chart of people's scores over those of each skill level."""

import numpy as np
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.patches import Patch

from analysis.topics import Tables
from reports.render.drawing import COLOURS, LINE_HEIGHT, label_rows, new_chart, round_ticks, wrapped

LEVEL, PEOPLE = COLOURS[4], COLOURS[5]
PEAK = 0.8
"""The height of each row's tallest bar, in rows."""


def draw(tables: Tables) -> Figure:
    """Draw each level's scores in a row, with people's scores over them, and a mark at each mean.

    Both are counted in the same bins, which are wider for fewer games, so that chance makes fewer peaks.
    """
    people, levels = tables["playtests"].row(0, named=True), tables["playtest_levels"].to_dicts()
    simulated, real = tables["playtest_distribution"], tables["playtest_scores"].filter(far=False)["score"].to_numpy()
    labels = [wrapped(row["strategy"], 16) for row in levels]
    lines = max(label.count("\n") for label in labels)
    figure, axes = new_chart(1.25 + len(levels) * max(0.55, LINE_HEIGHT * (lines + 1)))
    usual = np.concatenate([simulated.filter(simulated["share"] > 0.0005)["score"].to_numpy(), real])
    usual = usual if len(usual) else simulated["score"].to_numpy()
    width = 1 if len(real) > 400 else 2 if len(real) > 80 else 3
    edges = np.arange(usual.min(), usual.max() + width + 1, width) - 0.5
    theirs = np.histogram(real, edges)[0] / max(1, len(real))
    own = [simulated.filter(strategy=row["strategy"]) for row in levels]
    shares = [np.histogram(rows["score"], edges, weights=rows["share"])[0] for rows in own]
    scale = PEAK / max(each.max() for each in (theirs, *shares))
    for place, (row, share) in enumerate(zip(levels, shares, strict=True)):
        floor = place + 0.42
        axes.stairs(floor - scale * share, edges, baseline=floor, fill=True, color=LEVEL, alpha=0.65)
        axes.stairs(floor - scale * theirs, edges, baseline=floor, color=PEOPLE, linewidth=1.2)
        axes.plot([row["score"]] * 2, [floor, floor - PEAK], color=COLOURS[0], linewidth=2)
    axes.axvline(people["score"], color=PEOPLE, linestyle="dashed", linewidth=1.2)
    if people["score_low"] is not None:
        axes.axvspan(people["score_low"], people["score_high"], color=PEOPLE, alpha=0.13, linewidth=0)
    label_rows(axes, labels, ticks=False)
    axes.set(xlim=(edges[0] - 1, edges[-1] + 1), xlabel="Final score")
    axes.xaxis.set_major_locator(round_ticks(10, integer=True))
    marks = {
        "The level's scores": Patch(color=LEVEL, alpha=0.65),
        "Its mean": Line2D([], [], color=COLOURS[0], linewidth=2),
        "People's scores": Patch(edgecolor=PEOPLE, fill=False),
        "Their mean, and its 95% interval": Line2D([], [], color=PEOPLE, linestyle="dashed"),
    }
    figure.legend(marks.values(), marks, loc="outside upper center", ncols=2)
    return figure
