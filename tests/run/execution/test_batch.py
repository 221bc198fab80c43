import json
import signal
import sys
import time
from pathlib import Path

import polars as pl
import pytest

from sim.run.execution import batch
from sim.run.storage.parquet import log_bytes
from tests.support import FOUR_PLAYERS, SOLO, logged, plan_for, play, sim, start_sim

TABLES = ("games", "players", "cards", "moves")
MIXED = ["--set", 'players=["mcts:rollouts=4", "heuristic", "random"]', "--set", "log=moves", "--no-report"]


def test_the_same_seed_gives_the_same_rows_in_any_process_with_any_jobs_or_chunks(monkeypatch):
    start_sim("batch", FOUR_PLAYERS, *MIXED, "--games", 18, "--jobs", 2, "--out", "two").communicate()
    sim("batch", FOUR_PLAYERS, *MIXED, "--games", 18, "--jobs", 1, "--out", "one")
    monkeypatch.setattr(batch, "CHUNK_GAMES", 3)
    sim("batch", FOUR_PLAYERS, *MIXED, "--games", 18, "--jobs", 3, "--out", "small")
    assert [len(list(Path(run, "games").iterdir())) for run in ("one", "two", "small")] == [1, 2, 6]
    for table in TABLES:
        assert logged("one", table).equals(logged("two", table))
        assert logged("one", table).equals(logged("small", table))


def test_a_shorter_batch_is_a_prefix_of_a_longer_one():
    for games in (6, 15):
        sim("batch", FOUR_PLAYERS, *MIXED, "--games", games, "--out", games)
    for table in TABLES:
        assert logged("15", table).filter(pl.col("game") < 6).equals(logged("6", table))


def test_a_game_played_alone_equals_that_game_in_a_batch():
    plan = plan_for(["mcts:rollouts=4", "heuristic", "random"], games=9, log="moves")
    whole, alone = play(plan), play(plan, range(7, 8))
    assert all(whole[table].filter(game=7).equals(alone[table]) for table in TABLES)


def test_a_range_too_long_for_the_log_buffers_comes_back_whole():
    logs = play(plan_for(["random"] * 4, games=5000, log="moves"))
    assert logs["games"]["game"].to_list() == list(range(5000))
    by_game = logs["moves"].group_by("game").len().sort("game")
    assert by_game["len"].to_list() == logs["games"]["decisions"].to_list()
    assert logs["cards"].filter(kind="dog", kept=True).group_by("game", "seat").len()["len"].to_list() == [8] * 20_000


def test_no_two_deals_are_alike_within_a_seed_or_across_seeds():
    games = pl.concat(play(plan_for(["random"] * 4, games=500, seed=seed))["games"] for seed in (1, 2))
    assert games.select("awards", "forecasts", "location_bonuses").n_unique() == 1000


def test_a_deal_keeps_its_cards_whoever_plays_it():
    def deals(players):
        logs = play(plan_for(players, games=12))
        dealt = logs["cards"].filter(kind="objective").group_by("game").agg("card")
        games = logs["games"].select("game", "deal", "awards", "forecasts", "location_bonuses")
        return games.join(dealt, on="game").drop("game").unique().sort("deal")

    assert deals(["heuristic", "random", "random"]).equals(deals(["random"] * 3).head(4))


@pytest.mark.parametrize(
    ("line_up", "rotations"), [("hhhh", 1), ("hrrr", 4), ("hhrr", 4), ("hrhr", 2), ("hrr", 3), ("hr", 2), ("h", 1)]
)
def test_each_deal_is_played_once_in_each_distinct_rotation(line_up, rotations):
    names = [{"h": "heuristic", "r": "random"}[letter] for letter in line_up]
    players = play(plan_for(names, games=12))["players"]
    assert players["deal"].equals(players["game"] // rotations)
    first_deal = players.filter(deal=0).group_by("game", maintain_order=True).agg("strategy")["strategy"].to_list()
    assert first_deal == [names[-turn:] + names[:-turn] for turn in range(rotations)]


def test_the_game_count_is_rounded_up_to_whole_deals_with_a_note():
    result = sim("batch", FOUR_PLAYERS, *MIXED, "--games", 4, "--out", "run")
    assert "Playing 6 games" in result.stderr
    assert logged("run", "games").height == 6


def test_solo_games_take_the_four_objectives_in_turn():
    sim("batch", SOLO, "--games", 8, "--no-report", "--out", "run")
    assert logged("run", "players")["objective"].to_list() == ["novice", "intermediate", "expert", "legend"] * 2


def test_a_run_records_what_was_played():
    changes = ["--set", "dogs.beagle.treat=1", "--set", "variants=Gentle Walk"]
    sim("batch", FOUR_PLAYERS, "--games", 3, "--seed", 9, "--players", 2, *changes, "--no-report", "--out", "run")
    manifest = json.loads(Path("run/run.json").read_text())
    assert manifest["progress"] == {"planned": 3, "played": 3}
    assert manifest["config"] == {
        "game": "dogpark",
        "players": ["heuristic", "heuristic"],
        "games": 3,
        "seed": 9,
        "variants": ["gentle-walk"],
        "solo_objective": "all",
        "log": "games",
        "components": {},
        "add": {},
        "set": {"dogs.beagle.treat": "1"},
    }
    assert pl.read_csv("run/components/dogs.csv").filter(id="beagle")["treat"].item() == 1
    assert pl.read_csv("run/components/rules.csv").filter(id="start_toy")["value"].item() == "2"
    assert {path.name for path in Path("run").iterdir()} == {"run.json", "about.json", "components", *TABLES[:3]}


def test_runs_without_out_never_share_a_folder():
    for _ in range(3):
        sim("batch", SOLO, "--games", 1, "--no-report")
    assert len(list(Path("runs").iterdir())) == 3


def test_a_failure_to_write_stops_the_batch_with_a_message_and_keeps_whole_chunks(monkeypatch):
    def write_until_full(frame, path):
        if frame["game"].min() >= 20:
            raise OSError("No space left on device")
        return log_bytes(frame, path)

    monkeypatch.setattr("sim.run.storage.folder.log_bytes", write_until_full)
    monkeypatch.setattr(batch, "CHUNK_GAMES", 10)
    result = sim("batch", SOLO, "--games", 50, "--jobs", 1, "--out", "run")
    assert (result.exit_code, logged("run", "games").height) == (1, 20)
    assert "after 20 saved games" in result.stderr
    assert list(Path("run").rglob("*.partial")) == []
    assert "partial: it holds 20 of the 50 games" in sim("analyze", "run", "scores").stdout


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_stops_a_search_and_keeps_the_finished_games():
    process = start_sim("batch", SOLO, "--set", "players=mcts:rollouts=700", "--games", 100_000, "--out", "run")
    while not list(Path("run").glob("games/*")):
        assert process.poll() is None
        time.sleep(0.1)
    process.send_signal(signal.SIGINT)
    errors = process.communicate(timeout=120)[1]
    assert (process.returncode, "Traceback" in errors) == (130, False)
    assert json.loads(Path("run/run.json").read_text())["progress"]["played"] == logged("run", "games").height
