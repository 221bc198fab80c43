import pytest

from sim.core.contract.engine import Result, rank_of, win_share


@pytest.mark.parametrize(
    ("scores", "tiebreaks", "ranks", "wins"),
    [
        ((5, 9, 7, 1), (9, 0, 0, 0), [3, 1, 2, 4], [0, 1, 0, 0]),
        ((9, 9, 7, 7), (2, 3, 8, 8), [2, 1, 3, 3], [0, 1, 0, 0]),
        ((9, 9, 9, 1), (3, 3, 2, 8), [1, 1, 3, 4], [1 / 2, 1 / 2, 0, 0]),
        ((9, 1, 9, 9), (0, 0, 0, 0), [1, 4, 1, 1], [1 / 3, 0, 1 / 3, 1 / 3]),
        ((0, 0, 0, 0), (0, 0, 0, 0), [1, 1, 1, 1], [1 / 4] * 4),
    ],
)
def test_joint_winners_share_one_win_after_the_tie_break(scores, tiebreaks, ranks, wins):
    result = Result(scores, tiebreaks)
    assert [rank_of(result, 4, seat) for seat in range(4)] == ranks
    assert [win_share(result, 4, seat) for seat in range(4)] == wins


@pytest.mark.parametrize(("shortfall", "win"), [(0, 1), (2, 0)])
def test_a_solo_win_is_meeting_the_goal(shortfall, win):
    assert win_share(Result(score=(50,), shortfall=shortfall), 1, 0) == win
