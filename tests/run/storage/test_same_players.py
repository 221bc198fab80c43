"""`--resume` never joins the games of two different players."""

import os
from pathlib import Path

import pytest

from sim.run.storage import identity
from sim.run.storage.code_digest import Sources
from strategies import contract
from strategies.catalog import parse_strategy
from tests.run.storage.runs import config, edit, refused, snapshot, started
from tests.strategies.plugins.bots import FIRST, save
from tests.support import plan_for

LAZY = "class Bot:\n    def choose(self, view, moves):\n        {}\n        return moves[aid.INDEX]\n"


@pytest.mark.parametrize(
    ("statement", "file"),
    [
        ("import aid", "aid.py"),
        ("from kit.inner import aid", "kit/inner/aid.py"),
        ("from relay import aid", "aid.py"),
        ("import importlib; aid = importlib.import_module('aid')", "aid.py"),
        ("import sys; sys.path.append('lib'); import aid", "lib/aid.py"),
        ("import analysis as aid", "analysis.py"),
        ("aid = __import__('a' + 'id')", "aid.py"),
    ],
)
def test_a_module_beside_a_plugin_is_copied_and_an_edit_to_it_is_refused(statement, file):
    save("import aid", "relay.py"), save("INDEX = 0", file), save("\0", "kit/._inner.py")
    command = ["batch", config(), "--set", f'players=["{save(LAZY.format(statement))}"]']
    started(*command, "--out", "run")
    assert snapshot("run/strategies")[file] == b"INDEX = 0"
    assert not list(Path("run").rglob("._*"))
    started(*command, "--out", "run", "--resume")
    edit(file, "0", "-1")
    assert f'the file "{file}" differs' in refused(*command, "--resume")
    Path(file).unlink()
    assert f'the file "{file}" is gone' in refused(*command, "--resume")


@pytest.mark.parametrize("command", [["ladder", "game.toml", "bot.py:Bot", "random"], ["cards", "game.toml"]])
def test_a_study_checks_its_plugins_modules(command):
    save("INDEX = 0", "aid.py"), save(LAZY.format("import aid"))
    config('[cards]\nstrategy = "bot.py:Bot"\nonly = ["pug"]\ngames = 2\n')
    started(*command, "--out", "run")
    edit("aid.py", "0", "-1")
    assert 'the file "aid.py" differs' in refused(*command, "--resume")


def test_an_installed_plugin_is_checked_with_its_package(monkeypatch):
    save("INDEX = 0", "site-packages/bot_shop/aid.py"), save("", "site-packages/bot_shop/__init__.py")
    save(f"from . import aid\n{FIRST}", "site-packages/bot_shop/bots.py")
    monkeypatch.syspath_prepend(Path("site-packages").resolve())
    command = ["batch", config(), "--set", 'players=["bot_shop.bots:Bot"]']
    started(*command, "--out", "run")
    edit("site-packages/bot_shop/aid.py", "0", "-1")
    assert '"bot_shop.bots:Bot" has been edited' in refused(*command, "--resume")


def test_a_data_file_that_a_plugin_reads_is_checked_but_not_one_that_it_writes():
    code = """\
        from pathlib import Path
        TABLE = Path(__file__).with_name("table.txt").read_text()

        class Bot:
            def __init__(self, net):
                self.net = Path(net).read_text()
                with open("diary.txt", "a") as diary:
                    diary.write("made")

            def choose(self, view, moves):
                return moves[0]
    """
    save("1", "bots/table.txt"), save("1", "nets/net.txt")
    command = ["batch", config(), "--set", f'players=["{save(code, "bots/bot.py")}:net=nets/net.txt"]']
    started(*command, "--out", "run")
    started(*command, "--out", "run", "--resume")
    edit("bots/table.txt", "1", "2"), edit("nets/net.txt", "1", "2")
    said = refused(*command, "--resume")
    assert ('the file "table.txt" that' in said, 'the file "nets/net.txt" that' in said) == (True, True)


def test_a_module_plays_as_it_was_read_whenever_it_is_imported():
    save("INDEX = 0", "late_aid.py")
    first = parse_strategy(save(LAZY.format("import late_aid as aid")))
    stamp = Path("late_aid.py").stat()
    save("INDEX = 1", "late_aid.py")
    os.utime("late_aid.py", ns=(stamp.st_atime_ns, stamp.st_mtime_ns))
    second = parse_strategy("bot.py:Bot")
    assert [spec.load().create().choose(None, "ab") for spec in (first, second, first)] == ["a", "b", "a"]


@pytest.mark.parametrize("command", [["batch"], ["probe"], ["compare", "--change", "rules.start_treat=3"]])
def test_an_upgrade_of_the_shipped_weights_is_refused(command, monkeypatch):
    started(*command, config(), "--out", "run")
    shipped = contract.shipped_values
    monkeypatch.setattr(contract, "shipped_values", lambda path: {**shipped(path), "award": 0.123})
    said = refused(*command, "game.toml", "--resume")
    assert ('"heuristic" has other weights' in said, '"random"' in said) == (True, False)


@pytest.mark.parametrize(
    ("module", "function", "changed"),
    [
        ("strategies.dogpark.rate", "rate", {"heuristic", "mcts"}),
        ("strategies.search.root", "choose_by_search", {"mcts"}),
        ("sim.games.dogpark.experiments.resample", "resample", {"mcts", "uct"}),
        ("strategies.parks.rate", "rate", set()),
    ],
)
def test_an_edit_changes_the_identity_of_just_the_strategies_that_run_it(module, function, changed, monkeypatch):
    plan, files = plan_for(["random", "heuristic", "mcts", "uct"]), identity.followed_sources()

    def identities():
        return {text: identity.identity_of(spec, plan.heuristics, plan.tables) for text, spec in plan.specs.items()}

    before = identities()
    Path("edited.py").write_bytes(files[module].read_bytes())
    edit("edited.py", f"def {function}(", f"def {function}(more, ")
    monkeypatch.setattr(identity, "followed_sources", lambda: files | {module: Path("edited.py")})
    monkeypatch.setattr(identity, "read_code", lambda _function: None)
    monkeypatch.setattr(identity, "keep_code", lambda _function, _code: None)
    assert {text for text, now in identities().items() if now != before[text]} == changed


PLAYER = '''
from prices import BONUS, price
@compiled
def choose(card, coins):
    """Buy if it is cheap."""
    left = coins - price(card)
    if left < 0:
        raise ValueError("too dear")
    return left + BONUS
'''
PRICES = "BONUS = 2\nUNUSED = 7\ndef price(card):\n    return card.cost\n"


def digest(**modules):
    for name, text in modules.items():
        Path(f"{name}.py").write_text(text)
    return Sources({name: Path(f"{name}.py") for name in modules}).digest([("player", "choose")])


def test_the_digest_of_code_ignores_wording_names_and_moves():
    reworded = PLAYER.replace("Buy if", "Take it if").replace("too dear", "no").replace("left", "rest") + "# A note\n"
    assert {
        digest(player=reworded, prices=PRICES.replace("7", "8")),
        digest(player=PLAYER.replace("prices", "costs"), costs=PRICES),
        digest(player=PLAYER.replace("from prices import BONUS, price", PRICES).replace("BONUS", "EXTRA")),
        digest(player=PLAYER.replace("price(", "prices.price(").replace(", price", "\nfrom game import prices"),
               prices=PRICES, **{"game.prices": PRICES}),
    } == {digest(player=PLAYER, prices=PRICES)}  # fmt: skip


@pytest.mark.parametrize(
    ("old", "new"),
    [("= 2", "= 3"), ("card.cost", "card.value"), ("< 0", "<= 0"), ("card, coins", "coins, card"), ("+ B", "+ 0 * B")],
)
def test_the_digest_of_code_changes_with_anything_that_it_does(old, new):
    edited = digest(player=PLAYER.replace(old, new), prices=PRICES.replace(old, new))
    assert edited != digest(player=PLAYER, prices=PRICES)
