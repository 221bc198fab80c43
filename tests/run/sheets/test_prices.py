"""A price in words is read as written, or refused. It is never free for want of being understood."""

import pytest

from tests.run.sheets.saving import faults_of, plan_with, printed, save

ICONS = ("forest", "mountain", "sun", "water", "any")
RESOURCES = ("stick", "ball", "treat", "toy")


def last_row(table, rows, game="parks"):
    components = plan_with(f"add.{table}=" + save("s.csv", rows), game=game).components
    return components.rows(components.printed_tables.kinds[table])[-1]


@pytest.mark.parametrize(
    ("text", "price"),
    [
        ("3 Mountains/Water/Forest", [1, 3, 0, 1, 0]),
        ("Water / 2 Suns", [0, 0, 2, 1, 0]),
        ("1 forest + 2 any", [1, 0, 0, 0, 2]),
        ("Sun, Sun, Water", [0, 0, 2, 1, 0]),
        ("sun sun water", [0, 0, 2, 1, 0]),
        ("2 Sunshine 1 Water", [0, 0, 2, 1, 0]),
        ("Forest x2 & Water (3)", [2, 0, 0, 3, 0]),
        ("2x forest\n1\u00d7 sun", [2, 0, 1, 0, 0]),
        ("two forests and a water token.", [2, 0, 0, 1, 0]),
        ("Free", [0] * 5),
        ("0", [0] * 5),
    ],
)
def test_a_parks_price_is_read_from_words(text, price):
    park = last_row("parks", [["Park", "Cost", "Points"], ["Fjord", text, "4"]])
    assert ([getattr(park, icon) for icon in ICONS], park.points) == (price, 4)


@pytest.mark.parametrize(
    "text",
    ["", "3", "?", "N/A", "2 Bisons", "Sun/Canteen", "sun or water", "Sun 2 Water", "1.5 sun", "-1 sun", "1/2 sun"],
)
def test_a_price_that_cannot_be_read_is_refused(text):
    (fault,) = faults_of(
        "add.parks=" + save("s.csv", [["name", "Price", "points"], ["Fjord", text, "4"]]), game="parks"
    )
    assert fault.startswith('s.csv, row 2, column "Price": ')
    assert 'such as "2 forest + 1 mountain"' in fault


@pytest.mark.parametrize(
    "sheet",
    ["name,points,sun,Wildlife\nElk Meadow,2,1,2", "name,points,Cost\nElk Meadow,2,Sun/2 Wildlife"],
    ids=["columns", "words"],
)
def test_a_parks_price_may_include_wildlife(sheet):
    park = last_row("parks", sheet)
    assert (park.icons, park.wildlife, park.any) == ([0, 0, 1, 0], 2, 0)


def test_numbers_in_a_column_of_notes_are_not_taken_for_a_price_in_wildlife():
    park = last_row("parks", "name,points,forest,mountain,sun,water,any,Draft\nElk Meadow,2,1,0,0,0,0,3")
    assert (park.forest, park.wildlife) == (1, 0)


def test_the_printed_dogs_with_their_costs_in_words_are_the_printed_dogs():
    rows = [
        {column: text for column, text in dog.items() if column not in RESOURCES}
        | {"Walking cost": " + ".join(f"{dog[kind]} {kind}s" for kind in RESOURCES if dog[kind] != "0")}
        for dog in printed("dogs")
    ]
    assert plan_with("components.dogs=" + save("d.csv", rows)).components.cells == plan_with().components.cells


def test_gear_and_actions_take_a_price_in_words_too():
    for heading in ("Cost", "Price"):
        assert last_row("gear", f"name,{heading},effect\nRope,2 Suns,revisit").cost == 2
    canteen = last_row("canteens", "name,effect,Cost,forest\nFlask,trade,2 water,1")
    assert (canteen.pay, canteen.pay_count) == ("water", 2)


def test_words_beside_a_prices_own_columns_fill_them_in_or_agree_with_them():
    header = "name,breed,stick,ball,treat,toy,Cost\n"
    for cells in ("1,,2,,1 stick + 2 treats", ",,,,1 stick + 2 treats", "1,,2,,3", "1,,2,,"):
        dog = last_row("dogs", f"{header}Rex,toy,{cells}", "dogpark")
        assert [getattr(dog, kind) for kind in RESOURCES] == [1, 0, 2, 0]
    for cells, words in (("2,,,,1 stick", "does not agree"), (",,,,2 bones", "cannot be read"), (",,,,3", "cannot be")):
        assert words in faults_of("add.dogs=" + save("d.csv", f"{header}Rex,toy,{cells}"))[0]


def test_prices_under_an_unknown_heading_do_not_make_every_card_free():
    (fault,) = faults_of("add.parks=" + save("s.csv", "name,Kosten,points\nFjord,2 Wald/Sonne,3"), game="parks")
    assert 'column "Kosten"' in fault
    assert 'head it "Cost"' in fault


@pytest.mark.parametrize("heading", ["Wildlife cost", "Wildlif", "# Wildlife"])
def test_a_price_in_wildlife_is_not_lost_under_another_heading(heading):
    (fault,) = faults_of("add.parks=" + save("s.csv", f"name,points,sun,{heading}\nElk Meadow,2,1,1"), game="parks")
    assert '"wildlife"' in fault


def test_notes_about_wildlife_are_no_price():
    assert last_row("parks", "name,points,sun,Wildlife seen\nElk Meadow,2,1,Elk").wildlife == 0
