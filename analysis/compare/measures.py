"""What is measured on the sides of a comparison or a sweep, and the figure that each deal or forked position gives."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import numpy as np
import polars as pl

from analysis.cards.differences import values_by_deal
from analysis.cards.marks import pool_mark
from analysis.conditions.tables import SCORE_TOLERANCE
from analysis.format.about import About
from analysis.format.cards import KindLogs
from analysis.format.compare import ChangedCard
from analysis.format.logs import ByDeal
from analysis.format.run import Run
from analysis.line_up.outcomes import SEAT_TOLERANCE
from analysis.solo.ratings import WIN_TOLERANCE
from analysis.stats.intervals import Floats

Unit = Literal["points", "share", "stars"]
SCORES, STRATEGIES, SEATS, SOLO, CARDS = GROUPS = ("scores", "strategies", "seats", "solo", "cards")
"""The groups of measures, in the order in which they are shown."""
SEAT_POINTS = "points_seat"
"""A run logs this part of the score only if some seat has points. In any other it is 0."""
STAR_TOLERANCE = 0.25
"""A change in the mean solo rating, in stars, that is too small to matter."""


@dataclass(frozen=True)
class Measure:
    """One figure that is compared between sides, such as the first player's win rate."""

    name: str
    group: str
    subject: str
    """The part, strategy, seat, Solo Objective or card, as the logs name it or as it is called."""
    unit: Unit
    tolerance: float
    equal_share: float | None = None
    """The share that equal players would win, for a win rate. Rates with different ones cannot be compared."""
    in_solo: bool | None = None
    """Whether a card was valued in solo, where the unit is points of score and not points of lead."""
    mark: str | None = None
    """Whether this side's config adds or changes the card, as in the tables of card values."""


class LineUpFigures:
    """One side's measures of its line-up. Each is the mean of a column over some of a deal's rows in `players`."""

    def __init__(self, run: Run, names: Mapping[str, str], sides: Sequence[Run]) -> None:
        """`names` gives the strategies to measure, each with its name in the table. `sides` has every side's run."""
        self.deals = ByDeal(run, run.manifest.rotations)
        self._values = {measure.name: (measure, value) for measure, value in _measures(run, names, sides)}
        self.measures = {name: measure for name, (measure, _) in self._values.items()}
        roots = {column for _, value in self._values.values() for column in value.meta.root_names()}
        self._columns = sorted(roots)

    def figures(self, deals: range, measures: Sequence[str]) -> Floats:
        """Return a row for each deal and a column for each measure, with NaN where there is no figure."""
        totals, counts = np.zeros((2, len(deals), len(measures)))
        own = {column: self._values[name][1] for column, name in enumerate(measures) if name in self._values}
        for batch in self.deals.around(deals).players(*self._columns):
            rows = batch.filter(pl.col("deal").is_between(deals.start, deals.stop, "left"))
            place = rows["deal"].to_numpy() - deals.start
            for column, value in own.items():
                # Numpy adds a deal's rows in their order, so equal games give equal figures to the last bit.
                values = rows.select(value.cast(pl.Float64)).to_series().to_numpy()
                totals[:, column] += np.bincount(place, np.nan_to_num(values), len(deals))
                counts[:, column] += np.bincount(place, np.isfinite(values), len(deals))
        means: Floats = totals / np.where(counts > 0, counts, np.nan)
        return means


def strategy_names(runs: Sequence[Run], reference: Run) -> list[dict[str, str]]:
    """Return, for each side, the name under which each of its strategies is measured.

    A strategy that took exactly the seats of one of the reference's is measured under that one's name. If every table
    is of one strategy, there is none to measure: its score is the mean, and it wins its equal share.
    """
    if all(len(run.strategies) == 1 for run in runs):
        return [{} for _ in runs]

    def seats(run: Run, name: str) -> list[bool]:
        return [name == other for other in run.line_up]

    def name_of(run: Run, own: str) -> str:
        gone = [name for name in reference.strategies if name not in run.line_up and own not in reference.line_up]
        return next((name for name in gone if seats(reference, name) == seats(run, own)), own)

    return [{own: name_of(run, own) for own in run.strategies} for run in runs]


def _measures(run: Run, names: Mapping[str, str], sides: Sequence[Run]) -> Iterator[tuple[Measure, pl.Expr]]:
    score, win, equal = pl.col("score"), pl.col("win"), 1 / len(run.line_up)

    def win_rate(name: str, group: str, subject: str) -> Measure:
        return Measure(name, group, subject, "share", SEAT_TOLERANCE * equal, equal)

    yield Measure("score", SCORES, "", "points", SCORE_TOLERANCE), score
    for column, label in run.about.score_parts.items():
        yield Measure(column, SCORES, label, "points", SCORE_TOLERANCE), pl.col(column)
    seat_part = next(
        (side.about.score_parts[SEAT_POINTS] for side in sides if SEAT_POINTS in side.about.score_parts), ""
    )
    if seat_part and SEAT_POINTS not in run.about.score_parts:
        yield Measure(SEAT_POINTS, SCORES, seat_part, "points", SCORE_TOLERANCE), 0 * score
    if run.about.solo:
        yield from _solo(run)
        return
    for own, name in names.items():
        its = pl.when(pl.col("strategy") == own)
        yield Measure(f"strategy.{name}.score", STRATEGIES, own, "points", SCORE_TOLERANCE), its.then(score)
        yield win_rate(f"strategy.{name}.win", STRATEGIES, own), its.then(win)
    for seat in range(len(run.line_up)):
        yield win_rate(f"seat.{seat}.win", SEATS, str(seat)), pl.when(pl.col("seat") == seat).then(win)


def _solo(run: Run) -> Iterator[tuple[Measure, pl.Expr]]:
    """Yield the solo measures. A loss has no rating, and counts as no stars."""
    about, win = run.solo, pl.col("win")
    yield Measure("solo.met", SOLO, "", "share", WIN_TOLERANCE), win
    for key, card in about.objectives.items():
        met = pl.when(pl.col("objective") == key).then(win)
        yield Measure(f"solo.{key}.met", SOLO, card.name, "share", WIN_TOLERANCE), met
    in_force = next(iter(about.scales.values()))
    yield Measure("solo.stars", SOLO, "", "stars", STAR_TOLERANCE), pl.col(in_force.column).fill_null(0)


class CardFigures:
    """One side's card values: a measure for each card in play, and the mean of those in play on every side."""

    def __init__(self, kind: KindLogs, cards: Sequence[ChangedCard], pooled: Sequence[str], about: About) -> None:
        arms = dict(kind.cards.filter("valued").select("card", "arm").rows())
        self.deals, self.arms = ByDeal(kind.main), kind.main.arms
        members = {f"{kind.kind}.{card.card}.value": (card.name, [card.card]) for card in cards if card.card in arms}
        if len(pooled) > 1:
            members = {f"{kind.kind}.value": (f"Mean of {len(pooled)} {kind.noun}s", list(pooled))} | members
        texts = about.card_kind(kind.kind).cards
        marks = {name: pool_mark([texts[card].mark for card in own]) for name, (_, own) in members.items()}
        self.measures = {
            name: Measure(name, CARDS, subject, "points", kind.tolerance, in_solo=bool(about.solo), mark=marks[name])
            for name, (subject, _) in members.items()
        }
        self._places = {name: [self.arms.index(arms[card]) for card in own] for name, (_, own) in members.items()}

    def figures(self, deals: range, measures: Sequence[str]) -> Floats:
        """Return figures as `LineUpFigures` does. The mean needs a position at which all its cards could be put in."""
        values = values_by_deal(self.deals, deals, self.arms)
        none = np.full(len(deals), np.nan)
        return np.column_stack(
            [values[:, self._places[name]].mean(axis=1) if name in self._places else none for name in measures]
        )
