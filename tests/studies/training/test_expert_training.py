import shlex
from pathlib import Path

import polars as pl
import pytest

from sim.studies.training.expert.editions import SOURCE, random_edition
from sim.studies.training.expert.learner import Learner
from strategies.learning.network_file import NetworkFile
from tests.support import FOUR_PLAYERS, PARKS, SOLO, plan_for, play, sim

SHORT = ["--expert", "--games", 640, "--jobs", 2]


def digest(folder):
    return NetworkFile.read(Path(folder, "network.npz")).digest


def test_training_from_nothing_beats_the_heuristic_and_says_what_it_gained():
    options = ["--players", 2, "--weights", "none", "--varied", 0, "--games", 12_000, "--out", "trained"]
    result = sim("train", FOUR_PLAYERS, "--expert", *options)
    gain = pl.read_csv("trained/tables/gain.csv").filter(measure="win_against_heuristic").row(0, named=True)
    curve = pl.read_csv("trained/tables/learning_curve.csv")
    assert gain["before"] == pytest.approx(0.5, abs=0.03)  # a blank network is the heuristic, but for ties
    assert gain["low"] > 0
    assert (curve.height, curve["games"][0], curve["games"][-1] >= 12_000) == (11, 0, True)
    assert "Games learned from" in Path("trained/charts/learning_curve.svg").read_text(encoding="utf-8")
    assert "Play them as: expert:net=trained/network.npz" in result.stdout


def test_the_command_in_a_network_makes_it_again():
    sim("train", PARKS, "--expert", "--games", 100, "--set", "rules.seasons=2", "--no-report", "--out", "first")
    sim(*shlex.split(NetworkFile.read(Path("first/network.npz")).command)[1:], "--no-report", "--out", "second")
    shipped = plan_for(["expert"] * 4, "parks")
    assert digest("first") == digest("second")
    assert digest("first") != shipped.specs["expert"].network_in_force(shipped.heuristics, shipped.tables).digest


def test_a_stopped_training_keeps_its_network_and_resumes_to_the_same_one(monkeypatch):
    sim("train", SOLO, *SHORT, "--out", "whole")
    learn = Learner.learn

    def stop_halfway(learner, last_step, *arguments):
        if learner.steps_done == 2:
            raise KeyboardInterrupt
        learn(learner, last_step, *arguments)

    with monkeypatch.context() as patch:
        patch.setattr(Learner, "learn", stop_halfway)
        stopped = sim("train", SOLO, *SHORT, "--out", "parts")
    assert "The network so far is saved, untested" in stopped.stderr
    assert digest("parts") != digest("whole")
    sim("train", SOLO, *SHORT, "--out", "parts", "--resume")
    assert digest("parts") == digest("whole")
    for table in ("gain", "learning_curve"):
        assert Path(f"parts/tables/{table}.csv").read_bytes() == Path(f"whole/tables/{table}.csv").read_bytes()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ([*SHORT, "--varied", 0.5], '"--varied" was 0.2'),
        ([*SHORT, "--weights", "none"], "the weights to start from differ"),
        ([*SHORT, "--games", 1280], "the training is of 640 games"),
        (SHORT[1:], '"--expert" was true'),
    ],
)
def test_another_training_is_not_resumed(options, message):
    sim("train", SOLO, *SHORT, "--no-report", "--out", "trained")
    result = sim("train", SOLO, *options, "--out", "trained", "--resume")
    assert result.exit_code == 2
    assert message in " ".join(result.stderr.split())


def test_a_damaged_checkpoint_is_named():
    sim("train", SOLO, *SHORT, "--no-report", "--out", "trained")
    Path("trained/learner.npz").write_bytes(Path("trained/learner.npz").read_bytes()[:5000])
    assert "learner.npz: this file is damaged" in sim("train", SOLO, *SHORT, "--out", "trained", "--resume").stderr


@pytest.mark.parametrize("options", [["--varied", 0.5], ["--expert", "--varied", 1.5], ["--expert", "--varied", "nan"]])
def test_a_wrong_share_of_editions_is_refused_before_anything_is_written(options):
    result = sim("train", SOLO, *options)
    assert (result.exit_code, "--varied: give a share from 0 to 1" in result.stderr, list(Path().iterdir())) == (
        2,
        True,
        [],
    )


@pytest.mark.parametrize(
    ("game", "tables"), [("dogpark", {"dogs", "abilities", "rules"}), ("parks", {"parks", "gear", "rules"})]
)
def test_editions_vary_the_table_size_the_variants_and_the_cards_and_can_be_played(game, tables):
    plan = plan_for(["heuristic"] * 4, game, games=1)
    editions = [random_edition(plan, str(seed)) for seed in range(10)]
    edits = [{key for key, change in each.components.changes.items() if change.source == SOURCE} for each in editions]
    assert {key.partition(".")[0] for keys in edits for key in keys} >= tables
    assert 1 < min(len(each.line_up) for each in editions) < 4
    assert any(each.variants for each in editions)
    assert random_edition(plan, "3").components.cells == editions[3].components.cells
    assert [play(each)["games"].height for each in editions] == [1] * 10
