"""Every gear card: its price, its effect and its instant."""

import pytest

from tests.games.parks.table import ANN, AS_PRINTED, BEN, CAT, NO_FILL, Table, seat, trail

GAIN_SITES = {"forest": {"forest": 1}, "mountain": {"mountain": 1}, "valley": {"sun": 2}, "ocean": {"water": 2}}
DISCOUNTS = {
    "journal-forest": {"forest": 1},
    "journal-mountain": {"mountain": 1},
    "trail-map-sun": {"sun": 1},
    "trail-map-water": {"water": 1},
    "compass-sun": {"sun": 2},
    "compass-water": {"water": 2},
    "compass-mixed": {"sun": 1, "water": 1},
}
SUBSTITUTES = [(card, icon) for card in ("sunscreen", "rain-gear") for icon in ("forest", "mountain")]
SWAPS = [
    *(("binoculars", site, "wildlife", 1) for site in GAIN_SITES),
    *(("sleeping-bag", site, "sun", 3) for site in ("forest", "mountain")),
    *(("water-filter", site, "water", 3) for site in ("forest", "mountain")),
]
PRICES = {
    1: ("trail-map", "binoculars", "flashlight"),
    2: ("compass", "sleeping-bag", "water-filter", "water-bottle", "wide-angle-lens", "park-pass"),
    3: ("journal", "sunscreen", "rain-gear", "tent"),
}
GEAR = [
    *DISCOUNTS,
    *(f"{card}-{icon}" for card, icon in SUBSTITUTES),
    *(f"{card}-{site}" for card, site, _, _ in SWAPS),
    *(f"{card}-{site}" for card in ("water-bottle", "wide-angle-lens") for site in GAIN_SITES),
    *("flashlight", "park-pass", "tent"),
]


def test_these_tests_know_all_thirty_cards():
    assert (len(GEAR), set(GEAR)) == (30, set(Table().ids["gear"]))


@pytest.mark.parametrize("card", GEAR)
def test_gear_costs_its_sun_and_only_bottles_and_lenses_have_an_instant(card):
    price = next(price for price, kinds in PRICES.items() if card.startswith(kinds))
    table = trail(seat(sun=5), gear=[card]).hike("lookout")
    table.play(table.moves[0])
    assert (table.ann.gear, table.ann.holds) == ([card], {"sun": 5 - price})
    assert len(table.ann.canteens) == card.startswith("water-bottle")
    assert ("take a photo" in table.moves) == card.startswith("wide-angle-lens")


def test_bought_gear_is_replaced_from_the_deck():
    table = trail(seat(sun=1), gear=["tent", "flashlight", "park-pass"]).will_draw("gear", "compass-sun")
    assert table.hike("lookout", "buy Flashlight").gear == ["tent", "compass-sun", "park-pass"]


@pytest.mark.parametrize(("card", "saved"), DISCOUNTS.items(), ids=DISCOUNTS)
def test_park_discount_saves_its_tokens(card, saved):
    park, cost = ("Rocky Mountain", "mountain") if card == "journal-mountain" else ("American Samoa", "forest")
    table = trail(seat(gear=[card], sun=2, water=2, **{cost: 2}), parks=["american-samoa", "rocky-mountain"])
    assert table.hike("end", f"visit {park}").ann.holds == saved


def test_park_discount_leaves_the_price_of_gear():
    table = trail(seat(gear=["compass-sun"], sun=3), gear=["tent"])
    assert table.hike("lookout", "buy Tent").ann.holds == {}


def test_gear_discount_of_the_flashlight_saves_one_sun():
    assert trail(seat(gear=["flashlight"], sun=2), gear=["tent"]).hike("lookout", "buy Tent").ann.gear[-1] == "tent"
    assert trail(seat(gear=["flashlight"], sun=4), gear=["tent"]).hike("lookout", "buy Tent").ann.holds == {"sun": 2}


def test_gear_discount_leaves_the_price_of_parks():
    table = trail(seat(gear=["flashlight"], sun=4), parks=["gateway-arch"])
    assert table.hike("end", "visit Gateway Arch").ann.holds == {}


@pytest.mark.parametrize(("card", "icon"), SUBSTITUTES)
def test_substitute_pays_one_type_for_one_icon(card, icon):
    token, park = {"sunscreen": "sun", "rain-gear": "water"}[card], {"forest": "Congaree", "mountain": "Mammoth Cave"}
    table = trail(seat(gear=[f"{card}-{icon}"], sun=2, water=2), parks=["congaree", "mammoth-cave"]).hike("end")
    assert table.options("visit") == {park[icon]}
    assert table.play(f"visit {park[icon]}").ann.holds == {"water" if token == "sun" else "sun": 2}


def test_substitute_is_optional():
    table = trail(seat(gear=["sunscreen-forest"], forest=2, sun=2), parks=["congaree"]).hike("end", "visit Congaree")
    assert table.moves == [AS_PRINTED, "pay 1 sun in place of forest"]


@pytest.mark.parametrize(("card", "site", "token", "amount"), SWAPS)
def test_site_swap_may_replace_the_tokens_of_its_site(card, site, token, amount):
    table = trail(seat(gear=[f"{card}-{site}"])).hike(site)
    usual, swap = table.moves
    assert table.copy().play(usual).ann.holds == GAIN_SITES[site]
    assert table.play(swap).ann.holds == {token: amount}


@pytest.mark.parametrize("site", GAIN_SITES)
def test_site_fill_of_the_water_bottle_fills_one_canteen_from_the_supply(site):
    table = trail(seat(gear=[f"water-bottle-{site}"], canteens=["forest", "forest"]))
    table.hike(site, "fill the Forest canteen for free")
    assert table.ann.holds == GAIN_SITES[site] | {"forest": 1 + (site == "forest")}
    assert not any("for free" in move for move in table.moves)


def test_site_fill_is_optional_and_gives_no_water_to_keep():
    table = trail(seat(gear=["water-bottle-forest"], canteens=["sun"])).hike("forest", NO_FILL)
    assert (table.ann.holds, table.ann.full, table.mover) == ({"forest": 1}, [], BEN)


@pytest.mark.parametrize("site", GAIN_SITES)
def test_site_photo_of_the_lens_costs_two_tokens_and_leaves_the_camera(site):
    table = trail(seat(gear=[f"wide-angle-lens-{site}"], wildlife=2)).hike(site)
    assert table.moves == ["take a photo", "take no photo"]
    table.play("take a photo", "pay 1 wildlife", "pay 1 wildlife")
    assert (table.ann.holds, table.ann.photos, table.camera, table.mover) == (GAIN_SITES[site], 1, CAT, BEN)


@pytest.mark.parametrize("card", [card for card in GEAR if card.startswith(("bino", "sleep", "water-", "wide"))])
def test_site_gear_does_nothing_at_other_sites(card):
    for site in GAIN_SITES.keys() - {card.split("-")[-1]}:
        table = trail(seat(gear=[card], canteens=["sun"], wildlife=2)).hike(site)
        table.play(*[NO_FILL] * (site == "ocean"))
        assert (table.ann.holds, table.mover) == (GAIN_SITES[site] | {"wildlife": 2}, BEN)


def test_extra_visit_of_the_park_pass_is_an_optional_second_visit():
    table = trail(seat(gear=["park-pass"], forest=2, mountain=2), parks=["congaree", "mammoth-cave"])
    assert table.hike("end", "visit Congaree").moves == ["visit Mammoth Cave", "visit no more parks"]
    assert table.play("visit Mammoth Cave").ann.visited == ["congaree", "mammoth-cave"]


def test_extra_visit_needs_the_park_pass_and_a_first_visit():
    parks = ["congaree", "mammoth-cave"]
    assert trail(seat(forest=2, mountain=2), parks=parks).hike("end", "visit Congaree").mover == BEN
    assert trail(seat(gear=["park-pass"], mountain=2), parks=parks).hike("end", "reserve Congaree").mover == BEN


def test_revisit_of_the_tent_spends_the_campfire_to_use_the_site_again():
    ann = trail(seat("valley", gear=["tent"])).play("use Valley (3) again").ann
    assert (ann.holds, ann.campfire, ann.at) == ({"sun": 2}, False, ["trailhead", "valley"])


@pytest.mark.parametrize(
    "ann",
    [
        seat("valley"),
        seat("valley", gear=["tent"], campfire=False),
        seat("end", gear=["tent"]),
        seat("lodge", gear=["tent"]),
    ],
    ids=["no Tent", "no campfire", "on no site", "nothing to exchange"],
)
def test_revisit_is_not_offered(ann):
    assert trail(ann).options("use") == set()


def test_canteen_instant_draws_a_canteen():
    table = trail(seat(sun=2), gear=["water-bottle-ocean"]).will_draw("canteens", "exchange")
    assert table.hike("lookout", "buy Water Bottle (ocean)").ann.canteens == ["exchange"]


def test_photo_instant_may_buy_one_photo_for_two_tokens():
    table = trail(seat(sun=2, water=5), gear=["wide-angle-lens-ocean"]).hike("end", "buy Wide Angle Lens (ocean)")
    assert table.copy().play("take no photo").ann.photos == 0
    table.play("take a photo", "pay 1 water", "pay 1 water")
    assert (table.ann.holds, table.ann.photos, table.mover) == ({"sun": 1, "water": 3}, 1, BEN)
    assert table.camera != ANN


def test_each_card_keeps_to_its_own_site_beside_another():
    table = trail(seat(gear=["binoculars-forest", "sleeping-bag-mountain"])).hike("mountain")
    assert table.moves == ["gain 1 mountain", "gain 3 sun with Sleeping Bag (mountain)"]
