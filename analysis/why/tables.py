"""Each seat against the mean of the other seats in the same games, so that what a deal gives to all cancels out."""

from itertools import product
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.format.about import CourseOfPlay
from analysis.format.batches import Batch, Tally
from analysis.format.run import Run
from analysis.line_up.card_rows import kind_names, ways_to_take
from analysis.stats.estimates import estimate, widen
from analysis.stats.game_totals import GameTotals, Ratio
from analysis.stats.verdicts import DIRECTION, UNRESOLVED, judge

OPEN_SHARE = 0.5
"""A gap has opened once it is clear, and has reached this share of its final size."""
FEWEST_DEALS = 10
"""Fewer deals give no verdict. They may all agree by chance, which leaves an interval with no width."""


def why(run: Run) -> Tally:
    """Find each seat's score, the parts of it and, if the logs have them, its cards and its score by round."""
    seats, parts, play = len(run.line_up), list(run.about.score_parts), run.about.play
    groups: dict[str, tuple[str, list[Any]]] = {"seat_gaps": ("part", ["score"])}
    if parts:
        groups["seat_parts"] = ("part", parts)
    if play:
        groups["seat_cards"] = ("taking", list(play.takings))
        groups["seat_curve"] = ("round", list(range(1, play.rounds + 1)))
    totals = {
        name: GameTotals(pl.DataFrame(list(product(range(seats), values)), ["seat", key], orient="row"))
        for name, (key, values) in groups.items()
    }

    def add(batch: Batch) -> None:
        found = {"seat_gaps": batch.by_seat("score")[:, None]}
        if parts:
            found["seat_parts"] = np.stack([batch.by_seat(part) for part in parts], axis=1)
        if play:
            found["seat_cards"], found["seat_curve"] = _taken(run, play, batch), batch.by_seat("round_scores")
        for name, values in found.items():
            totals[name].add(batch.deal_starts, _measures(values, name == "seat_cards"))

    def tables() -> dict[str, pl.DataFrame]:
        found = {name: _table(run, totals[name].table(), key) for name, (key, _) in groups.items()}
        gaps = found.pop("seat_gaps").drop("part")
        return found | ({"seat_gaps": _with_openings(gaps, found.get("seat_curve"))} if seats > 1 else {})

    players = ["score", *parts, *(["round_scores"] if play else [])]
    return Tally(run, {"players": players, "cards": ["game", "seat", "kind", "how"] if play else []}, add, tables)


def _taken(run: Run, play: CourseOfPlay, batch: Batch) -> NDArray[Any]:
    """Return how many cards were taken, by seat, way of taking and game."""
    seats, kinds, ways = len(run.line_up), kind_names(run), ways_to_take(run)
    kind, how = batch.codes("cards", "kind", kinds), batch.codes("cards", "how", ways)
    holders = batch.rows["cards"]["seat"].to_numpy() * len(batch.games) + batch.card_games()
    counts = []
    for taking in play.takings.values():
        is_own = (kind == kinds.index(taking.kind)) & np.logical_or.reduce([how == ways.index(w) for w in taking.how])
        counts.append(np.bincount(holders, is_own, seats * len(batch.games))[: seats * len(batch.games)])
    return np.stack([own.reshape(seats, -1) for own in counts], axis=1)


def _measures(values: NDArray[Any], with_ratio: bool) -> dict[str, Ratio]:
    """Return the measures of values that are given by seat, group and game."""
    measures: dict[str, Ratio] = {"mean": (values, 1)}
    if rivals := len(values) - 1:
        others = values.sum(axis=0) - values
        measures["lead"] = (lead := rivals * values - others, rivals)
        if with_ratio:
            measures["more"] = (lead, others)
    return measures


def _table(run: Run, sums: pl.DataFrame, key: str) -> pl.DataFrame:
    """Return the means and the leads. The verdicts on the leads hold for the whole table at once."""
    by, signed = ["seat", key], ["lead", "more", *([] if key == "taking" else ["mean"])]
    measures = ["mean", *(["lead", *(["more"] if key == "taking" else [])] if len(run.line_up) > 1 else [])]
    table = widen(estimate(sums, [], signed=signed), by, measures).rename({"mean_low": "low", "mean_high": "high"})
    if "lead" in measures:
        leads = sums.filter(measure="lead")
        verdict = judge(pl.col("low"), pl.col("high"), DIRECTION._replace(level=UNRESOLVED))
        guarded = pl.when(pl.col("deals") >= FEWEST_DEALS).then(verdict).otherwise(pl.lit(UNRESOLVED))
        table = table.hstack(estimate(leads, [], len(leads), signed).select(verdict=guarded))
    return table.with_columns(games=pl.lit(run.games), strategy=pl.lit(", ".join(run.strategies)))


def _with_openings(gaps: pl.DataFrame, curve: pl.DataFrame | None) -> pl.DataFrame:
    """Add, for each seat that ends clearly ahead or behind, the round from which that gap stays open."""
    if curve is None:
        return gaps.with_columns(opens=pl.lit(None, pl.Int64))
    final = gaps.select("seat", final="lead", side="verdict").filter(pl.col("side") != UNRESOLVED)
    is_open = (pl.col("verdict") == pl.col("side")) & (pl.col("lead").abs() >= OPEN_SHARE * pl.col("final").abs())
    last_closed = pl.col("round").filter(~is_open).max().fill_null(0)
    opens = curve.join(final, on="seat").group_by("seat").agg(opens=pl.min_horizontal(last_closed + 1, pl.max("round")))
    return gaps.join(opens, on="seat", how="left", maintain_order="left")
