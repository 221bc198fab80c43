"""The ten Objectives, each just met and just missed."""

import pytest

from tests.games.dogpark.table import AWARDS, game_end, seat


def points(objective, *kennel, walked=(), players=3, rival=()):
    kennel = kennel or ["gundog"] * len(walked)
    table = game_end(seat(*kennel, walked=walked, objective=objective), seat(*rival), players=players)
    return table.column("points_objective")[0]


def test_objective_1_pays_7_for_four_dogs_of_one_breed():
    assert points(1, *["hound"] * 4, players=4) == 7
    assert points(1, *["hound", "toy"] * 3, players=4) == 0


def test_objective_2_pays_7_for_three_dogs_walked_twice():
    assert points(2, walked=[2, 2, 2]) == 7
    assert points(2, walked=[4, 4, 1, 1]) == 0


def test_objective_3_pays_7_for_ten_walked_tokens_however_spread():
    assert points(3, walked=[4, 4, 2, 0]) == points(3, walked=[2, 2, 1, 1, 1, 1, 1, 1]) == 7
    assert points(3, walked=[4, 4, 1]) == 0


@pytest.mark.parametrize(("players", "awards"), [(2, 4), (3, 4), (4, 3)])
def test_objective_4_pays_7_for_four_awards_or_three_with_four_players(players, awards):
    assert points(4, *AWARDS[:awards], players=players) == 7
    assert points(4, *AWARDS[:awards], players=players, rival=["hound", "hound"]) == 0


def test_objective_5_pays_7_for_seven_walked_dogs():
    assert points(5, walked=[1] * 7 + [0]) == 7
    assert points(5, walked=[2] * 6 + [0, 0]) == 0


def test_objective_6_pays_3_for_two_dogs_walked_twice():
    assert points(6, walked=[2, 2]) == 3
    assert points(6, walked=[4, 1, 1]) == 0


def test_objective_7_pays_3_for_three_dogs_of_one_breed():
    assert points(7, *["working"] * 3) == 3
    assert points(7, *["hound", "toy"] * 2) == 0


def test_objective_8_pays_3_for_four_breeds():
    assert points(8, "hound", "toy", "terrier", "working") == 3
    assert points(8, "hound", "toy", "terrier", "terrier") == 0


@pytest.mark.parametrize(("players", "awards"), [(2, 3), (3, 3), (4, 2)])
def test_objective_9_pays_3_for_three_awards_or_two_with_four_players(players, awards):
    assert points(9, *AWARDS[:awards], players=players) == 3
    assert points(9, *AWARDS[:awards], players=players, rival=["hound", "hound"]) == 0


def test_objective_10_pays_3_for_six_walked_dogs():
    assert points(10, walked=[1] * 6 + [0]) == 3
    assert points(10, walked=[2] * 5 + [0]) == 0


@pytest.mark.parametrize(("objective", "awards", "reward"), [(4, 4, 7), (9, 3, 3)])
def test_tied_awards_count_for_an_objective(objective, awards, reward):
    assert points(objective, *AWARDS[:awards], rival=AWARDS[:awards]) == reward


def test_an_objective_met_twice_scores_once():
    assert points(7, *["hound", "toy"] * 3) == 3


def test_the_discarded_objective_scores_nothing():
    table = game_end(seat("hound", "hound", "hound", objective=7))
    assert table.column("points_objective")[0] == 3
    table.ann.record.kept = 1  # No Experienced card is met by three unwalked Hounds.
    assert table.column("points_objective")[0] == 0


def test_ruling_27_objective_counts_are_minimums():
    assert points(7, *["hound"] * 5) == points(8, *AWARDS) == points(6, walked=[3, 3, 3]) == 3


def test_ruling_27_auto_walkers_do_not_make_a_four_player_game():
    edits = {"setups.2.auto_walkers": 2, "setups.2.field": 4, "leaving_bonuses.top.min_players": 2}
    table = game_end(seat("gundog", "hound", objective=9), players=2, edits=edits)
    assert table.column("points_objective")[0] == 0
