"""What the report says of card values."""

from pathlib import Path

import polars as pl
import pytest

from analysis.format.run import Run
from reports.cards.chapter import chapter
from tests.studies.cards.forks import valued
from tests.support import FOUR_PLAYERS, PARKS, SOLO, sim


def chapter_of(*arguments):
    tables = valued(*arguments)
    return chapter(Run(Path("run")), tables)


def test_a_planted_card_is_flagged_and_offered_for_a_playtest_with_a_game():
    plant = ("--set", "abilities.pack_dog.amount=6", "--only", "pug,borzoi", "--recheck", "none")
    found = chapter_of(FOUR_PLAYERS, *plant, "--games", 200)
    dogs, objectives = found.verdicts
    assert (dogs.topic, dogs.standing, "1 strong" in dogs.headline, "from Pug at +" in dogs.evidence) == (
        "Dogs",
        "flagged",
        True,
        True,
    )
    assert (objectives.standing, objectives.command.endswith("--kind objective")) == ("untested", True)
    assert "abilities.pack_dog.amount=6" in objectives.command
    best = max(found.playtests, key=lambda playtest: playtest.stakes)
    assert best.advice.startswith("Try weakening the dog Pug")
    assert "has Pug and wins" in best.example


def test_a_planted_ability_is_named_in_place_of_its_dogs():
    plant = ("--set", "abilities.sociable.amount=4", "--players", 2, "--kind", "dog", "--recheck", "none")
    assert (
        "the 14 \u201cSociable\u201d dogs at +" in chapter_of(FOUR_PLAYERS, *plant, "--games", 60).verdicts[0].evidence
    )


def test_decks_of_unlike_worth_are_flagged():
    plant = [word for card in range(1, 6) for word in ("--set", f"objectives.{card}.points=0")]
    found = chapter_of(FOUR_PLAYERS, *plant, "--kind", "objective", "--games", 100, "--recheck", "none")
    assert found.verdicts[0].headline == "The Standard deck is the better choice"


def edited(tables, name, **columns):
    return tables | {name: tables[name].with_columns(**{key: pl.lit(value) for key, value in columns.items()})}


def test_gear_that_is_weak_only_when_bought_late_is_not_flagged():
    tables = valued(PARKS, "--players", 2, "--only", "tent", "--games", 100, "--recheck", "none")
    tables = edited(
        tables, "card_values", verdict="weak", value=-2.0, example_game=1, example_seat=0, example_lead=-3.0
    )
    late, always = (
        chapter(Run(Path("run")), edited(tables, "card_rounds", verdict=early)) for early in ("fair", "weak")
    )
    assert (late.verdicts[0].standing, late.playtests, always.verdicts[0].standing) == ("open", [], "flagged")
    assert "Even in season 1" in always.playtests[0].advice


def test_a_flagged_pool_is_flagged_though_no_one_card_is():
    plant = ("--set", "abilities.sociable.amount=4", "--players", 2, "--kind", "dog", "--recheck", "none")
    tables = edited(valued(FOUR_PLAYERS, *plant, "--games", 40), "card_values", verdict="unresolved")
    verdict = chapter(Run(Path("run")), tables).verdicts[0]
    assert (verdict.standing, "Sociable" in verdict.headline) == ("flagged", True)


def test_a_flagged_card_is_named_before_a_noisy_one_that_lies_further_out():
    tables = valued(FOUR_PLAYERS, "--only", "pug,borzoi,beagle", "--games", 30, "--recheck", "none")
    tables["card_values"] = tables["card_values"].with_columns(verdict=pl.Series(["unresolved", "strong", "fair"]))
    assert f"from {tables['card_values']['name'][1]} at" in chapter(Run(Path("run")), tables).verdicts[0].evidence


def test_a_card_that_adds_points_and_costs_wins_gets_no_advice():
    tables = valued(SOLO, "--set", "abilities.pack_dog.amount=6", "--only", "pug", "--games", 200, "--recheck", "none")
    advice = [len(chapter(Run(Path("run")), edited(tables, "card_values", win=win)).playtests) for win in (0.02, -0.02)]
    assert advice == [1, 0]


def test_the_verdict_says_when_the_card_that_it_names_is_disputed():
    tables = valued(FOUR_PLAYERS, "--only", "pug", "--games", 40)
    for disputed in (True, False):
        verdict = chapter(Run(Path("run")), edited(tables, "card_rechecks", disputed=disputed)).verdicts[0]
        assert verdict.evidence.endswith("A second strategy disputes Pug.") == disputed


def test_a_pool_that_the_expert_does_not_find_strong_is_marked_and_gets_no_advice():
    plant = ("--set", "abilities.sociable.amount=4", "--players", 2, "--only", "sociable", "--recheck", "random")
    tables = valued(FOUR_PLAYERS, *plant, "--games", 40)
    tables = edited(tables, "card_values", low=0.0, example_game=1, example_seat=0, example_lead=3.0)

    def judged(**second):
        found = chapter(Run(Path("run")), edited(tables, "card_pool_rechecks", second_strategy="expert", **second))
        (pools,) = (table for table in found.tables if table.name == "values-dog-ability")
        return pools.rows[0][2].aside, ["To expert, they average" in each.advice for each in found.playtests]

    assert judged(disputed=False, second_verdict="unresolved") == ("", [False])
    assert judged(disputed=True, second_verdict="strong") == ("disputed", [True])
    assert judged(disputed=True, second_verdict="fair") == ("disputed", [])


@pytest.mark.parametrize(("second", "standing"), [("fair", "sound"), ("leans strong", "open"), ("strong", "open")])
def test_fair_cards_are_not_sound_if_a_second_strategy_disputes_that(second, standing):
    tables = edited(valued(FOUR_PLAYERS, "--only", "pug", "--games", 40), "card_values", verdict="fair")
    tables = edited(tables, "card_rechecks", disputed=True, second_verdict=second)
    assert chapter(Run(Path("run")), tables).verdicts[0].standing == standing


@pytest.mark.parametrize(("half_width", "standing"), [(0.1, "sound"), (0.8, "open")])
def test_cards_that_are_fair_within_their_decks_are_not_sound_while_the_decks_may_differ(half_width, standing):
    tables = valued(FOUR_PLAYERS, "--kind", "objective", "--games", 30, "--recheck", "none")
    tables = edited(tables, "card_values", verdict="fair")
    tables = edited(tables, "card_pools", verdict="fair", over_none_low=3 - half_width, over_none_high=3 + half_width)
    assert chapter(Run(Path("run")), tables).verdicts[0].standing == standing


def test_an_undecided_deck_is_offered_half_the_half_width_that_it_got():
    tables = valued(FOUR_PLAYERS, "--only", "pug", "--games", 30, "--recheck", "none")
    tables = edited(tables, "card_values", value=0.9, low=0.6, high=1.2, verdict="leans strong")
    assert (
        chapter(Run(Path("run")), tables)
        .verdicts[0]
        .command.endswith("--only pug --strategy heuristic --precision 0.15")
    )


def test_a_card_that_nobody_can_pay_for_has_no_value_and_says_so():
    found = chapter_of(PARKS, "--set", "gear.tent.cost=99", "--only", "tent,flashlight", "--games", 40)
    assert "No position could pay for Tent, so there is no value to give." in found.warnings
    alone = valued(PARKS, "--set", "gear.tent.cost=99", "--only", "tent", "--games", 10, out="alone")
    assert chapter(Run(Path("alone")), alone).verdicts[0].evidence == "No position could pay for one."


@pytest.mark.parametrize(
    "arguments",
    [[FOUR_PLAYERS], [SOLO], [PARKS], [PARKS, "--set", "rules.start_canteens=0", "--kind", "canteen"]],
    ids=["dogpark", "solo", "parks", "no positions"],
)
def test_one_game_gives_no_verdict_and_no_advice(arguments):
    found = chapter_of(*arguments, "--games", 1)
    assert {verdict.standing for verdict in found.verdicts} <= {"open", "untested"}
    assert found.playtests == []
    assert all(draw().axes for draw in found.charts.values())


def test_a_cards_name_stays_text():
    name = "<script>=1+1 $x^$ [bold]"
    options = ("--set", f"dogs.pug.name={name}", "--only", "pug", "--games", 4)
    result = sim("cards", FOUR_PLAYERS, *options, "--out", "run")
    escaped = name.replace("<", "&lt;").replace(">", "&gt;")
    assert name in result.stdout
    assert escaped in Path("run/report.html").read_text(encoding="utf-8")
    assert escaped in Path("run/charts/values-dog.svg").read_text(encoding="utf-8")
