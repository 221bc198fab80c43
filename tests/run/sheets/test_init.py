import re
from pathlib import Path

import pytest

from sim.run.games import GAMES, load_game
from sim.run.plan import load_plan
from tests.support import logged, plan_for, sim

pytestmark = pytest.mark.parametrize("game", GAMES)


def files():
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*")}


def test_the_untouched_folder_is_the_printed_game_at_every_table_and_with_every_variant(game):
    assert sim("init", game, "my game").exit_code == 0
    rules = load_game(game).game
    setups = [(count, []) for count in rules.player_counts]
    setups += [(4, [*variant.requires, name]) for name, variant in rules.printed_tables.variants.items()]
    for count, variants in setups:
        plan = load_plan(Path("my game/config.toml"), [f"variants={variants}"], players=count)
        as_printed = plan_for(["random"] * count, game, variants=variants)
        assert (bytes(plan.tables), plan.components.cells) == (bytes(as_printed.tables), as_printed.components.cells)
    assert {sheet.table for sheet in plan.components.sheets if not sheet.adds} == set(rules.printed_tables.kinds)
    assert all(path.read_bytes().startswith(b"\xef\xbb\xbf") for path in Path().rglob("*.csv"))


def test_every_example_in_the_starter_config_works_and_its_strategy_beats_random(game):
    sim("init", game, ".")
    text = Path("config.toml").read_text(encoding="utf-8")
    header, row = re.findall(r"^#   (.*)", text, flags=re.MULTILINE)
    (sheet,) = (path for path in Path().glob("new_*") if path.read_text(encoding="utf-8-sig").strip() == header)
    sheet.write_bytes(sheet.read_bytes() + row.encode())
    text = re.sub(r'^# (?=players = |"\w+\.|\[\w+\] )', "", re.sub(r"(?m)^players.*", "", text), flags=re.MULTILINE)
    Path("config.toml").write_text(text.replace('"heuristic"', '"random"'), encoding="utf-8")
    said = sim("batch", "config.toml", "--games", 40, "--no-studies", "--out", "run").stdout
    assert " ".join(said.split()).count("(printed: ") == 2
    assert "added: " in said
    players = logged("run", "players")
    assert players.filter(players["strategy"] != "random")["win"].mean() > 0.5


@pytest.mark.parametrize("in_the_way", ["my_bot.py", "components"])
def test_init_writes_nothing_where_a_file_is_in_the_way(game, in_the_way):
    Path(in_the_way).write_text("mine")
    before, result = files(), sim("init", game, ".")
    assert (result.exit_code, files()) == (2, before)
    assert "Name a" in result.stderr


def test_init_names_the_nearest_game(game):
    assert f'Did you mean "{game}"?' in sim("init", game[1:], "new").stderr
    assert files() == {}
