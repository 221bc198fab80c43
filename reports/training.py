"""What a training gained, laid out for reading."""

import polars as pl
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter, StrMethodFormatter

from reports.render.chapter import ReportTable
from reports.render.drawing import COLOURS, GREY, new_chart, round_ticks
from reports.render.formatting import Cell, Row, counted, decimal, listed, percent, signed, with_interval

LABELS = {
    "win": "Win rate of one seat",
    "score": "Its mean score",
    "table_score": "Mean score if all seats change",
    "win_against_heuristic": "Win rate against heuristics",
}
SOLO_LABELS = {"win": "Solo Objective met", "score": "Mean score"}


def gain_tables(gain: pl.DataFrame) -> list[ReportTable]:
    """Return a table for each config, of the results with the old weights and the new."""
    return [_gain_table(table.to_dicts()) for table in gain.partition_by("config")]


def _gain_table(rows: list[Row]) -> ReportTable:
    first = rows[0]
    labels, table = (SOLO_LABELS, "solo") if first["players"] == 1 else (LABELS, counted(first["players"], "player"))
    note = f"Over {counted(first['games'], 'fresh game')}."
    note += " The other seats keep the old weights." if first["players"] > 1 else ""
    cells = [[Cell(labels[row["measure"]]), *_figures(row)] for row in rows]
    return ReportTable("gain", f"{first['config']}, {table}", note, ["", "Old weights", "New weights", "Change"], cells)


def _figures(row: Row) -> list[Cell]:
    show, change = (percent, _signed_percent) if row["measure"].startswith("win") else (decimal, signed)
    return [Cell(show(row["before"])), Cell(show(row["after"])), with_interval(row, "change", change)]


def gain_verdict(gain: pl.DataFrame) -> str:
    """Return the sentences that say where the new weights win more or less often."""
    wins = gain.filter(measure="win")
    better, worse = (wins.filter(clear)["config"].to_list() for clear in (pl.col("low") > 0, pl.col("high") < 0))
    verdicts = [
        f"The new weights win {word} often in {listed(names)}."
        for word, names in (("more", better), ("less", worse))
        if names
    ]
    if not better:
        verdicts.append("No gain in wins is shown: keep the old weights, or train for longer with --games.")
    return " ".join(verdicts)


def learning_curve(curve: pl.DataFrame) -> Figure:
    """Draw how often the network wins as its training goes on, with a band for the 95% interval."""
    (figure, axes), players = new_chart(3.2), curve["players"][0]
    axes.fill_between(curve["games"], curve["low"], curve["high"], color=COLOURS[0], alpha=0.2, linewidth=0)
    axes.plot(curve["games"], curve["win"], color=COLOURS[0], marker="o", markersize=4)
    if players > 1:
        axes.axhline(1 / players, color=GREY, linestyle="dashed", linewidth=1, label="An equal share")
        axes.legend(loc="best")
    axes.set(xlabel="Games learned from", ylabel="Wins against heuristics" if players > 1 else "Solo Objective met")
    axes.xaxis.set(major_locator=round_ticks(5, integer=True), major_formatter=StrMethodFormatter("{x:,.0f}"))
    axes.yaxis.set(major_locator=round_ticks(6), major_formatter=PercentFormatter(1))
    axes.grid(axis="y")
    return figure


def _signed_percent(share: float, finer: int = 0) -> str:
    return f"{share:+z.{1 + finer}%}"
