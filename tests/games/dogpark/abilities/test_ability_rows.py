"""Which rows are refused, how the rest read, and that the manual has their words."""

import re
from typing import Literal, get_args, get_origin

import pytest

from sim.core.components import Change, Components, Sheet
from sim.core.errors import InputError
from sim.games.dogpark.game import GAME
from sim.games.dogpark.tables.ability_row import AbilityRow
from sim.games.dogpark.tables.conditions import CONDITION_COLUMNS
from sim.games.dogpark.text.catalog import DogParkCatalog
from sim.run.sheets.reading import read_sheet
from tests.games.dogpark.invented import EXAMPLES, MANUAL, REFERENCE, gift, invent
from tests.games.dogpark.table import Table


def beagle(row):
    return DogParkCatalog(Table(**invent(beagle=row)).components).table("dogs")["beagle"]


def test_the_manual_has_every_column_and_word_and_no_other():
    table, listed, columns = REFERENCE.split("## The vocabulary")[1].split("\n## ")[0], {}, []
    for first, second in re.findall(r"^\|(.*?)\|(.*?)\|", table, re.MULTILINE):
        columns = re.findall(r"`(\w+)`", first) or columns
        for column in columns:
            listed.setdefault(column, set()).update(re.findall(r"`(\w+)`", second))
    for column in CONDITION_COLUMNS:  # the later conditions' columns are described below the table
        listed[column] = listed[column.rstrip("_23")]
    kinds = {name: field.annotation for name, field in AbilityRow.model_fields.items() if name not in ("id", "name")}
    assert listed == {
        name: set(get_args(kind)) - {""} if get_origin(kind) is Literal else set() for name, kind in kinds.items()
    }


@pytest.mark.parametrize("example", EXAMPLES)
def test_an_example_reads_as_the_manual_says(example):
    name, text = EXAMPLES[example]["name"], beagle(example).text
    assert f"| {name} | {text} |" in MANUAL
    dogs = GAME.about(Table(**invent(beagle=example)).components)["card_kinds"][1]["cards"]
    assert dogs["beagle"]["text"] == f"Costs 2 Treats. {name}: {text}"


@pytest.mark.parametrize(
    ("row", "text"),
    [
        (gift("end", per="dogs", breed="toy"), "At the end, gain 1 Reputation per Toy dog in the Kennel."),
        (gift("placed", per="home_dogs"), "When put on the Lead, gain 1 Reputation per dog off the Lead."),
        (gift("end", per="toys_held"), "At the end, gain 1 Reputation per Toy in your supply."),
        (
            gift("end", amount=4, needs="other_dogs", breed="own", at_most=0),
            "At the end, if there are no other Hound dogs in the Kennel, gain 4 Reputation.",
        ),
        (
            gift("selection", "walked", needs="breeds", at_least=2, at_most=3),
            "As Selection begins, if there are 2 to 3 breeds in the Kennel, give it 1 Walked token.",
        ),
        (
            gift("round_start", "scout", per="awards", needs="first_player", at_most=0),
            "At the start of each round, unless you are the first player, make 1 Scout per Breed Expert award that you "
            "lead or share, at most 5.",
        ),
        (
            gift("gain", "swap", trigger="reputation", where="anywhere", needs="round", at_least=3),
            "On gaining Reputation in the Park, from round 3 on, you may make 1 Swap.",
        ),
    ],
)
def test_a_row_in_words(row, text):
    assert beagle(row).text == text


def test_a_new_row_may_name_its_breed_as_a_designer_would():
    rows = [gift("end", per="dogs", breed=breed) for breed in ("Own", "Hounds")]
    assert {beagle(row).text for row in rows} == {"At the end, gain 1 Reputation per Hound dog in the Kennel."}


def test_a_plugin_sees_the_dogs_own_breed_and_where_it_must_be():
    ability = beagle(gift("home_time", per="lead_dogs", breed="own")).ability
    assert (ability.per, ability.breed, ability.where, ability.at_most) == ("lead_dogs", "hound", "lead", None)


@pytest.mark.parametrize(
    ("row", "cure"),
    [
        (gift("home_time", per="toy"), 'use "toys_held", and for dogs of a breed use "dogs"'),
        (gift("end", pay="toy", pay_count=1), 'when = "home_time"'),
        (gift("end", per="lead_dogs"), "Change `per`, or use one of: acquired, placed"),
        (gift("placed", needs="left_first"), "one of: leave, home_time"),
        (gift("home_time", needs="never_walked"), 'Set `where` to "home"'),
        (gift("home_time", at_most=2), "limit a gift with `cap`"),
        (gift("end", needs="dogs", at_least=3, at_most=2), "clear `at_most`"),
        (gift("leave", needs="left_first", at_least=2), "true or false"),
        (gift("end", needs="own_breed", at_most=0), 'could never act. To leave the dog out, use "other_dogs"'),
        (gift("end", needs="dogs", breed="own", at_most=0), "could never act"),
        (gift("set_out", needs="lead_dogs", at_most=0), "could never act"),
        (gift("set_out", where="home", needs="home_dogs", at_most=0), "could never act"),
        (gift("occupied", needs="walkers_here", at_most=0), "could never act"),
        (gift("selection", needs="round", at_most=0), "could never act"),
        (gift("round_start", needs="round", at_most=1), "nobody has a dog at the start of round 1"),
        (gift("end", where="lead"), "Clear `where`"),
        (gift("end", breed="hound"), "put in `per` or `needs` one of: dogs"),
        (gift("end", per="dogs", breed="huond"), '"hound"'),
        (gift("landing", "free_landing"), 'needs when = "occupied"'),
        (gift("scout or swap"), "Put the others in columns `when_2` and `when_3`"),
        (gift("scout", when_2="scout"), "a moment is named twice"),
        (gift("home_time", when_2="end"), "join the rows with `part_of`"),
        (gift("selection", when_2="leave"), 'Set `where` to "anywhere"'),
        (gift("end", every=2), "Name a count there, or clear `every`"),
        (gift("end", needs="toy", needs_2="ball"), "Keep one such condition"),
        (gift("end", needs="dogs", at_least_2=2), "bound the count in `needs_2`"),
        (gift("leave", per="any"), 'use "resources_held"'),
        (gift("end", per="card"), 'Set "dogs.beagle.trigger" to stick'),
        (gift("set_out", "next_dog_free"), 'needs when = "placed"'),
        (gift("placed", "next_dog_free", 2), "has no number"),
        (gift("landing", "space_ahead"), "Set both, or neither"),
        (gift("end", part_of="sociable"), 'Name the whole, which is "sociable"'),
        ([gift("end")] * 5, "has 5 rows. Keep at most 4"),
        (gift("landing", "any", 99, where="anywhere"), "set a `cap`, or name a resource"),
    ],
)
def test_a_row_that_cannot_be_played_is_refused_with_the_cure(row, cure):
    with pytest.raises(InputError, match=re.escape(cure)):
        Table(**invent(beagle=row))


def test_swaps_that_could_overfill_the_history_are_refused():
    with pytest.raises(InputError, match="Give fewer Swaps"):
        Table(players=4, **invent({"rules.rounds": 8}, beagle=gift("landing", "swap", 5, where="anywhere")))


def test_a_count_of_another_breed_may_be_none():
    assert "no Toy dogs" in beagle(gift("set_out", needs="lead_dogs", breed="toy", at_most=0)).text


def tables_with(tmp_path, sheet, *changes):
    (tmp_path / "mine.csv").write_text(sheet, encoding="utf-8")
    components = Components(
        GAME.printed_tables,
        3,
        changes,
        sheets=[read_sheet(tmp_path / "mine.csv", GAME.printed_tables, "abilities", True)],
    )
    GAME.pack_tables(components)
    return components


@pytest.mark.parametrize("header", ["name,when,gives,amount", "name,when,gives"])
def test_a_sheet_must_give_each_amount(tmp_path, header):
    with pytest.raises(InputError) as refused:
        tables_with(tmp_path, f"{header}\nRich,end,reputation\nPoor,end,treat\n")
    for row in (2, 3):
        assert re.search(rf'row {row}, column "amount": .*Write 1, or 0 to switch', str(refused.value))


@pytest.mark.parametrize("ability", ["sociable", "rich"])
def test_an_amount_set_to_blank_is_0_and_its_saved_table_is_read_as_that(tmp_path, ability):
    blank = Change(f"abilities.{ability}.amount", "", "test")
    played = tables_with(tmp_path, "name,when,gives,amount\nRich,end,reputation,4\n", blank)
    saved = Components(
        GAME.printed_tables, 3, sheets=[Sheet("abilities", list(played.cells["abilities"].values()), "run")]
    )
    GAME.pack_tables(saved)
    assert [row.amount for each in (played, saved) for row in each.rows(AbilityRow) if row.id == ability] == [0, 0]


def test_a_dogs_own_tokens_are_too_few_to_make_a_game_too_long():
    edits = {"abilities.obedient.gives": "any", "abilities.obedient.amount": 5, "abilities.obedient.per": "walked"}
    assert Table(players=4, edits=edits).moves
