"""The shape of a game, on logs whose truth is known."""

from pathlib import Path

import polars as pl
import pytest

from analysis.format.run import Run
from analysis.topics import analyze
from tests.support import FOUR_PLAYERS, logged, save_log, sim


def run_with(*games):
    """A run of two players, in which these games' scores by round are repeated ten times."""
    count = 10 * len(games)
    sim("batch", FOUR_PLAYERS, "--players", 2, "--games", count, "--jobs", 1, "--no-report", "--out", "run")
    scores = pl.Series([seat for game in games * 10 for seat in game])
    for path in Path("run/players").iterdir():
        rows = pl.read_parquet(path)
        rows = rows.with_columns(round_scores=scores.gather(2 * rows["game"] + rows["seat"]))
        rows = rows.with_columns(score=pl.col("round_scores").list.last())
        save_log(rows.with_columns(win=(pl.col("score") == pl.max("score").over("game")).cast(pl.Float64)), path)
    return Run(Path("run"))


def test_the_curve_and_the_leaders_follow_the_round_scores():
    tables = analyze(run_with(([1, 5, 9, 20], [3, 5, 6, 10]), ([2, 7, 7, 10], [2, 3, 10, 20])), ["shape"])
    curve = tables["score_curve"].select("round", "mean", "p5", "p95").rows()
    assert curve == [(1, 2, 1, 3), (2, 5, 3, 7), (3, 8, 6, 10), (4, 15, 10, 20)]
    assert tables["round_leaders"].select("round", "win").rows() == [(1, 0.25), (2, 0.25), (3, 1)]
    means = logged("run", "games").select("turns", "decisions").mean().row(0)
    assert tables["game_length"]["mean"].to_list() == pytest.approx(means)


def test_a_gap_opens_in_the_round_from_which_it_stays_at_half_its_size():
    run = run_with(([9, 11, 26, 40], [0, 10, 20, 30]), ([9, 12, 27, 41], [0, 10, 20, 30]))
    assert analyze(run, ["why"])["seat_gaps"].select("lead", "opens").rows() == [(10.5, 3), (-10.5, 3)]
