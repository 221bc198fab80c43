"""The analyses by name. Each gives one or more tables, which are saved under the run's tables/."""

from collections.abc import Callable, Iterable

import polars as pl

from analysis import cards, outcomes, scores, solo
from analysis.files import write_csv
from analysis.run import Run

Tables = dict[str, pl.DataFrame]

TOPICS: dict[str, Callable[[Run], Tables]] = {
    "win-rates": outcomes.win_rates,
    "seats": outcomes.seats,
    "scores": scores.scores,
    "cards": cards.cards,
    "solo": solo.solo,
}


def analyze(run: Run, topics: Iterable[str] = TOPICS) -> Tables:
    return {name: table for topic in topics for name, table in TOPICS[topic](run).items()}


def save_tables(run: Run, tables: Tables) -> None:
    for name, table in tables.items():
        write_csv(table, run.path / "tables" / f"{name}.csv")
