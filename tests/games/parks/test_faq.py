"""The answers in the FAQ, in its order."""

import pytest

from tests.games.parks.table import BEN, seat, trail


def test_faq_a_hiker_cannot_stop_without_taking_the_action():
    assert trail().stops() == ["forest", "mountain", "valley", "ocean", "vista", "waterfall", "lookout", "end"]
    assert "make no exchange" not in trail(seat(sun=1)).hike("lodge").moves


def test_faq_weather_can_pay_for_the_site():
    assert trail(weather={"wildlife": "sun"}).hike("wildlife").ann.holds == {"wildlife": 1}
    assert trail(seat(forest=1), weather={"vista": "sun"}).hike("vista", "take a photo").ann.photos == 1


@pytest.mark.parametrize(
    ("supply", "closed"),
    [
        ({"forest": 0}, {"forest"}),
        ({"mountain": 0}, {"mountain"}),
        ({"sun": 1}, {"valley"}),
        ({"sun": 0}, {"valley", "waterfall"}),
        ({"water": 1}, {"ocean"}),
        ({"water": 0}, {"ocean", "waterfall"}),
        ({"wildlife": 0}, {"wildlife"}),
    ],
)
def test_faq_a_site_closes_when_its_tokens_run_out(supply, closed):
    assert set(trail(seat(sun=1)).stops()) - set(trail(seat(sun=1), supply=supply).stops()) == closed


def test_faq_only_water_of_this_turn_fills_a_canteen_even_a_new_one():
    assert trail(seat(canteens=["sun"], water=3)).hike("forest").mover == BEN
    table = trail(weather={"vista": "water"}).will_draw("canteens", "mountain")
    assert table.hike("vista", "fill the Mountain canteen").ann.holds == {"mountain": 1}


def test_faq_an_exchange_sets_off_the_season_once():
    table = trail(seat(water=2), season="growth").hike("lodge", *["exchange 1 water for 1 forest"] * 2)
    assert table.ann.holds == {"forest": 2, "sun": 1}


def test_faq_a_canteen_sets_off_the_season():
    table = trail(seat(canteens=["mountain"]), season="stone").hike("ocean", "fill the Mountain canteen")
    assert table.ann.holds == {"mountain": 1, "sun": 1, "water": 1}


def test_faq_the_river_sets_off_the_season_but_no_site_gear():
    gear = ["binoculars-forest", "water-bottle-forest", "wide-angle-lens-forest"]
    table = trail(seat(gear=gear, canteens=["sun"], water=1), seat("forest"), season="growth").hike("river")
    assert (table.ann.holds, table.mover) == ({"forest": 1, "sun": 1}, BEN)


def test_faq_discounts_add_up_but_never_below_nothing():
    gear = ["journal-forest", "trail-map-sun", "compass-sun", "compass-water"]
    table = trail(seat(gear=gear, forest=2, sun=4), parks=["joshua-tree"]).hike("end", "visit Joshua Tree")
    assert table.ann.holds == {"forest": 1, "sun": 3}


def test_faq_substitutes_apply_to_the_icons_and_not_to_discounts():
    table = trail(seat(gear=["rain-gear-mountain", "compass-water"], water=3), parks=["mammoth-cave"])
    assert table.hike("end", "visit Mammoth Cave").ann.holds == {"water": 1}


def test_faq_the_water_bottle_fills_from_the_supply():
    table = trail(seat(gear=["water-bottle-mountain"], canteens=["sun"], water=1))
    table.hike("mountain", "fill the Sun canteen for free")
    assert (table.ann.holds, table.supply["water"]) == ({"mountain": 1, "sun": 2, "water": 1}, 30 - 2)


@pytest.mark.parametrize(
    ("season", "token", "park"), [("rain", "water", "Dry Tortugas"), ("splendor", "sun", "Gateway Arch")]
)
def test_faq_a_token_on_a_park_helps_to_pay_and_is_not_replaced(season, token, park):
    table = trail(seat(**{token: 3}), season=season, parks=[park.lower().replace(" ", "-")], park_tokens=[1, 1, 1])
    table.hike("end", f"visit {park}")
    assert (table.ann.holds, len(table.ann.visited), table.park_tokens) == ({}, 1, [0, 1, 1])
