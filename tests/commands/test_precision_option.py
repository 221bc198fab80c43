"""`--precision` in `sim batch`, `sim compare` and `sim sweep`, and the commands that offer it."""

import shlex
import shutil
from pathlib import Path

import polars as pl
import pytest

import sim as api
from analysis.format.run import Run
from analysis.topics import analyze
from reports.contents import chapters
from tests.support import FOUR_PLAYERS, SOLO, logged, sim

RANDOM = ("--set", "players=random,random", "--set", "rules.rounds=1")
QUICK = {"set": ["players=random,random", "rules.rounds=1"], "no_report": True}


def widest(table, *starts):
    """In percentage points."""
    return max(50 * (table[f"{start}high"] - table[f"{start}low"]).max() for start in starts or [""])


def test_a_batch_reaches_the_precision_and_is_the_batch_of_so_many_games():
    results = api.batch(FOUR_PLAYERS, precision="4%", **QUICK)
    assert 3.6 < widest(results.table("seats")) < 4.1
    assert results.log("players").equals(api.batch(FOUR_PLAYERS, games=results.config["games"], **QUICK).log("players"))


def test_a_resumed_run_ends_with_the_same_games_and_a_finer_precision_extends_it():
    def play(out, precision, *more):
        return sim("batch", FOUR_PLAYERS, *RANDOM, "--precision", precision, "--no-report", "--out", out, *more)

    play("whole", 5, "--jobs", 1)
    play("run", 8, "--jobs", 2)
    max(Path("run/games").iterdir()).unlink()
    assert play("run", 5, "--resume").exit_code == 0
    assert logged("run", "players").equals(logged("whole", "players"))
    assert "Played 0 games" in play("run", 5, "--resume").stderr
    assert "cannot be cut" in play("run", 8, "--resume").stderr


def test_each_skill_level_reaches_it_though_a_one_sided_line_up_needs_few_games():
    changes = ["players=heuristic,random", "skill.strategy=random"]
    results = api.batch(FOUR_PLAYERS, precision=6, set=changes, no_report=True)
    assert 5.2 < widest(results.table("seats_by_skill")) < 6.2
    assert results.config["games"] < results.config["skill"]["games"]


def test_each_solo_objective_reaches_it():
    assert 6.5 < widest(api.batch(SOLO, precision=8, no_report=True).table("solo_objectives")) < 8.4


def test_a_comparison_reaches_it_in_the_changes_and_a_sweep_at_every_table():
    table = api.compare(FOUR_PLAYERS, change="rules.rounds=2", precision=6, **QUICK).table("compare")
    assert 5 < widest(table.filter(unit="share"), "", "before_", "after_") < 6.4
    table = api.sweep(FOUR_PLAYERS, "players", [4, 2], precision=6, **QUICK).table("sweep")
    assert 5 < widest(table.filter(pl.col("group") == "seats"), "mean_") < 6.2


@pytest.mark.parametrize(
    ("words", "topic"),
    [(["batch"], "Seats"), (["compare", "--change", "rules.start_reputation=6"], "Seat fairness")],
)
def test_the_command_beside_an_undecided_verdict_settles_it(words, topic):
    def verdict(out, *words):
        assert sim(*words, "--no-report", "--out", out).exit_code == 0
        run = Run(Path(out))
        found = chapters(run, analyze(run, ["compare"] if run.compare else ["seats"]))
        return next(verdict for chapter in found for verdict in chapter.verdicts if verdict.topic == topic)

    first = verdict("few", words[0], shutil.copy(FOUR_PLAYERS, "game.toml"), *words[1:], *RANDOM, "--games", 30)
    assert (first.standing, "--precision" in first.command) == ("open", True)
    assert verdict("more", *shlex.split(first.command)[1:]).standing != "open"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--precision", 0.01], "If you mean 1 in 100, give --precision 1."),
        (["--precision", "1e-9"], "would take millions of games. The least is 0.1."),
        (["--precision", 0], "is not a number above 0"),
        (["--precision", "nan"], "It is in percentage points"),
        (["--precision", "fine"], "It is in percentage points"),
        (["--precision", 1, "--games", 5], "--precision and --games each say how many games to play."),
        (["--precision", 1, "--set", "games=5"], "--precision and --set games"),
        (["--precision", 0.1, "--set", "players=mcts,mcts"], "a day or more of one core"),
    ],
)
@pytest.mark.parametrize("command", ["batch", "compare"])
def test_a_bad_precision_is_refused_before_any_game(command, options, message):
    result = sim(command, FOUR_PLAYERS, *options)
    assert (result.exit_code, message in result.stderr, Path("runs").exists()) == (2, True, False)
