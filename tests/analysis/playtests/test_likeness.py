"""Made-up scores with a deviation of 7, in which a game's players share half of their variance."""

import numpy as np
import pytest

from analysis.playtests.likeness import likeness
from analysis.stats.intervals import DealSums

MEANS, DEVIATION, SIMULATED = np.array([45.0, 55.0, 65.0]), 7.0, 10_000


def judged(games, means=MEANS):
    deals = np.full(len(means), float(SIMULATED))
    levels = DealSums.one_per_deal(deals, deals * means, deals * (means**2 + DEVIATION**2))
    return likeness(games, levels, np.full(len(means), DEVIATION))


def drawn(random, mean, games, seats=4):
    luck = random.normal(size=(games, 1)) + random.normal(size=(games, seats))
    return np.rint(mean + DEVIATION * luck / 2**0.5).astype(int).tolist()


@pytest.mark.parametrize(("games", "least_found"), [(5, 0), (30, 0.88)])
def test_the_true_level_is_ruled_out_one_time_in_twenty(games, least_found):
    random = np.random.default_rng(games)
    tables = [judged(drawn(random, MEANS[0], games)) for _ in range(200)]
    assert 0.015 < np.mean([not table["low"][0] <= 0 <= table["high"][0] for table in tables]) < 0.09
    assert np.mean([table["matched"].to_list() == [True, False, False] for table in tables]) > least_found
    assert np.mean([table["matched"][1:].any() for table in tables]) < 0.01


def test_repeating_each_score_within_its_game_does_not_narrow_the_interval():
    games = drawn(np.random.default_rng(1), 50, 8)
    assert judged([game * 3 for game in games])["low"].to_list() == pytest.approx(judged(games)["low"].to_list())


@pytest.mark.parametrize(
    ("mean", "games", "means", "verdicts", "matched"),
    [
        (45, 4, [45, 55], ["unresolved", "unresolved"], [False, False]),
        (45, 40, [45, 45.1, 55], ["level", "level", "lower"], [True, True, False]),
        (45, 40, [45, 47], ["level", "slightly lower"], [True, False]),
        (45, 40, [42, 47], ["slightly higher", "slightly lower"], [False, True]),
        (50, 40, [44, 56], ["higher", "lower"], [False, False]),
        (45, 6, [45, 48], ["level", "unresolved"], [False, False]),
    ],
)
def test_people_are_matched_only_when_every_level_has_a_verdict(mean, games, means, verdicts, matched):
    """The games lie 3 either side of the mean, so the interval reaches 1 with 40 games, and 3.4 with 6."""
    table = judged([[mean + 3 * (-1) ** game] for game in range(games)], np.array(means, float))
    assert (table["verdict"].to_list(), table["matched"].to_list()) == (verdicts, matched)
