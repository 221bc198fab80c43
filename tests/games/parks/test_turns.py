"""Turn order, sharing a site, the trail end, and the end of a season."""

import pytest

from tests.games.parks.table import ANN, BEN, BLIND, CAT, Table, home, seat, trail


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_turns_go_round_the_table(players):
    table, movers = Table(players).begin(), []
    for _ in range(2 * players):
        movers.append(table.mover)
        table.hike("end", BLIND)
    assert movers == [*range(players)] * 2


def test_a_player_with_both_hikers_home_is_passed_over():
    table = trail(seat(), home())
    assert [table.hike(site).mover for site in ("forest", "mountain")] == [CAT, ANN]


def test_either_hiker_can_move_and_may_pass_the_other():
    table = trail(seat(("forest", "vista")))
    assert table.copy().hike("waterfall", start="vista").ann.at == ["forest", "waterfall"]
    assert table.hike("waterfall", start="forest").ann.at == ["vista", "waterfall"]


@pytest.mark.parametrize("seats", [[seat("forest")], [seat(), seat("forest")]], ids=["own hiker", "rival"])
def test_sharing_a_site_spends_the_campfire(seats):
    assert not trail(*seats).hike("forest").ann.campfire
    assert trail(*seats).hike("mountain").ann.campfire


def test_a_spent_campfire_closes_occupied_sites():
    stops = trail(seat("valley", campfire=False), seat("forest")).stops()
    assert stops == ["mountain", "ocean", "vista", "waterfall", "lookout", "end"]


def test_weather_goes_to_the_first_hiker_only():
    table = trail(weather={"forest": "sun"}).hike("forest").hike("forest")
    assert (table.ann.holds, table.ben.holds) == ({"forest": 1, "sun": 1}, {"forest": 1})


@pytest.mark.parametrize("verb", ["visit", "reserve"])
def test_a_face_up_park_is_replaced_from_the_deck(verb):
    table = trail(seat(forest=2), parks=["zion", "congaree", "arches"]).will_draw("parks", "acadia")
    assert table.hike("end", f"{verb} Congaree").parks == ["zion", "acadia", "arches"]


def test_only_its_owner_can_visit_a_reserved_park():
    table = trail(seat(forest=2), seat(forest=2, reserved=["congaree"])).hike("end")
    assert table.options("visit") == set()
    shown = table.play(BLIND).parks
    ben = table.hike("end", "visit Congaree").ben
    assert (ben.visited, ben.reserved, ben.holds, table.parks) == (["congaree"], [], {}, shown)


def test_the_first_player_token_changes_the_order_only_in_the_next_season():
    table = trail(seat("end", forest=2), seat("end"), seat("end"), parks=["congaree"])
    table.hike("end", "visit Congaree").hike("end", BLIND)
    assert (table.first, table.mover) == (BEN, CAT)
    assert (table.hike("end", BLIND).season, table.mover) == (2, BEN)


def test_the_trail_end_rewards_are_there_again_in_the_next_season():
    table = trail(seat("end"), seat("end"), home(), gear=["flashlight", "trail-map-sun"])
    table.hike("end", "buy Flashlight").hike("end", BLIND)
    assert (table.hike("end", "buy Trail Map (sun)").ben.gear, table.season) == (["trail-map-sun"], 2)
    assert table.hike("end", BLIND).first == CAT


def test_only_the_camera_takes_a_photo_at_the_end_of_a_season_and_just_one():
    table = trail(seat("end", sun=2), home(forest=1, water=2), home(sun=2), camera=BEN).hike("end", BLIND)
    assert (table.mover, table.copy().play("take no photo").ben.photos) == (BEN, 0)
    table.play("take a photo", "pay 1 water")
    assert ([player.photos for player in table.players], table.ben.holds) == ([0, 1, 0], {"forest": 1, "water": 1})
    assert (table.season, table.camera) == (2, BEN)


def test_canteen_water_cannot_pay_for_the_photo_and_goes_back_to_the_supply():
    table = trail(seat("end", full=["sun"]), home(full=["forest"]), home(), camera=ANN).hike("end", BLIND)
    assert (table.season, table.ann.photos, table.ann.holds) == (2, 0, {})
    assert (table.ann.canteens, table.ben.canteens) == (["sun"], ["forest"])


def test_a_new_season_starts_on_the_trailhead_with_all_tokens_and_cards_kept():
    table = trail(seat("end", forest=3, gear=["tent"]), home(), home()).hike("end", "reserve Yellowstone")
    assert [player.at for player in table.players] == [["trailhead"] * 2] * 3
    assert (table.ann.holds, table.ann.gear, table.ann.reserved) == ({"forest": 3}, ["tent"], ["yellowstone"])


def test_the_game_ends_after_the_fourth_season():
    assert Table().play_out().season == 4
