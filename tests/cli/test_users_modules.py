"""A user's own modules may have the names of Parkbench's top-level folders."""

import os
import subprocess
import sys

import pytest

from sim.own_packages import source_name
from strategies.catalog import parse_strategy
from tests.strategies.plugins.bots import FIRST, save, start_batch
from tests.support import FOUR_PLAYERS, PROJECT, logged

MINE = "heuristic = search = catalog = run = 'mine'\n"
USE_PARKBENCH = f"""
from sim.run.plan import load_plan
from pathlib import Path
assert load_plan(Path({str(FOUR_PLAYERS)!r}), ["players=heuristic,mcts"]).line_up == ["heuristic", "mcts"]
assert sim.batch and sim.Results
"""


def python(*arguments):
    path = os.pathsep.join([str(PROJECT), *filter(None, [os.getenv("PYTHONPATH")])])
    done = subprocess.run(
        [sys.executable, *arguments], capture_output=True, text=True, env=os.environ | {"PYTHONPATH": path}, check=False
    )
    assert done.returncode == 0, done.stderr
    return done.stdout


def test_a_script_named_analysis_plays_the_strategies_beside_it_and_runs_once():
    save(MINE + FIRST, "strategies.py")
    script = f"""
        print("started")
        import sim
        players = ["strategies:Bot", "strategies.py:Bot", "heuristic"]
        results = sim.batch({str(FOUR_PLAYERS)!r}, set={{"players": players}}, games=6, jobs=2, no_report=True)
        import strategies
        print(results.table("seats").height, strategies.heuristic, strategies.search, strategies.catalog)
    """
    save(script, "analysis.py")
    assert python("analysis.py") == "started\n3 mine mine mine\n"


def test_packages_that_are_imported_first_stay_the_users_under_python_m():
    save("", "strategies/__init__.py")
    save(MINE, "strategies/heuristic.py")
    save(
        MINE, "analysis/format/run.py"
    )  # a folder with no __init__.py, which Python ranks behind any installed package
    imports = "import analysis.format.run\nfrom strategies import heuristic\n"
    check = "print(analysis.format.run.run, heuristic.search)\n"
    save(f"{imports}{check}import sim\n{USE_PARKBENCH}{imports}{check}", "reports.py")
    assert python("-m", "reports") == "mine mine\nmine mine\n"


def test_the_command_seats_a_module_named_strategies_with_its_helper_named_analysis():
    save("def pick(moves):\n    return moves[0]", "analysis.py")
    save("from analysis import pick\nclass Bot:\n    choose = lambda self, view, moves: pick(moves)", "strategies.py")
    process = start_batch(["strategies:Bot", "random"], 4, env=os.environ | {"PYTHONSAFEPATH": "1"})
    assert process.wait() == 0, process.stderr.read()
    assert set(logged("run", "players")["strategy"]) == {"strategies:Bot", "random"}


@pytest.mark.parametrize("first", ["analysis.format.logs", "sim"])
def test_without_a_module_of_the_users_both_names_give_one_module(first):
    assert (
        python("-c", f"import {first}, analysis.format.logs as a, sim.analysis.format.logs as b; print(a is b)")
        == "True\n"
    )


def test_a_loaded_module_can_be_traced_to_its_source():
    assert [source_name(each.__module__) for each in (parse_strategy, source_name)] == [
        "strategies.catalog",
        "sim.own_packages",
    ]
