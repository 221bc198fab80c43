"""However a run is stopped, resuming it ends with what an unbroken run has."""

import random
import shutil
import sys
import time
from pathlib import Path

import polars as pl
import pytest

import sim as api
from analysis.format.written import WrittenFiles
from sim.run.execution import batch, pool
from sim.run.storage.chunks import in_pieces, still_to_play
from sim.studies.cards import sizing
from tests.run.storage.runs import FULL, Killed, chunk_files, config, content, played, refused, snapshot, writes
from tests.support import HEURISTIC_FORKS, SOLO, sim, start_sim

STUDIES = """\
log = "moves"
[skill]
games = 4
[ladder]
games = 6
[probe]
games = 2
styles = []
never = []
[cards]
games = 4
only = ["beagle", "pug", "boxer"]
"""
STAR = '[add]\ndogs = "dogs.csv"\nabilities = "abilities.csv"\n[cards]\nstrategy = "heuristic"\n'
SIZED = ["--only", "star", "--precision", 3]
COMMANDS = {
    "batch": ["batch", "studies.toml"],
    "cards": ["cards", "star.toml", *SIZED],
    "compare": ["compare", "game.toml", "--change", "dogs.pug.toy=3", *HEURISTIC_FORKS],
    "suggest": ["suggest", "star.toml", "--only", "star", "--games", 30],
}


@pytest.fixture(autouse=True)
def _small_runs(monkeypatch):
    monkeypatch.setattr(batch, "CHUNK_GAMES", 6)
    monkeypatch.setattr(sizing, "LARGEST_PILOT", 30)
    monkeypatch.setattr(sizing, "PILOT_TRIES", 2)
    monkeypatch.setattr("sim.studies.compare.study.MOST_PLAYED", 300)
    monkeypatch.setattr("sim.studies.ladder.study.ENOUGH_SECONDS", 1e-9)
    monkeypatch.setattr("sim.studies.probe.study.PILOT_GAMES", 5)
    Path("dogs.csv").write_text("id,name,breed,treat,ability\nstar,Star,hound,2,famous\n")
    Path("abilities.csv").write_text("id,name,when,gives,amount\nfamous,Famous,end,reputation,9\n")
    config(), config(STUDIES, "studies.toml"), config(STAR, "star.toml")


def whole_chunks(run):
    names = chunk_files(run)
    return {
        name for name in names if "forks/" in name or str(Path(name).parents[1] / "games" / Path(name).name) in names
    }


@pytest.mark.parametrize("name", COMMANDS)
def test_a_run_that_is_stopped_again_and_again_ends_as_an_unbroken_one(name, monkeypatch):
    command, luck = COMMANDS[name], random.Random(name)
    if name != "batch":
        monkeypatch.setattr(batch, "CHUNK_GAMES", 30)
    with writes() as paths:
        played(*command, "--jobs", 1, out="whole")
    for jobs, error in ((2, Killed), (1, FULL), (3, KeyboardInterrupt)):
        with writes(luck.randrange(len(paths) // 5, len(paths) // 2), error):
            try:
                result = sim(*command, "--jobs", jobs, "--no-report", "--out", "run", "--resume")
                assert result.exit_code == 0 or "the same command with --out run --resume" in result.stderr
            except Killed:
                pass
    kept = whole_chunks("run")
    with writes() as paths:
        played(*command, "--jobs", 2, "--resume")
    assert kept <= chunk_files("run")
    assert kept.isdisjoint(path.relative_to("run").as_posix() for path in paths)
    assert content("run") == content("whole")


def test_a_pilot_is_blind_to_the_games_that_came_after_it():
    command = ["cards", "star.toml", "--only", "star", "--precision", 2, "--recheck", "none", "--jobs", 1]
    played(*command)
    before = snapshot("run")
    assert len(list(Path("run/studies/cards/forks").iterdir())) > 1
    assert "Forked 0 games" in played(*command, "--resume")
    assert snapshot("run") == before


def test_lost_and_damaged_files_are_named_and_played_again_and_orphans_go():
    played("batch", "studies.toml", "--games", 24, "--jobs", 1)
    whole = content("run")
    empty, cut, lost, unlisted = (
        sorted(Path("run", table).iterdir())[place]
        for place, table in enumerate(("players", "cards", "moves", "games"))
    )
    forks = min(Path("run/studies/cards/forks").glob("dog-main-*"))
    empty.write_bytes(b""), cut.write_bytes(cut.read_bytes()[:-9]), lost.unlink(), unlisted.unlink(), forks.unlink()
    Path("run/.parkbench-1-2.partial").write_bytes(b"half")
    Path("run/studies/probe/study.json").write_text("{")
    said = played("batch", "studies.toml", "--games", 24, "--jobs", 3, "--resume")
    assert all(name in said for name in (str(empty), str(cut), str(lost), unlisted.name, forks.name))
    assert sorted(snapshot("run/set-aside")) == [
        f"{path.parent.name}/{path.stem}-kept.parquet" for path in (cut, empty)
    ]
    shutil.rmtree("run/set-aside")
    assert content("run") == whole


def test_a_finished_run_plays_nothing_and_gets_its_report_also_from_python():
    played("ladder", "game.toml", "--games", 2)
    before = snapshot("run")
    results = api.ladder("game.toml", games=2, out="run", resume=True)
    assert before.items() <= snapshot("run").items()
    assert (results.path / "report.html").is_file()
    played("ladder", "game.toml", "--games", 2, "--resume")
    assert Path("run/report.html").is_file()


@pytest.mark.parametrize(
    ("command", "first", "then"),
    [
        (
            ["batch", "studies.toml"],
            [],
            ["--games", 20, *(f"--set={name}.games=9" for name in ("skill", "ladder", "probe", "cards"))],
        ),
        (["cards", "star.toml", "--only", "star", "--recheck", "none"], ["--precision", 9], ["--games", 70]),
        (["sweep", "game.toml", "players=2,3"], ["--games", 4], ["--games", 8]),
        (["suggest", "star.toml", "--only", "star"], ["--games", 30], ["--games", 33]),
    ],
    ids=["batch", "cards", "sweep", "suggest"],
)
def test_more_games_extend_a_run_to_a_fresh_one_of_that_size_and_fewer_are_refused(command, first, then):
    played(*command, *first)
    WrittenFiles(Path("run")).save(dict.fromkeys(("tables/win_rates.csv", "charts/seats.svg", "report.html"), b"stale"))
    assert "cannot be cut to 2." in refused(*command, "--games", 2, "--resume")
    played(*command, *then, "--resume")
    played(*command, *then, out="fresh")
    assert content("run") == content("fresh")


def test_a_training_that_is_stopped_ends_with_the_same_weights_and_gain(monkeypatch):
    for name in ("evolution.POPULATION", "study.POPULATION", "study.FEWEST_MATCH_DEALS"):
        monkeypatch.setattr(f"sim.studies.training.{name}", 8)
    command = ["train", SOLO, "--games", 80]
    assert sim(*command, "--out", "whole").exit_code == 0
    for fail_at in (2, 3):
        with writes(fail_at, FULL):
            assert "--out run --resume" in sim(*command, "--out", "run", "--resume").stderr
    assert '"seed" was 1 and is now 2' in refused(*command, "--seed", 2, "--resume")
    with monkeypatch.context() as upgrade:
        upgrade.setattr("sim.run.storage.identity.code_digest", lambda _roots: "another")
        assert '"heuristic" has other code' in refused(*command, "--resume")
    assert "Give --games 80" in refused("train", SOLO, "--games", 90, "--resume")
    assert sim(*command, "--jobs", 1, "--out", "run", "--resume").exit_code == 0
    assert snapshot("run") == snapshot("whole")
    Path("run/weights.toml").write_text("award = 0")
    assert sim(*command, "--out", "run", "--resume").exit_code == 0
    assert snapshot("run") == snapshot("whole") | {"weights-kept.toml": b"award = 0"}


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
@pytest.mark.parametrize(("how", "code"), [("kill", -9), ("terminate", 130)])
def test_a_process_holds_its_run_until_it_is_killed(how, code):
    command = ["batch", "game.toml", "--games", 10**7, "--jobs", 1, "--resume"]
    process = start_sim(*command, "--out", "run")
    try:
        while not list(Path("run").glob("games/*")):
            assert process.poll() is None
            time.sleep(0.05)
        second = sim(*command, "--out", "run")
    finally:
        getattr(process, how)()
    errors = process.communicate(timeout=60)[1]
    assert (second.exit_code, "another process is writing this run" in second.stderr) == (2, True)
    assert (process.returncode, "--out run --resume" in errors) == (code, how == "terminate")
    assert all(len(pl.read_parquet(Path("run", name))) for name in chunk_files("run"))
    assert '"seed" was 1' in refused(*command, "--seed", 2)


def test_only_the_games_that_are_not_kept_are_played_though_the_chunks_are_cut_anew():
    chunks = (range(start, start + 10) for start in range(0, 10**12, 10))
    kept, rest = still_to_play(chunks, [range(0, 4), range(4, 12), range(14, 16), range(30, 43)])
    assert kept == 27
    assert [next(rest) for _ in range(5)] == [range(12, 14), range(16, 20), range(20, 30), range(43, 50), range(50, 60)]


def test_chunks_are_cut_at_whole_deals_by_the_pace_so_far():
    paces = iter([0, 7.9, 100, 2])
    pieces = in_pieces([range(30), range(30, 33)], 3, lambda: next(paces))
    assert list(pieces) == [range(3), range(3, 9), range(9, 30), range(30, 33)]


def test_a_slow_plugins_games_are_saved_one_deal_at_a_time(monkeypatch):
    monkeypatch.setattr(pool, "SAVE_SECONDS", 0)
    monkeypatch.setattr(batch, "CHUNK_GAMES", 100)
    Path("bot.py").write_text("class Bot:\n    def choose(self, view, moves):\n        return moves[0]\n")
    played("batch", "game.toml", "--set", 'players=["bot.py:Bot", "random"]', "--games", 6, "--jobs", 1)
    assert len(list(Path("run/games").iterdir())) == 3
