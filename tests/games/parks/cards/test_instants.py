"""The instant actions of the Nightfall parks."""

import pytest

from tests.games.parks.table import ANN, BEN, BLIND, CAT, night, seat

# What each park costs, with its any-token icons paid in a type that it already shows.
PARKS = {
    "Arches (Nightfall)": {"mountain": 1, "sun": 5},
    "Big Bend (Nightfall)": {"water": 6},
    "Canyonlands": {"mountain": 5},
    "Canyonlands (Night)": {"mountain": 2, "sun": 1},
    "Crater Lake": {"forest": 1, "mountain": 1, "water": 1},
    "Death Valley": {"sun": 4},
    "Denali (Nightfall)": {"mountain": 1, "sun": 3},
    "Glacier": {"water": 5},
    "Grand Teton": {"forest": 1, "mountain": 1, "sun": 1},
    "Hawaii Volcanoes": {"mountain": 2, "water": 1},
    "Hot Springs": {"forest": 2, "sun": 1},
    "Indiana Dunes": {"water": 4},
    "Katmai": {"forest": 1, "sun": 3},
    "Kobuk Valley": {"forest": 1, "water": 3},
    "Lake Clark": {"mountain": 1, "water": 3},
    "Petrified Forest": {"forest": 2, "water": 1},
    "Pinnacles": {"mountain": 1, "sun": 4},
    "Redwood (Gear)": {"forest": 5},
    "Redwood (Year)": {"forest": 1, "water": 5},
    "Rocky Mountain (Nightfall)": {"forest": 5},
    "Voyageurs": {"forest": 1, "water": 4},
    "White Sands": {"sun": 5},
    "Wind Cave": {"sun": 6},
    "Zion (Nightfall)": {"mountain": 5},
}


def visit(park, spare=None, things=None, **setting):
    """Ann has just paid for this park at the trail end, and holds only the spare tokens."""
    card, cost, spare = park.lower().replace(" ", "-").replace("(", "").replace(")", ""), PARKS[park], spare or {}
    tokens = {token: cost.get(token, 0) + spare.get(token, 0) for token in cost | spare}
    table = night(seat(reserved=[card], **tokens, **things or {}), **setting).hike("end", f"visit {park}")
    while table.asks == "payment":
        table.play(next(f"pay 1 {token}" for token, held in table.ann.holds.items() if held > spare.get(token, 0)))
    assert (table.ann.visited, table.ann.holds) == ([card], spare)
    return table


@pytest.mark.parametrize(
    ("park", "token", "amount"),
    [
        ("Canyonlands", "wildlife", 1),
        ("Denali (Nightfall)", "wildlife", 1),
        ("Kobuk Valley", "wildlife", 1),
        ("Rocky Mountain (Nightfall)", "wildlife", 1),
        ("Canyonlands (Night)", "water", 2),
        ("Hot Springs", "water", 2),
        ("Hawaii Volcanoes", "sun", 2),
        ("Petrified Forest", "sun", 2),
    ],
)
def test_gain_instant(park, token, amount):
    assert visit(park).play(f"gain {amount} {token}").ann.holds == {token: amount}


def test_gain_instant_water_fills_a_canteen():
    table = visit("Hot Springs", things={"canteens": ["forest"]}).play("gain 2 water", "fill the Forest canteen")
    assert table.ann.holds == {"forest": 1, "water": 1}


def test_gain_instant_cannot_pay_for_its_own_park():
    table = night(seat(reserved=["canyonlands"], mountain=4)).hike("end")
    assert table.options("visit") == set()


@pytest.mark.parametrize(
    ("park", "token"),
    [
        ("Big Bend (Nightfall)", "water"),
        ("Death Valley", "mountain"),
        ("Indiana Dunes", "forest"),
        ("Wind Cave", "sun"),
    ],
)
def test_photo_instant_takes_its_own_token_for_one_photo(park, token):
    table = visit(park, {token: 2}).play("take a photo")
    assert (table.ann.photos, table.ann.holds, table.camera, table.mover) == (1, {token: 1}, CAT, BEN)
    assert visit(park, {"sun" if token == "water" else "water": 2}).mover == BEN


def test_photo_instant_takes_any_token_with_the_camera():
    ann = visit("Death Valley", {"water": 2}, camera=ANN).play("take a photo").ann
    assert (ann.photos, ann.holds) == (1, {"water": 1})


@pytest.mark.parametrize("park", ["Glacier", "White Sands"])
def test_camera_instant_takes_the_camera_and_no_photo(park):
    table = visit(park).play("take the camera")
    assert (table.camera, table.ann.photos) == (ANN, 0)


@pytest.mark.parametrize("park", ["Crater Lake", "Grand Teton", "Katmai", "Lake Clark"])
def test_park_instant_visits_at_the_full_price_or_reserves(park):
    table = visit(park, {"mountain": 2}, parks=["mammoth-cave", "denali", "zion"])
    assert table.options("visit") == {"Mammoth Cave"}
    assert table.options("reserve") == {"Mammoth Cave", "Denali", "Zion", BLIND.removeprefix("reserve ")}
    assert table.options("buy") == set()
    assert table.copy().play("reserve Zion").ann.reserved == ["zion"]
    assert (table.play("visit Mammoth Cave").ann.holds, len(table.ann.visited), table.mover) == ({}, 2, BEN)


@pytest.mark.parametrize("park", ["Pinnacles", "Voyageurs"])
def test_camp_instant_uses_a_campsite_at_its_price(park):
    table = visit(park, {"mountain": 1}, tiles=["bulk"])
    assert table.play("camp at Mountain for Sun").ann.holds == {"sun": 5}


@pytest.mark.parametrize("park", ["Arches (Nightfall)", "Redwood (Year)"])
def test_year_instant_keeps_the_top_card_beside_the_others(park):
    table = visit(park, things={"years": ["canoer"]}).will_draw("years", "voyager").play("take the top Year card")
    assert (table.ann.years, table.mover) == (["canoer", "voyager"], BEN)


@pytest.mark.parametrize("park", ["Redwood (Gear)", "Zion (Nightfall)"])
def test_gear_instant_takes_one_card_free(park):
    table = visit(park, {"sun": 3}, gear=["tent"]).play("take Tent")
    assert (table.ann.gear, table.ann.holds, table.mover) == (["tent"], {"sun": 3}, BEN)


@pytest.mark.parametrize(
    ("park", "refusal"),
    [
        ("Hot Springs", "take no tokens"),
        ("Death Valley", "take no photo"),
        ("Glacier", "leave the camera"),
        ("Katmai", "neither visit nor reserve"),
        ("Pinnacles", "use no campsite"),
        ("Redwood (Year)", "take no Year card"),
        ("Redwood (Gear)", "take no gear"),
    ],
)
def test_every_instant_can_be_declined(park, refusal):
    table = visit(park, {"mountain": 1}, tiles=["bulk"]).play(refusal)
    ann = table.ann
    assert (ann.holds, ann.photos, ann.years + ann.gear + ann.reserved) == ({"mountain": 1}, 0, [])
    assert (table.camera, table.mover) == (CAT, BEN)


def test_a_reserved_park_gives_no_instant():
    table = night(parks=["hot-springs"]).hike("end", "reserve Hot Springs")
    assert (table.ann.holds, table.mover) == ({}, BEN)


def test_photo_instant_takes_no_substitute():
    table = visit("Indiana Dunes", {"forest": 1, "sun": 1}, {"gear": ["sunscreen-forest"]}).play("take a photo")
    assert (table.ann.holds, table.mover) == ({"sun": 1}, BEN)
