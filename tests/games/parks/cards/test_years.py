"""Every Year card, on both sides of each of its thresholds."""

import pytest

from sim.games.parks.game import GAME
from tests.games.parks.table import ANN, NIGHTFALL, Table, game_end, seat

PARKS = [row for row in GAME.printed_tables.read("parks") if row["set"] == "base"]
ICONS = ("forest", "mountain", "sun", "water")
BASE_ICONS = {"woods": "forest", "peaks": "mountain", "sun": "sun", "surf": "water"}
BASE_PARKS = {"leaves": ("forest", 6), "heights": ("mountain", 6), "light": ("sun", 5), "tides": ("water", 5)}
NIGHT_ICONS = {"canoer": ("water", 3), "climber": ("mountain", 2), "conserver": ("forest", 2), "stargazer": ("sun", 3)}
NIGHT_PARKS = {"forester": "forest", "kayaker": "water", "mountaineer": "mountain", "trekker": "sun"}


def points(*years, **things):
    """What these cards add to Ann's score."""
    variants = () if years[0] in Table().ids["years"] else NIGHTFALL
    return (
        game_end(seat(years=years, **things), variants=variants).scores[ANN]
        - game_end(seat(**things), variants=variants).scores[ANN]
    )


def with_icons(icon, total):
    """Parks that show exactly so many of an icon between them."""
    chosen = []
    for park in sorted(PARKS, key=lambda park: -int(park[icon])):
        if 0 < int(park[icon]) <= total:
            chosen.append(park["id"])
            total -= int(park[icon])
    assert total == 0
    return chosen


def showing(icon, count):
    """So many parks with an icon, and two without."""
    having = [park["id"] for park in PARKS if park[icon] != "0"]
    return having[:count] + [park["id"] for park in PARKS if park[icon] == "0"][:2]


def worth(value, count):
    return [park["id"] for park in PARKS if int(park["points"]) == value][:count]


@pytest.mark.parametrize(("year", "icon"), BASE_ICONS.items())
def test_icons_with_photos_in_two_tiers(year, icon):
    cases = {(5, 9): 0, (6, 2): 0, (6, 3): 2, (9, 5): 2, (10, 4): 2, (10, 2): 0, (10, 5): 3, (20, 10): 3}
    assert {(n, photos): points(year, visited=with_icons(icon, n), photos=photos) for n, photos in cases} == cases


@pytest.mark.parametrize(("year", "icon", "need"), [(year, *rest) for year, rest in BASE_PARKS.items()])
def test_parks_with_an_icon_in_two_tiers(year, icon, need):
    assert [points(year, visited=showing(icon, n)) for n in range(need - 1, need + 4)] == [0, 2, 2, 3, 3]


@pytest.mark.parametrize("icon", ICONS)
def test_best_icons_of_the_year_of_plenty(icon):
    assert [points("plenty", visited=with_icons(icon, n)) for n in (11, 12, 17, 18)] == [0, 2, 2, 3]


def test_parks_worth_two_or_three_of_the_year_of_travel():
    assert [points("travel", visited=worth(2, 3) + worth(3, n) + worth(4, 2)) for n in (2, 3, 4, 5)] == [0, 2, 2, 3]


def test_parks_worth_four_or_five_of_the_year_of_ascent():
    assert [points("ascent", visited=worth(5, 1) + worth(4, n) + worth(3, 2)) for n in (1, 2, 3, 4)] == [0, 2, 2, 3]


def test_gear_cost_of_the_year_of_gear():
    six = ["tent", "journal-forest"]
    more = [[], ["flashlight"], ["flashlight", "park-pass"], ["compass-sun", "park-pass"]]
    assert [points("gear", gear=six + cards) for cards in more] == [0, 2, 2, 3]


@pytest.mark.parametrize(("year", "icon", "per"), [(year, *rest) for year, rest in NIGHT_ICONS.items()])
def test_icons_by_the_full_group(year, icon, per):
    assert [points(year, visited=with_icons(icon, n)) for n in (per - 1, per, 2 * per - 1, 7 * per)] == [0, 1, 1, 7]


@pytest.mark.parametrize(("year", "icon"), NIGHT_PARKS.items())
def test_parks_with_an_icon_by_threes(year, icon):
    assert [points(year, visited=showing(icon, n)) for n in (2, 3, 5, 6)] == [0, 2, 2, 4]


def test_value_sets_of_the_collector():
    counts = [(1, 1, 0), (1, 1, 1), (1, 2, 2), (2, 1, 2), (3, 2, 2)]
    sets = [worth(2, twos) + worth(3, threes) + worth(4, fours) + worth(5, 1) for twos, threes, fours in counts]
    assert [points("collector", visited=parks) for parks in sets] == [0, 2, 2, 2, 4]


def test_icon_sets_of_the_traveler():
    assert points("traveler", visited=["american-samoa"]) == 0
    assert points("traveler", visited=["american-samoa", "arches"]) == 1
    assert points("traveler", visited=["american-samoa", "denali"]) == 2


def test_instant_parks_of_the_voyager():
    assert points("voyager", visited=["glacier", "katmai", "zion"], reserved=["pinnacles"]) == 2


def test_photos_of_the_photographer():
    assert [points("photographer", photos=n) for n in (3, 4, 7, 8)] == [0, 1, 1, 2]


def test_gear_cost_of_the_planner_is_the_printed_one():
    gear = ["flashlight", "park-pass", "tent"]
    assert [points("planner", gear=gear[:n]) for n in (1, 2, 3)] == [0, 1, 3]


def test_tokens_held_of_the_gatherer_include_wildlife_but_no_canteen_water():
    assert [points("gatherer", full=["sun"], wildlife=1, forest=1, sun=n) for n in (0, 1, 3, 4)] == [0, 2, 2, 4]


def test_tokens_held_of_the_preserver():
    assert [points("preserver", forest=2, wildlife=n) for n in (0, 1, 5)] == [0, 1, 5]


def test_any_icons_instants_and_reserved_parks_show_nothing():
    # Indiana Dunes has a forest only in its instant, and Hot Springs its water only there.
    assert points("conserver", visited=["indiana-dunes", "saguaro"], reserved=["sequoia"]) == 0
    assert points("kayaker", visited=["hot-springs", "acadia", "biscayne"], reserved=["everglades"]) == 0


def test_copies_of_a_year_card_score_once():
    assert points("preserver", "preserver", "photographer", "photographer", wildlife=3, photos=4) == 3 + 1


def test_each_player_scores_their_own_copy():
    both = seat(years=["preserver"], wildlife=2)
    assert game_end(seat(), both, both, variants=NIGHTFALL).scores == [1, 2, 2]
