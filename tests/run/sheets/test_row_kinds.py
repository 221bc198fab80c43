"""Headings, notes and totals never become cards, and whatever is not read is named."""

from html import unescape
from pathlib import Path

import pytest

from tests.run.sheets.saving import config, faults_of, grid, plan_with, printed, save
from tests.support import sim

HEADER = "name,points,forest,mountain,sun,water\n"
FJORD, DUNES = "Fjord,4,1,0,0,3\n", "Dunes,3,0,1,2,0\n"


def read(text, table="parks", game="parks"):
    """The ids added, and the rows that were not read."""
    components = plan_with(f"add.{table}=" + save("s.csv", text), game=game).components
    return components.from_sheets.differences[table].added, list(components.sheets[0].not_read.rows)


@pytest.mark.parametrize(
    "aside",
    [
        "Northern parks,,,,,",
        "ask about the prices",
        "Northern parks,-,-,-,-,-",
        ",too dear?,,,,",
        "# a comment,1,2",
        HEADER.strip(),
        "Total,7,1,1,2,3",
        "TOTAL:,99,,,,",
        "Average,3.5,0.5,0.5,1,1.5",
        "Northern total,7,1,1,2,3",
        ",7,1,1,2,3",
        "Summe,#REF!,,,,",
    ],
)
def test_a_row_that_is_no_card_is_skipped_and_named(aside):
    assert read(f"{HEADER}{FJORD}{DUNES}{aside}\nCove,2,0,0,0,2") == (["fjord", "dunes", "cove"], [4])


@pytest.mark.parametrize(
    ("row", "doubt"),
    [("All of them,7,1,1,2,3", "a total"), ("Total Eclipse,2,0,0,2,0", "a total"), ("Northern,0,,,,", "a heading")],
)
def test_a_row_that_may_or_may_not_be_a_card_is_refused_until_it_has_an_id(row, doubt):
    (fault,) = faults_of("add.parks=" + save("s.csv", HEADER + FJORD + DUNES + row), game="parks")
    assert fault.startswith("s.csv, row 4: ")
    assert f"could be {doubt}" in fault
    assert read(f"id,{HEADER},{FJORD},{DUNES}mine,{row}") == (["fjord", "dunes", "mine"], [])


def test_other_tables_have_headings_and_totals_too_and_a_dog_may_be_called_max():
    dogs = "Qty,name,breed,toy\nHounds,,,\n2,Max,hound,1\n,Toys,,\n1,Total,toy,2\n3,Total,,3"
    assert read(dogs, "dogs", "dogpark") == (["max", "total"], [2, 4, 6])
    assert read("id,points\nExtra awards,\n8,2\n9,\nTotal,2", "awards", "dogpark") == (["8", "9"], [2, 5])
    assert read("name,walked\nHarder ones,\nMyth,12", "solo_objectives", "dogpark") == (["myth"], [2])


def test_the_summary_the_report_and_sim_rules_name_each_column_and_row_that_was_not_read():
    save("d.csv", "Draft 3\nname,breed,toy,Artist,#Size\n<b>Hounds\nRex,hound,1,Ann,2\n,,,check this,")
    path = config('[add]\ndogs = "d.csv"')
    summary = sim("batch", path, "--games", 2, "--out", "run").stdout
    report = Path("run/report.html").read_text(encoding="utf-8")
    assert "<b>Hounds" not in report
    names = ['column "Artist"', 'column "#Size"', 'row 1 ("Draft 3")', 'row 3 ("<b>Hounds")', 'row 5 ("check this")']
    for text in (summary, unescape(report), sim("rules", path).stdout):
        assert [
            name for name in ["not read in d.csv", *names] if name.lower() not in " ".join(text.lower().split())
        ] == []


def test_a_worksheet_that_fits_is_named_unless_another_key_reads_it():
    save("d.xlsx", {"Dogs": grid(printed("dogs")), "New dogs": [["name", "breed"], ["Rex", "toy"]]})
    for keys, parts in ((["add"], ['the worksheet "Dogs"']), (["add", "components"], [])):
        sheets = plan_with(*(f"{key}.dogs=d.xlsx" for key in keys)).components.sheets
        assert [part for sheet in sheets for part in sheet.not_read.parts] == parts
