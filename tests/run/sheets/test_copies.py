"""Every deck takes `copies`. The copies of a card are that one card, and a card with none is absent."""

import json
from pathlib import Path

import polars as pl
import pytest

from sim.core.errors import InputError
from sim.games.dogpark.tables import in_play as dogpark
from sim.games.parks.tables import in_play as parks
from sim.studies.cards.plan import plan_cards
from tests.games.referee import Pick, referee_games
from tests.run.sheets.saving import config, faults_of, plan_with, printed, save
from tests.support import logged, play, sim


def dogs_under(heading):
    return "add.dogs=" + save("d.csv", f"{heading},name,breed,toy\n3,Rex,hound,1\n0,Gone,toy,1\n,Fido,toy,2")


@pytest.mark.parametrize("heading", ["copies", "Qty", "Qty.", "Quantity", "COUNT", "Number of copies", "Anzahl"])
def test_copies_are_read_under_their_usual_headings(heading):
    plan = plan_with(dogs_under(heading))
    assert [dog.id for dog in dogpark.dogs(plan.components)[163:]] == ["rex", "rex", "rex", "fido"]
    assert plan.tables.dog_count == 167


@pytest.mark.parametrize("heading", ["Quantiy", "Copys", "Qty in deck", "# of copies"])
def test_a_heading_that_may_mean_copies_is_not_taken_for_notes(heading):
    rows = [row | {heading: "2"} for row in printed("dogs")]
    assert '"copies"' in faults_of("components.dogs=" + save("d.csv", rows))[0]


def test_a_count_of_objectives_is_told_from_what_they_count():
    save("o.csv", "id,Count,deck,counts,need,points\n11,2,standard,breeds,3,3")
    assert [row.id for row in dogpark.objectives(plan_with("add.objectives=o.csv").components)].count("11") == 2


def test_a_quantity_in_a_table_that_is_no_deck_is_refused_unless_it_is_one_of_each():
    assert "is no deck" in faults_of("add.die=" + save("d.csv", "id,pips,Qty\n7,4,0"))[0]
    (sheet,) = plan_with("add.die=" + save("d.csv", "id,pips,Qty\n7,4,1")).components.sheets
    assert sheet.not_read.parts == ['column "Qty"']


@pytest.mark.parametrize(("game", "table"), [("dogpark", "dogs"), ("parks", "parks"), ("parks", "gear")])
def test_a_sheet_with_no_column_of_copies_has_those_of_the_printed_game(game, table):
    rows = [{column: text for column, text in row.items() if column != "copies"} for row in printed(table, game)]
    plan = plan_with(f"components.{table}=" + save("s.csv", rows), game=game)
    assert bytes(plan.tables) == bytes(plan_with(game=game).tables)


@pytest.mark.parametrize(
    ("game", "changes", "words"),
    [
        ("dogpark", [f"dogs.{row['id']}.copies=99" for row in printed("dogs")[:20]], "2,123 dogs, copies included"),
        ("dogpark", ["forecasts.1.copies=99", "forecasts.2.copies=99"], "207 forecasts, copies included"),
        ("dogpark", ["objectives.1.copies=99", "objectives.2.copies=99"], "206 objectives, copies included"),
        ("dogpark", [f"dogs.{row['id']}.copies=0" for row in printed("dogs")[1:]], "dogs, and has 1"),
        ("dogpark", [f"objectives.{number}.copies=0" for number in range(1, 6)], "experienced Objectives, and has 0"),
        ("dogpark", [f"location_bonuses.plentiful-1-{x}.copies={n}" for x, n in (("a1", 2), ("t5", 0))], "2 and 0"),
        ("parks", [f"parks.{row['id']}.copies=99" for row in printed("parks", "parks")[:8]], "832 parks, copies"),
    ],
)
def test_the_limits_count_copies(game, changes, words):
    assert words in faults_of(*changes, game=game)[0]


def test_a_location_deck_with_no_copies_is_refused():
    rows = [row | {"copies": "0"} for row in printed("location_bonuses")]
    assert "cards, and has 0" in faults_of("components.location_bonuses=" + save("b.csv", rows))[0]


def test_dog_park_deals_copies_and_logs_them_as_one_card():
    bonuses = [row | {"copies": "4" if row["card"] == "rerouted-2" else "0"} for row in printed("location_bonuses")]
    plan = plan_with(
        "components.location_bonuses=" + save("b.csv", bonuses),
        *(f"forecasts.{number}.copies={4 * (number == 3)}" for number in range(1, 12)),
        *(f"objectives.{number}.copies={3 * (number in (2, 7))}" for number in range(1, 11)),
        *(f"dogs.{row['id']}.copies={20 * (row['id'] in ('pug', 'beagle'))}" for row in printed("dogs")),
        "log=moves",
        games=6,
    )
    referee_games(plan, 5, next(iter(Pick)))
    logs, about = play(plan), plan.game.about(plan.components)
    assert logs["games"]["location_bonuses"].to_list() == [["rerouted-2"] * 4] * 6
    assert logs["games"]["forecasts"].to_list() == [["3"] * 4] * 6
    assert set(logs["cards"]["card"]) == {"pug", "beagle", "2", "7"}
    assert {card for kind in about["card_kinds"] for card in kind["cards"]} == {"pug", "beagle", "2", "7"}
    offered = {move.partition(" for ")[2] for move in logs["moves"]["move"] if move.startswith("offer")}
    assert offered == {"Pug", "Beagle"}


def test_parks_deals_copies_of_parks_and_of_campsite_tiles():
    tiles = {row["id"]: row["tile"] for row in printed("campsites", "parks") if row["tile"] != "board"}
    plan = plan_with(
        "variants=nightfall",
        *(f"parks.{row['id']}.copies={40 * (row['id'] == 'arches')}" for row in printed("parks", "parks")),
        *(f"campsites.{side}.copies={9 * (tile == 'bulk')}" for side, tile in tiles.items()),
        game="parks",
        games=4,
    )
    referee_games(plan, 5, next(iter(Pick)))
    logs, drawn = play(plan), parks.rules(plan.components).campsite_tiles
    assert set(logs["cards"].filter(kind="park")["card"]) == {"arches"}
    assert (
        logs["games"]["campsites"].to_list() == [["year-cards", *["mountain-for-sun", "forest-for-water"] * drawn]] * 4
    )


def test_copies_weigh_in_the_zero_of_card_values_and_an_absent_card_cannot_be_valued():
    rows = [row | {"Qty": {"pug": "5", "beagle": "0"}.get(row["id"], "1")} for row in printed("dogs")]
    sheet = "components.dogs=" + save("d.csv", rows)
    (dogs,) = plan_cards(plan_with(sheet, "cards.only=Pug")).kinds
    assert (dogs.cards, dogs.measured[0].cards["pug"], sum(arm.printed for arm in dogs.arms)) == (["pug"], 5, 166)
    with pytest.raises(InputError, match='in play "beagle"'):
        plan_cards(plan_with(sheet, "cards.only=beagle"))


def test_a_run_with_copies_is_valued_reported_and_replayed():
    path = config('[cards]\nonly = ["Rex"]\ngames = 8\nrecheck = "none"')
    said = sim("batch", path, "--set", dogs_under("Qty"), "--games", 30, "--out", "run").stdout
    assert "dogs added: rex (3 copies) and fido; dogs left out, with 0 copies: gone" in " ".join(said.split())
    assert pl.read_csv("run/tables/card_values.csv")["card"].to_list() == ["rex"]
    listed = pl.read_csv("run/tables/cards.csv")["card"].to_list()
    assert (listed.count("rex"), listed.count("gone")) == (1, 0)
    assert "gone" not in json.loads(Path("run/about.json").read_text(encoding="utf-8"))["card_kinds"][1]["cards"]
    game = logged("run", "cards").filter(pl.col("card") == "rex")["game"][0]
    assert "Rex" in sim("replay", "run", "--game", game).stdout


def test_sim_cards_says_so_when_every_deck_is_empty():
    tables = ("parks", "gear", "canteens", "years")
    empty = "".join(f'"{table}.{row["id"]}.copies" = 0\n' for table in tables for row in printed(table, "parks"))
    path = config(f'[set]\n"rules.start_canteens" = 0\n"rules.years_dealt" = 0\n{empty}', "parks")
    result = sim("cards", path, "--out", "run")
    assert (result.exit_code, "no cards to value" in result.stderr, Path("run").exists()) == (2, True, False)
