"""The chart of use: the board with its spaces shaded or, where the places have no fixed order, a bar for each."""

from collections import Counter
from typing import Any

from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from analysis.format.about import UsedKind
from analysis.usage.tables import FLAGS, RARE
from reports.render.drawing import COLOURS, GREY, error_bars, label_cards, new_chart, wrapped
from reports.render.formatting import Row, fine_decimal

SHADES = LinearSegmentedColormap.from_list("use", ["#ffffff", COLOURS[4]])
FLAG_COLOUR = COLOURS[5]
BOX_HEIGHT = 0.74
"""The height of a space, where one step along the path is 1."""
ENTRANCE = "the entrance"
"""This stands for the place before the first space. No id has a space in it."""

Point = tuple[float, float]


def draw(kind: UsedKind, rows: list[Row]) -> Figure:
    """Return the chart of one kind of item."""
    return _board(kind, rows) if any(item.next for item in kind.items.values()) else _bars(kind, rows)


def _bars(kind: UsedKind, rows: list[Row]) -> Figure:
    rows = sorted(rows, key=lambda row: -row["per_chance"])
    figure, axes = new_chart(0.8 + 0.3 * len(rows))
    rates, errors = [row["per_chance"] for row in rows], error_bars(rows, "per_chance")
    axes.barh(range(len(rows)), rates, 0.62, xerr=errors, color=COLOURS[4], capsize=3)
    label_cards(axes, [row["name"] for row in rows], [RARE if row["verdict"] == RARE else None for row in rows])
    axes.set_xlabel(f"Uses per {kind.chance}, with 95% intervals")
    axes.grid(axis="x")
    return figure


def _layout(paths: dict[str, list[str]]) -> tuple[dict[str, Point], dict[str, float]]:
    """Return each place's centre and width. A place lies one step below the last that leads to it."""
    steps: dict[str, int] = {}
    for place, ahead in paths.items():  # paths lead only to later places
        steps.setdefault(place, 1 if steps else 0)
        for other in ahead:
            steps[other] = max(steps.get(other, 0), steps[place] + 1)
    abreast, seen, centres = Counter(steps.values()), Counter[int](), {}
    for place, step in steps.items():
        centres[place] = ((seen[step] + 0.5) / abreast[step], float(step))
        seen[step] += 1
    return centres, {place: 0.94 / max(2, abreast[step]) for place, step in steps.items()}


def _board(kind: UsedKind, rows: list[Row]) -> Figure:
    paths = {ENTRANCE: list(kind.items)[:1]} | {space: item.next for space, item in kind.items.items()}
    centres, widths = _layout(paths)
    last, most = max(y for _, y in centres.values()), max(row["per_game"] for row in rows) or 1
    figure, axes = new_chart(0.5 + 0.54 * last)
    for place, ahead in paths.items():
        for other in ahead:
            (x, y), (next_x, next_y) = centres[place], centres[other]
            axes.plot([x, next_x], [y + BOX_HEIGHT / 2, next_y - BOX_HEIGHT / 2], color=GREY, linewidth=1, zorder=0)
    for row in rows:
        _space(axes, row, kind.items[row["item"]].text, centres[row["item"]], widths[row["item"]], most)
    for place in centres:
        if place not in kind.items:
            axes.text(
                *centres[place], wrapped(place.removeprefix("the ").title()), ha="center", va="center", color=GREY
            )
    axes.set(xlim=(0, 1), ylim=(last + 0.3, -0.3), xticks=[], yticks=[])
    axes.spines[:].set_visible(False)
    axes.set_xlabel("Landings per game. A darker space is used more")
    return figure


def _space(axes: Axes, row: Row, text: str, centre: Point, width: float, most: float) -> None:
    (x, y), flag = centre, row["verdict"] if row["verdict"] in FLAGS else ""
    edge: dict[str, Any] = {"edgecolor": FLAG_COLOUR if flag else GREY, "linewidth": 2 if flag else 0.6}
    axes.bar(x, BOX_HEIGHT, width, y - BOX_HEIGHT / 2, color=SHADES(row["per_game"] / most), **edge)
    font: dict[str, Any] = {"va": "center", "fontsize": min(11.5, 25 * width), "linespacing": 0.95}
    name = wrapped(f"{row['name']}: {text}")
    axes.text(x - 0.47 * width, y, f"{name}\n[{flag}]" if flag else name, **font)
    axes.text(x + 0.47 * width, y, fine_decimal(row["per_game"]), ha="right", fontweight="bold", **font)
