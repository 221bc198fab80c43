"""The ten trail sites."""

import pytest

from tests.games.parks.table import ANN, BEN, BLIND, CAT, seat, trail


@pytest.mark.parametrize(
    ("site", "tokens"),
    [
        ("forest", {"forest": 1}),
        ("mountain", {"mountain": 1}),
        ("valley", {"sun": 2}),
        ("ocean", {"water": 2}),
        ("waterfall", {"sun": 1, "water": 1}),
    ],
    ids=["forest", "mountain", "valley", "ocean", "waterfall"],
)
def test_site_gives_its_tokens(site, tokens):
    table = trail().hike(site)
    assert (table.ann.holds, table.mover) == (tokens, BEN)


def test_vista_gives_a_canteen_or_a_photo_and_one_must_be_taken():
    assert trail(seat(sun=2)).hike("vista").moves == ["draw a canteen", "take a photo"]


def test_vista_canteen_is_free_and_leaves_the_camera():
    table = trail(seat(sun=2)).will_draw("canteens", "sun").hike("vista", "draw a canteen")
    assert (table.ann.canteens, table.ann.holds, table.ann.photos, table.camera) == (["sun"], {"sun": 2}, 0, CAT)


def test_vista_photo_costs_any_two_tokens_and_takes_the_camera():
    table = trail(seat(forest=1, sun=1, water=1)).hike("vista", "take a photo", "pay 1 water", "pay 1 forest")
    assert (table.ann.holds, table.ann.photos, table.camera, table.ann.canteens) == ({"sun": 1}, 1, ANN, [])


def test_vista_photo_costs_one_token_with_the_camera():
    table = trail(seat(sun=2), camera=ANN).hike("vista", "take a photo")
    assert (table.ann.holds, table.ann.photos, table.mover) == ({"sun": 1}, 1, BEN)


def test_vista_offers_no_photo_for_one_token_without_the_camera():
    assert trail(seat(sun=1)).hike("vista").story[1:] == ["draw a canteen"]


def test_wildlife_site_takes_any_one_token_for_one_wildlife():
    table = trail(seat(forest=1, mountain=1, sun=1, water=1)).hike("wildlife")
    assert table.options("pay 1") == {"forest", "mountain", "sun", "water"}
    table.play("pay 1 sun")
    assert (table.ann.holds, table.mover) == ({"forest": 1, "mountain": 1, "water": 1, "wildlife": 1}, BEN)


def test_lodge_exchanges_twice():
    table = trail(seat(sun=3)).hike("lodge", "exchange 1 sun for 1 forest", "exchange 1 sun for 1 mountain")
    assert (table.ann.holds, table.mover) == ({"forest": 1, "mountain": 1, "sun": 1}, BEN)


def test_lookout_offers_a_visit_a_purchase_or_a_reservation():
    table = trail(seat(forest=2, sun=1), parks=["congaree", "denali", "zion"], gear=["flashlight"]).hike("lookout")
    reservations = {"reserve Congaree", "reserve Denali", "reserve Zion", BLIND}
    assert set(table.moves) == {"visit Congaree", "buy Flashlight", *reservations}


@pytest.mark.parametrize(
    ("move", "cards", "holds"),
    [
        ("visit Congaree", (["congaree"], [], []), {"sun": 1}),
        ("reserve Congaree", ([], ["congaree"], []), {"forest": 2, "sun": 1}),
        ("buy Flashlight", ([], [], ["flashlight"]), {"forest": 2}),
    ],
)
def test_lookout_does_just_one_of_them(move, cards, holds):
    table = trail(seat(forest=2, sun=1), parks=["congaree"], gear=["flashlight"]).hike("lookout", move)
    assert ((table.ann.visited, table.ann.reserved, table.ann.gear), table.ann.holds) == (cards, holds)
    assert table.mover == BEN


def test_river_copies_an_occupied_site_for_one_water():
    table = trail(seat(water=2), seat(("mountain", "valley"))).hike("river")
    assert table.moves == ["copy Mountain (2)", "copy Valley (3)"]
    assert table.play("copy Valley (3)").ann.holds == {"sun": 2, "water": 1}


def test_river_copies_a_site_further_along():
    table = trail(seat(water=1), seat("forest"), sites=["river", "forest"]).hike("river")
    assert table.ann.holds == {"forest": 1}


def test_river_copies_neither_end_of_the_trail():
    assert "river" not in trail(seat(water=1), seat("end")).stops()


def test_river_needs_its_water():
    assert "river" not in trail(seat(sun=3), seat("forest")).stops()
