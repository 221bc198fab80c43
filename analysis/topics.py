"""The analyses by name. Each gives one or more tables, which are saved under the run's tables/."""

from collections.abc import Callable, Iterable

import polars as pl

from analysis import cards, conditions, ladder, outcomes, probe, scores, solo
from analysis.files import write_csv
from analysis.run import Run

Tables = dict[str, pl.DataFrame]

OF_LINE_UP: dict[str, Callable[[Run], Tables]] = {
    "win-rates": outcomes.win_rates,
    "seats": outcomes.seats,
    "scores": scores.scores,
    "cards": cards.cards,
    "solo": solo.solo,
}
TOPICS = OF_LINE_UP | {"conditions": conditions.conditions, "ladder": ladder.ladder, "probe": probe.probe}


def analyze(run: Run, topics: Iterable[str] = TOPICS) -> Tables:
    """A topic for which the run has no games gives no table."""
    played = [topic for topic in topics if run.games or topic not in OF_LINE_UP]
    return {name: table for topic in played for name, table in TOPICS[topic](run).items()}


def save_tables(run: Run, tables: Tables) -> None:
    for name, table in tables.items():
        write_csv(table, run.path / "tables" / f"{name}.csv")
