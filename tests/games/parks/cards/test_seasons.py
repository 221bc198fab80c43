"""The ten Season cards."""

from itertools import cycle, islice

import pytest

from tests.games.parks.table import BEN, Table, seat, trail

WEATHER = {
    "growth": "sun sun water",
    "reefs": "water water sun",
    "stone": "water sun sun",
    "snow": "sun water water",
    "waves": "sun water",
    "rain": "sun water",
    "splendor": "water sun",
    "flowers": "water sun water",
    "starlight": "sun water sun",
    "wind": "water sun",
}


@pytest.mark.parametrize("players", [3, 4])
@pytest.mark.parametrize(("season", "pattern"), WEATHER.items(), ids=WEATHER)
def test_weather_repeats_its_pattern_from_the_second_site(season, pattern, players):
    table = Table(players).will_draw("seasons", season).begin()
    assert table.weather == [None, *islice(cycle(pattern.split()), {3: 5, 4: 6}[players])]
    assert table.park_tokens == [season in ("rain", "splendor")] * 3


@pytest.mark.parametrize(
    ("season", "site", "bonus"),
    [
        ("growth", "forest", "sun"),
        ("reefs", "forest", "water"),
        ("stone", "mountain", "sun"),
        ("snow", "mountain", "water"),
    ],
)
def test_bonus_season_adds_a_token_to_one_type_of_gain(season, site, bonus):
    other = "mountain" if site == "forest" else "forest"
    table = trail(season=season).hike(site).hike(other)
    assert (table.ann.holds, table.ben.holds) == ({site: 1, bonus: 1}, {other: 1})


def test_bonus_is_there_again_for_the_next_turn():
    assert trail(season="growth").hike("forest").hike("forest").ben.holds == {"forest": 1, "sun": 1}


def test_waves_adds_a_water_to_a_canteen_from_the_vista():
    assert trail(season="waves").hike("vista", "fill no canteen").ann.holds == {"water": 1}


def test_waves_adds_a_water_to_a_canteen_from_gear():
    table = trail(seat(sun=2), season="waves", gear=["water-bottle-ocean"])
    assert table.hike("lookout", "buy Water Bottle (ocean)", "fill no canteen").ann.holds == {"water": 1}


@pytest.mark.parametrize(("season", "token"), [("rain", "water"), ("splendor", "sun")])
def test_park_token_season_gives_its_token_with_a_face_up_park(season, token):
    table = trail(season=season, parks=["zion"], park_tokens=[1, 1, 1]).hike("end", "reserve Zion")
    assert (table.ann.holds, table.park_tokens) == ({token: 1}, [0, 1, 1])
    assert table.hike("end", "reserve the top park of the deck").ben.holds == {}


@pytest.mark.parametrize(("season", "token"), [("flowers", "water"), ("starlight", "sun")])
def test_park_discount_season_saves_one_token(season, token):
    table = trail(seat(mountain=2, sun=2, water=2), season=season, parks=["rocky-mountain"])
    assert table.hike("end", "visit Rocky Mountain").ann.holds == {token: 1}


def test_starlight_leaves_the_price_of_gear():
    assert trail(seat(sun=3), season="starlight", gear=["tent"]).hike("lookout", "buy Tent").ann.holds == {}


def test_wind_saves_one_sun_on_gear_and_none_on_parks():
    table = trail(seat(sun=3), seat(sun=4), season="wind", gear=["tent"], parks=["gateway-arch"])
    assert (table.hike("lookout", "buy Tent").ann.holds, table.mover) == ({"sun": 1}, BEN)
    assert table.hike("end", "visit Gateway Arch").ben.holds == {}


def test_no_season_card_comes_twice():
    for deal in range(5):
        table, seen = Table(2, deal=deal), set()
        for _ in range(4):
            seen.add(table.next_season().season_card)
        assert len(seen) == 4
