"""What `--resume` takes up, and what it refuses without touching anything."""

import json
import os
import shutil
from pathlib import Path

import pytest

from tests.run.storage.runs import FULL, config, content, edit, played, refused, started, writes
from tests.support import PROJECT, sim

BOT = "class Bot:\n    def choose(self, view, moves):\n        return moves[0]\n"
FILES = 'players = ["heuristic:weights=w.toml", "random"]\n[add]\ndogs = "dogs.csv"\n[ladder]\ngames = 2\n'


def with_files(folder):
    Path(folder).mkdir()
    Path(folder, "game.toml").write_text(f'game = "dogpark"\ngames = 2\n{FILES}')
    Path(folder, "dogs.csv").write_text("id,name,breed,treat,ability\nstar,Star,hound,2,\n")
    shutil.copy(PROJECT / "strategies/dogpark/data/start.toml", Path(folder, "w.toml"))
    return f"{folder}/game.toml"


def test_each_change_of_a_key_is_named():
    started("batch", config("[ladder]\n"), "--out", "run")
    for options, words in [
        (["--seed", 2], '"seed" was 1 and is now 2'),
        (["--players", 3], '"players" was ["heuristic", "random"]'),
        (["--set", "variants=gentle-walk"], '"variants" was []'),
        (["--set", "log=moves"], '"log" was "games"'),
        (["--set", "dogs.pug.toy=3"], '"dogs.pug.toy" was not given and is now "3"'),
        (["--set", 'ladder.strategies=["random", "casual"]'], '"ladder.strategies" was'),
        (["--no-studies"], '"studies" was ["ladder"]'),
        (["--set", "game=parks"], '"game" was "dogpark" and is now "parks". Undo that, or give --out a new folder'),
    ]:
        assert words in refused("batch", "game.toml", *options, "--resume")
    assert "`sim batch` made this run" in refused("ladder", "game.toml", "--resume")
    assert "--out run --resume" in refused("batch", "game.toml")


def test_a_change_to_any_side_is_refused():
    started("compare", config(), "--change", "rules.start_treat=3", "--out", "run")
    assert '"rules.start_treat" was "3"' in refused("compare", "game.toml", "--change=rules.start_treat=4", "--resume")
    started("sweep", "game.toml", "players=2,3", "--out", "steps")
    assert '"values" was ["2", "3"]' in refused("sweep", "game.toml", "players=2,4", "--resume", out="steps")


def test_files_count_by_their_content_and_not_by_their_place():
    started("batch", with_files("here"), "--out", "run")
    moved = with_files("there")
    edit(moved, "games = 2\nplayers", "games = 2  # a few\nplayers")
    edit("here/dogs.csv", "hound,2", "hound,1")
    assert '"dogs.star.treat" was "2" and is now "1"' in refused("batch", "here/game.toml", "--resume")
    edit("here/dogs.csv", "hound,1", "hound,2")
    edit("here/w.toml", "\n\n", "\n\n\n")
    assert 'the file "w.toml" differs' in refused("batch", "here/game.toml", "--resume")
    started("batch", moved, "--jobs", 2, "--out", "run", "--resume")


@pytest.mark.parametrize("name", ["a_bot.py:Bot", "a_bot:Bot"])
def test_an_edited_plugin_is_refused(name):
    Path("a_bot.py").write_text(BOT)
    command = ["batch", config(), "--set", f'players=["{name}"]']
    started(*command, "--out", "run")
    edit("a_bot.py", "[0]", "[-1]")
    assert '"a_bot.py" differs' in refused(*command, "--resume")


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({"format_version": 99}, "format 99, and this version of Parkbench reads up to"),
        ({"format_version": 4}, "only format 5 can be resumed"),
        ({"rules_version": 0}, "played under rules version 0"),
        ({"config": []}, "run.json: this file is damaged"),
    ],
)
def test_a_run_of_another_release_is_refused_with_the_reason(keys, words):
    started("batch", config(), "--out", "run")
    Path("run/run.json").write_text(json.dumps(json.loads(Path("run/run.json").read_text()) | keys))
    assert words in refused("batch", "game.toml", "--resume")


def test_a_folder_short_of_its_run_json_starts_afresh_but_a_users_own_is_left_alone():
    with writes(5, FULL):
        stopped = sim("batch", config(), "--set", "game=parks", "--out", "run")
    assert (stopped.exit_code, "Free some disk space" in stopped.stderr) == (1, True)
    played("batch", "game.toml", "--resume")
    played("batch", "game.toml", "--resume", out="new")
    assert content("run") == content("new")
    config(name="mine/strategies/game.toml")
    assert "no run.json to resume from" in refused("batch", "game.toml", "--resume", out="mine")


def test_a_full_disk_in_the_report_gives_the_cure():
    played("batch", config())
    with writes(3, FULL):
        result = sim("batch", "game.toml", "--out", "run", "--resume")
    assert (result.exit_code, "the games are saved" in result.stderr) == (1, True)
    assert "Free some disk space, and give the same command with --out run --resume" in result.stderr


def test_without_out_it_takes_the_newest_run_of_this_config_and_command():
    assert "has no run that `sim batch` made" in sim("batch", config(), "--resume").stderr
    assert not Path("runs").exists()
    runs = {
        "old": ["batch", "game.toml"],
        "wanted": ["batch", "game.toml"],
        "seed": ["batch", "game.toml", "--seed", 2],
        "command": ["ladder", "game.toml"],
        "config": ["batch", config(name="other.toml")],
    }
    for second, (name, command) in enumerate(runs.items()):
        started(*command, "--out", f"runs/{name}")
        for path in Path("runs", name).rglob("*"):
            os.utime(path, (second, second))
    assert f"Resuming {Path('runs/wanted')}." in sim("batch", "game.toml", "--no-report", "--resume").stderr
    assert '"seed" was 2 and is now 3' in sim("batch", "game.toml", "--seed", 3, "--resume").stderr
