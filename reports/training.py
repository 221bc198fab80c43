"""What a training gained, laid out for reading."""

import polars as pl

from reports.render.chapter import ReportTable
from reports.render.formatting import Cell, Row, counted, decimal, listed, percent, signed, with_interval

LABELS = {"win": "Win rate of one seat", "score": "Its mean score", "table_score": "Mean score if all seats change"}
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
    show, change = (percent, _signed_percent) if row["measure"] == "win" else (decimal, signed)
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


def _signed_percent(share: float, finer: int = 0) -> str:
    return f"{share:+z.{1 + finer}%}"
