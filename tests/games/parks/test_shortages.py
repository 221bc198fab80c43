"""An exhausted supply, and empty decks."""

from tests.games.parks.table import BEN, BLIND, NO_CARDS, campsite, home, night, seat, trail

NO_PARKS = {"parks": NO_CARDS, "decks": {"parks": []}}
NO_GEAR = {"gear": NO_CARDS, "decks": {"gear": []}}


def test_an_exchange_takes_only_what_the_supply_has():
    table = trail(seat(sun=1), supply={"forest": 0}).hike("lodge")
    assert table.options("exchange 1 sun for 1") == {"mountain", "water"}


def test_the_lodge_is_closed_while_the_supply_has_no_other_type():
    only_sun = {"forest": 0, "mountain": 0, "water": 0}
    assert "lodge" not in trail(seat(sun=2), supply=only_sun).stops()
    assert "lodge" not in trail(seat(sun=2), supply=only_sun | {"sun": 0}).stops()
    assert "exchange 1 forest for 1 sun" in trail(seat(sun=1, forest=1), supply=only_sun).hike("lodge").story


def test_weather_on_a_site_is_not_part_of_its_tokens():
    assert "ocean" not in trail(weather={"ocean": "water"}, supply={"water": 1}).stops()


def test_the_canteen_offers_no_trade_without_wildlife():
    table = trail(seat(canteens=["wildlife-or-reserve"]), supply={"wildlife": 0})
    table.hike("ocean", "fill the Wildlife or Reserve canteen")
    assert (table.options("trade"), BLIND in table.moves) == (set(), True)


def test_a_water_bottle_needs_water_in_the_supply():
    table = trail(seat(gear=["water-bottle-forest"], canteens=["sun"]), supply={"water": 0}).hike("forest")
    assert (table.ann.full, table.mover) == ([], BEN)


def test_no_photo_comes_from_a_lens_an_instant_or_the_camera_once_they_are_gone():
    none = {"photos": 0}
    assert trail(seat(gear=["wide-angle-lens-valley"]), supply=none).hike("valley").mover == BEN
    assert night(seat(sun=7), parks=["wind-cave"], supply=none).hike("end", "visit Wind Cave").mover == BEN
    assert trail(seat("end"), home(), home(sun=1), supply=none).hike("end", BLIND).season == 2


def test_without_canteens_the_vista_needs_a_photo():
    empty = {"canteens": []}
    assert "vista" not in trail(seat(sun=1), decks=empty).stops()
    assert "vista" not in trail(seat(sun=2), decks=empty, supply={"photos": 0}).stops()
    assert trail(seat(sun=2), decks=empty).hike("vista").ann.photos == 1


def test_without_canteens_a_bottle_is_still_sold_and_waves_pays_nothing():
    table = trail(seat(sun=2), gear=["water-bottle-ocean"], season="waves", decks={"canteens": []})
    ann = table.hike("lookout", "buy Water Bottle (ocean)").ann
    assert (ann.gear, ann.canteens, ann.holds) == (["water-bottle-ocean"], [], {})


def test_without_parks_the_lookout_needs_gear_or_a_reserved_park():
    assert "lookout" not in trail(seat(forest=2), **NO_PARKS).stops()
    assert "lookout" in trail(seat(sun=3), **NO_PARKS).stops()
    assert trail(seat(forest=2, reserved=["congaree"]), **NO_PARKS).hike("lookout").ann.visited == ["congaree"]


def test_an_early_fill_cannot_reserve_the_last_park_from_under_the_lookout():
    setting = {"parks": ["zion", None, None], "decks": {"parks": []}, "weather": {"lookout": "water"}}
    table = trail(seat(canteens=["wildlife-or-reserve"], forest=1), **setting)
    assert table.hike("lookout", "fill the Wildlife or Reserve canteen").options("reserve") == set()


def test_rain_puts_no_water_on_an_empty_slot():
    table = trail(seat("end"), home(), home(), season="wind", parks=["zion", "acadia", "arches"], decks={"parks": []})
    assert table.will_draw("seasons", "rain").hike("end", "reserve Acadia").park_tokens == [1, 0, 1]


def test_the_last_gear_leaves_its_slot_empty():
    table = trail(seat(sun=1), gear=["tent", "flashlight", None], decks={"gear": []})
    assert table.hike("lookout", "buy Flashlight").gear == ["tent", None, None]


def test_without_gear_its_instant_lapses_and_its_campsite_is_closed():
    assert night(seat(forest=5), parks=["redwood-gear"], **NO_GEAR).hike("end", "visit Redwood (Gear)").mover == BEN
    assert campsite("cards", seat(sun=2), number=2, **NO_GEAR).hike("forest").options("camp") == set()


def test_without_year_cards_the_instant_lapses():
    table = night(seat(wildlife=6), parks=["redwood-year"], decks={"years": []}).hike("end", "visit Redwood (Year)")
    assert (table.ann.years, table.mover) == ([], BEN)


def test_without_parks_the_park_instant_still_visits_a_reserved_one():
    table = night(seat(reserved=["grand-teton", "congaree"], forest=3, mountain=1, sun=1), **NO_PARKS)
    assert table.hike("end", "visit Grand Teton").moves == ["visit Congaree", "neither visit nor reserve"]


def test_without_water_canteens_can_still_be_emptied():
    table = campsite("canteen", seat(full=["sun"]), number=3, supply={"water": 0})
    assert table.hike("forest", "camp at Empty Canteens").ann.holds == {"water": 1}
    assert campsite("canteen", number=3, supply={"water": 0}).hike("forest").options("camp") == set()


def test_without_parks_or_water_the_reserve_campsite_still_relights():
    setting = {"players": 5, "supply": {"water": 0}, **NO_PARKS}
    table = campsite("five-player", seat(campfire=False), **setting)
    assert table.hike("forest", "camp at Water and Reserve").ann.campfire
    assert campsite("five-player", **setting).hike("forest").options("camp") == set()
