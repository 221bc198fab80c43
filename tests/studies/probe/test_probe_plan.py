from collections import Counter
from pathlib import Path

import pytest

from strategies.catalog import parse_strategy
from tests.studies.probe.probes import probe_plan
from tests.support import FOUR_PLAYERS, SOLO, sim


def test_every_pair_of_styles_meets_with_as_many_seats_each_at_every_count():
    plan = probe_plan(every_count=True, games=60)
    seats = Counter()
    for match in plan.matches:
        for name in match.plan.line_up if match.role == "style" else []:
            seats[len(match.plan.line_up), frozenset(match.plan.line_up), name] += match.plan.games
    assert len(seats) == 3 * 21 * 2
    assert all(games == 60 * count / 2 for (count, _, _), games in seats.items())


def test_a_batch_keeps_to_its_own_count_and_solo_stays_solo():
    assert probe_plan(3).keys["player_counts"] == [3]
    assert probe_plan(1, every_count=True).keys["player_counts"] == [1]
    assert probe_plan(3, player_counts="2, 4").keys["player_counts"] == [2, 4]


def test_a_count_that_a_variant_forbids_is_skipped():
    plan = probe_plan(variants=["packed-park"], player_counts="all")
    assert (plan.keys["player_counts"], plan.counts.skipped) == ([4], [2, 3])


def test_a_kind_of_move_that_is_part_of_another_is_given_up_only_on_request():
    assert probe_plan(game="parks").keys["never"] == ["gear", "photo", "reserve", "fill", "camp"]
    assert probe_plan(game="parks", never=["buy"]).keys["never"] == ["buy"]


@pytest.mark.parametrize(
    "strategy", ["heuristic", "casual", "heuristic:noise=1", "Heuristic, NOISE=0.1,weights=w.toml"]
)
def test_every_logged_name_is_one_that_a_config_could_seat(strategy):
    Path("w.toml").write_text('game = "dogpark"\naward = 1.5\n')
    specs = {name: spec for match in probe_plan(strategy=strategy).matches for name, spec in match.plan.specs.items()}
    assert len(specs) >= 6 + 5 + 2
    assert all(parse_strategy(name) == spec for name, spec in specs.items())


@pytest.mark.parametrize(
    ("config", "lines", "said"),
    [
        (FOUR_PLAYERS, 'styles = ["swaper"]', 'Did you mean "swapper"?'),
        (FOUR_PLAYERS, 'never = ["photo"]', 'unknown kind of move "photo"'),
        (FOUR_PLAYERS, 'strategy = "mcts"', "cannot take a style"),
        (FOUR_PLAYERS, 'strategy = "heuristic:never=swap"', "already has a style or a restriction"),
        (FOUR_PLAYERS, "player_counts = [7]", "takes 1 to 4 players, not 7"),
        (FOUR_PLAYERS, "player_counts = []", "List numbers of players"),
        (FOUR_PLAYERS, 'player_counts = ["two"]', "List numbers of players"),
        (FOUR_PLAYERS, "player_counts = [1, 2]", "--players 1"),
        (SOLO, "player_counts = 3", "--players 3"),
        (FOUR_PLAYERS, "games = 0", "Use at least 1"),
    ],
)
def test_a_bad_key_is_refused_with_its_line_before_any_game(config, lines, said):
    text = f"{config.read_text()}[probe]\n{lines}\n"
    Path("game.toml").write_text(text)
    result = sim("probe", "game.toml", "--out", "run")
    assert result.exit_code == 2
    assert f'line {len(text.splitlines())}, "probe.{lines.split()[0]}"' in result.stderr
    assert said in result.stderr
    assert not Path("run").exists()


def test_a_forbidden_count_that_is_asked_for_is_refused():
    result = sim("probe", FOUR_PLAYERS, "--set", "variants=packed-park", "--set", "probe.player_counts=2,4")
    assert result.exit_code == 2
    assert '"packed-park" needs 4 players, not 2' in result.stderr
