"""The charts of a comparison and of a sweep."""

from contextlib import suppress
from math import ceil

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FuncFormatter

from analysis.compare.measures import CARDS, SEATS
from reports.compare.words import MOVED, UNITS, by_measure, label, mark, sweep_label
from reports.render import drawing
from reports.render.drawing import CARD_LABEL_WIDTH, COLOURS, FAIR_BAND, GREY, WIDTH, error_bars, wrapped
from reports.render.formatting import Row, marked

ROW_HEIGHT = 0.29
PANELS_ACROSS = 3
MOST_TICKS = 7
KEY = (
    "Thick: the 95% interval. Thin: the one that holds for all rows at once.\n"
    "Filled: shown to have changed. Shaded: too small to matter."
)


def draw(name: str, rows: list[Row]) -> Figure:
    """Return the chart that goes with the table of this name."""
    own = [row for row in rows if (row["group"] == CARDS) == name.endswith("_cards")]
    if name.startswith("sweep"):
        return _sweep_panels(own, list(dict.fromkeys(row["value"] for row in rows)))
    return _cards(own) if name.endswith("_cards") else _changes(own)


def _changes(rows: list[Row]) -> Figure:
    """Draw a comparison's changes, with a panel for each unit."""
    changed = [row for row in rows if row["change"] is not None]
    panels = {unit: own for unit in UNITS if (own := [row for row in changed if row["unit"] == unit])}
    heights = [0.15 + len(own) * _row_height(own) for own in panels.values()]
    figure = Figure(figsize=(WIDTH, sum(heights) + 0.55 * len(panels) + 0.45))
    column = figure.subplots(len(panels), squeeze=False, height_ratios=heights)[:, 0]
    for axes, (unit, own) in zip(column, panels.items(), strict=True):
        scale = 100 if unit == "share" else 1
        for place, row in enumerate(own):
            colour = COLOURS[5 if row["change"] > 0 else 0] if row["verdict"] in MOVED else GREY
            axes.barh(place, 2 * scale * row["tolerance"], 1, -scale * row["tolerance"], color=FAIR_BAND, zorder=0)
            if row["low"] is not None:
                for low, high, width in (("joint_low", "joint_high", 0.8), ("low", "high", 2.6)):
                    axes.plot([scale * row[low], scale * row[high]], [place, place], color=colour, linewidth=width)
            face = colour if row["verdict"] in MOVED else "white"
            axes.plot(scale * row["change"], place, "o", color=colour, markerfacecolor=face, markersize=5.5)
        furthest = max(abs(row[key] or 0) for row in own for key in ("change", "joint_low", "joint_high", "tolerance"))
        axes.set(xlim=(-1.12 * scale * furthest, 1.12 * scale * furthest), xlabel=f"Change, in {UNITS[unit]}")
        _as_rows(axes, own)
    figure.supxlabel(KEY, fontsize="small", color=GREY)
    return figure


def _cards(rows: list[Row]) -> Figure:
    figure, axes = drawing.new_chart(1.25 + len(rows) * (0.08 + _row_height(rows)))
    for place, row in enumerate(rows):
        axes.barh(place, 2 * row["tolerance"], 1, -row["tolerance"], color=FAIR_BAND, zorder=0)
    marks = {"before": (-0.16, "s", GREY, "white"), "after": (0.16, "o", COLOURS[0], COLOURS[0])}
    for side, (shift, marker, colour, face) in marks.items():
        if own := {place + shift: row for place, row in enumerate(rows) if row[side] is not None}:
            values, errors = [row[side] for row in own.values()], error_bars(list(own.values()), side)
            axes.errorbar(
                values, list(own), xerr=errors, fmt=marker, color=colour, markerfacecolor=face, markersize=5, label=side
            )
    axes.use_sticky_edges = False
    axes.set_xlabel("Value in points, with 95% intervals\nThe shaded band is fair")
    _as_rows(axes, rows)
    figure.legend(loc="outside upper center", ncols=2)
    return figure


def _row_height(rows: list[Row]) -> float:
    return ROW_HEIGHT + 0.12 * max(wrapped(label(row), CARD_LABEL_WIDTH).count("\n") for row in rows)


def _as_rows(axes: Axes, rows: list[Row]) -> None:
    axes.axvline(0, color=GREY, linewidth=0.8, zorder=1)
    drawing.label_cards(axes, list(map(label, rows)), [mark([row]) for row in rows])


def _sweep_panels(rows: list[Row], values: list[str]) -> Figure:
    """Draw a panel for each measure of a sweep. Values that are numbers are spaced to scale, and joined."""
    numbers = _as_numbers(values)
    places = dict(zip(values, numbers or range(len(values)), strict=True))
    labels = values if numbers else [wrapped(value, 22) for value in values]
    measures = by_measure(rows)
    across = min(PANELS_ACROSS, len(measures))
    down, upright = ceil(len(measures) / across), not numbers and sum(map(len, values)) > 48 // across
    height = 2.6 if len(measures) == 1 else 1.55
    figure = Figure(figsize=(WIDTH, 0.45 + down * height + upright * 1.3))
    panels = list(figure.subplots(down, across, squeeze=False).flat)
    for number, (axes, steps) in enumerate(zip(panels, measures, strict=False)):
        _sweep_panel(axes, steps, places, bool(numbers))
        every = ceil(len(values) / MOST_TICKS) if numbers else 1
        axes.set_xticks(list(places.values())[::every], labels[::every], rotation=90 if upright else 0)
        axes.tick_params(labelsize="small", labelbottom=not upright or number >= len(measures) - across)
        axes.set_title(wrapped(marked(sweep_label(steps), mark(steps)), 72 // across), size="small", weight="bold")
    alike = [axes for axes, steps in zip(panels, measures, strict=False) if steps[0]["group"] in (SEATS, CARDS)]
    ends = [end for axes in alike for end in axes.get_ylim()]
    for axes in alike:
        axes.set_ylim(min(ends), max(ends))
    for axes in panels[len(measures) :]:
        axes.remove()
    keys = {"Ringed: the reference.": True, "Dashed: an equal share.": any(row["equal_share"] for row in rows)}
    keys["Shaded: fair."] = rows[0]["group"] == CARDS
    key = " ".join(words for words, applies in keys.items() if applies)
    figure.supxlabel(f"{wrapped(rows[0]['key'], 60)}\nBars are 95% intervals. {key}", fontsize="small")
    return figure


def _sweep_panel(axes: Axes, steps: list[Row], places: dict[str, float], joined: bool) -> None:
    """Draw one measure. The scale spans at least the tolerance each way, or noise would look like a trend."""
    steps = sorted(steps, key=lambda row: places[row["value"]])
    x, y, first = [places[row["value"]] for row in steps], [row["mean"] for row in steps], steps[0]
    marker = "o-" if joined else "o"
    axes.errorbar(x, y, error_bars(steps, "mean"), fmt=marker, markersize=3, color=COLOURS[0], linewidth=1.2)
    for row in (row for row in steps if row["reference"]):
        axes.plot(places[row["value"]], row["mean"], "o", color=COLOURS[0], markerfacecolor="none", markersize=8)
    margin = 0.12 * (max(places.values()) - min(places.values()))
    if first["group"] == CARDS:
        axes.axhspan(-first["tolerance"], first["tolerance"], color=FAIR_BAND, zorder=0)
        axes.axhline(0, color=GREY, linewidth=0.6)
    elif first["equal_share"] is not None:
        shares = [row["equal_share"] for row in steps]
        across, heights = [x[0] - margin, *x, x[-1] + margin], [shares[0], *shares, shares[-1]]
        axes.plot(across, heights, "--", color=GREY, linewidth=1, drawstyle="steps-mid")
    (low, high), middle = axes.get_ylim(), (max(y) + min(y)) / 2
    low, high = min(low, middle - first["tolerance"]), max(high, middle + first["tolerance"])
    axes.set_xlim(min(places.values()) - margin, max(places.values()) + margin)
    axes.set_ylim(max(low, -0.02 * (high - low)) if min(y) >= 0 and first["group"] != CARDS else low, high)
    axes.yaxis.set_major_locator(drawing.round_ticks(4))
    if first["unit"] == "share":
        axes.set_ylim(max(-0.005, low), min(1.005, high))
        axes.yaxis.set_major_formatter(FuncFormatter(lambda share, _: f"{100 * share:.3g}%"))


def _as_numbers(values: list[str]) -> list[float]:
    with suppress(ValueError):
        numbers = [float(int(value)) for value in values]
        if len(set(numbers)) == len(numbers):
            return numbers
    return []
