"""Which strategy each study uses when none is named, and when one is."""

import json
import tomllib
from pathlib import Path

import polars as pl
import pytest

from sim.run.plan import load_plan
from sim.studies.cards.plan import plan_cards
from strategies.catalog import parse_strategy
from tests.support import FOUR_PLAYERS, own_network, sim

OWN = "expert:net=own.npz"


@pytest.mark.parametrize(
    ("keys", "strategies"),
    [
        ([], ["heuristic", "expert"]),
        (["cards.kinds=objective"], ["heuristic", "expert"]),
        (["cards.only=pug,beagle"], ["expert", "heuristic"]),
        (["cards.only=go_fetch"], ["heuristic", "expert"]),
        (["cards.only=pug", "cards.recheck=expert"], ["heuristic", "expert"]),
        (["cards.only=pug", "cards.strategy=casual"], ["casual", "expert"]),
        ([f"players={OWN},random"], ["heuristic", OWN]),
        ([f"players={OWN},random", "cards.only=pug"], [OWN, "heuristic"]),
    ],
)
def test_the_expert_values_a_few_named_cards_and_rechecks_more(keys, strategies):
    own_network()
    assert list(plan_cards(load_plan(FOUR_PLAYERS, keys)).specs) == strategies


@pytest.mark.parametrize(
    ("options", "strategy"),
    [([], "expert"), (["--change", f"players={OWN},random"], OWN), (["--set", "cards.strategy=casual"], "casual")],
)
def test_one_expert_values_the_changed_cards_on_both_sides(options, strategy):
    own_network()
    quick = ("--games", 2, "--set", "cards.games=2", "--no-report", "--out", "run")
    assert sim("compare", FOUR_PLAYERS, "--change", "dogs.pug.toy=3", *options, *quick).exit_code == 0
    assert {pl.read_parquet(file)["strategy"][0] for file in Path("run").rglob("forks/*")} == {strategy}


def test_the_designers_expert_judges_the_edits_that_the_heuristic_finds_and_plays_the_seats():
    own_network()
    plant = ("--set", "objectives.3.points=60", "--set", f"players={OWN},{OWN}", "--kind", "objective,seats")
    assert sim("suggest", FOUR_PLAYERS, *plant, "--games", 30, "--top", 1, "--out", "run").exit_code == 0
    forks = pl.concat(map(pl.read_parquet, Path("run/studies").glob("*/forks/*")))
    played = dict(forks.select("trial", "strategy").unique().rows())
    assert [played[trial] for trial in ("main", "rough", "close", "before")] == ["heuristic", "heuristic", OWN, OWN]
    tables = {"suggest_tried": "heuristic", "suggestions": OWN, "head_starts": OWN}
    assert {name: pl.read_csv(f"run/tables/{name}.csv")["strategy"][0] for name in tables} == tables
    assert tomllib.loads(Path("run/suggested.toml").read_text())["players"] == ["expert:net=../own.npz"] * 2
    assert OWN in json.loads(Path("run/run.json").read_text())["strategy_files"]


def test_a_search_on_the_designers_network_is_of_a_family_that_names_the_file():
    assert parse_strategy(f"mcts:policy=expert,net={own_network()}").budget == ("mcts:policy=expert:net=own.npz", 64)
