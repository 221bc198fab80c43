import pickle
import sys
from pathlib import Path

import pytest

from sim.core.errors import InputError
from strategies.built_in import RandomSpec
from strategies.catalog import installed_plugins, parse_strategy
from tests.strategies.plugins.bots import FIRST, batch, save
from tests.support import logged, plan_for, play, sim

KEEPER = """\
class Bot:
    def __init__(self, **given):
        self.given = given

    def choose(self, view, moves):
        return moves[0]
"""


def made(text, folders=(Path(),)):
    return parse_strategy(text, folders).load().create()


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("2", 2),
        ("-1_000", -1000),
        ("2.0", 2.0),
        ("1e-3", 0.001),
        ("true", True),
        ("False", False),
        ("Bold", "Bold"),
        ("nan", "nan"),
        ('"2"', "2"),
        ("", ""),
        (r"C:\My nets\a.py", r"C:\My nets\a.py"),
    ],
)
def test_a_parameter_arrives_as_what_it_reads_as(written, value):
    given = made(f"{save(KEEPER)}:maxDepth={written}:last=1").given
    assert (given, type(given["maxDepth"])) == ({"maxDepth": value, "last": 1}, type(value))


@pytest.mark.parametrize(
    ("path", "written"),
    [
        ("my bots/v 2.py", "my bots/v 2.py:Bot"),
        ("my bots/v2.py", r"my bots\v2.py:Bot"),
        ("bot.py", ' "./bot.py" : Bot '),
        ("depth=2, wide/BOT.PY", "depth=2, wide/BOT.PY:Bot"),
        ("old.py/random.py", "old.py/random.py:Bot"),
        ("random.py", "random.py:Bot"),
        pytest.param("C:/a/b.py", r"C:\a\b.py:Bot", marks=pytest.mark.skipif(sys.platform == "win32", reason="real")),
    ],
)
def test_a_path_is_read_as_people_write_it(path, written):
    save(KEEPER, path)
    assert made(f"{written}:depth=2").given == {"depth": 2}


def test_a_file_beside_the_config_comes_before_one_in_the_working_folder():
    save("raise ValueError")
    save(FIRST, "project/bot.py")
    Path("project/config.toml").write_text('game = "parks"\nplayers = ["bot.py:Bot", "random"]')
    assert sim("rules", "project/config.toml").exit_code == 0


def test_a_spec_carries_its_file_and_runs_nothing_until_it_is_loaded():
    code = f"open('ran', 'w').close()\n{FIRST}"
    spec = pickle.loads(pickle.dumps(parse_strategy(save(code, "bots/bot.py"))))
    assert spec == parse_strategy("bots/../bots/bot.py:Bot")
    assert (spec.files, Path("ran").exists()) == ({"bot.py": Path("bots/bot.py").read_bytes()}, False)
    Path("bots/bot.py").unlink()
    assert spec.load().create().choose(None, ["first", "second"]) == "first"


def test_an_edited_file_is_loaded_afresh():
    assert [made(save(f"{FIRST}    version = {version}")).version for version in (1, 2)] == [1, 2]


def test_each_plugin_gets_the_helpers_beside_it_and_they_hide_no_package():
    for version in (1, 2):
        save(f"VERSION = {version}", f"v{version}/notes/numbers.py")
        save("from notes.numbers import VERSION", f"v{version}/helper.py")
        save("raise ValueError", f"v{version}/reports.py")
        save("raise ValueError", f"v{version}/colorsys.py")
        save(f"import colorsys, helper, reports\n{FIRST}    version = helper.VERSION", f"v{version}/strategies.py")
    assert [made(f"v{version}/strategies.py:Bot").version for version in (1, 2)] == [1, 2]


def test_a_dataclass_can_be_a_plugin():
    code = """\
        from __future__ import annotations
        from dataclasses import dataclass

        @dataclass
        class Bot:
            depth: int = 1

            def choose(self, view, moves):
                return moves[0]
    """
    assert made(f"{save(code)}:depth=3").depth == 3


def test_a_package_in_the_working_folder_plays_by_its_module_name():
    save("INDEX = -1", "house_bots/settings.py")
    save(f"from .settings import INDEX\n{FIRST.replace('[0]', '[INDEX]')}", "house_bots/last.py")
    assert batch(["house_bots.last:Bot", "random"]).exit_code == 0
    same = play(plan_for([save(FIRST.replace("[0]", "[-1]")), "random"], games=4))
    assert logged("run", "players")["score"].equals(same["players"]["score"])


def test_an_installed_plugin_plays_by_its_name_but_never_replaces_a_built_in(monkeypatch):
    save(KEEPER, "site/shop_bots.py")
    save("Name: shop-bots\nVersion: 1", "site/shop_bots-1.dist-info/METADATA")
    entries = "[parkbench.strategies]\nKeeper = shop_bots:Bot\nrandom = shop_bots:Bot\nvague = shop_bots"
    save(entries, "site/shop_bots-1.dist-info/entry_points.txt")
    monkeypatch.syspath_prepend(Path("site").resolve())
    assert installed_plugins() == {"keeper": "shop_bots:Bot", "vague": "shop_bots"}
    assert "shop_bots" not in sys.modules
    assert parse_strategy("random") == RandomSpec()
    assert made("keeper:script=a.py").given == {"script": "a.py"}
    assert batch(["keeper", "random"]).exit_code == 0
    with pytest.raises(InputError, match='Did you mean "keeper"'):
        parse_strategy("keper")
    with pytest.raises(InputError, match="must be module:Class"):
        parse_strategy("vague")
