"""A sheet means the same however it was saved, and what is doubtful in it is refused."""

import random
import zipfile
from datetime import date
from pathlib import Path

import openpyxl
import pytest

from sim.core.components.toml_file import decode_text
from sim.run.games import GAMES, load_game
from tests.run.sheets.saving import faults_of, grid, plan_with, printed, save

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
    "ods": ("d.ods", {}),
    "xls": ("d.xls", {}),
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

    printed_tables, sheets = load_game(game).game.printed_tables, []
    for table, kind in printed_tables.kinds.items():
        rows = [
            {key: retyped(key, text) if key != "id" else text for key, text in row.items()}
            for row in printed_tables.read(table)
        ]
        rows = [
            {key.replace("_", " ").title(): row[key] for key in row if key != "id" or "name" not in row} for row in rows
        ]
        sheets.append(f"components.{table}={save(f'{table}.csv', rows if kind.ordered else rows[::-1])}")
    plan = plan_with(*sheets, game=game)
    assert plan.components.cells == printed_tables.cells
    assert bytes(plan.tables) == bytes(plan_with(game=game).tables)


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
    assert "lacks: stick, treat, toy" in faults_of("add.dogs=" + save("d.csv", "name,breed,ball,Size\nRex,toy,1,2"))[0]
    assert added(save("d.csv", "name,breed,ball,#Size\nRex,toy,1,2"))[0][3:7] == ["0", "1", "0", "0"]


@pytest.mark.parametrize(
    ("text", "fault"),
    [
        ("name,breed,treat,Treats\nRex,toy,1,2", 'row 1, column "Treats": column C is "treat" too'),
        ("name,toy\nRex,1", 'row 1: there is no column "breed"'),
        ("Rex,hound,1,0", "no row near the top names the columns"),
        ("\n,,\n", "the sheet is empty"),
        ('name,breed,notes\nRex,toy,"big\nFido,toy,small\n', "row 2: a quotation mark is never closed"),
        ('name,breed,toy,notes\nRex,toy,1,"big\nFido,toy,2,6" tall\n', "row 2: a quotation mark is never closed"),
        ("name,breed,Needs\nRex,toy,2 sticks", 'column "Needs": its cells name columns that the sheet lacks'),
        ("name,breed,Needs\n,,Stick\nRex,toy,2\nAl,toy,x", 'column "Needs": its cells name columns'),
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
def test_a_damaged_workbook_or_a_format_that_is_not_read_gets_the_cure(name):
    Path(name).write_bytes(b"PK\3\4 and no more")
    assert "as .xlsx or CSV" in faults_of(f"add.dogs={name}")[0]


def test_the_worksheet_is_the_one_named_after_the_table_or_else_the_only_one_that_fits():
    other, notes = [HEADER[:3], ["fido", "Fido", "toy"]], [["To do"], ["more dogs"]]
    assert added(save("a.xlsx", {"Old": other, "Dogs": CLEAN})) == BODY
    assert added(save("b.xlsx", {"Dogs": other, "New dogs": CLEAN})) == BODY
    assert added(save("c.xlsx", {"Notes": notes, "Powers": grid(printed("abilities")), "Deck": CLEAN})) == BODY
    assert "Old, Deck could each be" in faults_of("add.dogs=" + save("d.xlsx", {"Old": other, "Deck": CLEAN}))[0]


def with_results(results, calculated):
    """A workbook whose stick and ball are formulas, with these saved results."""
    save("bare.xlsx", [HEADER[:5], ["rex", "Rex", "toy", "=1+1", "=A9"]])
    with zipfile.ZipFile("bare.xlsx") as bare, zipfile.ZipFile("d.xlsx", "w") as saved:
        for name in bare.namelist():
            xml = bare.read(name).decode().replace("<v />", "<v></v>").replace("<v/>", "<v></v>")
            xml = xml.replace("1+1</f><v>", f"1+1</f><v>{results[0]}").replace("A9</f><v>", f"A9</f><v>{results[1]}")
            xml = xml if results[1] else xml.replace('r="E2"', 'r="E2" t="str"')
            saved.writestr(name, xml.replace(' fullCalcOnLoad="1"', "") if calculated else xml)
    return "d.xlsx"


def test_a_formula_gives_its_saved_result_and_never_a_blank_for_want_of_one():
    assert added(with_results(["2", ""], calculated=True))[0][3:5] == ["2", "0"]
    assert added(with_results(["2", "0"], calculated=True))[0][3:5] == ["2", "0"]
    assert faults_of("add.dogs=bare.xlsx")[0].startswith('bare.xlsx, row 2, column "ball": its formula has no saved')
    save("d.ods", [HEADER[1:4], ["Rex", "toy", '<table:table-cell table:formula="of:=1+1"/>']])
    assert faults_of("add.dogs=d.ods")[0].startswith('d.ods, row 2, column "stick": its formula has no saved')


def test_a_zero_from_a_program_that_does_not_calculate_is_no_result():
    (fault,) = faults_of("add.dogs=" + with_results(["2", "0"], calculated=False))
    assert fault.startswith('d.xlsx, row 2, column "ball": its formula has no saved result. Open the file')


@pytest.mark.parametrize("name", ["d.xlsx", "d.ods", "d.xls", "d.csv"])
def test_an_error_value_is_refused_in_every_format_unless_it_is_among_notes(name):
    rows = [["My dogs"], ["", "name", "breed", "toy", "Notes"], ["", "Rex", "toy", "#REF!", ""]]
    (fault,) = faults_of("add.dogs=" + save(name, rows))
    assert fault.startswith(f'{name}, row 3, column "toy": its formula gives #REF!')
    assert added(save(name, [*rows[:2], ["", "Rex", "toy", "2", "#REF!"]]))[0][6] == "2"
    assert "row 1, column C: its formula" in faults_of("add.dogs=" + save(name, [["name", "breed", "#REF!"]]))[0]


@pytest.mark.parametrize(
    "error", ["#ERROR!", "#BEZUG!", "#NV", "#N/D", "#¿NOMBRE?", "#¡DIV/0!", "#ССЫЛКА!", "#NAAM?", "Err:502", "####"]
)
def test_an_error_value_in_any_language_is_no_name(error):
    (fault,) = faults_of("add.dogs=" + save("d.csv", [["name", "breed"], [error, "toy"]]))
    assert fault.startswith(f'd.csv, row 2, column "name": its formula gives {error}.')


def test_a_name_may_start_with_a_number_sign_and_loses_characters_that_are_none():
    dogs = added(save("d.csv", "name,breed\n#1 Dog,toy\n#Blessed!,toy\nRe\ufffex,toy"))
    assert [dog[1] for dog in dogs] == ["#1 Dog", "#Blessed!", "Rex"]


@pytest.mark.parametrize("name", ["d.xlsx", "d.ods", "d.xls"])
def test_a_hidden_worksheet_is_read_only_if_no_visible_one_could_be_the_table(name):
    old = [HEADER[:3], ["fido", "Fido", "toy"]]
    assert added(save(name, {"Draft 2": CLEAN, "Dogs": old}, hidden=["Dogs"])) == BODY
    assert plan_with(f"add.dogs={name}").components.sheets[0].not_read.parts == ['the worksheet "Dogs"']
    assert added(save(name, {"Notes": [["To do"]], "Dogs": CLEAN}, hidden=["Dogs"])) == BODY


def test_merged_and_repeated_cells_of_an_ods_file_are_read():
    toy = '<table:table-cell table:number-rows-spanned="2" office:value-type="string" office:string-value="toy"/>'
    twos = '<table:table-cell table:number-columns-repeated="2" office:value-type="float" office:value="2"/>'
    rest = '<table:table-cell table:number-columns-repeated="16000"/>'
    dogs = added(save("d.ods", [HEADER[1:5], ["A", toy, twos, rest], ["B", "<table:covered-table-cell/>", "1"]]))
    assert [dog[2:5] for dog in dogs] == [["toy", "2", "2"], ["toy", "1", "0"]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_text_of_few_words_and_many_marks_is_decoded_exactly(encoding):
    luck, words = random.Random(1), ["Löwchen", "É", "ÉÉ", "™ °", "€5", "½", "Rex\u2019s", "¿Qué?", "…", "Œuf"]
    for _ in range(200):
        rows = (
            luck.choice(words) + luck.choice([",toy,1\n", ";;;;;;;;\n", "|1|\n"]) for _ in range(luck.randint(1, 4))
        )
        text = luck.choice(["", "name,breed\n"]) + "".join(rows)
        assert decode_text(text.encode(encoding), "d.csv") == text


def test_a_number_that_became_a_date_is_reported():
    (fault,) = faults_of("add.dogs=" + save("d.xlsx", [HEADER[:4], ["rex", "Rex", "toy", date(2024, 1, 2)]]))
    assert fault.startswith('d.xlsx, row 2, column "stick": the spreadsheet has made a date')


def test_a_cell_merged_down_a_column_holds_for_each_row():
    book = openpyxl.load_workbook(save("d.xlsx", [HEADER[1:4], ["A", "toy", "2"], ["B"], ["C", "hound"]]))
    book.active.merge_cells("B2:B3")
    book.active.merge_cells("C2:C3")
    book.save("d.xlsx")
    assert [row[2:4] for row in added("d.xlsx")] == [["toy", "2"], ["toy", "2"], ["hound", "0"]]
