"""The thirteen campsite actions, the seasons in which each is up, and how many tents each takes."""

import pytest

from tests.games.parks.table import ANN, BEN, BLIND, CAT, SITES, campsite, seat

SIDES = {
    "board": ["Year Cards"] * 4,
    "bulk": ["Mountain for Sun", "Forest for Water"] * 2,
    "photo": ["Forest for Photo", "Mountain for Photo"] * 2,
    "wildlife": ["Water for Wildlife", "Sun for Wildlife"] * 2,
    "canteen": ["Canteen and Water", "Canteen and Water", "Empty Canteens", "Empty Canteens"],
    "cards": ["Swap a Card", "Fresh Gear", "Fresh Gear", "Swap a Card"],
    "five-player": ["Water and Reserve", "Sun and Reserve"] * 2,
}
ROOM = [(tile, players) for tile in SIDES for players in (2, 3, 4, 5) if tile != "five-player" or players == 5]


def camp(tile, number, *seats, **setting):
    """Ann has just camped on the side that is up in this season."""
    return campsite(tile, *seats, number=number, **setting).hike("forest", f"camp at {SIDES[tile][number - 1]}")


@pytest.mark.parametrize(("tile", "players"), ROOM)
def test_campsite_sides_and_capacities(tile, players):
    years = ["collector", "forester", "gatherer", "kayaker", "trekker"]
    seats = [seat(forest=1, mountain=1, sun=3, water=1, years=[card]) for card in years]
    room = 2 if tile == "board" and players >= 4 else 1
    for number, side in enumerate(SIDES[tile], 1):
        table = campsite(tile, *seats, players=players, number=number, tents=SITES[:3])
        for site in SITES[:room]:
            assert table.hike(site).options("camp at") == {"Year Cards", side}
            table.play(f"camp at {side}").play_until(lambda table: table.asks == "hike")
        assert side not in table.hike(SITES[room]).options("camp at")


def test_year_cards_campsite_draws_two_for_three_sun_and_puts_back_any_one():
    table = campsite("board", seat(sun=4, years=["canoer"]), decks={"years": ["climber", "voyager"]})
    assert table.hike("forest", "camp at Year Cards").options("put back") == {"Canoer", "Climber", "Voyager"}
    table.play("put back Canoer")
    assert (table.ann.years, table.ann.holds, table.under("years")) == (["climber", "voyager"], {"sun": 1}, ["canoer"])
    assert table.mover == BEN


def test_mountain_for_sun_campsite():
    assert camp("bulk", 1, seat(mountain=2)).ann.holds == {"mountain": 1, "sun": 5}


def test_forest_for_water_campsite():
    assert camp("bulk", 2, seat(forest=2)).ann.holds == {"forest": 1, "water": 5}


@pytest.mark.parametrize(("number", "token"), [(1, "forest"), (2, "mountain")], ids=["forest", "mountain"])
def test_photo_campsite_takes_one_photo_for_its_token(number, token):
    table = camp("photo", number, seat(water=1, **{token: 2}))
    assert (table.ann.holds, table.ann.photos, table.mover) == ({token: 1, "water": 1}, 1, BEN)


def test_photo_campsite_takes_any_token_with_the_camera():
    table = camp("photo", 1, seat(water=2), camera=ANN)
    assert (table.ann.holds, table.ann.photos) == ({"water": 1}, 1)


@pytest.mark.parametrize(("number", "token"), [(1, "water"), (2, "sun")], ids=["water", "sun"])
def test_wildlife_campsite_trades_once_for_its_token(number, token):
    table = camp("wildlife", number, seat(forest=1, **{token: 2}))
    assert (table.ann.holds, table.mover) == ({"forest": 1, token: 1, "wildlife": 1}, BEN)


def test_canteen_and_water_campsite():
    table = campsite("canteen").will_draw("canteens", "sun").hike("forest", "camp at Canteen and Water")
    assert (table.ann.canteens, table.ann.holds) == (["sun"], {"water": 1})
    assert table.play("fill the Sun canteen").ann.holds == {"sun": 2}


def test_empty_canteens_campsite():
    ann = camp("canteen", 3, seat(full=["forest", "sun"])).play("fill no canteen").ann
    assert (ann.holds, ann.canteens, ann.full) == ({"water": 2 + 1}, ["forest", "sun"], [])


@pytest.mark.parametrize("given", ["Tent", "Canoer"])
@pytest.mark.parametrize(
    ("move", "taken"),
    [
        ("take Flashlight", "flashlight"),
        ("take the top gear of the deck", "park-pass"),
        ("take the top Year card", "voyager"),
    ],
)
def test_swap_a_card_campsite_swaps_either_kind_for_either(given, move, taken):
    table = camp("cards", 1, seat(gear=["tent"], years=["canoer"]), gear=["flashlight"])
    table.will_draw("gear", "park-pass").will_draw("years", "voyager").play(f"give up {given}", move)
    assert {*table.ann.gear, *table.ann.years} == {"tent", "canoer", taken} - {given.lower()}
    assert table.under("gear") + table.under("years") == [given.lower()]


def test_swap_a_card_campsite_ends_the_effect_of_the_gear_given_up():
    table = camp("cards", 1, seat(gear=["wide-angle-lens-forest"], water=2)).play("take the top Year card")
    assert table.mover == BEN


def test_swap_a_card_campsite_needs_a_card_to_give_up():
    assert "camp at Swap a Card" not in campsite("cards", seat(sun=3)).hike("forest").moves


def test_fresh_gear_campsite_redeals_the_row_for_two_sun_and_gives_one_card():
    old, new = ["tent", "flashlight", "park-pass"], ["compass-sun", "compass-water", "compass-mixed", "trail-map-sun"]
    table = camp("cards", 2, seat(sun=2), gear=old, decks={"gear": new})
    assert (table.ann.holds, table.under("gear")) == ({}, old)
    assert sorted(table.gear + table.deck("gear")) == sorted(new)
    top, left = table.deck("gear"), table.gear[:1]
    assert table.copy().play("take the top gear of the deck").ann.gear == top
    assert (table.play(table.moves[0]).ann.gear, table.mover) == (left, BEN)


@pytest.mark.parametrize(("number", "token"), [(1, "water"), (2, "sun")], ids=["water", "sun"])
def test_reserve_campsite_gives_a_token_reserves_and_relights(number, token):
    table = camp("five-player", number, seat(campfire=False), players=5, parks=["zion"], first=CAT)
    assert BLIND in table.moves
    table.play("reserve Zion")
    assert (table.ann.holds, table.ann.reserved, table.ann.campfire, table.first) == ({token: 1}, ["zion"], True, CAT)


def test_reserve_campsite_relights_the_campfire_spent_to_get_there():
    assert camp("five-player", 1, seat(), seat("forest"), players=5).play(BLIND).ann.campfire


def test_camping_takes_the_tent_and_replaces_the_weather_and_the_site():
    table = camp("bulk", 1, seat(mountain=1), weather={"forest": "water"})
    assert (table.ann.holds, table.tents) == ({"sun": 5}, [])


def test_a_site_without_a_tent_allows_no_camping():
    table = campsite("bulk", seat(mountain=1)).hike("valley")
    assert (table.ann.holds, table.mover) == ({"mountain": 1, "sun": 2}, BEN)


def test_campsites_are_free_again_in_the_next_season():
    table = camp("canteen", 1).play("fill no canteen").next_season()
    to_a_tent = next(move for move in table.moves if move.endswith(f"({table.tents[0]})"))
    assert "camp at Canteen and Water" in table.step(to_a_tent).moves
