"""The tests share one cluster, and come in the order that starts the fewest processes."""

import gc
import json
import os
import re
import shutil
import socket
import sys
from dataclasses import replace
from pathlib import Path

import polars as pl
import psutil
import pytest

import sim as parkbench
from sim.core.errors import PlayError
from sim.run.config.starter import StarterFiles
from sim.run.execution import batch as batches
from sim.run.execution.batch import Batch
from sim.run.execution.cluster import connection
from sim.run.execution.cluster.code_version import CodeVersion, local_version
from sim.run.execution.cluster.using import full_address, using_cluster
from sim.run.execution.pool import active_cluster
from sim.run.plan import load_plan
from sim.studies.cards.fork_worker import TrialPool
from tests.run.execution.machines import WORKERS, Machines, wait_until
from tests.strategies.plugins.bots import Sink, batch, batch_arguments, save
from tests.studies.cards.forks import forks_of, trial_for
from tests.support import FOUR_PLAYERS, logged, plan_for, play, start_sim

PICKY = """\
import picking

class Bot:
    def choose(self, view, moves):
        return picking.pick(view, moves)
"""
FAULTY = """\
import os

class Bot:
    def choose(self, view, moves):
        if view.rng.random() < 0.002:
            {fault}
        return moves[0]
"""


@pytest.fixture(scope="module")
def machines(tmp_path_factory):
    machines = Machines(tmp_path_factory.mktemp("cluster"))
    yield machines
    machines.stop()
    gc.collect()  # Dask's leftover tasks log when they are collected, which Python 3.11 cannot do inside `ast.parse`


@pytest.fixture
def cluster(machines):
    return machines.start(*WORKERS)


@pytest.fixture
def small_chunks(monkeypatch):
    monkeypatch.setattr(batches, "CHUNK_GAMES", 4)


def played_on(cluster, make_pool, sink=None):
    sink = sink or Sink()
    with using_cluster(cluster.address, print):
        make_pool().play(sink)
    return sink


def assert_same(rows, expected):
    assert rows.keys() == expected.keys()
    assert all(rows[table].equals(expected[table]) and rows[table].schema == expected[table].schema for table in rows)


def assert_refused(address, expected):
    result = batch(["random"], "--cluster", address)
    assert (result.exit_code, result.stderr.count("\n"), Path("run").exists()) == (2, 1, False)
    assert expected in result.stderr
    assert active_cluster.get() is None


def is_idle(cluster):
    running = cluster.client.run(lambda dask_worker: len(dask_worker.active_threads))
    return not any(running.values()) and not cluster.client.run_on_scheduler(
        lambda dask_scheduler: len(dask_scheduler.tasks)
    )


@pytest.mark.parametrize(
    ("written", "address"),
    [("box:8786", "tcp://box:8786"), (" TLS://box-1.lan:1/", "tls://box-1.lan:1"), ("[::1]:80", "tcp://[::1]:80")],
)
def test_an_address_is_read_as_people_write_it(written, address):
    assert full_address(written) == address


@pytest.mark.parametrize("address", ["", "8786", "127.0.0.1", "127.0.0.1:0", "127.0.0.1:65536", "http://127.0.0.1:1"])
def test_a_malformed_address_is_refused(address):
    assert_refused(address, "is not the address of a scheduler. Write HOST:PORT")


@pytest.fixture
def closed_port():
    with socket.socket() as listener:
        listener.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{listener.getsockname()[1]}"


def test_without_the_extra_the_cure_is_given(monkeypatch, closed_port):
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert_refused(closed_port, 'pip install ".[cluster]"')


def test_an_address_where_nothing_listens_is_refused(monkeypatch, closed_port):
    monkeypatch.setattr(connection, "START_SECONDS", 0.3)
    assert_refused(closed_port, "no scheduler answered there in 0.3 s")


def test_a_listener_that_says_nothing_is_refused(monkeypatch):
    monkeypatch.setattr(connection, "START_SECONDS", 0.1)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert_refused(f"127.0.0.1:{listener.getsockname()[1]}", "no scheduler answered there")


def test_code_versions_differ_in_a_shared_file_but_not_in_a_users_own():
    ours = CodeVersion("1", {"rules.py": 1, "my_bot.py": 2})
    assert CodeVersion("1", {"rules.py": 1}).difference_from(ours) is None
    assert "rules.py differs" in CodeVersion("1", {"rules.py": 3}).difference_from(ours)
    assert {"sim/run/loops/games.py", "sim/games/dogpark/rules/scoring.py"} < local_version().checksums.keys()


def test_a_cluster_without_workers_is_refused(machines, monkeypatch):
    cluster = machines.start()
    for name in WORKERS:
        cluster.kill(name)
    wait_until(lambda: not cluster.client.nthreads())
    monkeypatch.setattr(connection, "WORKER_SECONDS", 0.2)
    assert_refused(cluster.address, f"Start one with: dask worker {cluster.address}")


def test_a_batch_and_its_studies_write_the_rows_of_a_local_run(cluster, monkeypatch):
    keys = {"players": ["heuristic", "random"], "log": "moves", "dogs.beagle.treat": 1, "ladder.games": 4}
    keys |= {
        "ladder.strategies": ["random", "heuristic"],
        "skill.games": 4,
        "cards.only": "pug,beagle",
        "cards.pairs": True,
        "cards.games": 6,
        "cards.recheck": "none",
    }
    parkbench.batch(FOUR_PLAYERS, set=keys, games=20, out="here", no_report=True)
    monkeypatch.setattr("sim.run.execution.pool.LocalDispatcher.play_chunks", None)
    parkbench.batch(FOUR_PLAYERS, set=keys, games=20, out="there", no_report=True, cluster=cluster.address)
    tables = {file.parent.relative_to("here") for file in Path("here").rglob("*.parquet")}
    assert {
        Path("moves"),
        Path("studies/ladder/games"),
        Path("studies/skill/games"),
        Path("studies/cards/forks"),
    } < tables
    assert_same(*({table: logged(run, table) for table in tables} for run in ("there", "here")))
    wait_until(lambda: is_idle(cluster))


def test_sheets_weights_and_plugins_travel_with_the_work(cluster):
    save("STEP = 3", "own/notes/numbers.py")
    save("from notes.numbers import STEP\npick = lambda view, moves: view.rng.choice(moves[::STEP])", "own/picking.py")
    save("from . import last\nBot = last.Bot", "house/__init__.py")
    save("class Bot:\n    choose = lambda self, view, moves: moves[-1]", "house/last.py")
    weights = plan_for(["random"]).heuristics.weights(plan_for(["random"]).tables)
    Path("own/weights.toml").write_text("\n".join(f"{name} = {value / 2}" for name, value in weights.items()))
    dogs = pl.read_csv(plan_for(["random"]).game.printed_tables.folder / "dogs.csv", infer_schema=False)
    dogs.head(100).write_csv("own/dogs.csv")
    players = [save(PICKY, "own/my bot.py"), "heuristic:weights=own/weights.toml", "house:Bot"]
    plan = load_plan(
        FOUR_PLAYERS, [f"players={json.dumps(players)}", "components.dogs=own/dogs.csv", "log=moves"], games=3
    )
    expected = play(plan)
    for folder in ("own", "house"):
        shutil.rmtree(folder)
    assert_same(played_on(cluster, lambda: Batch(plan)).rows, expected)


def test_a_trial_travels_with_its_plugin_and_its_narrowed_rounds(cluster):
    trial = trial_for("dog", players=2, strategy=save(FAULTY.format(fault="pass")), only=["pug"])
    trial = replace(trial, kind=replace(trial.kind, rounds=lambda _tables: range(2, 3)))
    rows = played_on(cluster, lambda: TrialPool(trial, range(4), 1)).rows
    assert_same(rows, {"forks": forks_of(trial, 4)})
    assert set(rows["forks"]["round"]) == {2}


@pytest.mark.parametrize(
    ("fault", "line", "expected"),
    [("1 / 0", 6, "Bot raised ZeroDivisionError"), ("os.kill(os.getpid(), 9)", 4, "the process of Bot")],
)
def test_a_plugins_fault_names_game_and_seat_and_spares_the_finished_deals_and_the_cluster(
    cluster, fault, line, expected
):
    workers = cluster.client.run(os.getpid)
    result = batch([save(FAULTY.format(fault=fault)), "random"], "--cluster", cluster.address, games=100)
    assert result.exit_code == 1
    game, seat = map(
        int, re.search(rf"bot.py, line {line}: in game (\d+), seat (\d), {expected}", result.stderr).groups()
    )
    assert (game > 1, seat) == (True, game % 2)
    assert (
        json.loads(Path("run/run.json").read_text())["progress"]["played"]
        == logged("run", "games").height
        == game - seat
    )
    assert cluster.client.run(os.getpid) == workers


def test_progress_moves_within_a_chunk_and_ctrl_c_frees_the_workers(cluster):
    code = """\
        import time

        class Bot:
            games = 0

            def choose(self, view, moves):
                Bot.games += view.decision == "objective"
                time.sleep(3600 * (Bot.games > 1))
                return moves[0]
    """

    def press_ctrl_c(played):
        if played:
            raise KeyboardInterrupt

    plan = plan_for([save(code), "random"], games=8)
    with using_cluster(cluster.address, print):
        with pytest.raises(KeyboardInterrupt):
            Batch(plan, 1).play(Sink(), press_ctrl_c)
        wait_until(lambda: is_idle(cluster))


def test_a_task_that_dask_gives_up_stops_play_with_its_reason(cluster, monkeypatch):
    monkeypatch.setattr("sim.run.execution.cluster.dispatcher.play_chunk", divmod)
    with pytest.raises(PlayError, match=r"Dask gave up some games \(TypeError: .*--resume"):
        played_on(cluster, lambda: Batch(plan_for(["random"] * 2, games=4)))


@pytest.mark.parametrize(("jobs", "most"), [(None, 6), (2, 2)])
def test_only_a_few_chunks_are_in_flight_however_slow_the_saving(cluster, jobs, most):
    taken, ahead = [], []
    sink = Sink(lambda saved: ahead.append(len(taken) - saved))
    with using_cluster(cluster.address, print):
        chunks = (taken.append(first) or range(first, first + 1) for first in range(16))
        Batch(plan_for(["random"] * 2, games=16), jobs).dispatcher.play_chunks(chunks, sink.write_chunk)
    assert max(ahead) == most


@pytest.mark.parametrize(
    ("change", "expected"),
    [
        ("sys.modules[code_version.__name__] = None", "lacks Parkbench"),
        ("code_version.__version__ = '0.1'", "has Parkbench 0.1, and this machine has"),
    ],
)
def test_a_worker_without_this_parkbench_is_refused(cluster, change, expected):
    worker = min(cluster.client.nthreads())

    def run(code):
        cluster.client.run(exec, f"import sys, sim.run.execution.cluster\n{code}", {}, workers=[worker])

    run(f"from sim.run.execution.cluster import code_version\ncode_version.local_version.cache_clear()\n{change}")
    try:
        assert_refused(cluster.address, f"the worker at {worker} {expected}")
    finally:
        run("del sys.modules['sim.run.execution.cluster.code_version'], sim.run.execution.cluster.code_version")


def test_the_rows_are_the_same_when_workers_are_killed_and_one_joins_late(cluster, small_chunks):
    def kill_workers(chunks):
        if chunks == 1:
            cluster.kill("lone")
        if chunks == 10:
            wait_until(lambda: len(cluster.client.nthreads()) == 1)
            (nannied,) = cluster.client.run(os.getpid).values()
            psutil.Process(nannied).kill()

    plan, workers = plan_for(["heuristic", "random"], games=96, log="moves"), set(cluster.client.nthreads())
    assert_same(played_on(cluster, lambda: Batch(plan), Sink(kill_workers)).rows, play(plan))
    assert workers.isdisjoint(cluster.client.nthreads())


def test_play_stops_after_a_stated_wait_when_every_worker_is_gone_and_at_once_when_the_scheduler_is(
    machines, small_chunks, monkeypatch
):
    cluster, notes, plan = machines.start("nannied"), [], plan_for(["random"] * 2, games=96)
    monkeypatch.setattr(connection, "PATIENCE_SECONDS", 1)
    sink = Sink(lambda _chunks: [cluster.kill(name) for name in WORKERS])
    with using_cluster(cluster.address, notes.append):
        with pytest.raises(PlayError, match=r"has had no worker that can play for 1 s\. .*--resume"):
            Batch(plan).play(sink)
        assert notes[-1] == "The cluster has no worker that can play. Waiting up to 1 s."
        assert 0 < sink.played == len(sink.games) < 96

        monkeypatch.setattr(connection, "PATIENCE_SECONDS", 3600)
        with pytest.raises(PlayError, match="the scheduler is gone"):
            Batch(plan).play(Sink(), lambda _played: cluster.kill("scheduler"))


def test_a_custom_game_travels_with_its_sheet(cluster):
    StarterFiles("custom").write(Path("game"))
    plan = load_plan(Path("game/config.toml"), ["cards.plum.points=3"], games=6)
    expected = play(plan)
    shutil.rmtree("game")
    assert_same(played_on(cluster, lambda: Batch(plan, 2)).rows, expected)


def test_modules_with_the_names_of_our_folders_travel_too(cluster):
    save("pick = lambda moves: moves[-1]", "analysis.py")
    save("from analysis import pick\nclass Bot:\n    choose = lambda self, view, moves: pick(moves)", "strategies.py")
    players, settings = ["strategies:Bot", "strategies.py:Bot"], os.environ | {"PYTHONSAFEPATH": "1"}
    process = start_sim(*batch_arguments(players, "--cluster", cluster.address, jobs=2), env=settings)
    assert process.wait() == 0, process.stderr.read()
    assert set(logged("run", "players")["strategy"]) == set(players)
