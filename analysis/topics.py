"""The analyses by name. Each gives one or more tables, which are saved under the run's tables/."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

import polars as pl

from analysis.compare.tables import compare, sweep
from analysis.conditions.tables import conditions
from analysis.format.files import csv_bytes
from analysis.format.run import Run
from analysis.ladder.tables import ladder
from analysis.line_up import cards_in_play, outcomes, scores
from analysis.probe.tables import probe
from analysis.solo.tables import solo
from analysis.suggest.tables import suggest

Tables = dict[str, pl.DataFrame]
DECIMALS = 9


@dataclass(frozen=True)
class Topic:
    tables: Callable[[Run], Tables]
    """It gives none if the run has no games for it."""
    command: str
    """What plays those games."""


def _of_line_up(tables: Callable[[Run], Tables]) -> Topic:
    return Topic(lambda run: tables(run) if run.games else {}, "sim batch")


TOPICS = {
    "win-rates": _of_line_up(outcomes.win_rates),
    "seats": _of_line_up(outcomes.seats),
    "scores": _of_line_up(scores.scores),
    "cards": Topic(cards_in_play.cards, "sim cards"),
    "solo": Topic(solo, "sim batch --players 1"),
    "conditions": Topic(conditions, "sim batch"),
    "ladder": Topic(ladder, "sim ladder"),
    "probe": Topic(probe, "sim probe"),
    "compare": Topic(compare, "sim compare"),
    "sweep": Topic(sweep, "sim sweep"),
    "suggest": Topic(suggest, "sim suggest"),
}


def analyze(run: Run, topics: Iterable[str] = TOPICS) -> Tables:
    return rounded({name: table for topic in topics for name, table in TOPICS[topic].tables(run).items()})


def rounded(tables: Tables) -> Tables:
    """Threads add in no fixed order, so figures are rounded to hide the last bits. Times are too small for that."""
    figures = pl.selectors.float() - pl.selectors.starts_with("seconds")
    return {name: table.with_columns(figures.round(DECIMALS) + 0.0) for name, table in tables.items()}


def table_files(tables: Tables) -> dict[str, bytes]:
    """Return each table as CSV, by its path in a run folder."""
    return {f"tables/{name}.csv": csv_bytes(table) for name, table in tables.items()}
