"""Each seat against the mean of the other seats in the same games, so that what a deal gives to all cancels out."""

from itertools import product
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from analysis.format.about import Taking
from analysis.format.run import Run
from analysis.line_up.cards_in_play import WEIGHT
from analysis.stats.estimates import estimate, widen
from analysis.stats.game_totals import GameTotals, Ratio, matrix_of
from analysis.stats.verdicts import DIRECTION, UNRESOLVED, judge

OPEN_SHARE = 0.5
"""A gap has opened once it is clear, and has reached this share of its final size."""
FEWEST_DEALS = 10
"""Fewer deals give no verdict. They may all agree by chance, which leaves an interval with no width."""


def why(run: Run) -> dict[str, pl.DataFrame]:
    """Return each seat's score, the parts of it and, if the logs have them, its cards and its score by round."""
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
    for names in run.batches(WEIGHT):
        players = run.read("players", names, ["game", "deal", "score", *parts, *(["round_scores"] if play else [])])
        games, deals = (players[column].to_numpy()[::seats] for column in ("game", "deal"))
        found = {"seat_gaps": players["score"].to_numpy()}
        if parts:
            found["seat_parts"] = players.select(parts).to_numpy()
        if play:
            cards = run.read("cards", names, ["game", "seat", "kind", "how"]).filter(pl.col("seat") < seats)
            found["seat_cards"] = np.column_stack([_taken(cards, games, seats, each) for each in play.takings.values()])
            found["seat_curve"] = matrix_of(players["round_scores"])
        for name, values in found.items():
            totals[name].add(deals, _measures(values.reshape(len(games), seats, -1), name == "seat_cards"))
    tables = {name: _table(run, totals[name].table(), key) for name, (key, _) in groups.items()}
    gaps = tables.pop("seat_gaps").drop("part")
    return tables | ({"seat_gaps": _with_openings(gaps, tables.get("seat_curve"))} if seats > 1 else {})


def _taken(cards: pl.DataFrame, games: NDArray[Any], seats: int, taking: Taking) -> NDArray[Any]:
    """Return how many cards each seat of each game took in this way."""
    own = cards.filter(pl.col("kind") == taking.kind, pl.col("how").is_in(taking.how))
    holders = np.searchsorted(games, own["game"].to_numpy()) * seats + own["seat"].to_numpy()
    return np.bincount(holders, minlength=len(games) * seats)


def _measures(values: NDArray[Any], with_ratio: bool) -> dict[str, Ratio]:
    """Return the measures of values that are given by game, seat and group."""
    measures: dict[str, Ratio] = {"mean": (values, 1)}
    if rivals := values.shape[1] - 1:
        others = values.sum(axis=1, keepdims=True) - values
        measures["lead"] = (rivals * values - others, rivals)
        if with_ratio:
            measures["more"] = (rivals * values - others, others)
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
