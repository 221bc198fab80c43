"""The summary and the report lead with the cards that a config adds or changes, and mark them."""

from pathlib import Path

import polars as pl
import pytest

from analysis.cards.marks import pool_mark
from analysis.format.run import Run
from reports.cards.chapter import chapter
from tests.run.sheets.saving import save
from tests.studies.cards.forks import valued
from tests.support import FOUR_PLAYERS, PARKS, sim

QUICK = ("--players", 2, "--recheck", "none")
PLANT = ("--set", "abilities.sociable.amount=5")


def test_added_and_changed_cards_come_first_and_are_marked_everywhere():
    sheet = save("d.csv", "name,breed,toy,set\n<i>Rex,toy,1,<b>$x^$\nFido,toy,2,<b>$x^$")
    edits = ("--set", f"add.dogs={sheet}", "--set", "dogs.pug.toy=3", "--set", "cards.only=toy")
    result = sim("batch", FOUR_PLAYERS, *edits, "--set", "cards.games=4", "--players", 2, "--games", 4, "--out", "run")
    summary, page = result.stdout, Path("run/report.html").read_text(encoding="utf-8")
    for line in ("Dogs, 2 added and 1 changed", "Set: <b>$x^$ [added]", "<i>Rex [added]", "Pug [changed]"):
        assert summary.index(line) < summary.index("Wins by seat")
    assert page.index("Added and changed cards") < page.index("How far to trust it")
    rows = [row for row in page.split("<tr>")[1:] if row.startswith('<th scope="row" class="words">&lt;i&gt;Rex')]
    assert len(rows) >= 5
    assert all('Rex <span class="mark">added</span>' in row for row in rows)
    assert ("<i>" in page, "<b>$" in page) == (False, False)
    for chart, label in (
        ("dog", "Pug [changed]"),
        ("dog-breed", "Toy [2 added, 1 changed]"),
        ("dog-set", "^$ [added]"),
    ):
        assert label in Path(f"run/charts/values-{chart}.svg").read_text(encoding="utf-8")
    for table in ("cards", "card_values"):
        saved = pl.read_csv(f"run/tables/{table}.csv", infer_schema=False).drop_nulls("mark")
        assert dict(saved.select("name", "mark").rows()) == {"<i>Rex": "added", "Fido": "added", "Pug": "changed"}


def test_many_marked_cards_lead_with_their_pool_and_the_least_fair():
    tables = valued(FOUR_PLAYERS, *PLANT, "--only", "changed", "--games", 30, *QUICK)
    found = chapter(Run(Path("run")), tables)
    pool, *cards = (row[0] for row in found.lead.tables[0].rows)
    assert (pool.text, pool.aside, pool.mark) == ("Ability: Sociable", "14 cards", "changed")
    assert [card.text for card in cards] == tables["card_values"]["name"][:4].to_list()
    assert "Dogs by ability" in [table.title for table in found.tables]


def test_a_command_names_a_large_group_in_place_of_its_cards():
    tables = valued(FOUR_PLAYERS, "--only", "sociable,pug", "--games", 2, *QUICK)
    assert "--only ability:Sociable,pug " in chapter(Run(Path("run")), tables).verdicts[0].command.replace('"', "")


def test_cards_that_were_not_valued_are_named_with_the_command_that_values_them():
    result = sim("batch", PARKS, "--set", "parks.zion.points=9", "--games", 2, "--no-report", "--out", "run")
    lead = chapter(Run(Path("run")), {}).lead
    assert (result.exit_code, lead.title, lead.tables) == (0, "Changed cards", [])
    assert lead.note.startswith("Zion was not valued in this run. To value it: sim cards ")
    assert lead.note.endswith("--only changed")


def test_the_printed_game_has_no_lead_and_no_marks():
    tables = valued(FOUR_PLAYERS, "--only", "pug", "--games", 2, *QUICK)
    assert (chapter(Run(Path("run")), tables).lead, tables["card_values"]["mark"].to_list()) == (None, [None])


def test_the_terminal_shows_the_pools_furthest_from_fair_of_any_grouping():
    summary = sim("cards", FOUR_PLAYERS, *PLANT, "--kind", "dog", "--games", 30, *QUICK, "--out", "run").stdout
    _, _, first, *_ = summary.partition("Dogs: the pools furthest from fair\n")[2].splitlines()
    assert first.startswith("Ability: Sociable [changed]")
    assert "Dogs by breed" not in summary


@pytest.mark.parametrize(
    ("marks", "expected"),
    [([None, None], None), (["added"] * 2, "added"), (["changed", None, "added", "changed"], "1 added, 2 changed")],
)
def test_a_pool_is_marked_with_the_count_of_its_marked_cards_unless_they_are_all_alike(marks, expected):
    assert pool_mark(marks) == expected


@pytest.mark.parametrize(("mark", "named"), [("changed", "from Pug at"), (None, "from the 14 ")])
def test_a_marked_card_is_named_before_a_pool_that_it_is_not_clearly_beyond(mark, named):
    tables = valued(FOUR_PLAYERS, "--only", "sociable,pug", "--games", 20, *QUICK)
    strong = {"verdict": pl.lit("strong"), "low": pl.lit(2.0), "high": pl.lit(9.0)}
    cards = tables["card_values"].sort(pl.col("card") != "pug")
    tables["card_values"] = cards.with_columns(**strong, value=pl.lit(6.0), mark=pl.lit(mark, pl.String))
    tables["card_pools"] = tables["card_pools"].with_columns(**strong, value=pl.lit(3.0))
    assert named in chapter(Run(Path("run")), tables).verdicts[0].evidence
