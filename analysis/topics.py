"""The analyses that `sim analyze` knows by name. Each gives tables, which are saved in the run's tables/ folder."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any

import polars as pl

from analysis.cards.tables import card_values
from analysis.compare.tables import compare, sweep
from analysis.conditions.tables import conditions
from analysis.format.batches import Tally, read_for
from analysis.format.files import csv_bytes
from analysis.format.run import Run
from analysis.ladder.tables import ladder
from analysis.line_up import outcomes, scores
from analysis.line_up.cards_in_play import cards_in_play
from analysis.line_up.examples import seat_examples
from analysis.pairs.tables import card_pairs
from analysis.probe.tables import probe, probe_finishes
from analysis.shape.tables import shape
from analysis.skill.tables import seats_by_skill, skill_lead
from analysis.solo.tables import solo
from analysis.suggest.seats import head_starts
from analysis.suggest.tables import suggest
from analysis.usage.tables import LACKING, usage
from analysis.why.tables import why

Tables = dict[str, pl.DataFrame]
"""A run's tables, by the names of their CSV files."""
Parts = Sequence[Tables | Tally]
"""What a topic gives: tables that are ready, and tallies, which all share one pass over the logs."""
DECIMALS = 9


@dataclass(frozen=True)
class Topic:
    """One analysis, and the command that plays the games for it."""

    parts: Callable[[Run], Parts]
    """The function that gives the tables. It gives none if the run has no games for this topic."""
    command: str
    """The command to suggest when those games are missing."""
    lacking: str = ""
    """Words to follow "this run", which say why a line-up's games may give no tables."""
    is_for_custom: bool = True
    """Whether a designer's own game can have these tables."""


def _of_line_up(parts: Callable[[Run], Parts], lacking: str = "", *, is_for_custom: bool = True) -> Topic:
    return Topic(lambda run: parts(run) if run.games else [], "sim batch", lacking, is_for_custom)


def _seats(run: Run) -> Parts:
    examples = [seat_examples(run, len(run.line_up))] if len(run.line_up) > 1 else []
    draws = [outcomes.outright_wins(run)] if run.about.custom else []
    return [outcomes.seats(run), *draws, *examples, seats_by_skill(run)]


def _cards(run: Run) -> Parts:
    return [card_values(run), card_pairs(run), *([cards_in_play(run)] if run.games and run.about.logs_cards else [])]


TOPICS = {
    "win-rates": _of_line_up(lambda run: [outcomes.win_rates(run)]),
    "seats": _of_line_up(_seats),
    "scores": _of_line_up(lambda run: [scores.scores(run)]),
    "why": _of_line_up(lambda run: [why(run)]),
    "shape": _of_line_up(shape),
    "usage": _of_line_up(usage, LACKING, is_for_custom=False),
    "cards": Topic(_cards, "sim cards"),
    "solo": Topic(lambda run: [solo(run)], "sim batch --players 1", is_for_custom=False),
    "conditions": Topic(conditions, "sim batch", is_for_custom=False),
    "ladder": Topic(lambda run: [ladder(run), skill_lead(run)], "sim ladder"),
    "probe": Topic(lambda run: [*probe_finishes(run), probe(run)], "sim probe", is_for_custom=False),
    "compare": Topic(lambda run: [compare(run)], "sim compare"),
    "sweep": Topic(lambda run: [sweep(run)], "sim sweep"),
    "suggest": Topic(lambda run: [suggest(run), head_starts(run)], "sim suggest"),
}
"""Every topic, by the name that the user types."""


def analyze(run: Run, topics: Iterable[str] = TOPICS) -> Tables:
    """Return the tables of these topics, leaving out those for which the run has no games."""
    return {name: table for tables in by_topic(run, topics).values() for name, table in tables.items()}


def by_topic(run: Run, topics: Iterable[str]) -> dict[str, Tables]:
    """Return each of these topics' tables."""
    parts = {topic: TOPICS[topic].parts(run) for topic in topics}
    read_for([part for own in parts.values() for part in own if isinstance(part, Tally)])
    found = {
        topic: [part.tables() if isinstance(part, Tally) else part for part in own] for topic, own in parts.items()
    }
    return {topic: rounded(dict(item for tables in own for item in tables.items())) for topic, own in found.items()}


def rounded(tables: Tables) -> Tables:
    """Round the figures, since threads add in no fixed order and the last bits vary. Times are too small to round."""
    figures = pl.selectors.float() - pl.selectors.starts_with("seconds")
    return {name: table.with_columns(figures.round(DECIMALS) + 0.0) for name, table in tables.items()}


def table_files(tables: Tables) -> dict[str, bytes]:
    """Return each table as CSV, by its path in a run folder."""
    return {f"tables/{name}.csv": csv_bytes(table) for name, table in tables.items()}


def rows_of(tables: Tables, name: str) -> list[dict[str, Any]]:
    """Return the rows of a table, or none if the run has no such table."""
    return tables[name].to_dicts() if name in tables else []
