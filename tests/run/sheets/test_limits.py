"""What is past a limit is refused promptly, and what is within the limits plays."""

import re
import time
import zipfile
from pathlib import Path

import openpyxl
import polars as pl
import pytest

from sim.core.components.cells import columns_of
from sim.games.parks.tables import rows
from tests.run.sheets.saving import config, faults_of, plan_with, printed, save, save_ods
from tests.support import PROJECT, logged, play, sim

SECONDS = 10
"""Many times what it takes, and a fraction of what reading it all would."""
DECKS = {"dogpark": ("dogs", "objectives", "forecasts"), "parks": ("parks", "gear", "canteens", "years", "seasons")}
REX = [["name", "breed"], ["Rex", "toy"]]
REPEATED = (
    '<table:table-row table:number-rows-repeated="1000000">'
    '<table:table-cell table:number-columns-repeated="1000" office:value-type="float" office:value="1"/>'
    "</table:table-row>"
)


def with_more_rows(xml):
    with zipfile.ZipFile(save("small.xlsx", REX)) as small, zipfile.ZipFile("d.xlsx", "w", 8, compresslevel=1) as large:
        for name in small.namelist():
            large.writestr(name, small.read(name).replace(b"</sheetData>", xml + b"</sheetData>"))
    return "d.xlsx"


def dogs(count):
    return save("d.csv", "name,breed\n" + "".join(f"Dog {number},toy\n" for number in range(count)))


TOO_MUCH = {
    "bytes": (lambda: save("d.csv", "name,breed\n" + "," * 5_000_000), "5 MB at most"),
    "rows": (lambda: dogs(10_001), "at most 10,000 filled rows"),
    "dogs": (lambda: dogs(2049 - 163), "at most 2,048"),
    "columns": (lambda: save("d.csv", [REX[0], REX[1] + ["x"] * 199]), "at most 200 columns"),
    "cell": (lambda: save("d.csv", [REX[0], ["R" * 201, "toy"]]), "at most 200 characters"),
    "endless-cell": (lambda: save("d.csv", [REX[0], ["R" * 10**6, "toy"]]), "far too long"),
    "value": (lambda: save("d.csv", "name,breed,toy\nRex,toy," + "9" * 150), "at most 99"),
    "zip-bomb": (lambda: with_more_rows(b" " * 100_000_000), "unpack to over 10 MB"),
    "far-corner": (lambda: with_more_rows(b'<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'), "column XFD"),
    "repeated-cells": (lambda: save_ods("d.ods", {"Dogs": REPEATED}), "spans over 5,000,000 cells"),
    "formatted-rows": (
        lambda: with_more_rows(b"".join(b'<row r="%d" s="1" customFormat="1"/>' % n for n in range(3, 1_000_003))),
        "Empty rows count too",
    ),
}


@pytest.mark.parametrize("name", TOO_MUCH)
def test_a_sheet_past_a_limit_is_refused_within_seconds(name):
    make, words = TOO_MUCH[name]
    sheet, start = make(), time.process_time()
    (fault,) = faults_of(f"add.dogs={sheet}")
    assert time.process_time() - start < SECONDS
    assert fault.startswith(sheet)
    assert words in fault


def test_a_formatted_cell_in_a_worksheets_last_corner_does_no_harm():
    book = openpyxl.load_workbook(save("d.xlsx", REX))
    book.active["XFD1048576"].number_format = "0.00"
    book.save("d.xlsx")
    assert list(plan_with("add.dogs=d.xlsx").components.cells["dogs"])[163:] == ["rex"]


@pytest.mark.parametrize(("game", "card"), [("dogpark", "pug-9"), ("parks", "acadia-9")])
def test_ten_times_the_printed_decks_are_played_valued_and_reported(game, card):
    lines = ['variants = ["nightfall"]'] if game == "parks" else []
    lines += [f'[cards]\nonly = ["{card}"]\ngames = 8\nrecheck = "none"', "[add]"]
    for table in DECKS[game]:
        copies = [row | {"id": f"{row['id']}-{copy}"} for copy in range(1, 10) for row in printed(table, game)]
        lines.append(f'{table} = "{save(f"{table}.csv", copies)}"')
    path = config("\n".join(lines), game, ["heuristic", "mcts:rollouts=4", "heuristic"])
    assert sim("batch", path, "--games", 6, "--out", "run").exit_code == 0
    taken = logged("run", "cards").filter(kind=DECKS[game][0].removesuffix("s"))["card"].cast(pl.String)
    assert 0.75 < taken.str.contains(r"-\d$").mean() < 1  # nine in ten are copies
    assert pl.read_csv("run/tables/card_values.csv")["card"].to_list() == [card]
    assert f"and {9 * len(printed(DECKS[game][0], game)) - 4:,} more" in Path("run/report.html").read_text("utf-8")


def test_the_largest_park_of_forks_and_blocks_is_laid_out_within_seconds():
    names = [*(f"s{number}" for number in range(60)), "exit"]
    spaces = [
        {"id": name, "reward": "", "amount": "", "next": " ".join(names[at + 1 :][:2])}
        for at, name in enumerate(names[:-1])
    ]
    blocks = [
        {"card": card, "deck": "rerouted", "space": name, "bonus": "block", "amount": 1}
        for card in "abcd"
        for name in names[1:-2]
    ]
    blocks.append({"card": "e", "deck": "plentiful", "space": "s0"})
    start = time.process_time()
    plan = plan_with(
        "components.spaces=" + save("s.csv", spaces), "components.location_bonuses=" + save("b.csv", blocks)
    )
    assert (plan.tables.space_count, time.process_time() - start < SECONDS) == (60, True)


NEW_ROWS = {
    "parks": "name,points,forest,any,instant\nNew Park,5,1,1,Gain: 2 Sun",
    "gear": "name,cost,effect,site,wildlife\nNew Gear,0,Site swap,New Site,2",
    "canteens": "name,effect,wildlife\nNew Canteen,gain,1",
    "years": "name,set,effect,per,points\nNew Year,Nightfall,photos,1,2",
    "seasons": "name,effect,token,amount,weather\nNew Season,park token,Forest,1,Mountain Wildlife",
    "sites": "name,kind,effect,forest\nNew Site,Basic,gain,1",
    "campsites": "name,tile,effect,mountain\nNew Camp,New Tile,gain,3",
}


def test_a_new_row_of_every_parks_table_is_played_logged_and_described():
    sheets = [f"add.{table}={save(f'{table}.csv', text)}" for table, text in NEW_ROWS.items()]
    plan = plan_with(*sheets, "variants=nightfall", "log=moves", game="parks", games=60)
    logs, about = play(plan), str(plan.game.about(plan.components))
    used = set(logs["cards"].filter(pl.col("kind") != "reserved", "kept")["card"])
    assert {"new-park", "new-gear", "new-canteen", "new-year"} <= used
    assert "new-season" in logs["games"]["seasons"].explode()
    moves = " ".join(logs["moves"]["move"].unique())
    assert [name for name in ("New Site", "New Camp") if name not in moves] == []
    for text in (
        "At once: gain 2 sun",
        "At the New Site, you may gain 2 wildlife",
        "Gain 3 mountain",
        "2 points for each",
    ):
        assert text in about


def test_the_new_rows_on_the_page_on_parks_are_valid():
    examples = re.findall(
        r"```csv\n(.*?)```", (PROJECT / "docs/reference/parks-tables.md").read_text(encoding="utf-8"), flags=re.DOTALL
    )
    tables = ("parks", "gear", "canteens", "years", "campsites")
    sheets = [f"add.{table}={save(f'{table}.csv', text)}" for table, text in zip(tables, examples, strict=True)]
    changed = plan_with(*sheets, "variants=nightfall", game="parks").components.from_sheets.differences
    assert [len(changed[table].added) for table in tables] == [2, 2, 1, 2, 2]


def test_a_park_and_a_gear_card_cannot_share_an_id():
    (fault,) = faults_of("add.parks=" + save("p.csv", "name,points\nTent,1"), game="parks")
    assert fault.startswith('p.csv, row 2: "tent" is both a park and a gear card')


def test_the_page_on_parks_names_every_effect():
    page = (PROJECT / "docs/reference/parks-tables.md").read_text(encoding="utf-8")
    effects = {
        word
        for kind in rows.ROW_TYPES
        if "effect" in kind.model_fields
        for word in columns_of(kind)["effect"].choices.ids
    }
    assert {word for word in effects if f"`{word}`" not in page} == set()
