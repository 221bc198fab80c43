"""The table as dealt, at each player count."""

import pytest

from sim.core.errors import InputError
from tests.games.parks.table import NIGHTFALL, Table
from tests.support import plan_for

BASIC = {"forest", "mountain", "valley", "ocean", "vista"}
ADVANCED = {"wildlife", "lodge", "lookout", "river"}
every_count = pytest.mark.parametrize("players", [2, 3, 4, 5])


@every_count
def test_each_player_starts_with_two_hikers_a_canteen_and_two_year_cards(players):
    for player in Table(players).players:
        assert (player.at, player.holds, player.photos, player.campfire) == (["trailhead"] * 2, {}, 0, True)
        assert (len(player.canteens), len(player.years)) == (1, 2)
        assert player.full + player.gear + player.reserved + player.visited == []


@every_count
@pytest.mark.parametrize(("variants", "parks", "years"), [((), 48, 12), (NIGHTFALL, 72, 26)])
def test_three_parks_and_three_gear_are_dealt_face_up(players, variants, parks, years):
    table = Table(players, variants=variants)
    assert [len([card for card in row if card]) for row in (table.parks, table.gear)] == [3, 3]
    left = [len(table.deck(kind)) for kind in ("parks", "gear", "canteens", "years")]
    assert left == [parks - 3, 36 - 3, 15 - players, years - 2 * players]


@every_count
def test_each_player_keeps_one_year_card_and_the_other_goes_under(players):
    table = Table(players)
    dealt = [player.years for player in table.players]
    table.begin()
    assert [player.years for player in table.players] == [cards[1:] for cards in dealt]
    assert table.under("years") == [cards[0] for cards in dealt]


@every_count
def test_the_trail_is_the_basic_sites_and_one_more_advanced_site_each_season(players):
    table, basic, before = Table(players), BASIC | ({"waterfall"} if players >= 4 else set()), set()
    for season in (1, 2, 3, 4):
        sites = table.next_season().sites
        advanced = set(sites) - basic
        assert len(sites) == len(set(sites)) == len(basic) + season
        assert (len(advanced), before < advanced <= ADVANCED) == (season, True)
        before = advanced


def test_any_site_can_lie_anywhere_on_the_first_trail():
    trails = [Table(deal=deal).sites for deal in range(200)]
    assert all(set(column) == BASIC | ADVANCED for column in zip(*trails, strict=True))


def test_the_trail_is_shuffled_again_for_each_season():
    table = Table(2)
    assert len({tuple(site for site in table.next_season().sites if site in BASIC) for _ in range(4)}) > 1


@every_count
def test_the_base_game_has_no_tents_and_no_campsites(players):
    table = Table(players).begin()
    assert (table.tents, table.tiles) == ([], [])


@pytest.mark.parametrize(("players", "reason"), [(1, "event cards"), (6, "2 to 5 players")])
def test_other_player_counts_are_refused(players, reason):
    with pytest.raises(InputError, match=reason):
        plan_for(["random"] * players, "parks")
