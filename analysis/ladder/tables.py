"""The ladder: a rating for each strategy, and how each rung went."""

from collections.abc import Iterator, Sequence

import numpy as np
import polars as pl

from analysis.format.about import SoloRules
from analysis.format.logs import Logs
from analysis.format.matches import LadderLogs
from analysis.format.run import Run
from analysis.format.series import read_together
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate, in_order, judge_shares, widen
from analysis.stats.intervals import MAX_UNITS, Floats
from analysis.stats.ratings import fit_ratings

ANCHOR = "heuristic"
"""The strategy that is rated 0, so that ladders can be compared. If it did not play, the middle one is."""
PAIR = ["challenger", "opponent"]
MEASURES = {"win": pl.col("win"), "score": pl.col("score")}


def ladder(run: Run) -> dict[str, pl.DataFrame]:
    """Return the ladder's tables, or nothing if the run has no ladder games."""
    logs, seats = run.ladder, len(run.line_up)
    if logs is None or not logs.games:
        return {}
    tables = solo_ladder(logs, run.solo) if seats == 1 else _rated(logs, seats)
    tables["ladder"] = tables["ladder"].join(logs.described, on="strategy", maintain_order="left")
    return tables


def _rated(logs: LadderLogs, seats: int) -> dict[str, pl.DataFrame]:
    ranking = _ratings(logs, seats)
    names = ranking["strategy"].to_list()
    return {"ladder": ranking, "ladder_pairs": in_order(_pairs(logs, seats), challenger=names, opponent=names)}


def _results(logs: LadderLogs) -> Iterator[pl.DataFrame]:
    """Yield a row for each game, with how many opponents finished `before` the challenger, and `level` with it."""
    is_challenger = pl.col("strategy") == pl.col("challenger")
    for rows in logs.players("rung", "game", "challenger", "strategy", "rank", "win", "score"):
        own = rows.filter(is_challenger).select("rung", "game", "deal", "rank", "win", "score")
        others = rows.filter(~is_challenger).select("rung", "game", their_rank="rank", their_score="score")
        yield (
            own.join(others, on=["rung", "game"])
            .group_by("rung", "game", "deal", "win")
            .agg(
                before=(pl.col("their_rank") < pl.col("rank")).sum(),
                level=(pl.col("their_rank") == pl.col("rank")).sum(),
                lead=(pl.col("score") - pl.col("their_score")).mean(),
            )
            .sort("rung", "game")
        )


def count_places(logs: LadderLogs, seats: int) -> Floats:
    """Return the challenger's places, as `fit_ratings` takes them. A tie for k places counts 1/k in each."""
    index = {rung.number: place for place, rung in enumerate(logs.rungs)}
    before, level = pl.col("before"), pl.col("level")
    shares = {str(place): ((before <= place) & (place <= before + level)) / (level + 1) for place in range(seats)}
    counts = np.zeros((MAX_UNITS, len(index), seats))
    for games in _results(logs):
        deals = games.select("rung", "deal", **shares).group_by("rung", "deal", maintain_order=True).mean()
        cells = ((deals["deal"] % MAX_UNITS).to_numpy(), deals["rung"].replace_strict(index).to_numpy())
        np.add.at(counts, cells, deals.select(list(shares)).to_numpy())
    return counts[counts.any(axis=(1, 2))]


def _ratings(logs: LadderLogs, seats: int) -> pl.DataFrame:
    index = {name: number for number, name in enumerate(logs.strategies)}
    pairs = np.array([[index[rung.challenger], index[str(rung.opponent)]] for rung in logs.rungs])
    ratings = fit_ratings(pairs, count_places(logs, seats))
    order = ratings.order.tolist()
    anchor = order.index(index[ANCHOR]) if ANCHOR in index else len(order) // 2
    rows = []
    for place, number in enumerate(order):
        name, swept = logs.strategies[number], ratings.swept[min(place, anchor) : max(place, anchor)].any()
        row: dict[str, object] = {"strategy": name}
        row |= zip(("rating", "low", "high"), ratings.gap(number, order[anchor]), strict=True)
        row |= {"games": logs.games_of(name), "anchor": place == anchor}
        row |= {"bound": ("lower" if place < anchor else "upper") if swept else None}
        if place + 1 < len(order):
            row |= zip(("gap", "gap_low", "gap_high"), ratings.gap(number, order[place + 1]), strict=True)
            row |= {"swept": bool(ratings.swept[place])}
        rows.append(row)
    return pl.DataFrame(rows, schema_overrides={"bound": pl.String})


def _pairs(logs: LadderLogs, seats: int) -> pl.DataFrame:
    ahead = 1 - (pl.col("before") + pl.col("level") / 2) / (seats - 1)
    measures = {"win": pl.col("win"), "ahead": ahead, "lead": pl.col("lead")}
    sums = sum_by_deal(_results(logs), ["rung"], measures)
    wins = sums.filter(measure="win")
    return widen(estimate(sums, ["win", "ahead"], signed=["lead"]), ["rung"], list(measures)).select(
        pl.Series("challenger", [rung.challenger for rung in logs.rungs]),
        pl.Series("opponent", [rung.opponent for rung in logs.rungs]),
        wins["n"].cast(pl.Int64).alias("games"),
        "win",
        pl.col("win_low").alias("low"),
        pl.col("win_high").alias("high"),
        wins["deals"].cast(pl.Int64),
        judge_shares(wins, 1 / seats),
        "^ahead.*$",
        judge_shares(sums.filter(measure="ahead"), 1 / 2).alias("ahead_verdict"),
        "^lead.*$",
        "rung",
    )


def solo_ladder(logs: LadderLogs, about: SoloRules) -> dict[str, pl.DataFrame]:
    """Return the tables of a solo ladder: the ranking, the results by Solo Objective, and each pair.

    Every strategy plays the same deals alone, and its rating is the share of Solo Objectives met.
    """
    ranking = (
        in_order(_solo_results(logs, ["strategy"]), strategy=logs.strategies)
        .sort("win", "score", descending=True, maintain_order=True)
        .select("strategy", pl.col("win").alias("rating"), "low", "high", "games", "^score.*$")
    )
    names = ranking["strategy"].to_list()
    by_objective = _solo_results(logs, ["strategy", "objective"])
    objectives = in_order(by_objective, strategy=names, objective=list(about.objectives))
    return {"ladder": ranking, "ladder_objectives": objectives, "ladder_pairs": solo_pairs(logs.rungs, names)}


def _solo_results(logs: LadderLogs, by: list[str]) -> pl.DataFrame:
    estimates = estimate(sum_by_deal(logs.players(*by, *MEASURES), by, MEASURES), ["win"])
    games = estimates.filter(measure="win").select(*by, games="count")
    return games.join(widen(estimates, by, list(MEASURES)), on=by).rename({"win_low": "low", "win_high": "high"})


def solo_pairs(logs: Sequence[Logs], names: list[str]) -> pl.DataFrame:
    """Return each strategy's gain over each one below it, on the deals that both played.

    A gain in success lies from -1 to 1. It is moved to lie from 0 to 1, so that it gets the interval of a share.
    """
    measures = {"gain": (1 + pl.col("win") - pl.col("win_right")) / 2, "lead": pl.col("score") - pl.col("score_right")}
    sums = in_order(sum_by_deal(_shared_deals(logs, names), PAIR, measures), challenger=names, opponent=names)
    gains = sums.filter(measure="gain")
    return widen(estimate(sums, ["gain"], signed=["lead"]), PAIR, list(measures)).select(
        *PAIR,
        gains["n"].cast(pl.Int64).alias("games"),
        *((2 * pl.col(f"gain{end}") - 1).alias(end.strip("_") or "gain") for end in ("", "_low", "_high")),
        judge_shares(gains, 1 / 2),
        "^lead.*$",
    )


def _shared_deals(logs: Sequence[Logs], names: list[str]) -> Iterator[pl.DataFrame]:
    ranked = pl.Enum(names)
    for rows in read_together(logs, "deal", "strategy", *MEASURES):
        both = rows.rename({"strategy": "challenger"}).join(rows.rename({"strategy": "opponent"}), on="deal")
        yield both.filter(pl.col("challenger").cast(ranked) < pl.col("opponent").cast(ranked))
