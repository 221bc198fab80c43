"""The rows that the expansions add, and how they sit beside a designer's own."""

import shutil
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest

from analysis.format.about import ADDED, CHANGED
from sim.core.errors import InputError
from sim.games.dogpark.game import GAME
from sim.games.dogpark.tables.rows import AbilityRow, DogRow
from sim.games.dogpark.text.catalog import DogParkCatalog
from sim.run.card_marks import card_marks
from sim.run.plan import load_plan
from tests.games.dogpark.invented import EXPANSIONS, SMALL_SHEET
from tests.studies.cards.forks import trial_for
from tests.support import PROJECT, logged, plan_for, sim

SETS = dict(zip(EXPANSIONS, ("european", "famous", "world"), strict=True))
ABILITIES = {
    "european-dogs": {"lone_wolf", "well_trained"},
    "famous-dogs": {"hoarder", "show_off", "slowpoke"},
    "dogs-of-the-world": {"friendly", "fusspot", "globetrotter"},
}
ALL = f"variants={','.join(EXPANSIONS)}"


def working_folder(dogs="", abilities=""):
    """A folder that release 0.5.0 wrote, with rows of the designer's own."""
    shutil.copytree(PROJECT / "tests/fixtures/init-0.5.0/dogpark", "mine")
    for name, text in (("new_dogs", dogs), ("new_abilities", abilities)):
        if text:
            Path(f"mine/{name}.csv").write_text(text, encoding="utf-8")
    return Path("mine/config.toml")


@pytest.mark.parametrize("variants", [list(some) for size in range(4) for some in combinations(EXPANSIONS, size)])
def test_an_expansions_rows_exist_only_while_it_is_on(variants):
    components = plan_for(["random"] * 2, variants=variants).components
    assert Counter(dog.set for dog in components.rows(DogRow)[163:]) == {SETS[name]: 29 for name in variants}
    assert set(components.ids(AbilityRow)[14:]) == {ability for name in variants for ability in ABILITIES[name]}


def test_the_order_in_which_expansions_are_named_changes_nothing():
    one, other = (plan_for(["random"] * 2, variants=list(order(EXPANSIONS))) for order in (list, reversed))
    assert bytes(one.tables) == bytes(other.tables)


def test_an_expansions_row_can_be_set_only_while_it_is_on():
    edits = {"dogs.dalmatian.ball": 1}
    plan = plan_for(["random"] * 2, edits=edits, variants=["famous-dogs"])
    assert card_marks(GAME, plan.components, plan.variants) == {("dog", "dalmatian"): CHANGED}
    with pytest.raises(InputError, match="dalmatian"):
        plan_for(["random"] * 2, edits=edits)


def test_a_working_folder_of_the_release_plays_the_same_games_as_the_printed_tables_with_expansions():
    quick = ("--set", f"{ALL},online-readings", "--games", 8, "--jobs", 1, "--no-studies", "--no-report", "--out")
    sim("batch", working_folder(), *quick, "old")
    sim(
        "batch",
        PROJECT / "configs/dogpark_expansions.toml",
        "--set",
        "players=heuristic",
        "--players",
        4,
        *quick,
        "new",
    )
    assert logged("old", "cards").equals(logged("new", "cards"))
    assert "globetrotter" in Path("old/components/abilities.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("own_id", ["show_off", "mine"])
def test_a_designers_ability_and_dog_keep_their_names_beside_an_expansions(own_id):
    config = working_folder(
        "name,breed,stick,ability\nDalmatian,toy,3,Show Off\n", SMALL_SHEET.replace("show_off", own_id)
    )
    for variants in ([], [ALL]):
        plan = load_plan(config, variants)
        dogs = DogParkCatalog(plan.components).table("dogs")
        assert (dogs["dalmatian"].breed, dogs["dalmatian"].ability.id) == ("toy", own_id)
        assert dogs["dalmatian"].text == "When put on the Lead, you may pay 1 Toy to gain 2 Reputation."
        marks = card_marks(GAME, plan.components, plan.variants)
        assert {card: mark for (kind, card), mark in marks.items() if kind == "dog"} == {"dalmatian": ADDED}
    assert len(dogs) == 163 + 87 + 1
    assert dogs["dalmatian-famous-dogs"].name == "Dalmatian (famous-dogs)"
    for famous in ("dalmatian-famous-dogs", "irish-setter"):
        assert dogs[famous].text == "When put on the Lead, gain 1 Reputation."


def test_a_saved_runs_tables_take_the_place_of_the_expansions_rows():
    config, edits = PROJECT / "configs/dogpark_expansions.toml", ["abilities.hoarder.every=3", "dogs.dalmatian.ball=1"]
    sets = [word for edit in edits for word in ("--set", edit)]
    sim("batch", config, *sets, "--games", 4, "--jobs", 1, "--no-studies", "--no-report", "--out", "run")
    again = load_plan(config, [f"components.{table}=run/components/{table}.csv" for table in ("dogs", "abilities")])
    assert bytes(again.tables) == bytes(load_plan(config, edits).tables)


def test_the_zero_of_card_values_is_the_base_deck():
    arms = trial_for("dog", variants=list(EXPANSIONS)).design.arms
    assert (sum(arm.printed for arm in arms), sum(sum(arm.cards.values()) for arm in arms)) == (163, 163 + 87)
    assert [arm.printed for arm in arms if "dalmatian" in arm.cards] == [0]
