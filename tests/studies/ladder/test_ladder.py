import json
from pathlib import Path

import polars as pl
import pytest

from sim.run.execution.batch import Batch
from sim.studies.ladder.study import time_decisions
from sim.studies.matches import with_line_up
from strategies.catalog import parse_strategy
from tests.studies.ladder.ladders import LOGS
from tests.support import CONFIGS, FOUR_PLAYERS, logged, plan_for, play, sim

SEARCH = "mcts:rollouts=2,policy=random"
THREE = ["random", "heuristic", SEARCH]


@pytest.fixture(autouse=True)
def _time_briefly(monkeypatch):
    monkeypatch.setattr("sim.studies.ladder.study.ENOUGH_SECONDS", 0.001)


def test_one_and_two_jobs_give_the_same_games_and_ratings():
    for jobs in (1, 2):
        sim("ladder", FOUR_PLAYERS, *THREE, "--games", 8, "--jobs", jobs, "--no-report", "--out", jobs)
        assert sim("analyze", jobs, "ladder").exit_code == 0
    for table in ("games", "players", "cards"):
        assert logged("1/studies/ladder", table).equals(logged("2/studies/ladder", table))
    one, two = (pl.read_csv(f"{jobs}/tables/ladder.csv") for jobs in (1, 2))
    assert one.columns[:4] == ["strategy", "rating", "low", "high"]
    assert one.drop("seconds_per_decision").equals(two.drop("seconds_per_decision"))
    assert not Path("1/games").exists()


def test_a_rung_plays_the_games_of_a_batch_with_its_line_up():
    options = ["--games", 5, "--seed", 7, "--players", 3, "--set", "log=moves", "--no-report", "--out", "run"]
    assert "Playing 6 games a rung" in sim("ladder", FOUR_PLAYERS, *THREE, *options).stderr
    batch = play(plan_for([SEARCH, "heuristic", "heuristic"], games=6, seed=7, log="moves"))
    assert len(batch) == 4
    for table, rows in batch.items():
        assert logged(LOGS, table).filter(rung=1).select(rows.columns).equals(rows)
    assert logged(LOGS, "games").filter(rung=1).select("challenger", "opponent").unique().rows() == [
        (SEARCH, "heuristic")
    ]


def test_batch_plays_the_line_up_and_then_the_ladder_each_with_its_own_games():
    ladder = ["--set", 'ladder.strategies=["random", "heuristic"]', "--set", "ladder.games=8"]
    sim("batch", CONFIGS / "dogpark_ladder.toml", "--games", 5, *ladder, "--no-report", "--out", "run")
    assert (logged("run", "games").height, logged(LOGS, "games").height) == (5, 8)
    manifest = json.loads(Path("run/run.json").read_text())
    assert manifest["config"]["ladder"] == {"strategies": ["random", "heuristic"], "games": 8}


def stop_after(monkeypatch, batches, error):
    play_batch, calls = Batch.play, iter(range(batches))

    def play_or_stop(batch, *arguments):
        if next(calls, None) is None:
            raise error
        play_batch(batch, *arguments)

    monkeypatch.setattr(Batch, "play", play_or_stop)


@pytest.mark.parametrize(
    ("error", "code", "players", "words"),
    [
        (KeyboardInterrupt(), 130, 4, "8 finished games are saved in run"),
        (OSError("No space left on device"), 1, 1, "run: play stopped after 8 saved games"),
    ],
)
def test_a_stopped_ladder_keeps_its_games_and_says_that_it_is_partial(monkeypatch, error, code, players, words):
    stop_after(monkeypatch, 1, error)
    result = sim("ladder", FOUR_PLAYERS, *THREE, "--games", 8, "--players", players, "--out", "run")
    assert (result.exit_code, words in result.stderr) == (code, True)
    assert f"stopped on the rung of {SEARCH if players > 1 else 'heuristic'}" in result.stderr
    assert "partial: it holds 8 of the 24 games planned" in sim("report", "run").stdout
    assert SEARCH not in pl.read_csv("run/tables/ladder.csv")["strategy"]


def test_a_ladder_that_never_started_leaves_the_line_up_whole(monkeypatch):
    stop_after(monkeypatch, 1, RuntimeError("a strategy failed"))
    with pytest.raises(RuntimeError):
        sim("batch", FOUR_PLAYERS, "--games", 5, "--set", "ladder.games=4", "--out", "run")
    summary = sim("analyze", "run").stdout
    assert "The ladder is partial: it holds 0 of the 12 games" in summary
    assert "Wins by seat" in summary


def test_a_decisions_time_grows_with_the_search_budget():
    def seconds(text):
        timing = time_decisions(with_line_up(plan_for(["random"]), [text], {text: parse_strategy(text)}, 1))
        return timing.seconds / timing.decisions

    assert seconds("mcts:rollouts=256,policy=random") > 4 * seconds("mcts:rollouts=8,policy=random")
