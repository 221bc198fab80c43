import os
import re
import shlex
from pathlib import Path

import polars as pl
from click.testing import CliRunner

from sim.cli.main import sim
from tests.support import HEURISTIC_FORKS, PROJECT

STEPS = re.compile(r"Make `([\w.]+)` read:\n\n```csv\n(.*?)```|```sh\n(.*?)```", flags=re.DOTALL)
HEURISTIC_PLAYS = dict.fromkeys(
    ["compare", "sweep", "suggest"], (*HEURISTIC_FORKS, "--set", "players=heuristic", "--players", "4")
)


def follow(page, shorter=HEURISTIC_PLAYS):
    """Save each sheet and run each command, in order. The longest get these options, to keep the test short."""
    for file, rows, commands in STEPS.findall(page):
        if file:
            assert Path(file).exists()
            Path(file).write_text(rows, encoding="utf-8")
        for program, *words in map(shlex.split, commands.splitlines()):
            if program == "cd":
                os.chdir(*words)
            else:
                words += shorter.get(words[0], [])
                result = CliRunner().invoke(sim, words, input="quit\n", catch_exceptions=False)
                assert (program, result.exit_code) == ("sim", 0), result.stderr


def row_of(run, table, **which):
    return pl.read_csv(f"runs/{run}/tables/{table}.csv").filter(**which).row(0, named=True)


def test_the_tutorial_finds_what_it_says():
    follow((PROJECT / "docs/designers/tutorial.md").read_text(encoding="utf-8"))
    first = row_of("values", "card_values", card="couch-potato")
    assert (first["strategy"], first["verdict"], first["value"] > 4) == ("expert", "strong", True)
    assert abs(row_of("with-new-dogs", "compare", measure="score")["change"]) < 1
    fix = row_of("fix", "suggestions", card="couch-potato")
    assert (fix["outcome"], fix["set"]) == ("fixed", "abilities.homebody.amount=4")
    assert abs(row_of("checked", "card_values", card="couch-potato")["value"]) < first["value"] / 2


def test_the_tutorial_of_a_custom_game_ends_with_a_confirmed_fix():
    fewer = ("--games", "600", "--set", "cards.games=60")
    shorter = {"check": ("--players", "2"), "batch": fewer, "compare": fewer}
    follow((PROJECT / "docs/designers/own-game.md").read_text(encoding="utf-8"), shorter)
    values = pl.read_csv("runs/first/tables/card_values.csv")
    assert values.filter(verdict="strong")["card"].to_list() == ["giant-marrow"]
    assert row_of("fix", "suggestions", card="giant-marrow")["outcome"] == "fixed"
    assert row_of("checked", "compare", measure="seat.0.win")["change"] < 0


def test_the_python_example_runs(capsys):
    CliRunner().invoke(sim, ["init", "dogpark", "."])
    (code,) = re.findall(
        r"```python\n(.*?)```", (PROJECT / "docs/designers/python.md").read_text(encoding="utf-8"), re.DOTALL
    )
    exec(code)
    assert "objective" in capsys.readouterr().out
