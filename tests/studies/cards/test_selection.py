"""The words of `--only`, the sets of a designer's own, and which cards count as added or changed."""

from dataclasses import replace
from typing import get_args

import pytest

from sim.core.components import Change
from sim.core.errors import InputError
from sim.games.parks.tables import in_play
from sim.games.parks.tables.rows import PlainInstant
from sim.run.card_marks import card_marks
from sim.studies.cards.plan import plan_cards
from sim.studies.cards.pools import pools_of
from tests.run.sheets.saving import faults_of, plan_with, printed, save

DOGS = "name,breed,toy,ability,set\nRex,hound,1,,My DLC\nFido,toy,2,Ball Hog,my dlc\nSpot,toy,3,,Winter"


def printed_with(table, game="dogpark", **cells):
    return {row["id"] for row in printed(table, game) if cells.items() <= row.items()}


def chosen(only, *assignments, **options):
    kinds = plan_cards(plan_with(f"cards.only={only}", *assignments, **options)).kinds
    return {card for kind in kinds for card in kind.cards}


def marks(*assignments, **options):
    plan = plan_with(*assignments, **options)
    return {card: mark for (_, card), mark in card_marks(plan.game, plan.components, plan.variants).items()}


def sets(kind, plan):
    (kind,) = (each for each in plan.game.forks.kinds if each.name == kind)
    return {card: pools.get("set") for card, pools in pools_of(kind, plan.components).items()}


@pytest.mark.parametrize(
    ("game", "words", "table", "cells"),
    [
        ("dogpark", ["Go Fetch!", "go_fetch", "ability:gofetch"], "dogs", {"ability": "go_fetch"}),
        ("dogpark", ["toy", "Breed: Toy", "toys"], "dogs", {"breed": "toy"}),
        ("dogpark", ["experienced", "deck:Experienced"], "objectives", {"deck": "experienced"}),
        ("parks", ["3 points", "points:3"], "parks", {"points": "3", "set": "base"}),
        ("parks", ["Free fill", "effect:site_fill"], "gear", {"effect": "site_fill"}),
    ],
)
def test_a_pool_is_named_by_any_spelling(game, words, table, cells):
    for word in words:
        assert chosen(word, game=game, players=4) == printed_with(table, game, **cells) != set()


def test_sets_marks_and_cards_can_be_named_together():
    sheets = ("add.dogs=" + save("d.csv", DOGS), "dogs.pug.toy=3")
    assert chosen("MY DLC,beagle,4", *sheets) == {"rex", "fido", "beagle", "4"}
    assert chosen("added", *sheets) == {"rex", "fido", "spot"}
    assert chosen("changed,set:winter", *sheets) == {"pug", "spot"}


def test_a_cards_own_name_comes_before_any_other_meaning():
    sheet = "add.dogs=" + save("d.csv", "name,breed,toy\nSociable,hound,1\nAdded,hound,2")
    assert chosen("sociable", sheet) == chosen("card:sociable", sheet) == {"sociable"}
    assert chosen("ability:sociable", sheet) == printed_with("dogs", ability="sociable")
    assert (chosen("added", sheet), chosen("mark:added", sheet)) == ({"added"}, {"sociable", "added"})


def test_a_word_with_two_meanings_is_refused_with_the_spelling_of_each():
    sheet = "add.dogs=" + save("d.csv", "name,breed,toy,set\nRex,hound,1,Toy")
    with pytest.raises(InputError, match=r'"toy" has more than one meaning here\. Write breed:toy or set:toy'):
        chosen("toy", sheet)
    assert (chosen("set:toy", sheet), chosen("breed:toy", sheet)) == ({"rex"}, printed_with("dogs", breed="toy"))


@pytest.mark.parametrize(
    ("game", "word", "message"),
    [
        ("dogpark", "added", "this config has no added card in play"),
        ("dogpark", "breed:huond", 'unknown breed "huond". Did you mean "hound"'),
        ("dogpark", "sociabel", 'unknown card in play "sociabel". Did you mean "sociable"'),
        ("dogpark", "mark:new", "Choose from: added, changed"),
        ("dogpark", "ability:", 'unknown ability ""'),
        ("parks", "3", 'unknown card in play "3"'),
        ("parks", "set:nightfall", 'unknown set "nightfall". Choose from: base'),
    ],
)
def test_a_word_that_names_nothing_is_refused(game, word, message):
    with pytest.raises(InputError, match=message):
        chosen(word, game=game)


@pytest.mark.parametrize("instant", get_args(PlainInstant))
def test_each_instant_is_a_pool(instant):
    assert "zion" in chosen(f"instant:{instant}", f"parks.zion.instant={instant}", "variants=nightfall", game="parks")


def test_a_pool_keeps_its_cards_while_edits_are_tried_on_them():
    plan = plan_with("cards.only=points:9", "parks.zion.points=9", game="parks")
    edited = plan.components.with_changes([Change("parks.zion.points", 5, "sim suggest")])
    (parks,) = plan_cards(replace(plan, components=edited, tables=plan.game.pack_tables(edited))).kinds
    assert parks.cards == ["zion"]


def test_each_set_is_a_pool_under_its_first_spelling_unless_it_is_the_only_one():
    found = sets("dog", plan_with("add.dogs=" + save("d.csv", DOGS)))
    assert [found[dog] for dog in ("pug", "rex", "fido", "spot")] == ["Base", "My DLC", "My DLC", "Winter"]
    assert set(sets("dog", plan_with()).values()) == set(sets("park", plan_with(game="parks")).values()) == {None}
    gear = "add.gear=" + save("g.csv", "name,cost,effect,set\nYacht,3,revisit,promo")
    assert set(sets("gear", plan_with(gear, game="parks")).values()) == {"Base", "Promo"}


@pytest.mark.parametrize(("variants", "ids"), [("", ["a", "c"]), ("nightfall", ["a", "b", "c"])])
def test_a_park_of_the_designers_own_set_is_in_every_game(variants, ids):
    sheet = save("p.csv", "name,set,points,sun\nA,,2,2\nB,NIGHTFALL,2,2\nC,Lakes,2,2")
    plan = plan_with(f"add.parks={sheet}", f"variants=[{variants}]", game="parks")
    assert [park.id for park in in_play.parks(plan.components) if len(park.id) == 1] == ids


@pytest.mark.parametrize(("variants", "ids"), [("", ["a", "c"]), ("nightfall", ["b", "c"])])
def test_a_year_card_of_the_designers_own_set_joins_the_deck_in_play(variants, ids):
    sheet = save("y.csv", "name,set,effect,per,points\nA,Base,photos,1,1\nB,nightfall,photos,1,1\nC,Lakes,photos,1,1")
    plan = plan_with(f"add.years={sheet}", f"variants=[{variants}]", game="parks")
    assert [year.id for year in in_play.years(plan.components) if len(year.id) == 1] == ids


def test_a_misspelt_printed_set_is_not_taken_for_a_new_one():
    (fault,) = faults_of("add.parks=" + save("p.csv", "name,set,points,sun\nA,Nightfal,2,2"), game="parks")
    assert 'row 2, column "set": did you mean "nightfall"?' in fault


def test_notes_are_not_taken_for_a_missing_column_of_sets():
    dogs = save("d.csv", "name,breed,toy,Sheet,Set bonus,Artist\nRex,hound,1,A,none yet,Ann")
    parks = save("p.csv", "name,points,sun,Artist\nA,2,2,Ann")
    assert (marks(f"add.dogs={dogs}"), marks(f"add.parks={parks}", game="parks")) == ({"rex": "added"}, {"a": "added"})


def test_a_changed_ability_changes_its_dogs():
    assert marks("abilities.sociable.amount=4") == dict.fromkeys(printed_with("dogs", ability="sociable"), "changed")


def test_a_sheet_in_the_decks_place_marks_only_the_rows_that_differ():
    rows = [row | {"breed": "hound"} if row["id"] == "pug" else row for row in printed("dogs")[1:]]
    rows.append(rows[0] | {"id": "rex", "name": "Rex"})
    assert marks("components.dogs=" + save("d.csv", rows)) == {"pug": "changed", "rex": "added"}


def test_what_leaves_a_card_playing_as_printed_does_not_mark_it():
    same = ("dogs.pug.name=Mops", "dogs.pug.copies=2", "dogs.pug.set=Promo", "abilities.sociable.name=Chummy")
    assert marks(*same, "rules.start_toy=2", "objectives.3.points=" + printed("objectives")[2]["points"]) == {}
    assert marks("variants=nightfall", "parks.zion.points=9", game="parks") == {"zion": "changed"}
