"""A designer's edits to the tables take effect, or are refused."""

import pytest

from sim.core.errors import InputError
from tests.games.parks.table import (
    ANN,
    BEN,
    BLIND,
    CAT,
    NIGHTFALL,
    SITES,
    Table,
    campsite,
    game_end,
    home,
    seat,
    trail,
)


def rules(**values):
    return {f"rules.{rule}": value for rule, value in values.items()}


def row(key, **cells):
    return {f"{key}.{column}": value for column, value in cells.items()}


def test_edited_seasons_and_new_sites():
    table = Table(edits=rules(seasons=6, new_sites=3))
    assert [len(table.next_season().sites) for _ in range(6)] == [8, 9, 9, 9, 9, 9]
    assert table.play_out().season == 6


def test_a_fifth_season_turns_the_campsites_back_to_their_first_sides():
    table = campsite("bulk", seat(mountain=1, forest=1), number=5, edits=rules(seasons=5)).hike("forest")
    assert table.options("camp at") == {"Mountain for Sun"}


@pytest.mark.parametrize("hikers", [1, 4])
def test_edited_hikers(hikers):
    table = Table(edits=rules(hikers=hikers)).begin()
    assert table.ann.at == ["trailhead"] * hikers
    assert len(table.next_season().ann.reserved) == hikers


def test_edited_start():
    table = Table(edits=rules(start_forest=1, start_mountain=2, start_sun=3, start_water=4, start_canteens=3))
    assert (table.ann.holds, len(table.ann.canteens)) == ({"forest": 1, "mountain": 2, "sun": 3, "water": 4}, 3)


@pytest.mark.parametrize(("dealt", "kept"), [(0, 0), (1, 1), (4, 1)])
def test_edited_year_cards_dealt(dealt, kept):
    table = Table(edits=rules(years_dealt=dealt))
    assert len(table.ann.years) == dealt
    assert [len(player.years) for player in table.begin().players] == [kept] * 3


def test_edited_year_cards_drawn_at_the_campsite():
    table = campsite("board", seat(sun=3), edits=rules(years_drawn=4)).hike("forest", "camp at Year Cards")
    assert len(table.play(table.moves[0]).ann.years) == 3


def test_edited_rows_of_face_up_cards():
    table = trail(seat(sun=3), edits=rules(parks_shown=5, gear_shown=0)).hike("end")
    assert (len(table.options("reserve")), table.options("buy")) == (5 + 1, set())


def test_edited_token_limit():
    assert trail(seat(sun=3), edits=rules(token_limit=3)).hike("valley").ann.holds == {"sun": 3}


def test_edited_weather():
    edits = rules(first_weather_site=1) | {"seasons.wind.weather": "forest, wildlife", "seasons.snow.weather": ""}
    assert Table(edits=edits).will_draw("seasons", "wind").begin().weather == ["forest", "wildlife"] * 3
    assert Table(edits=edits).will_draw("seasons", "snow").begin().weather == [None] * 6


def test_edited_points_for_photos_and_the_first_player():
    assert game_end(seat(), seat(photos=3), edits=rules(photo_points=2, first_player_points=5)).scores == [5, 6, 0]


@pytest.mark.parametrize("price", [0, 2])
def test_edited_camera_price(price):
    setting = {"camera": ANN, "edits": rules(camera_price=price)}
    assert trail(seat(sun=3), **setting).hike("vista", "take a photo").ann.holds == {"sun": 3 - price}
    table = trail(seat("end", sun=3), home(), home(), **setting).hike("end", BLIND, "take a photo")
    assert table.ann.holds == {"sun": 3 - price}


def test_edited_gear_bonus_and_its_buyers():
    table = trail(gear=["journal-forest"] * 3, edits=rules(gear_bonus=4) | {"setups.3.bonus_buyers": 2})
    table.hike("end", "buy Journal (forest)").hike("end", "buy Journal (forest)")
    assert (table.ann.holds, table.ben.holds, table.hike("end").options("buy")) == ({"sun": 1}, {"sun": 1}, set())


def test_edited_tents_and_campsite_tiles():
    table = Table(variants=NIGHTFALL, edits=rules(campsite_tiles=9) | {"setups.3.tents": "2 6 7"}).begin()
    assert (table.tents, len(table.tiles)) == ([1, 5], 1 + 5)


def test_nightfall_parks_without_camping_lose_only_the_camping_instant():
    table = trail(seat(wildlife=8), parks=["pinnacles"], edits=rules(nightfall_parks=True))
    assert (table.hike("end", "visit Pinnacles").ann.holds, table.mover) == ({"wildlife": 3}, BEN)


def test_edited_park():
    edits = row("parks.congaree", points=7, forest=0, water=1, any=1, instant="gain:3 mountain")
    table = trail(seat(water=2), parks=["congaree"], edits=edits, first=CAT)
    assert (table.hike("end", "visit Congaree", "gain 3 mountain").ann.holds, table.scores[ANN]) == ({"mountain": 3}, 7)


def test_a_chain_of_free_parks_can_take_the_whole_deck():
    edits = {}
    for park in Table().ids["parks"]:
        edits |= row(f"parks.{park}", forest=0, mountain=0, sun=0, water=0, instant="park")
    table = trail(edits=edits).hike("end")
    while table.mover == ANN:
        table.play(table.moves[0])
    assert len(table.ann.visited) == 48


def test_edited_gear():
    edits = row("gear.binoculars-forest", cost=0, site="waterfall", wildlife=2, forest=1, instant="canteen")
    table = trail(gear=["binoculars-forest"], edits=edits).hike("lookout", "buy Binoculars (forest)")
    table.hike("forest").hike("mountain").hike("waterfall", "gain 1 forest and 2 wildlife with Binoculars (forest)")
    assert (table.ann.holds, len(table.ann.canteens)) == ({"forest": 1, "wildlife": 2}, 1)


def test_a_lens_moved_to_the_lookout_works_in_the_visit_that_buys_it():
    edits = row("gear.wide-angle-lens-ocean", site="lookout", pay="sun", pay_count=1, instant="")
    table = trail(seat(sun=3), gear=["wide-angle-lens-ocean"], edits=edits)
    ann = table.hike("lookout", "buy Wide Angle Lens (ocean)", "take a photo").ann
    assert (ann.holds, ann.photos) == ({}, 1)


def test_edited_copies():
    table = Table(edits={"gear.tent.copies": 5, "canteens.sun.copies": 0, "sites.forest.copies": 3}).begin()
    assert (table.ids["gear"].count("tent"), len(table.ids["canteens"]), table.sites.count("forest")) == (5, 12, 3)


def test_edited_sites():
    table = trail(seat(sun=5), edits=row("sites.wildlife", pay="sun", pay_count=2, repeat=2))
    assert table.hike("wildlife").ann.holds == {"sun": 3, "wildlife": 1}
    assert table.play("trade for 1 wildlife", "pay with the matching tokens").ann.holds == {"sun": 1, "wildlife": 2}
    table = trail(seat(sun=1, wildlife=1), seat("ocean"), edits=row("sites.river", pay="sun", pay_count=2))
    assert table.hike("river").ann.holds == {"water": 2}


def test_edited_exchange_takes_only_its_token():
    edits = {"sites.lodge.pay": "sun"}
    assert "lodge" not in trail(seat(water=2), edits=edits).stops()
    assert trail(seat(sun=1, water=1), edits=edits).hike("lodge").options("exchange 1 water") == set()


def test_edited_canteen_that_gives_water_fills_the_next():
    table = trail(seat(canteens=["forest", "sun"]), edits={"canteens.forest.water": 1})
    ann = table.hike("waterfall", "fill the Forest canteen", "fill the Sun canteen").ann
    assert ann.holds == {"forest": 1, "sun": 1 + 2}


def test_edited_canteen_that_takes_a_photo():
    edits = row("canteens.sun", effect="photo", sun=0, pay="water", pay_count=1)
    ann = trail(seat(canteens=["sun"]), edits=edits).hike("ocean", "fill the Sun canteen", "take a photo").ann
    assert (ann.holds, ann.photos) == ({}, 1)


def test_edited_season_bonus_is_set_off_by_weather():
    edits = row("seasons.growth", trigger="sun", token="wildlife", amount=2)
    table = trail(season="growth", weather={"valley": "sun"}, edits=edits)
    assert table.hike("valley").ann.holds == {"sun": 3, "wildlife": 2}


def test_edited_campsite_seasons_and_capacity():
    edits = row("campsites.mountain-for-sun", seasons="2", capacity_2_3=2) | {"campsites.forest-for-water.seasons": "3"}
    seats = [seat(forest=1, mountain=1)] * 3
    assert campsite("bulk", *seats, edits=edits).hike("forest").options("camp") == set()
    table = campsite("bulk", *seats, edits=edits, number=2, tents=SITES[:3])
    table.hike("forest", "camp at Mountain for Sun").hike("mountain", "camp at Mountain for Sun")
    assert table.hike("valley").options("camp") == set()


def test_edited_year_card():
    edits = row("years.travel", park_values="5", need_1=1, points_1=4, need_2=2, photos_2=1, points_2=9)
    ann = seat(years=["travel"], visited=["yellowstone", "yosemite-night"])
    assert game_end(ann, edits=edits, first=CAT).scores[ANN] == 5 + 5 + 4


def test_a_year_card_with_no_park_values_is_refused():
    with pytest.raises(InputError, match="needs a value in `park_values`"):
        Table(variants=NIGHTFALL, edits={"years.collector.park_values": ","})


@pytest.mark.parametrize(
    "edits",
    [
        {f"sites.{site}.copies": 0 for site in SITES},
        rules(**{f"supply_{kind}": 0 for kind in ("forest", "mountain", "sun", "water", "photos")}),
        rules(token_limit=1, parks_shown=1, gear_shown=8, hikers=4),
        row("canteens.sun", effect="canteen", sun=0, water=2, copies=40),
        row("campsites.year-cards", effect="park_or_gear", pay="", pay_count=0, capacity_2_3=10),
    ],
    ids=["no sites", "an empty box", "odd sizes", "canteens that draw canteens", "a campsite that visits"],
)
def test_an_extreme_edit_plays_to_the_end(edits):
    table = Table(variants=NIGHTFALL, edits=edits)
    while table.asks != "game_over" and len(table.story) < 3000:
        table.play(table.moves[len(table.story) // 2 % len(table.moves)])
    assert (table.asks, table.season) == ("game_over", 4)


@pytest.mark.parametrize(
    ("edits", "complaint"),
    [
        ({"parks.zion.instant": "gain:two sun"}, "is not an instant"),
        ({"parks.zion.instant": "photo:wildlife"}, "is not an instant"),
        ({"parks.zion.points": 21}, "20"),
        ({"gear.tent.sun": 1}, "has no use for `sun`"),
        ({"gear.journal-forest.wildlife": 1}, "has no use for `wildlife`"),
        ({"gear.tent.effect": "site_fill"}, "needs a value in `site`"),
        ({"gear.binoculars-ocean.site": "beach"}, "beach"),
        ({"gear.binoculars-ocean.site": "vista"}, "has none to gain"),
        ({"gear.sunscreen-forest.pay": "forest"}, "one type of token for another"),
        ({"gear.tent.instant": "photo"}, "site_photo"),
        ({"sites.forest.repeat": 2}, "has no use for `repeat`"),
        ({"sites.lodge.pay_count": 2}, "one token for one"),
        ({"sites.river.pay": "any"}, "one type of token"),
        ({"sites.vista.pay": ""}, "needs a token to pay"),
        ({"sites.lookout.effect": "reserve_relight"}, "reserve_relight"),
        ({"canteens.sun.effect": "empty_canteens"}, "empty_canteens"),
        ({"sites.forest.copies": 23}, "31 sites"),
        ({"seasons.rain.weather": "sun hail"}, "hail"),
        ({"seasons.rain.trigger": "forest"}, "has no use for `trigger`"),
        ({"seasons.rain.effect": "bonus"}, "needs a value in `trigger`"),
        ({"seasons.wind.token": "water"}, "priced in sun"),
        ({"seasons.flowers.token": "wildlife"}, "no discount lowers the wildlife"),
        ({"years.woods.token": "wildlife"}, "no park counts as showing"),
        ({"years.woods.per": 2}, "not both"),
        ({"years.canoer.per": 0}, "each full `per`"),
        ({"years.travel.park_values": "2 to 3"}, "List numbers"),
        ({"campsites.forest-for-water.seasons": "1 2"}, "both up"),
        ({"setups.3.tents": "0"}, "List numbers"),
        ({"rules.start_canteens": 6}, "start with 18 canteens"),
        ({"rules.start_wildlife": 6}, "start with 18 wildlife"),
        ({"rules.token_limit": 0}, "over the limit"),
        (rules(years_dealt=5, year_deck="base"), "start with 15 Year cards"),
        ({f"canteens.{card}.copies": 99 for card in ("sun", "forest")}, "more than the engine can hold"),
        (
            {f"seasons.{card}.copies": 0 for card in ("growth", "reefs", "stone", "snow", "waves", "rain", "wind")},
            "there are 3",
        ),
    ],
    ids=lambda value: next(iter(value)) if isinstance(value, dict) else "",
)
def test_a_bad_edit_is_refused_by_its_key(edits, complaint):
    with pytest.raises(InputError, match=complaint) as refusal:
        Table(variants=NIGHTFALL, edits=edits)
    assert any(f'"{key}"' in str(refusal.value) for key in edits)
