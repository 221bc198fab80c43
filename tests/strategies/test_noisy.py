from collections import Counter

import pytest

from sim.core.datatypes.records import fill
from strategies.catalog import parse_strategy
from strategies.heuristic import Ratings
from strategies.noisy import near_best_move
from tests.support import FOUR_PLAYERS, Playthrough, machine_code, plan_for, play, sim


def noisy_choices(*rated):
    """How often each move is taken in 1,000 evenly spread draws, when the first is the best."""
    ratings = Ratings()
    fill(ratings.of, rated)
    return Counter(machine_code(near_best_move)(ratings, len(rated), 0, (draw + 0.5) / 1000) for draw in range(1000))


def test_a_noisy_choice_favours_the_nearer_moves_and_never_loses_two_points():
    # Half a point and a point and a half behind leave 1.5 and 0.5 of the two points: odds of three to one.
    assert noisy_choices(5, 4.5, 3.5, 3, -40) == {1: 750, 2: 250}


def test_with_no_move_near_the_best_there_is_no_noise():
    assert noisy_choices(5, 2, -1) == {0: 1000}


@pytest.mark.parametrize("noise", [0.1, 0.6, 1])
def test_noise_is_the_chance_of_a_near_best_move(noise):
    plan = plan_for(["heuristic"] * 4)
    game = Playthrough(plan)
    next(legal for legal in game if len(legal) == 20)  # the first Offer, where one more Reputation is a near thing
    exact, noisy = (parse_strategy(f"heuristic:noise={p}").make(plan.heuristics, plan.tables) for p in (0, noise))
    share = sum(game.choice_of(noisy, key=key) != game.choice_of(exact) for key in range(2000)) / 2000
    assert share == pytest.approx(noise, abs=0.035)  # three standard errors


def moves_of(strategy):
    return play(plan_for([strategy] * 4, games=20, log="moves"))["moves"]


def test_casual_is_a_level_of_noise():
    assert moves_of("casual").equals(moves_of("heuristic:noise=0.25"))


def test_several_kinds_can_be_given_up_at_once():
    moves = moves_of("heuristic:never=swap+raise")
    assert "swap" not in moves["kind"]
    assert moves.filter(kind="offer")["move"].str.starts_with("offer 1 for").all()


def test_a_kind_with_no_other_beside_it_is_still_played_well():
    assert moves_of("heuristic:never=offer").equals(moves_of("heuristic"))


@pytest.mark.parametrize(
    "text",
    [
        "Heuristic: Style = Award Hunter, never=Pay to land + swap",
        "heuristic:never=swap,pay-to-land:style=award_hunter",
    ],
)
def test_ordinary_spellings_name_the_same_strategy(text):
    assert parse_strategy(text) == parse_strategy("heuristic:style=award-hunter,never=swap+pay_to_land")


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("heuristic:style=award-huntr", 'Did you mean "award-hunter"?'),
        ("heuristic:style=photographer", 'unknown Dog Park style "photographer". Choose from: award-hunter'),
        ("heuristic:style=", 'unknown Dog Park style ""'),
        ("heuristic:never=swaps", 'Did you mean "swap"? `sim strategies` lists them all.'),
        ("heuristic:noise=25", "noise: 25 is too large. Use at most 1."),
        ("heuristic:noise=nan", "noise:"),
        ("uct:policy=random", 'unknown parameter of uct "policy"'),
    ],
)
def test_a_wrong_parameter_is_refused_with_the_cure(text, message):
    result = sim("batch", FOUR_PLAYERS, "--set", f"players={text}")
    assert result.exit_code == 2
    assert message in result.stderr
