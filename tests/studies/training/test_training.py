import shlex
import signal
import sys
import time
import tomllib
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from reports.training import gain_verdict
from sim.studies.training.arena import Arena, measure_gain
from sim.studies.training.evaluation import fit_evaluation
from sim.studies.training.evolution import WeightSpace, line_search, schedule
from strategies.catalog import parse_strategy
from strategies.weights import RANGES, Fitted
from tests.support import CONFIGS, FOUR_PLAYERS, SOLO, plan_for, play, sim, start_sim


def weights_in(folder):
    return tomllib.loads(Path(folder, "weights.toml").read_text(encoding="utf-8"))


def test_training_mends_a_planted_fault_and_says_what_it_gained():
    Path("spendthrift.toml").write_text("occupied = 0.5\nstride = -2\nlast_stride = -2")  # it runs through the Park
    result = sim("train", SOLO, "--weights", "spendthrift.toml", "--games", 40_000, "--out", "trained")
    score = pl.read_csv("trained/tables/gain.csv").filter(measure="score").row(0, named=True)
    assert weights_in("trained")["stride"] > -1.5
    assert score["low"] > 2
    assert score["change"] == pytest.approx(score["after"] - score["before"])
    assert "The new weights win more often in dogpark_solo." in result.stdout
    assert sim("batch", SOLO, "--set", "players=heuristic:weights=trained/weights.toml", "--games", 4).exit_code == 0


def test_the_command_in_a_weights_file_makes_it_again_on_any_number_of_jobs():
    options = ["--games", 300, "--seed", 9, "--set", "rules.start_reputation=7", "--no-report"]
    sim("train", FOUR_PLAYERS, CONFIGS / "dogpark2p.toml", *options, "--jobs", 1, "--out", "first")
    text = Path("first/weights.toml").read_text(encoding="utf-8")
    sim(*shlex.split(text.splitlines()[1])[2:], "--no-report", "--jobs", 2, "--out", "second")
    assert Path("second/weights.toml").read_text(encoding="utf-8") == text
    assert "# the chance that a later recruit is of a given breed" in text


def test_parks_trains_on_the_smallest_budget():
    sim("train", CONFIGS / "parks2p.toml", "--games", 1, "--out", "trained")
    assert pl.read_csv("trained/tables/gain.csv")["measure"].to_list() == ["win", "score", "table_score"]
    assert weights_in("trained")["game"] == "parks"


@pytest.mark.parametrize(
    ("low", "high", "verdict"),
    [
        (0.01, 0.03, "win more often in mine."),
        (-0.01, 0.03, "No gain in wins"),
        (-0.03, -0.01, "win less often in mine. No gain"),
    ],
)
def test_a_gain_is_claimed_only_if_its_interval_shows_it(low, high, verdict):
    assert verdict in gain_verdict(pl.DataFrame([{"config": "mine", "measure": "win", "low": low, "high": high}]))


def test_a_change_for_the_worse_is_dropped_and_one_for_the_better_is_kept():
    plan = plan_for(["heuristic"])
    good, matches = plan.heuristics.weights(plan.tables), [(Arena(plan, 2), range(1000))]
    bad = good | {"stride": -2, "last_stride": -2}
    assert line_search(matches, good, bad) == good
    assert line_search(matches, bad, good)["stride"] > -0.6


@pytest.mark.parametrize("players", [1, 3])
def test_weights_gain_exactly_nothing_over_themselves(players):
    plan = plan_for(["heuristic"] * players)
    weights = plan.heuristics.weights(plan.tables)
    rows = list(measure_gain(Arena(plan, 2), weights, weights, range(30)))
    assert {(row["change"], row["low"], row["high"], row["games"]) for row in rows} == {(0, 0, 0, 30 * players)}
    assert players == 1 or rows[0]["before"] == pytest.approx(1 / 3)


def test_an_arena_plays_the_games_of_a_batch_and_orders_them_by_the_line_up():
    line_up = ["heuristic", "random", "casual"]
    plan = plan_for(line_up, games=12)
    strategies = [parse_strategy(text).make(plan.heuristics, plan.tables) for text in line_up]
    (results,) = Arena(plan, 1).play(list, [(strategies, range(4))])
    rows = play(plan)["players"]
    assert results["score"].T.tolist() == [rows.filter(strategy=text)["score"].to_list() for text in line_up]


def test_a_schedule_covers_the_games_asked_for_and_no_deal_twice():
    arenas = [Arena(plan_for(["heuristic"] * players), 1) for players in (2, 4)]
    generations = schedule(arenas, 100_000, 50)
    deals = [deal for generation in generations for deal in generation.deals]
    games = [generation.games for generation in generations]
    assert deals == list(range(50, 50 + len(deals)))
    assert sum(games[:-1]) < 100_000 <= sum(games)


@pytest.mark.parametrize("game", ["dogpark", "parks"])
def test_the_optimiser_starts_from_the_weights_and_cannot_leave_their_ranges(game):
    plan = plan_for(["heuristic"] * 4, game)
    start, hints = plan.heuristics.weights(plan.tables), plan.heuristics.tuned().weights_type.hints
    space = WeightSpace(plan.heuristics.tuned().weights_type, start)
    assert space.weights_at(space.origin) == pytest.approx(start, abs=0.02)
    for place in (-1e9, 1e9):
        far = space.weights_at(np.full_like(space.origin, place))
        assert all(RANGES[hints[name]][0] <= value <= RANGES[hints[name]][1] for name, value in far.items())


def test_the_evaluation_learns_that_an_award_is_worth_about_its_points():
    plan = plan_for(["heuristic"] * 4)
    hints, shipped = plan.heuristics.tuned().weights_type.hints, plan.heuristics.weights(plan.tables)
    fitted = fit_evaluation([plan], {name: 0 if hints[name] is Fitted else shipped[name] for name in hints}, range(400))
    assert 0.6 < fitted["judged_awards"] < 1.4
    assert {name for name in hints if hints[name] is not Fitted and fitted[name] != shipped[name]} == set()


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([FOUR_PLAYERS, CONFIGS / "parks4p.toml"], "Train one game at a time."),
        ([FOUR_PLAYERS, SOLO], "solo play has weights of its own."),
        ([FOUR_PLAYERS, FOUR_PLAYERS], "the same file name"),
        ([FOUR_PLAYERS, "--games", 0], "--games: 0 is not allowed."),
        ([FOUR_PLAYERS, "--weights", "none.toml"], 'there is no file "none.toml"'),
        ([FOUR_PLAYERS, "--out", CONFIGS], "this is not an empty folder"),
    ],
)
def test_bad_input_is_refused_before_anything_is_written(arguments, message):
    result = sim("train", *arguments)
    assert (result.exit_code, list(Path().iterdir())) == (2, [])
    assert message in result.stderr


@pytest.mark.skipif(sys.platform == "win32", reason="Windows cannot send Ctrl-C to one process")
def test_ctrl_c_keeps_the_weights_so_far():
    process = start_sim("train", SOLO, "--games", 10**7, "--out", "trained")
    while "Training" not in process.stderr.readline():
        assert process.poll() is None
    time.sleep(0.5)
    process.send_signal(signal.SIGINT)
    assert "The weights so far are saved" in process.communicate(timeout=30)[1]
    assert (process.returncode, weights_in("trained")["game"]) == (130, "dogpark")
