import inspect
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import pandas as pd
import pytest

import sim
from sim.cli.main import sim as command_line
from tests import support
from tests.support import FOUR_PLAYERS, PROJECT, logged


def test_a_function_plays_the_games_of_its_command_and_prints_no_result(capsys):
    changes = {"dogs.beagle.treat": 1, "players": ["heuristic", "random"], "variants": ["gentle-walk"]}
    results = sim.batch(FOUR_PLAYERS, games=6, seed=0, set=changes, no_report=True, jobs=None)
    assert capsys.readouterr().out == ""
    words = ["dogs.beagle.treat=1", 'players=["heuristic","random"]', "variants=gentle-walk"]
    options = [each for word in words for each in ("--set", word)]
    support.sim("batch", FOUR_PLAYERS, "--games", 6, "--seed", 0, *options, "--no-report", "--out", "run")
    assert results.log("players").equals(logged("run", "players"))
    assert (results.config["seed"], (results.path / "report.html").exists()) == (0, False)


def test_a_number_may_be_text_a_whole_float_or_from_numpy_and_false_leaves_an_option_out():
    options = {"games": 3.0, "seed": "7", "players": np.int64(2), "jobs": False, "out": False, "no_report": True}
    results = sim.batch(FOUR_PLAYERS, set="players=random", **options)
    assert (results.config["seed"], results.config["players"]) == (7, ["random", "random"])
    assert (len(results.log("games")), results.path.parent.name) == (3, "runs")


@pytest.mark.parametrize("name", ["batch", "cards", "compare", "ladder", "probe", "suggest", "sweep"])
def test_the_keywords_of_a_function_are_the_options_of_its_command(name):
    parameters = inspect.signature(getattr(sim, name)).parameters.values()
    flags = {flag for each in command_line.commands[name].params for flag in each.opts if flag.startswith("--")}
    assert {f"--{each.name.replace('_', '-')}" for each in parameters if each.kind is each.KEYWORD_ONLY} == flags


def test_a_whole_batch_with_its_report_never_imports_click():
    code = f"import sim, sys; sim.batch({str(FOUR_PLAYERS)!r}, games=2, out='run'); print('click' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "False\n"
    assert Path("run/report.html").is_file()


def test_a_run_has_its_report_unless_told_otherwise():
    assert (sim.batch(str(FOUR_PLAYERS), games=2, out=Path("-odd [name]")).path / "report.html").is_file()


@pytest.mark.parametrize("saved", sorted(PROJECT.glob("tests/fixtures/format-*/*/")), ids=lambda path: path.name)
def test_every_table_and_log_of_a_saved_run_opens_in_both_libraries_and_nothing_is_written(saved):
    files = sorted(Path(shutil.copytree(saved, "run")).rglob("*"))
    results = sim.open_run("run")
    assert results.table_names
    assert results.log_names
    for read, names in ((results.table, results.table_names), (results.log, results.log_names)):
        for name in names:
            frame, other = read(name), read(name, pandas=True)
            assert (type(other), list(other.columns), len(other)) == (pd.DataFrame, frame.columns, len(frame))
    assert sorted(Path("run").rglob("*")) == files


def test_pandas_frames_hold_the_same_values():
    results = sim.open_run(PROJECT / "tests/fixtures/format-4/dogpark3p")
    players, games = results.log("players", pandas=True), results.log("games", pandas=True)
    assert players["win"].sum() == pytest.approx(len(games))
    assert (len(games["awards"][0]), players["stars"].isna().all()) == (7, True)


def test_the_other_commands_take_python_values():
    quick = {"games": 2, "no_report": True}
    assert sim.cards(FOUR_PLAYERS, only=["beagle", 4], **quick).table("card_values")["card"].n_unique() == 2
    assert len(sim.ladder(FOUR_PLAYERS, "random", "heuristic", **quick).table("ladder")) == 2
    assert "probe/players" in sim.probe(FOUR_PLAYERS, **quick).log_names
    assert sim.suggest(FOUR_PLAYERS, only="beagle", **quick).table("suggestions").is_empty()
    assert sim.compare(FOUR_PLAYERS, FOUR_PLAYERS, **quick).table("compare")["change"].abs().max() == 0
    swept = sim.sweep(FOUR_PLAYERS, "players", range(2, 4), **quick).table("sweep")
    assert len(swept.filter(measure="score")) == 2


def test_a_sweep_keeps_a_last_value_that_is_blank():
    options = {"games": 2, "no_report": True, "set": ["cards.games=2", "rules.rounds=2"]}
    swept = sim.sweep(FOUR_PLAYERS, "dogs.pug.ability", ["pack_dog", "sociable", None], **options).table("sweep")
    assert swept.filter(measure="score")["value"].to_list() == ["pack_dog", "sociable", "blank"]


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: sim.batch("missing.toml"), "missing.toml: cannot read"),
        (lambda: sim.batch(FOUR_PLAYERS, game=5), 'no option "game". Choose from: .*games'),
        (lambda: sim.batch(FOUR_PLAYERS, games="many"), "not a valid integer"),
        (lambda: sim.batch(FOUR_PLAYERS, set={"dogs.begle.treat": 1}), 'Did you mean "beagle"'),
        (lambda: sim.ladder(FOUR_PLAYERS, strategies=["random"]), 'no option "strategies"'),
        (lambda: sim.batch(FOUR_PLAYERS, games=2.5), "'--games': '2.5' is not a valid integer"),
        (lambda: sim.batch(FOUR_PLAYERS, games=True), "not a valid integer"),
        (lambda: sim.batch(FOUR_PLAYERS, jobs=0), "'--jobs': 0 is not in the range"),
        (lambda: sim.batch(FOUR_PLAYERS, resume="false"), "neither True nor False"),
        (lambda: sim.cards(FOUR_PLAYERS, precision="fine"), "not a valid float"),
        (lambda: sim.cards(FOUR_PLAYERS, precision=0), "too small"),
        (lambda: sim.suggest(FOUR_PLAYERS, top=0), "'--top': 0 is not in the range"),
        (lambda: sim.open_run("nowhere"), "not a run"),
        (lambda: sim.open_run(PROJECT / "tests/fixtures/format-4/dogpark3p").table("win_rate"), '"win_rates"'),
    ],
)
def test_bad_input_raises_one_kind_of_error(call, message):
    with pytest.raises(sim.InputError, match=message):
        call()


def test_importing_the_package_loads_no_heavy_library_and_every_public_name_exists():
    code = "import sim, sys; print({'numba', 'polars', 'pandas', 'click'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
    assert all(callable(getattr(sim, name)) for name in sim.__all__)
