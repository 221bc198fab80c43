"""The solo ladder, where every strategy plays the same deals alone. A rating is the share of Solo Objectives met."""

from collections.abc import Iterator

import polars as pl

from analysis.format.about import SoloRules
from analysis.format.ladder import LadderLogs
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate, in_order, judge_shares, widen

PAIR = ["challenger", "opponent"]
MEASURES = {"win": pl.col("win"), "score": pl.col("score")}


def solo_ladder(logs: LadderLogs, about: SoloRules) -> dict[str, pl.DataFrame]:
    """Return the tables of a solo ladder: the ranking, the results by Solo Objective, and each pair."""
    ranking = (
        in_order(_results(logs, ["strategy"]), strategy=logs.strategies)
        .sort("win", "score", descending=True, maintain_order=True)
        .select("strategy", pl.col("win").alias("rating"), "low", "high", "games", "^score.*$")
    )
    names = ranking["strategy"].to_list()
    objectives = in_order(_results(logs, ["strategy", "objective"]), strategy=names, objective=list(about.objectives))
    return {"ladder": ranking, "ladder_objectives": objectives, "ladder_pairs": _pairs(logs, names)}


def _results(logs: LadderLogs, by: list[str]) -> pl.DataFrame:
    estimates = estimate(sum_by_deal(logs.players(*by, *MEASURES), by, MEASURES), ["win"])
    games = estimates.filter(measure="win").select(*by, games="count")
    return games.join(widen(estimates, by, list(MEASURES)), on=by).rename({"win_low": "low", "win_high": "high"})


def _pairs(logs: LadderLogs, names: list[str]) -> pl.DataFrame:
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


def _shared_deals(logs: LadderLogs, names: list[str]) -> Iterator[pl.DataFrame]:
    ranked = pl.Enum(names)
    for rows in logs.side_by_side("deal", "strategy", *MEASURES):
        both = rows.rename({"strategy": "challenger"}).join(rows.rename({"strategy": "opponent"}), on="deal")
        yield both.filter(pl.col("challenger").cast(ranked) < pl.col("opponent").cast(ranked))
