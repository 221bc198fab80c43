"""Final scoring. The awards go Gundog 8, Hound 7, Pastoral 6, Terrier 4, Toy 3, Utility 2, Working 2."""

import pytest

from sim.core.contract.engine import OVER
from tests.games.dogpark.table import AWARDS, game_end, home_time, seat


def test_the_game_ends_after_the_fourth_home_time():
    assert home_time(round_=3).mover != OVER
    table = home_time(seat(lead=["Boxer"]), round_=4)
    assert (table.mover, table.ann.reputation) == (OVER, 7)


def test_the_score_adds_track_dogs_awards_objective_and_spare_resources():
    table = game_end(seat("Greyhound", "hound", "hound", reputation=20, objective=7, stick=6, toy=4))
    tables = [table.column(f"points_{part}")[0] for part in ("track", "dogs", "awards", "objective", "resources")]
    assert tables == [20, 6, 7, 3, 2]
    assert table.scores == [38, 5, 5]


@pytest.mark.parametrize(("sticks", "points"), [(1, 0), (2, 1), (6, 1), (7, 2)])
def test_every_five_spare_resources_of_any_kinds_score_1(sticks, points):
    assert game_end(seat(stick=sticks, ball=1, treat=1, toy=1)).column("points_resources")[0] == points


def test_assigned_resources_are_not_counted_again():
    table = game_end(seat("Beagle", treat=3, stick=4))
    assert (table.column("points_dogs")[0], table.column("points_resources")[0]) == (6, 0)


@pytest.mark.parametrize(("place", "points"), list(enumerate([8, 7, 6, 4, 3, 2, 2])))
def test_an_award_pays_by_its_place_on_the_board(place, points):
    awards = AWARDS[::-1]
    assert game_end(seat(awards[place]), awards=awards).column("points_awards") == [points, 0, 0]


def test_an_award_goes_to_the_most_dogs_of_its_breed():
    assert game_end(seat("hound"), seat("hound", "hound"), seat("hound")).column("points_awards") == [0, 7, 0]


def test_a_tied_award_pays_everyone_in_full():
    assert game_end(seat("hound"), seat(), seat("hound")).column("points_awards") == [7, 0, 7]


def test_an_award_won_outright_by_the_auto_walker_pays_nobody():
    assert game_end(seat("hound"), seat(), seat("hound", "hound"), players=2).column("points_awards") == [0, 0]


def test_a_tie_with_the_auto_walker_pays_the_player():
    assert game_end(seat("hound"), seat(), seat("hound"), players=2).column("points_awards") == [7, 0]


def test_most_reputation_wins_whatever_the_awards():
    assert game_end(seat("gundog", reputation=10), seat(reputation=19)).wins == [0, 1, 0]


def test_tie_break_goes_to_the_best_single_award():
    table = game_end(seat("hound", "pastoral", reputation=10), seat("gundog", reputation=15))
    assert (table.scores, table.wins) == ([23, 23, 5], [0, 1, 0])


def test_ruling_25_an_award_needs_a_dog_of_its_breed():
    assert game_end().column("points_awards") == [0, 0, 0]


def test_ruling_25_a_shared_award_counts_in_the_tie_break():
    table = game_end(seat("hound", reputation=11), seat("gundog", reputation=10), seat("gundog"))
    assert (table.scores, table.wins) == ([18, 18, 13], [0, 1, 0])


def test_ruling_25_equal_best_awards_share_the_victory_whatever_the_second_best():
    table = game_end(seat("gundog", "hound", reputation=10), seat("gundog", "toy", reputation=14))
    assert (table.scores, table.wins) == ([25, 25, 5], [0.5, 0.5, 0])


def test_ruling_25_the_two_awards_of_2_are_equal_in_the_tie_break():
    assert game_end(seat("utility"), seat("working")).wins == [0.5, 0.5, 0]


def test_ruling_26_resources_are_assigned_without_a_decision():
    table = home_time(seat("Beagle", "Rottweiler", walked=[1, 1], treat=5), round_=4)
    assert (table.mover, table.column("points_dogs")[0]) == (OVER, 10)


def test_ruling_26_resources_that_no_dog_can_score_stay_spare():
    table = game_end(seat("Beagle", treat=8))
    assert (table.column("points_dogs")[0], table.column("points_resources")[0]) == (6, 1)
