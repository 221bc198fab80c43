from pathlib import Path

import pytest

from sim.core.components import Change
from sim.run.config.loading import ARGUMENTS
from sim.run.plan import load_plan
from sim.studies.ladder.plan import plan_ladder
from tests.support import CONFIGS, FOUR_PLAYERS

DEAR = 'ladder.strategies=["mcts:rollouts=512", "random", "heuristic", "mcts:rollouts=64"]'


def ladder_of(*assignments, **options):
    return plan_ladder(load_plan(FOUR_PLAYERS, assignments, **options))


def games_by_pair(ladder):
    return {(rung.challenger, rung.opponent): rung.plan.games for rung in ladder.rungs}


def test_every_pair_meets_once_with_the_dearer_one_alone():
    assert [rung.plan.line_up for rung in ladder_of(DEAR, players=3).rungs] == [
        ["heuristic", "random", "random"],
        ["mcts:rollouts=64", "heuristic", "heuristic"],
        ["mcts:rollouts=64", "random", "random"],
        ["mcts:rollouts=512", "mcts:rollouts=64", "mcts:rollouts=64"],
        ["mcts:rollouts=512", "heuristic", "heuristic"],
        ["mcts:rollouts=512", "random", "random"],
    ]


def test_by_default_dear_rungs_and_leaps_get_fewer_games():
    games = games_by_pair(ladder_of(DEAR))
    assert games["heuristic", "random"] == 2000
    assert 2000 > games["mcts:rollouts=64", "heuristic"] > games["mcts:rollouts=512", "mcts:rollouts=64"]
    assert games["mcts:rollouts=64", "random"] == pytest.approx(games["mcts:rollouts=64", "heuristic"] / 3, abs=4)
    assert [rung.plan.deals for rung in ladder_of('ladder.strategies=["random", "mcts:rollouts=1000000"]').rungs] == [2]


@pytest.mark.parametrize(("players", "games"), [(4, 12), (2, 10), (1, 10)])
def test_a_number_of_games_holds_for_every_rung_in_whole_deals(players, games):
    assert set(games_by_pair(ladder_of(DEAR, "ladder.games=10", players=players)).values()) == {games}


def test_solo_strategies_play_alone_and_meet_every_objective_equally():
    rungs = ladder_of(DEAR, players=1).rungs
    assert [(len(rung.plan.line_up), rung.plan.games % 4) for rung in rungs] == [(1, 0)] * 4


@pytest.mark.parametrize(
    ("players", "strategies"),
    [
        ('["mcts", "random", "random"]', ["mcts", "random"]),
        ('["heuristic", "heuristic"]', ["random", "heuristic", "mcts:rollouts=64"]),
        ('["mcts"]', ["random", "heuristic", "mcts"]),
        ('["mcts:rollouts=8"]', ["random", "heuristic", "mcts:rollouts=64", "mcts:rollouts=8"]),
    ],
)
def test_with_none_named_the_strategies_come_from_the_line_up(players, strategies):
    assert list(ladder_of(f"players={players}").specs) == strategies


def test_files_are_looked_for_beside_the_config_unless_the_command_line_names_them():
    config, key = CONFIGS / "dogpark_ladder.toml", "ladder.strategies"
    assert load_plan(config, []).config.folders_for(key) == [CONFIGS, Path()]
    assert load_plan(config, [], Change(key, [], ARGUMENTS)).config.folders_for(key) == [Path(), CONFIGS]


@pytest.mark.parametrize("config", sorted(CONFIGS.glob("*_ladder.toml")), ids=lambda path: path.stem)
def test_a_shipped_ladder_shows_several_search_budgets(config):
    specs = plan_ladder(load_plan(config, [])).specs.values()
    assert len({spec.budget for spec in specs if spec.budget}) >= 3
