"""A sheet means the same however it was saved, and what is doubtful in it is refused."""

import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from sim.run.games import GAMES, load_game
from tests.sheets.saving import faults_of, grid, plan_with, printed, save

CLEAN = [
    ["id", "name", "breed", "stick", "ball", "treat", "toy", "ability", "trigger", "gain"],
    ["epagneul-bleu", "Épagneul, Bleu", "gundog", "2", "0", "1", "0", "go_fetch", "ball", "treat"],
    ["rexs-pup", "Rex\u2019s Pup", "toy", "0", "1", "0", "3", "", "", ""],
]
HEADER, *BODY = CLEAN
AS_TYPED = [
    [" Toys", "GAIN", "Trigger ", "Ability", "Treats", "Ball", "Stick", "Breed", "Dog"],
    ["", "Treat", "Balls", "Go Fetch!", "1.0", "-", " 2 ", "Gundog", "Épagneul,\u00a0Bleu "],
    ["3,00", "", "-", "None", "", "1.0E+00", "", "TOY", "Rex\u2019s Pup"],
]
WITH_NOTES = [
    [*HEADER, "Notes", "Total", "", "Ability text"],
    *([*row, 'a "b";\nc', "4", "x", "Gain 1"] for row in BODY),
]
UNTIDY = [["My dogs; draft 2"], [], HEADER, [], BODY[0], [""] * 10, ["# toys"], HEADER, BODY[1][:7], [" "]]
LAYOUTS = {
    "clean": CLEAN,
    "as-typed": AS_TYPED,
    "with-notes": WITH_NOTES,
    "notes-first": [["Remarks", *HEADER], ["# 1 in playtests", *BODY[0]], ["Treat with care", *BODY[1]]],
    "untidy": UNTIDY,
    "indented": [["", *row] for row in CLEAN],
}
FORMS = {
    "commas": ("d.csv", {}),
    "semicolons-1252": ("d.csv", {"delimiter": ";", "encoding": "cp1252"}),
    "tabs-utf16": ("d.txt", {"delimiter": "\t", "encoding": "utf-16"}),
    "bom-old-mac": ("d.csv", {"encoding": "utf-8-sig", "lineterminator": "\r", "quoting": 1}),
    "xlsx": ("d.xlsx", {}),
}


def added(file):
    dogs = list(plan_with(f"add.dogs={file}").components.cells["dogs"].values())[163:]
    return [[row[column] or ("0" if column in HEADER[3:7] else "") for column in HEADER] for row in dogs]


@pytest.mark.parametrize("form", FORMS)
@pytest.mark.parametrize("layout", LAYOUTS)
def test_a_sheet_means_the_same_however_it_is_saved(layout, form):
    name, options = FORMS[form]
    assert added(save(name, LAYOUTS[layout], **options)) == BODY


@pytest.mark.parametrize("game", GAMES)
def test_printed_tables_that_are_sorted_and_retyped_lay_out_the_printed_game(game):
    def retyped(column, text):
        if column in ("name", "title"):
            return text
        words = {"0": "", "true": "x", "false": ""}
        return words.get(text, f"{text}.0" if text.isdigit() else text.replace("_", " ").upper())

    box, sheets = load_game(game).game.box, []
    for table, kind in box.kinds.items():
        rows = [
            {key: retyped(key, text) if key != "id" else text for key, text in row.items()} for row in box.read(table)
        ]
        rows = [
            {key.replace("_", " ").title(): row[key] for key in row if key != "id" or "name" not in row} for row in rows
        ]
        sheets.append(f"components.{table}={save(f'{table}.csv', rows if kind.ordered else rows[::-1])}")
    plan = plan_with(*sheets, game=game)
    assert plan.components.cells == box.cells
    assert bytes(plan.parts) == bytes(plan_with(game=game).parts)


@pytest.mark.parametrize(
    ("name", "key"),
    [("柴犬", "柴犬"), ("Русский той", "русский-той"), ("St. Bernard II", "st-bernard-ii"), ("🐕", "🐕")],
)
def test_an_id_made_from_a_name_works_in_set_and_so_does_the_name(name, key):
    sheet = "add.dogs=" + save("d.csv", [["name", "breed"], [name, "hound"]])
    dog = plan_with(sheet, f"dogs.{key}.toy=2", f"Dogs.{name}.Ability=Pack Dog").components.cells["dogs"][key]
    assert (dog["name"], dog["toy"], dog["ability"]) == (name, "2", "pack_dog")


@pytest.mark.parametrize(
    ("column", "heading"),
    [
        ("treat", "Tret"),
        ("ability", "abilty"),
        ("toy", "tyo"),
        ("treat", "Treat cost"),
        ("treat", "# Treats"),
        ("toy", "# of toys"),
        ("stick", "Stöcke"),
        ("toy", "Jouet"),
        ("toy", ""),
        ("ability", "Power"),
        ("gain", "Reward"),
        ("breed", "Bread"),
    ],
)
def test_a_misspelt_or_renamed_column_is_never_taken_for_notes(column, heading):
    sheet = save("d.csv", [[heading if name == column else name for name in HEADER], *BODY])
    fault = faults_of(f"add.dogs={sheet}")[0]
    assert fault.startswith("d.csv, row 1, column ")
    assert column in fault.partition(": ")[2]


def test_numbers_beside_an_absent_column_are_notes_only_if_marked_so():
    assert "lacks: stick, treat, toy" in faults_of("add.dogs=" + save("d.csv", "name,breed,ball,Qty\nRex,toy,1,2"))[0]
    assert added(save("d.csv", "name,breed,ball,#Qty\nRex,toy,1,2"))[0][3:7] == ["0", "1", "0", "0"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("name,breed,treat,Treats\nRex,toy,1,2", 'row 1, column "Treats": column C is "treat" too'),
        ("name,toy\nRex,1", 'row 1: there is no column "breed"'),
        ("Rex,hound,1,0", "no row near the top names the columns"),
        ("\n,,\n", "the sheet is empty"),
        ('name,breed,notes\nRex,toy,"big\nFido,toy,small\n', "row 2: a quotation mark is never closed"),
        ('name,breed,toy,notes\nRex,toy,1,"big\nFido,toy,2,6" tall\n', "row 2: a quotation mark is never closed"),
        ("name,breed,Cost\nRex,toy,2 sticks", 'column "Cost": its cells name columns that the sheet lacks'),
        ("name,breed,Cost\n,,Stick\nRex,toy,2\nAl,toy,x", 'column "Cost": its cells name columns'),
        ("name,breed,Bones\nRex,toy,2\nAl,toy,-\nBo,toy,-", 'column "Bones": unknown column'),
        ("name,breed,Power\nRex,toy,Ball Hogg\nAl,toy,None", "that the sheet lacks: ability"),
        ("name,breed,stick,ball,treat,toy,Points\nRex,toy,,,,1,3", 'column "Points": only other tables have'),
        ("Al,toy,1,2\nname,breed,ball,toy\nRex,toy,1,2", "row 1: this row is above the header"),
        ("name,breed,toy\nRex,toy,#REF!", 'row 2, column "toy": its formula gives #REF!'),
        ("name;breed;toy\nRex;toy;1,5", 'row 2, column "toy": "1,5" is not a whole number'),
        ("name;breed;toy\nRex;toy;1,000", 'row 2, column "toy": "1,000" could be 1 or 1000'),
        ("name;breed;toy\nRex;toy;12.000", 'row 2, column "toy": "12.000" could be 12 or 12000'),
        ("name,breed\nRex,toy\0", "not a text file"),
    ],
)
def test_a_doubtful_sheet_is_refused_with_its_place(text, fault):
    (found,) = faults_of("add.dogs=" + save("d.csv", text))
    assert found.startswith("d.csv")
    assert fault in found


def test_notes_may_mention_a_column_that_the_sheet_lacks():
    assert added(save("d.csv", "name,breed,Remarks\nRex,toy,Treat with care"))[0][3:7] == ["0"] * 4


def test_a_row_with_a_taken_id_has_its_other_faults_listed_too():
    faults = faults_of("add.dogs=" + save("d.csv", "name,breed,toy\nRex,toy,1\nRex,toy,two"))
    assert [fault.partition(":")[0] for fault in faults] == [f'd.csv, row 3, column "{x}"' for x in ("name", "toy")]


def test_a_sheet_in_a_tables_place_cannot_leave_out_a_column_that_the_table_uses():
    rows = [{column: text for column, text in row.items() if column != "toy"} for row in printed("dogs")]
    assert 'no column "toy"' in faults_of("components.dogs=" + save("d.csv", rows))[0]


@pytest.mark.parametrize("name", ["d.xls", "d.ods", "d.numbers", "d.xlsx"])
def test_a_format_that_is_not_read_gets_the_cure(name):
    Path(name).write_bytes(b"PK\3\4 and no more")
    assert "as .xlsx or CSV" in faults_of(f"add.dogs={name}")[0]


def test_the_worksheet_is_the_one_named_after_the_table_or_else_the_only_one_that_fits():
    other, notes = [HEADER[:3], ["fido", "Fido", "toy"]], [["To do"], ["more dogs"]]
    assert added(save("a.xlsx", {"Old": other, "Dogs": CLEAN})) == BODY
    assert added(save("b.xlsx", {"Dogs": other, "New dogs": CLEAN})) == BODY
    assert added(save("c.xlsx", {"Notes": notes, "Powers": grid(printed("abilities")), "Deck": CLEAN})) == BODY
    assert "Old, Deck could each be" in faults_of("add.dogs=" + save("d.xlsx", {"Old": other, "Deck": CLEAN}))[0]


def test_a_formula_gives_its_saved_result_and_never_a_blank_for_want_of_one():
    save("bare.xlsx", [HEADER[:5], ["rex", "Rex", "toy", "=1+1", '=""']])
    assert faults_of("add.dogs=bare.xlsx")[0].startswith('bare.xlsx, row 2, column "ball": its formula has no saved')
    with zipfile.ZipFile("bare.xlsx") as bare, zipfile.ZipFile("d.xlsx", "w") as saved:
        for name in bare.namelist():
            xml = bare.read(name).replace(b"<v />", b"<v></v>").replace(b"<v/>", b"<v></v>")
            saved.writestr(name, xml.replace(b"1+1</f><v>", b"1+1</f><v>2").replace(b'r="E2"', b'r="E2" t="str"'))
    assert added("d.xlsx")[0][3:5] == ["2", "0"]


def test_a_number_that_became_a_date_is_reported():
    (fault,) = faults_of("add.dogs=" + save("d.xlsx", [HEADER[:4], ["rex", "Rex", "toy", date(2024, 1, 2)]]))
    assert fault.startswith('d.xlsx, row 2, column "stick": the spreadsheet has made a date')


def test_a_cell_merged_down_a_column_holds_for_each_row():
    book = openpyxl.load_workbook(save("d.xlsx", [HEADER[1:4], ["A", "toy", "2"], ["B"], ["C", "hound"]]))
    book.active.merge_cells("B2:B3")
    book.active.merge_cells("C2:C3")
    book.save("d.xlsx")
    assert [row[2:4] for row in added("d.xlsx")] == [["toy", "2"], ["toy", "2"], ["hound", "0"]]
