"""Parkbench removes and replaces only what it wrote, and the files that a system leaves change nothing."""

import codecs
import json
import shutil
from pathlib import Path

import pytest

from analysis.format.written import WrittenFiles
from tests.docs.test_docs import examples
from tests.run.storage.runs import FULL, Killed, config, content, played, put, refused, snapshot, writes
from tests.support import sim

SYSTEM_FILES = dict.fromkeys([".DS_Store", "Thumbs.db", "desktop.ini", "._run.json", "~$seats.csv"], b"\0system")


def test_more_games_remove_our_results_and_none_of_the_users_files():
    assert sim("batch", config(), "--out", "run").exit_code == 0
    names = ["tables/notes.csv", "charts/sketch.svg", "suggested.toml", "tables/seats.csv", ".draft.partial"]
    mine = put("run", dict.fromkeys(names, b"mine"))
    mine |= put("run", {"tables/Copy of scores.csv": Path("run/tables/scores.csv").read_bytes()})
    played("batch", "game.toml", "--games", 14, "--resume")
    played("batch", "game.toml", "--games", 14, out="fresh")
    left = content("run")
    del left["written.json"]
    assert left == content("fresh") | mine


def test_a_side_of_a_comparison_loses_its_own_results_only():
    command, side = ["compare", config(), "--change", "rules.start_treat=3"], Path("run/studies/compare/after")
    played(*command)
    assert sim("analyze", side, "seats").exit_code == 0
    mine = put(side / "tables", {"notes.csv": b"mine"})
    played(*command, "--games", 14, "--resume")
    assert snapshot(side / "tables") == mine


def test_a_file_of_the_users_with_one_of_our_names_is_kept_under_another(caplog):
    played("batch", config())
    put("run", {"tables/seats.csv": b"first", "written.json": b"[]"})
    assert sim("analyze", "run", "seats").exit_code == 0
    ours = Path("run/tables/seats.csv").read_bytes()
    put("run", {"tables/seats.csv": b"second"})
    for _ in range(2):
        assert sim("analyze", "run", "seats").exit_code == 0
    assert {name: data for name, data in snapshot("run").items() if "kept" in name or name == "tables/seats.csv"} == {
        "tables/seats.csv": ours,
        "tables/seats-kept.csv": b"first",
        "tables/seats-kept-2.csv": b"second",
        "written-kept.json": b"[]",
    }
    assert "kept as tables/seats-kept-2.csv" in caplog.text


def test_an_edited_suggestion_outlives_a_resume():
    command = ["suggest", config(), "--only", "pug", "--games", 4]
    played(*command)
    put("run", {"suggested.toml": b"# mine"})
    played(*command, "--resume")
    assert [path.read_text() for path in Path("run").glob("*-kept.toml")] == ["# mine"]
    assert "sim suggest" in Path("run/suggested.toml").read_text()


def test_results_without_a_record_are_replaced_where_their_content_shows_them_to_be_ours():
    assert sim("batch", config(), "--out", "run").exit_code == 0
    whole = snapshot("run")
    Path("run/written.json").unlink()
    put("run", {name: data.removeprefix(codecs.BOM_UTF8) for name, data in whole.items() if "tables/" in name})
    old_page = b'Played by Parkbench 0.5.0, rules version 1. <img src="data:image/svg+xml;base64,b2xk">'
    chart = min(name for name in whole if name.startswith("charts/"))
    put("run", {"report.html": old_page, chart: b"old", "charts/copy.svg": b"old", "tables/seats.csv": b"edited"})
    assert sim("report", "run").exit_code == 0
    assert snapshot("run") == whole | {"charts/copy.svg": b"old", "tables/seats-kept.csv": b"edited"}


@pytest.mark.parametrize("fail_at", range(4))
def test_files_stay_ours_if_their_writing_is_cut_short(fail_at):
    written = WrittenFiles(Path("run"))
    written.save({"a": b"old", "b": b"old"})
    with writes(fail_at), pytest.raises(Killed):
        written.save({"a": b"new", "b": b"new"})
    written.remove_all()
    assert snapshot("run") == {}


def test_a_record_has_no_say_outside_its_folder():
    WrittenFiles(Path()).save({"mine.txt": b"mine"})
    ((key, listed),) = json.loads(Path("written.json").read_text()).items()
    outside = dict.fromkeys(["../mine.txt", str(Path("mine.txt").resolve())], listed["mine.txt"])
    put("run", {"written.json": json.dumps({key: outside}).encode()})
    WrittenFiles(Path("run")).remove_all()
    assert Path("mine.txt").exists()


@pytest.mark.parametrize("name", ["about.json", "starting.json", ".lock", ".notes.partial"])
def test_no_stray_file_makes_a_folder_ours(name):
    put("run", {name: b'{"title": "Mine"}'})
    refused("batch", config(), "--resume")
    put("run", {"components/dogs.csv": b"id", "strategies/bot.py": b"pass"})
    refused("batch", "game.toml", "--resume")


def test_a_folder_short_of_its_run_json_is_refused_once_the_user_has_put_something_in_it():
    with writes(5, FULL):
        assert sim("batch", config(), "--out", "run").exit_code == 1
    put("run", {"components/mine.csv": b"id"})
    assert "no run.json to resume from" in refused("batch", "game.toml", "--resume")


def test_copies_of_logs_are_left_alone():
    command = ["batch", config('[ladder]\ngames = 2\n[cards]\nonly = ["pug"]\ngames = 2\nrecheck = "none"\n')]
    played(*command)
    mine = {
        f"{Path(name).parent.as_posix()}/{start}{Path(name).name}": data
        for name, data in snapshot("run").items()
        for start in ("Copy of ", "old-", "0")
        if name.endswith(".parquet") and not (start == "0" and Path(name).name[0] == "0")
    }
    put("run", mine)
    said = played(*command, "--games", 14, "--set", "cards.games=3", "--resume")
    assert "played again" not in said
    assert mine.items() <= snapshot("run").items()


def test_a_file_in_the_place_of_a_log_is_moved_and_not_removed():
    played("batch", config(), "--jobs", 1)
    whole, (log,) = snapshot("run"), Path("run/players").iterdir()
    log.write_bytes(b"mine")
    played("batch", "game.toml", "--jobs", 1, "--resume")
    assert snapshot("run") == whole | {f"set-aside/players/{log.stem}-kept.parquet": b"mine"}


@pytest.mark.parametrize("resume", [[], ["--resume"]])
def test_system_files_change_nothing(resume):
    put("run", SYSTEM_FILES)
    played("batch", config(), *resume)
    shutil.copytree("run", "clean", ignore=lambda _folder, _names: SYSTEM_FILES)
    for folder in [path for path in Path("run").rglob("*") if path.is_dir()]:
        put(folder, SYSTEM_FILES | {f"._{path.name}": b"\0" for path in folder.iterdir()})
    left = {name: data for name, data in snapshot("run").items() if name not in snapshot("clean")}
    for run in ("run", "clean"):
        played("batch", "game.toml", "--games", 14, "--jobs", 1, "--resume", out=run)
        assert sim("analyze", run, "seats").exit_code == 0
    assert snapshot("run") == snapshot("clean") | left


def test_the_manuals_way_to_read_logs_skips_system_files_and_copies():
    played("batch", config(), "--jobs", 1, out="runs/my-run")
    (log,) = Path("runs/my-run/players").iterdir()
    copies = dict.fromkeys([f"Copy of {log.name}", f"{log.stem} - Copy.parquet"], log.read_bytes())
    put(log.parent, SYSTEM_FILES | copies | {f"._{log.name}": b"\0"})
    (code,) = (code for code in examples("python") if "runs/my-run" in code)
    exec(code, scope := {})
    assert len(scope["players"]) == 12 * 2


def test_a_working_folder_may_hold_system_files():
    put("game", SYSTEM_FILES)
    assert sim("init", "dogpark", "game").exit_code == 0
    assert sim("rules", "game/config.toml").exit_code == 0
    assert SYSTEM_FILES.items() <= snapshot("game").items()
