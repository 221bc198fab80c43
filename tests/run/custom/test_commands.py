import shutil
import sys
from importlib.metadata import EntryPoint
from pathlib import Path

import polars as pl
import pytest
from click.testing import CliRunner

from sim.cli.main import sim
from tests.run.custom.helpers import GAMES, config_for, done, edit, refused
from tests.support import logged, plan_for, play

QUICK = ("--no-studies", "--no-report")
GREEDY = (
    "class Greedy:\n    def choose(self, view, moves):\n        return max(moves, key=lambda m: view.after(m).score())"
)


def test_the_required_methods_are_enough_for_every_basic_command():
    config_for("Words", ["random", "mcts:rollouts=4"])
    Path("bot.py").write_text(GREEDY, encoding="utf-8")
    done("batch", "config.toml", "--games", 4, "--set", "log=moves", "--out", "run")
    assert set(logged("run", "moves")["move"]) <= {"a" * size for size in range(1, 13)}
    assert "Checked: the replay reaches" in done("replay", "run", "--game", 3, "--allow-plugins")
    done("ladder", "config.toml", "random", "uct:rollouts=2", "bot.py:Greedy", "--games", 20, "--out", "ladder")
    assert pl.read_csv("ladder/tables/ladder.csv")["strategy"][0] == "bot.py:Greedy"
    done("sweep", "config.toml", "players=2,3", "--set", "players=random", "--players", 2, "--games", 20)
    assert "players" in done("rules", "config.toml")
    session = CliRunner().invoke(sim, ["play", "config.toml"], input="hint\n1\nundo\n" + "1\n" * 6)
    assert "A search would choose" in session.stdout
    assert "Final scoring" in session.stdout


@pytest.mark.parametrize(
    ("command", "words"),
    [
        (["cards"], "def put_card(self, seat, card)"),
        (["suggest"], "def put_card(self, seat, card)"),
        (["batch", "--set", "players=casual,random"], "def rate(self, move)"),
        (["batch", "--set", "skill.games=10"], "def rate(self, move)"),
        (["batch", "--set", "players=expert,random"], "the expert is only for Dog Park and PARKS"),
        (["batch", "--players", 3], "Noughts takes 2 players, not 3"),
        (["probe"], "the probe is only for"),
        (["train"], "training is only for"),
    ],
)
def test_what_a_game_lacks_is_named(command, words):
    config_for("Noughts")
    assert words in refused(command[0], "config.toml", *command[1:])


@pytest.mark.usefixtures("example")
def test_a_plug_in_plays_a_forked_game_whose_moves_are_numbered_otherwise():
    Path("bot.py").write_text(GREEDY, encoding="utf-8")
    done("cards", "config.toml", "--only", "plum", "--strategy", "bot.py:Greedy", "--games", 3, "--no-report")


def test_a_game_is_named_by_its_module_or_its_entry_point(monkeypatch):
    shutil.copy(GAMES, "table_games.py")
    monkeypatch.setattr(sys, "path", list(sys.path))
    entry = EntryPoint("Nim_Game", "tests.run.custom.games:Nim", "parkbench.games")
    monkeypatch.setattr("importlib.metadata.entry_points", lambda group: [entry] if group == entry.group else [])
    names = (f"{GAMES}:Nim", "table_games:Nim", "nim game")
    first, *others = (play(plan_for(["random"] * 2, name, games=20))["players"] for name in names)
    assert all(first.equals(other) for other in others)


@pytest.mark.usefixtures("example")
def test_games_do_not_depend_on_jobs_and_a_resume_checks_the_game_and_its_sheet():
    done("batch", "config.toml", *QUICK, "--games", 30, "--jobs", 1, "--out", "whole")
    done("batch", "config.toml", *QUICK, "--games", 12, "--jobs", 2, "--out", "run")
    resume = ("batch", "config.toml", *QUICK, "--games", 30, "--out", "run", "--resume")
    done(*resume)
    assert all(logged("run", table).equals(logged("whole", table)) for table in ("games", "players", "cards"))
    players = logged("run", "players")
    assert (players["points_produce"] + players["points_ribbons"] == players["score"]).all()
    points = pl.read_csv("cards.csv").select(card=pl.col("name").str.to_lowercase().str.replace(" ", "-"), n="points")
    assert logged("run", "cards").join(points, on="card")["n"].sum() == players["points_produce"].sum()
    edit("Turnip,root,2", "Turnip,root,3", "cards.csv")
    edit("HAND, MARKET, COINS, SALE, RIBBON = 5", "HAND, MARKET, COINS, SALE, RIBBON = 4")
    assert '"cards.turnip.points" was "2" and is now "3"; the file "my_game.py" differs' in refused(*resume)


@pytest.mark.usefixtures("example")
def test_an_exception_in_play_names_the_file_line_game_and_move_and_finished_games_stay():
    edit("        self.deck = tables", "        self.luck = rng.randrange(60)\n        self.deck = tables")
    line = edit("self.coins[seat] += SALE", "self.coins[seat] += SALE + 0 // self.luck")
    message = refused("batch", "config.toml", *QUICK, "--jobs", 1, "--out", "run", code=1)
    game = len(logged("run", "games"))
    assert game > 3
    assert f"my_game.py, line {line}: in game {game}, seat " in message
    assert "(\"('sell', " in message
    assert "HarvestFair.apply raised ZeroDivisionError" in message


@pytest.mark.usefixtures("example")
def test_only_a_replay_runs_a_saved_game_and_only_with_consent():
    edit("HAND, MARKET, COINS, SALE, RIBBON =", "open('ran', 'w').close()\nHAND, MARKET, COINS, SALE, RIBBON =")
    done("batch", "config.toml", *QUICK, "--games", 20, "--out", "run")
    done("batch", "config.toml", *QUICK, "--games", 20, "--set", "cards.plum.points=5", "--out", "other")
    for file in ("ran", "my_game.py", "cards.csv"):
        Path(file).unlink()
    done("analyze", "run")
    assert 'a game of your own has no tables for "usage"' in refused("analyze", "run", "usage")
    done("report", "run", "--brief")
    assert "cards.plum.points" in done("compare", "run", "other")
    assert "add --allow-plugins" in refused("replay", "run", "--game", 1)
    assert not Path("ran").exists()
    assert "The 1st player sees: Hand:" in done("replay", "other", "--game", 1, "--allow-plugins")
    assert Path("ran").exists()


@pytest.mark.usefixtures("example")
def test_two_folders_each_play_their_own_helper_module(monkeypatch):
    edit("HAND, MARKET, COINS, SALE, RIBBON = 5, 3, 4, 2, 3", "from amounts import *")
    shutil.copytree(".", "new", ignore=shutil.ignore_patterns("new"))
    for folder, ribbon in ((".", 0), ("new", 5)):
        Path(folder, "amounts.py").write_text(f"HAND, MARKET, COINS, SALE, RIBBON = 5, 3, 4, 2, {ribbon}")
    monkeypatch.syspath_prepend(Path.cwd())
    done("compare", "config.toml", "new/config.toml", "--games", 10, "--no-report", "--out", "run")
    before, after = (logged(f"run/studies/compare/{side}", "players")["points_ribbons"] for side in ("before", "after"))
    assert (before.max(), after.filter(after > 0).min()) == (0, 5)


@pytest.mark.usefixtures("example")
def test_two_versions_of_a_game_are_compared_on_the_same_deals():
    shutil.copytree(".", "new", ignore=shutil.ignore_patterns("new"))
    edit('"Ribbons": ribbons}', '"Ribbons": ribbons, "Entry": [2] * len(ribbons)}', "new/my_game.py")
    edit("copies", "copies,weight", "new/cards.csv")
    done("compare", "config.toml", "new/config.toml", "--games", 20, "--set", "cards.games=4", "--out", "run")
    score = pl.read_csv("run/tables/compare.csv").filter(measure="score").row(0, named=True)
    assert score["change"] == 2
