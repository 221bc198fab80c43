from pathlib import Path

import openpyxl
import pytest

from sim.core.errors import InputError
from sim.run.custom.tables import game_tables
from sim.run.plan import load_plan
from tests.run.custom.helpers import config_for

CLEAN = "name,Suit,Victory Points,chance,wild,copies\nFire Bolt,Red,3,0.5,yes,2\nCount,Blue,-1,,no,1\nDud,Red,0,1,no,\n"


def tables(text, *assignments, table="cards"):
    config_for("Noughts")
    if text:
        Path("sheet.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    sheet = f"components.{table}=sheet.{'csv' if text else 'xlsx'}"
    return game_tables(load_plan(Path("config.toml"), [sheet, *assignments], checked_games=0).components)


def cards(*given, **more):
    return [dict(row) for row in next(iter(tables(*given, **more).values()))]


def test_a_sheet_reaches_the_game_as_a_typed_row_for_each_copy():
    bolt = {"id": "fire-bolt", "name": "Fire Bolt", "suit": "Red", "victory_points": 3, "chance": 0.5, "wild": True}
    first, second, count, dud = cards(CLEAN)
    assert first == second == bolt | {"copies": 1}
    assert [(card["victory_points"], card["chance"], card["wild"]) for card in (count, dud)] == [(-1, 0, 0), (0, 1, 0)]


def test_a_row_answers_to_its_headings_as_they_are_typed():
    row = tables(CLEAN.replace("copies", "Qty").replace("name", "Card Name"))["cards"][0]
    assert (row["Victory Points"], row.get("SUIT"), row.victory_points, row["Qty"]) == (3, "Red", 3, 1)
    assert (row["card"], str(row), row.get("cost", 7)) == ("Fire Bolt", "Fire Bolt", 7)


@pytest.mark.parametrize(
    "saved",
    [
        CLEAN.replace(",", ";").replace("0.5", "0,5").replace("\n", "\r\n").encode("utf-8-sig"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        f"My deck,,,,,\n\n{CLEAN}# a comment\nTotal,,2,1.5,,4\n",
        CLEAN.replace(",3,", ", 3.0 ,")
        .replace("0.5", "5E-01")
        .replace("yes", "TRUE")
        .replace("copies\n", "copies,Notes\n"),
    ],
)
def test_a_sheet_as_people_save_it_gives_the_same_rows(saved):
    assert cards(saved) == cards(CLEAN)


def test_a_workbook_gives_the_same_rows():
    book = openpyxl.Workbook()
    book.active.append(["Ideas", "for later"])
    sheet = book.create_sheet("Cards")
    for line in CLEAN.splitlines():
        sheet.append(line.split(","))
    book.save("sheet.xlsx")
    assert cards(None) == cards(CLEAN)


def test_add_and_set_change_the_rows():
    Path("new.csv").write_text("name,victory points,copies\nWall,5,3\n", encoding="utf-8")
    rows = cards(CLEAN, "add.cards=new.csv", "cards.Fire Bolt.copies=0", "cards.dud.Victory Points=2")
    assert [(row["name"], row["victory_points"]) for row in rows] == [("Count", -1), ("Dud", 2), *[("Wall", 5)] * 3]


def test_rows_without_names_are_named_by_their_cells_and_any_heading_will_do():
    rows = cards("key,rank,table\nC,1,x1\nC,2,x2\nD,3,x3\nC,J,x4\nC,Q,x5\nC,K,x6\n", table="seats")
    assert rows[1] == {"id": "c-2-x2", "name": "c-2-x2", "key": "C", "rank": "2", "table": "x2", "copies": 1}


def test_rules_are_rows_that_set_can_change():
    rows = cards("rule,value,meaning\nHand size,5,\nOpen,no,\n", "rules.hand_size=6", table="rules")
    assert {row["id"]: row["value"] for row in rows} == {"hand_size": 6, "open": False}


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (CLEAN.replace(",3,", ",3 pts,"), 'row 2, column "victory_points": "3 pts" is not a whole number'),
        (CLEAN.replace(",3,", ',"1,500",'), "could be for thousands or decimals"),
        (CLEAN.replace(",3,", ",1.500,"), "could be for thousands or decimals"),
        (f"{CLEAN}Spells\n", "row 5: this row has only a name"),
        (f"{CLEAN}Spells\n".replace("name", "spell"), "row 5: this row has only a name"),
        (f"{CLEAN}Dud,Red,1,1,no,1\n", 'row 4 has the id "dud" too'),
        (CLEAN.replace("wild", "suit"), 'column B is "suit" too'),
        ("1,2\n3,4\n", "no row names the columns"),
    ],
)
def test_an_unclear_sheet_is_refused_with_its_place(text, words):
    with pytest.raises(InputError, match=words):
        cards(text)
