"""Luck and skill: how much of a result the deal decides, and how often the better strategy wins."""

import polars as pl

from analysis.format.about import SoloRules
from analysis.format.matches import MatchLogs, ProbeLogs
from analysis.probe.contests import contest_of, contest_results
from analysis.probe.variance import SOURCES, VarianceComponents
from analysis.stats.verdicts import DIRECTION, judge

LUCK = {"result": pl.String, "source": pl.String} | dict.fromkeys(("share", "low", "high", "variance"), pl.Float64)


def luck(match: MatchLogs, solo: SoloRules | None) -> pl.DataFrame:
    """Return the shares of a result's variance that come from the deal, the seat and the play.

    Points are the lead over the average opponent. In solo they are the score, and Solo Objectives are kept apart.
    """
    seats, score = len(match.line_up), pl.col("score")
    group, groups = ("objective", list(solo.objectives)) if solo else ("seat", list(range(seats)))
    points = score if solo else (score - score.mean().over("game")) * seats / (seats - 1)
    results = {"points": points, "win": pl.col("win")}
    cells = {
        "points": VarianceComponents(len(groups), None if solo else 0),
        "win": VarianceComponents(len(groups), None if solo else 1 / seats),
    }
    deals = 0
    luckiest: list[pl.DataFrame] = []
    for rows in match.players("game", group, "score", "win"):
        replayed = (
            rows.with_columns(pl.col(group).replace_strict(groups, range(len(groups))).alias("group"), **results)
            .group_by("deal", "group", maintain_order=True)
            .agg(
                pl.col(list(results)).mean(),
                pl.col(list(results)).var().name.suffix(" variance"),
                pl.min("game"),
                replays=pl.len().cast(pl.Float64),
            )
        )
        for name, own in cells.items():
            own.add(*(replayed[key].to_numpy() for key in ("deal", "group", name, f"{name} variance", "replays")))
        deals += replayed["deal"].n_unique()
        so_far = pl.concat([*luckiest, replayed])
        luckiest = [so_far.sort("win", "points", descending=True, maintain_order=True).head(1)]
    table = pl.DataFrame([row for name, own in cells.items() for row in _rows(name, own)], LUCK, orient="row")
    if not len(table):
        return table
    best = luckiest[0].row(0, named=True)
    return table.fill_nan(None).with_columns(
        games=match.games,
        deals=deals,
        replays=match.games // deals,
        strategy=pl.lit(match.line_up[0]),
        example_match=match.number,
        example_game=best["game"],
        example_seat=0 if solo else best["group"],
        example_win=best["win"],
    )


def _rows(result: str, cells: VarianceComponents) -> list[tuple[object, ...]]:
    split = cells.split()
    if split is None:
        return []
    rows = zip(SOURCES, split.share, split.low, split.high, split.variance, strict=True)
    return [(result, *row) for row in rows if cells.par is not None or row[0] != "seat"]


def skill(logs: ProbeLogs, players: int) -> pl.DataFrame:
    """Return the results of the probe's strategy, alone against a table of each weaker one."""
    rivals = [match.line_up[-1] for match in logs.with_role("skill")]
    judged = contest_results([contest_of(logs, "skill", logs.strategy, rival, players) for rival in rivals])
    return judged.select(
        pl.lit(logs.strategy).alias("strategy"),
        pl.Series("rival", rivals, pl.String).gather(judged["contest"]),
        pl.exclude("contest", "players"),
        verdict=judge(pl.col("gain_low"), pl.col("gain_high"), DIRECTION),
    )
