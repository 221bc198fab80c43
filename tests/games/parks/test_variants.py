"""Nightfall, wild-love and online-readings."""

import pytest

from sim.core.errors import InputError
from tests.games.parks.table import ANN, BEN, NIGHTFALL, ONLINE, WILD_LOVE, Table, campsite, night, seat, trail
from tests.support import plan_for


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_nightfall_starts_everyone_with_a_wildlife_and_its_own_year_cards(players):
    table = Table(players, variants=NIGHTFALL)
    assert [player.holds for player in table.players] == [{"wildlife": 1}] * players
    assert not set(table.ids["years"]) & set(Table().ids["years"])
    assert set(table.ids["parks"]) > set(Table().ids["parks"])


def test_nightfall_any_icons_take_tokens_of_every_type():
    table = night(seat(forest=2, mountain=2, sun=1, water=1, wildlife=1), parks=["canyonlands"])
    table.hike("end", "visit Canyonlands", "pay with the matching tokens")
    assert table.options("pay 1") == {"forest", "mountain", "sun", "water", "wildlife"}


def test_nightfall_alone_counts_wildlife_as_one_token():
    assert night(seat(mountain=1, wildlife=3), parks=["canyonlands"]).hike("end").options("visit") == set()
    assert night(seat(wildlife=1)).hike("vista").story[-1] == "draw a canteen"


def test_wild_love_needs_nightfall():
    with pytest.raises(InputError, match="nightfall"):
        plan_for(["random"] * 3, "parks", variants=["wild-love"])


def test_wild_love_pays_two_any_icons_with_each_wildlife():
    table = trail(seat(mountain=1, wildlife=2), parks=["canyonlands"], variants=WILD_LOVE)
    assert table.hike("end", "visit Canyonlands", "take no tokens").ann.holds == {}


def test_wild_love_pays_a_river_or_lens_photo_with_one_wildlife():
    table = trail(seat(water=1, wildlife=1), seat("vista"), variants=WILD_LOVE)
    assert table.hike("river", "copy Vista (5)", "take a photo").ann.photos == 1
    table = trail(seat(gear=["wide-angle-lens-forest"], wildlife=1), variants=WILD_LOVE)
    ann = table.hike("forest", "take a photo", "pay 1 wildlife").ann
    assert (ann.holds, ann.photos) == ({"forest": 1}, 1)


@pytest.mark.parametrize(("variants", "left"), [((), {"sun": 1}), (["online-readings"], {})])
def test_online_readings_bonus_gives_nothing_when_gear_is_free(variants, left):
    table = trail(season="wind", gear=["flashlight"], variants=variants)
    assert table.hike("end", "buy Flashlight").ann.holds == left


@pytest.mark.parametrize(("variants", "for_sale"), [((), set()), (["online-readings"], {"Flashlight"})])
def test_online_readings_bonus_needs_no_sun_in_the_supply(variants, for_sale):
    assert trail(gear=["flashlight"], supply={"sun": 0}, variants=variants).hike("end").options("buy") == for_sale


def test_online_readings_discount_is_only_for_the_first_buyer_at_the_trail_end():
    table = trail(*[seat(sun=4)] * 3, gear=["journal-forest"] * 3, variants=["online-readings"])
    for place in ("lookout", "end", "end"):
        table.hike(place, "buy Journal (forest)")
    assert [player.holds["sun"] for player in table.players] == [1, 2, 1]


@pytest.mark.parametrize(
    ("tile", "number", "side", "token", "again", "most"),
    [
        ("photo", 1, "Forest for Photo", "forest", "take a photo", 2),
        ("photo", 2, "Mountain for Photo", "mountain", "take a photo", 2),
        ("wildlife", 1, "Water for Wildlife", "water", "trade for 1 wildlife", 3),
        ("wildlife", 2, "Sun for Wildlife", "sun", "trade for 1 wildlife", 3),
    ],
)
def test_online_readings_campsites_repeat(tile, number, side, token, again, most):
    table = campsite(tile, seat(**{token: 5}), number=number, variants=ONLINE).hike("forest", f"camp at {side}")
    for _ in range(most - 1):
        assert (table.mover, len(table.moves)) == (ANN, 2)
        table.play(again)
        if table.asks == "payment":
            table.play("pay with the matching tokens")
    ann = table.ann
    assert (ann.holds[token], ann.photos + ann.holds.get("wildlife", 0), table.mover) == (5 - most, most, BEN)
