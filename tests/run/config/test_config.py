import json
import re
import tomllib
from dataclasses import replace
from pathlib import Path

import pytest

from sim.run.config.loading import load_config, parse_assignment
from sim.run.plan import load_plan
from tests.support import CONFIGS, FOUR_PLAYERS, sim

CLEAN = """game = "dogpark"
players = ["heuristic", "random"]
games = 2000
variants = ["gentle-walk"]
[set]
"dogs.beagle.treat" = 1
"dogs.beagle.name" = "Béagle"
"""


def meaning(path, *assignments, **options):
    plan = load_plan(Path(path), assignments, **options)
    studies = plan.config.ladder, plan.config.probe, plan.config.cards, plan.config.skill
    return plan.line_up, plan.games, plan.variants, plan.components.cells, studies


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("cp1252"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace('"dogpark"', '"Dog Park"').encode(),
        CLEAN.replace('["gentle-walk"]', '"Gentle_Walk"').encode(),
        CLEAN.replace("2000", "2e3").encode(),
        CLEAN.replace("2000", '"2000"').encode(),
        CLEAN.replace('"dogs.beagle.treat"', "dogs.beagle.treat").encode(),
        CLEAN.replace("[set]", "[set.dogs.beagle]").replace("dogs.beagle.", "").encode(),
        CLEAN.replace("= 1", "= 1.0").encode(),
    ],
    ids=range(12),
)
def test_ordinary_variations_of_a_config_mean_the_same(saved):
    Path("clean.toml").write_bytes(CLEAN.encode())
    Path("saved.toml").write_bytes(saved)
    assert meaning("saved.toml") == meaning("clean.toml")


def test_the_command_line_wins_over_the_config_which_wins_over_a_variant():
    Path("a.toml").write_text(CLEAN + '"rules.start_toy" = 7\n"rules.start_ball" = 7', encoding="utf-8")
    line_up, games, _, cells, _ = meaning("a.toml", "rules.start_ball=9", games=30, players=3)
    assert [cells["rules"][f"start_{kind}"]["value"] for kind in ("treat", "toy", "ball")] == ["2", "7", "9"]
    assert (line_up, games) == (["heuristic", "random", "heuristic"], 30)


@pytest.mark.parametrize("text", ["1e3", "#1 dog", "true", "007", "a=b", "[1]"])
def test_text_set_from_the_command_line_stays_as_typed(text):
    assert meaning(FOUR_PLAYERS, f"dogs.beagle.name={text}")[3]["dogs"]["beagle"]["name"] == text


@pytest.mark.parametrize("config", sorted(CONFIGS.glob("*.toml")), ids=lambda path: path.stem)
def test_every_example_in_a_shipped_config_works(config):
    text = config.read_text(encoding="utf-8")
    examples = list(re.finditer(r'^# +(("?[\w.]+"?) = [^#\n]+)', text, flags=re.MULTILINE))
    assert examples
    for example in examples:
        section = re.findall(r"^\[(\w+)\]", text[: example.start()], flags=re.MULTILINE)[-1:]
        prefix = f"{section[0]}." if section not in ([], ["set"]) else ""
        assert meaning(config, prefix + example[1]) != meaning(config)


def test_a_fault_in_a_section_is_placed_on_its_own_line_though_the_key_stands_above():
    Path("c.toml").write_text(
        CLEAN.replace("[set]", "[ladder]\ngames = 5\n[probe]\n\ngames = 0\n[set]"), encoding="utf-8"
    )
    assert 'c.toml, line 9, "probe.games": 0 is too small' in sim("batch", "c.toml").stderr


def test_sim_rules_lists_every_study_as_a_config_would_ask_for_it():
    config, keys = CONFIGS / "dogpark4p.toml", ["cards.only=pug,8", "probe.player_counts=[2, 4]"]
    Path("listed.toml").write_text(sim("rules", config, *(f"--set={key}" for key in keys)).stdout, encoding="utf-8")
    assert meaning("listed.toml") == meaning(config, *keys)


@pytest.mark.parametrize("games", [[], ["ladder.games=12"]])
def test_sim_rules_lists_the_ladder_as_a_config_would_ask_for_it(games):
    config = CONFIGS / "dogpark_ladder.toml"
    listing = sim("rules", config, *(f"--set={key}" for key in games)).stdout
    Path("listed.toml").write_text(listing, encoding="utf-8")
    assert meaning("listed.toml") == meaning(config, *games)
    assert f" {'12' if games else '2,000'} games: heuristic against random" in listing


def test_the_output_of_sim_rules_is_itself_a_config_for_the_same_game():
    listing = sim("rules", FOUR_PLAYERS, "--set", "variants=gentle-walk", "--set", "dogs.beagle.treat=1").stdout
    Path("listed.toml").write_text(listing, encoding="utf-8")
    assert meaning("listed.toml") == meaning(FOUR_PLAYERS, "variants=gentle-walk", "dogs.beagle.treat=1")
    assert len([key for key in tomllib.loads(listing)["set"] if key.startswith("dogs.")]) == 163 * 11
    for line in (
        r'"dogs.beagle.treat" = 1 +# --set',
        r'"rules.start_toy" = 2 +# variant gentle-walk',
        r'"rules.rounds" = 4 +# printed',
        r"players = .* +# .*dogpark4p.toml, line 2",
        r'solo_objective = "all" +# default',
        r"# 15\. No Walker stops on a Blocked space",
    ):
        assert re.search(line, listing), line


@pytest.mark.parametrize(
    ("key", "items"),
    [
        ("players", ["heuristic", "heuristic"]),
        ("players", ["mcts:rollouts=64,horizon=2", "random", "mcts,rollouts=8"]),
        ("players", ["bots/Smith, J/bot.py:Bot:tags='a,b',depth=2", "bots/Smith, J/bot.py:Bot", "random"]),
        ("players", ["heuristic:weights=old, slow.toml", "random"]),
        ("variants", ["gentle-walk", "online-readings"]),
        ("ladder.strategies", ["random", "mcts:rollouts=16,policy=random", "heuristic"]),
        ("cards.only", ["beagle", "pug"]),
        ("cards.kinds", ["dog", "objective"]),
        ("probe.styles", ["one", "two"]),
        ("probe.never", ["one", "two"]),
        ("probe.player_counts", [2, 4]),
        ("add.dogs", ["Bob's.csv", "dogs, new.csv"]),
    ],
)
@pytest.mark.parametrize("form", ["{}", "[{}]", " {},"])
@pytest.mark.parametrize("comma", [",", ", "])
def test_a_list_with_commas_means_the_same_as_in_toml_and_is_printed_so(key, items, form, comma):
    def read(value):
        return load_config(FOUR_PLAYERS, [parse_assignment(f"{key}={value}", "--set")])

    for name in items * (key == "add.dogs"):
        Path(name).touch()
    expected = read(json.dumps(items))
    assert replace(read(form.format(comma.join(map(str, items)))), arguments=expected.arguments) == expected
    if key in ("players", "variants", "add.dogs"):
        assert expected.arguments[1:] == ["--set", f"{key}={','.join(items)}"]


def test_a_list_that_commas_would_change_is_printed_as_toml():
    assignment = 'players=["bot.py:Bot:tags=a,b", "random"]'
    assert load_config(FOUR_PLAYERS, [parse_assignment(assignment, "--set")]).arguments[1:] == ["--set", assignment]


def test_several_numbers_of_players_are_sent_to_the_sweep():
    assert "sim sweep CONFIG players=2,3,4" in sim("rules", FOUR_PLAYERS, "--set", "players=2,3,4").stderr
