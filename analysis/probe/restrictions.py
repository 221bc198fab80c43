"""Restricted play: what one seat loses by giving up a kind of move."""

import polars as pl

from analysis.format.matches import ProbeLogs
from analysis.probe.contests import TOLERANCE, contest_of, contest_results, examples
from analysis.stats.verdicts import DIRECTION, SIZE, STRENGTH, first_that_holds, judge

SOLO_POINTS = 1
"""In solo the score sets the rating, so a move that is worth over this matters even if it changes no win."""


def restrictions(logs: ProbeLogs, players: int) -> pl.DataFrame:
    """Return what each restriction costs, the costliest first. `low` and `high` bound `wins_lost`."""
    contests = [contest_of(logs, "never", variant.strategy, logs.strategy, players) for variant in logs.never.values()]
    judged = contest_results(contests).sort("gain", maintain_order=True)
    low, high = 0 - pl.col("gain_high"), 0 - pl.col("gain_low")
    points = SOLO_POINTS if players == 1 else float("inf")
    wins_lost, lead = judge(low, high, DIRECTION), judge(pl.col("lead_low"), pl.col("lead_high"), STRENGTH, points)
    tests = {
        "negligible": (judge(low, high, SIZE, TOLERANCE) == "small") & (lead == "fair"),
        "gains": wins_lost == "below",
        "matters": (wins_lost == "above") | (lead == "weak"),
    }
    table = judged.select(
        pl.Series("kind", list(logs.never), pl.String).gather(judged["contest"]),
        "games",
        "deals",
        wins_lost=0 - pl.col("gain"),
        low=low,
        high=high,
        points_lost=0 - pl.col("lead"),
        points_lost_low=0 - pl.col("lead_high"),
        points_lost_high=0 - pl.col("lead_low"),
        verdict=first_that_holds(tests),
        tolerance=pl.lit(TOLERANCE),
    )
    flagged = zip(judged["contest"], table["verdict"].is_in(["negligible", "gains"]), strict=True)
    return table.hstack(examples([contests[number] if flag else None for number, flag in flagged]))
