"""The tables hold what the box does."""

from collections import Counter

from sim.games.parks.tables import rows
from tests.games.parks.table import NIGHTFALL, Table


def printed(kind):
    return Table().components.rows(kind)


def test_there_are_48_base_parks_and_24_for_nightfall():
    assert Counter(park.set for park in printed(rows.ParkRow)) == {"base": 48, "nightfall": 24}


def test_a_base_park_scores_its_forests_and_mountains_and_half_its_sun_and_water():
    for park in printed(rows.ParkRow)[:48]:
        assert (park.points, park.any) == (park.forest + park.mountain + (park.sun + park.water) / 2, 0), park.id


def test_exactly_the_nightfall_parks_have_an_instant():
    assert all(bool(park.instant) == (park.set == "nightfall") for park in printed(rows.ParkRow))


def test_the_disputed_denali_scores_two():
    assert [park.points for park in printed(rows.ParkRow) if park.id == "denali-nightfall"] == [2]


def test_there_are_36_gear_15_canteens_10_seasons_and_12_base_year_cards():
    ids = Table().ids
    assert (len(ids["gear"]), len(ids["seasons"]), len(ids["years"]), len(set(ids["years"]))) == (36, 10, 12, 12)
    assert list(Counter(ids["canteens"]).values()) == [3] * 5


def test_nightfall_has_26_year_cards_of_which_four_come_singly():
    copies = Counter(Table(variants=NIGHTFALL).ids["years"])
    assert (copies.total(), len(copies)) == (26, 15)
    assert {card for card, count in copies.items() if count == 1} == {"canoer", "climber", "conserver", "stargazer"}


def test_there_are_six_basic_sites_four_advanced_and_thirteen_campsite_actions():
    assert Counter(site.kind for site in printed(rows.SiteRow)) == {"basic": 6, "advanced": 4}
    assert sorted(Counter(side.tile for side in printed(rows.CampsiteRow)).values()) == [1] + [2] * 6
