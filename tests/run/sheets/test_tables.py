"""How sheets, variants and changes make the tables, and what a run records of them."""

import json
import tomllib
from pathlib import Path

import pytest

from sim.core.components import Change, Components, Sheet
from sim.core.errors import InputError
from sim.run.config.writing import config_text
from sim.run.games import GAMES, load_game
from sim.run.plan import load_plan
from sim.studies.cards.plan import plan_cards
from tests.run.sheets.saving import config, faults_of, plan_with, printed, save
from tests.support import PROJECT, sim

REX = "name,breed,toy\nRex,hound,1\n"


def edited(table, game="dogpark", without=(), **cells):
    rows = [
        row | cells.get(row["id"].replace("-", "_"), {}) for row in printed(table, game) if row["id"] not in without
    ]
    return f"components.{table}=" + save(f"{table}.csv", rows)


def test_all_faults_of_all_sheets_come_at_once_by_file_row_and_column():
    dogs = [
        "My dogs",
        "name,breed,ball,Tret,ability",
        "Rex,Hund,two,1,",
        "",
        "Beagle,Hound,1,,",
        "Fido,Toy,100,,Zoomis",
        "Rex,Toy,,,",
        "Bella,Toy,,,Eager",
        ",Toy,1,,",
        "Max,Toy,,,Zoomies",
    ]
    save("d.csv", "\n".join(dogs))
    save("a.csv", "name,when,gives,amount\nZoomies,always,ball,1")
    expected = [
        ('--set, "dogs.pgu.toy"', 'Did you mean "pug"?'),
        ('a.csv, row 2, column "when"', '"always" is not allowed'),
        ('d.csv, row 2, column "Tret"', 'Did you mean "treat"?'),
        ('d.csv, row 3, column "ball"', "not a whole number"),
        ('d.csv, row 3, column "breed"', 'Did you mean "hound"?'),
        ('d.csv, row 5, column "name"', "in the printed game already"),
        ('d.csv, row 6, column "ability"', 'Did you mean "zoomies"?'),
        ('d.csv, row 6, column "ball"', "at most 99"),
        ('d.csv, row 7, column "name"', 'row 3 has the id "rex" too'),
        ("d.csv, row 8", "needs a resource"),
        ('d.csv, row 9, column "name"', "no value"),
    ]
    faults = faults_of("add.dogs=d.csv", "add.abilities=a.csv", "dogs.pgu.toy=1")
    assert [fault.partition(": ")[0] for fault in faults] == [place for place, _ in expected]
    assert [words for fault, (_, words) in zip(faults, expected, strict=True) if words not in fault] == []


def test_a_sheet_that_cannot_be_read_is_not_blamed_on_the_rows_that_name_its_own():
    save("d.csv", "name,breed,ability\nRex,hound,Zoomies")
    (fault,) = faults_of("add.dogs=d.csv", "add.abilities=" + save("a.csv", "Zoomies"))
    assert fault.startswith("a.csv: ")


def test_an_abilities_sheet_needs_only_the_columns_that_it_uses_and_names_breeds_freely():
    save("a.csv", "name,when,gives,amount,per,breed\nA,End,Reputation,1,Other dogs,Hounds\nB,end,reputation,1,dogs,Own")
    first_ten = [dict(list(row.items())[:10]) for row in printed("abilities")]
    cells = plan_with("components.abilities=" + save("old.csv", first_ten), "add.abilities=a.csv").components.cells
    assert [cells["abilities"][name]["breed"] for name in "ab"] == ["hound", "own"]


def test_a_resource_that_a_new_dogs_ability_would_ignore_is_refused():
    (fault,) = faults_of("add.dogs=" + save("d.csv", "name,breed,ability,gain\nRex,toy,Pack Dog,ball"))
    assert fault.startswith('d.csv, row 2, column "gain": this dog')


def test_thirty_faults_are_shown_and_the_rest_counted():
    faults = faults_of("add.dogs=" + save("d.csv", "name,breed\n" + "".join(f"Dog {n},cat\n" for n in range(100))))
    assert (len(faults), faults[-1]) == (31, "... and 70 more.")


@pytest.mark.parametrize(("game", "players"), [("dogpark", 1), ("dogpark", 4), ("parks", 2)])
def test_any_table_left_with_one_row_or_none_is_refused_at_its_file_or_laid_out(game, players):
    printed_tables = load_game(game).game.printed_tables
    for table in printed_tables.kinds:
        for rows in ([], printed_tables.read(table)[-1:]):
            sheet = save(f"{table}.csv", [printed_tables.columns(table), *(row.values() for row in rows)])
            try:
                plan = plan_with(f"components.{table}={sheet}", game=game, players=players)
            except InputError as error:
                assert sheet in str(error)  # noqa: PT017
            else:
                plan.game.about(plan.components)
                plan_cards(plan)


def test_set_wins_over_added_rows_which_follow_the_sheet_in_a_tables_place():
    save("a.csv", REX)
    save("b.csv", "name,breed\nPug,hound")
    text = '[add]\ndogs = ["a.csv", "b.csv"]\n[set]\n"dogs.rex.toy" = 5\n'
    dogs = plan_with(edited("dogs", without=["pug"], beagle={"toy": "7"}), text=text).components.cells["dogs"]
    assert (len(dogs), list(dogs)[-2:]) == (164, ["rex", "pug"])
    assert (dogs["rex"]["toy"], dogs["pug"]["breed"], dogs["beagle"]["toy"]) == ("5", "hound", "7")


def test_an_option_replaces_or_removes_a_sheet_and_looks_in_the_working_folder_first():
    Path("game").mkdir()
    save("game/d.csv", REX)
    save("d.csv", REX.replace("Rex", "Fido"))
    path = Path(config('[add]\ndogs = "d.csv"')).rename("game/c.toml")
    last = [
        list(load_plan(path, keys).components.cells["dogs"])[163:] for keys in ([], ["add.dogs=d.csv"], ["add.dogs="])
    ]
    assert last == [["rex"], ["fido"], []]


def test_a_variant_never_undoes_an_edit_in_silence_and_skips_a_dropped_row():
    variant, key = "variants=online-readings", "campsites.forest-for-photo.repeat"
    sheet = edited("campsites", "parks", ["sun-for-wildlife"], forest_for_photo={"repeat": "4"})
    (fault,) = faults_of(sheet, variant, game="parks")
    assert fault.startswith('campsites.csv, row 5, column "repeat": the variant online-readings sets this cell to 2')
    sides = plan_with(sheet, variant, f"{key}=4", game="parks").components.cells["campsites"]
    assert (sides["forest-for-photo"]["repeat"], sides["mountain-for-photo"]["repeat"], len(sides)) == ("4", "2", 12)


def test_a_rules_sheet_changes_the_rules_that_it_lists():
    rules = plan_with("components.rules=" + save("r.csv", "id,value\nStart Toy,3.0")).components.cells["rules"]
    assert (rules["start_toy"]["value"], rules["rounds"]["value"]) == ("3", "4")


@pytest.mark.parametrize(
    ("text", "cure"),
    [
        ('[add]\ndog = "d.csv"', 'Did you mean "dogs"?'),
        ('[add]\ndogs = "none.csv"', 'there is no file "none.csv"'),
        ("[add]\ndogs = 3", "not the name of a file"),
        ('[add]\nrules = "d.csv"', "under [components]"),
        ("[add]\ngames = 5", "Move it above"),
        ('[components]\ndogs = ["d.csv", "c.toml"]', "under [add]"),
        ('[set]\n"add.dogs" = "d.csv"', "says [add]"),
        ('\ndogs = "d.csv"', "goes under [components] or [add]"),
        ('[add]\ndogs = "C:\\Users\\me\\d.csv"', 'there is no file "C:\\Users\\me\\d.csv"'),
        ('[add]\ndogs = "sheets\\dogs"', "'single quotes'"),
    ],
)
def test_a_bad_line_that_names_a_sheet_is_refused(text, cure):
    save("d.csv", REX)
    with pytest.raises(InputError, match=r"c\.toml, line 4") as refusal:
        plan_with(text=text)
    assert cure in str(refusal.value)


@pytest.mark.parametrize("path", ['"sheets\\new.csv"', "'sheets\\new.csv'", '"sheets\\\\new.csv"'])
@pytest.mark.parametrize("name", ["new", "dogs", "Unsure"])
def test_a_windows_path_loads(path, name):
    Path("sheets").mkdir()
    save(f"sheets/{name}.csv", REX)
    path = path.replace("new", name)
    assert "rex" in plan_with(text=f"[add]  # Al's 6\" pile\r\ndogs = {path}\r\n").components.cells["dogs"]
    assert "rex" in plan_with(f"add.dogs=[{path}]").components.cells["dogs"]


def test_a_config_that_is_written_out_keeps_the_last_change_to_a_cell_however_it_is_spelt():
    given = plan_with("dogs.pug.toy=1", "dogs.Pug.Toy=2").config
    written = save("again.toml", config_text(given, Path(), [Change("dogs.pug.toy", 3, "test")]))
    assert load_plan(Path(written), []).components.cell("dogs.pug.toy") == "3"


def test_further_changes_leave_the_first_tables_as_they_were():
    first = plan_with("add.dogs=" + save("d.csv", REX)).components
    second = first.with_changes([Change("dogs.rex.toy", 4, "test"), Change("dogs.pug.toy", 9, "test")])
    dogs = first.printed_tables.kinds["dogs"]
    assert [(each.rows(dogs)[-1].toy, each.cell("dogs.rex.toy")) for each in (first, second)] == [(1, "1"), (4, "4")]
    assert first.printed_tables.cells["dogs"]["pug"]["toy"] != "9"
    with pytest.raises(InputError, match="at most 99"):
        first.with_changes([Change("dogs.rex.toy", 100, "test")])


@pytest.mark.parametrize("game", GAMES)
def test_played_tables_given_back_as_sheets_are_the_same_tables_in_the_same_order(game):
    table, card = {"dogpark": ("dogs", "pug"), "parks": ("gear", "flashlight")}[game]
    back = save("back.csv", [row for row in printed(table, game) if row["id"] == card])
    played = plan_with(edited(table, game, [card]), f"add.{table}={back}", game=game).components
    again = Components(
        played.printed_tables, 3, sheets=[Sheet(name, list(rows.values()), "") for name, rows in played.cells.items()]
    )
    assert json.dumps(again.cells) == json.dumps(played.cells)


def zero_of(plan, kind):
    cards = plan_cards(plan)
    (own,) = (each for each in cards.kinds if each.kind.name == kind)
    return {arm.name: arm.printed for arm in own.arms if arm.printed and arm.record}


def test_added_dogs_do_not_move_the_zero_of_card_values():
    twin = printed("dogs")[0] | {"id": "twin", "name": "Twin"}
    sheets = [
        "add.dogs=" + save("d.csv", [twin, {"name": "Rex", "breed": "mutt", "ability": "rich"}]),
        "add.breeds=" + save("b.csv", "name\nMutt"),
        "add.awards=" + save("w.csv", "id,points\n8,1"),
        "add.abilities=" + save("a.csv", "name,when,gives,amount\nRich,end,reputation,9"),
    ]
    assert zero_of(plan_with(*sheets), "dog") == zero_of(plan_with(), "dog")
    (only,) = plan_cards(plan_with(*sheets, "cards.only=REX,twin")).kinds
    assert only.cards == ["twin", "rex"]


def test_dear_added_gear_does_not_move_the_moment_at_which_gear_is_valued():
    cards = plan_cards(plan_with("add.gear=" + save("g.csv", "name,cost,effect\nYacht,9,revisit"), game="parks"))
    assert max(gear.cost for gear in cards.printed.tables.gear) == 3


@pytest.mark.parametrize(("own", "in_zero"), [(100, 100), (5, 5), (0, 63)])
def test_the_zero_is_the_deck_in_the_tables_place_even_if_that_is_too_small_to_play_alone(own, in_zero):
    dogs = printed("dogs")
    deck = save("deck.csv", [list(dogs[0]), *(row.values() for row in dogs[:own])])
    assert (
        sum(zero_of(plan_with(f"components.dogs={deck}", "add.dogs=" + save("d.csv", dogs[100:])), "dog").values())
        == in_zero
    )


def test_a_run_records_its_sheets_and_how_they_differ_from_the_printed_game():
    options = [edited("dogs", without=["pug"], beagle={"treat": "1"}), f"add.dogs={Path(save('d.csv', REX)).resolve()}"]
    options += [edited("die"), "dogs.Rex.toy=2"]
    said = sim("batch", config(), "--games", 4, "--out", "run", *(f"--set={option}" for option in options)).stdout
    changes = (
        "dogs added: rex; dogs removed: pug; dogs.beagle.treat = 1 (printed: 2); dogs.rex.toy = 2 (in the sheet: 1)"
    )
    assert changes in " ".join(said.split())
    manifest = json.loads(Path("run/run.json").read_text(encoding="utf-8"))
    assert manifest["config"]["components"] == {"dogs": "dogs.csv", "die": "die.csv"}
    assert (manifest["config"]["add"], manifest["config"]["set"]) == ({"dogs": ["d.csv"]}, {"dogs.rex.toy": "2"})
    assert manifest["arguments"][3:5] == ["--set", "add.dogs=d.csv"]
    assert Path("run/components/dogs.csv").read_text(encoding="utf-8").endswith("rex,Rex,hound,,,,2,,,,1,\n")


def test_sim_rules_names_each_values_sheet_and_stays_a_config():
    sheets = [edited("dogs", without=["pug"]), "add.dogs=" + save("d.csv", REX)]
    listing = sim("rules", config(), *(f"--set={sheet}" for sheet in sheets)).stdout
    assert '"dogs.rex.toy" = 1 # d.csv, row 2' in " ".join(listing.split())
    assert load_plan(Path(save("listed.toml", listing)), []).components.cells == plan_with(*sheets).components.cells


def test_a_config_written_for_another_folder_means_the_same_there(monkeypatch):
    save("bot.py", "class Bot:\n    def __init__(self, word): pass\n    def choose(self, view, moves): return moves[0]")
    save("w.toml", (PROJECT / "strategies/dogpark/data/trained.toml").read_text(encoding="utf-8"))
    text = '[cards]\nprecision = 1\nstrategy = "heuristic:weights=w.toml"\n[set]\n"dogs.pug.toy" = 3'
    options = ["add.dogs=" + save("d.csv", REX), 'players=["bot.py:Bot:word=\'7\'", "random"]', "cards.games=8"]
    plan = plan_with(*options, text=text, players=4)
    Path("far/away").mkdir(parents=True)
    written = config_text(plan.config, Path("far/away"), [Change("dogs.rex.toy", 2, "test")])
    monkeypatch.chdir("far/away")
    moved = load_plan(Path(save("c.toml", written)), [])
    assert [moved.specs[text] for text in moved.line_up] == [plan.specs[text] for text in plan.line_up]
    assert (moved.components.cell("dogs.pug.toy"), moved.components.cell("dogs.rex.toy")) == ("3", "2")
    assert tomllib.loads(written)["cards"] == {"strategy": "heuristic:weights=../../w.toml", "games": 8}
