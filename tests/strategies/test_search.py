from pathlib import Path

import pytest

from sim.core.compiler import native
from sim.core.contract.engine import Moves
from sim.studies.training.expert.learner import blank_network
from strategies.built_in import STRATEGIES
from strategies.catalog import parse_strategy
from strategies.learning.network_file import network_bytes
from tests.strategies import nim
from tests.support import Playthrough, plan_for, play, stream_for


def search_nim(text, seats, mover, counters, **more):
    """The move, and the search's tree."""
    engine, state, moves = nim.engine(), nim.position(seats, mover, counters, **more), Moves()
    nim.list_moves(state, engine.tables, moves)
    search = parse_strategy(text).make(nim.HEURISTICS, engine.tables)
    return native(search.choose)(search.memory, engine, state, moves, stream_for(counters)), search.memory.tree


def nim_move(*arguments, **more):
    return search_nim(*arguments, **more)[0]


@pytest.mark.parametrize("search", ["mcts:policy=random", "mcts:policy=heuristic", "mcts:rival_noise=0", "uct"])
@pytest.mark.parametrize("mover", [0, 1])
@pytest.mark.parametrize("counters", [4, 5, 7, 8, 10, 11])
def test_search_finds_a_forced_win_from_either_seat(search, mover, counters):
    """Leaving a multiple of 3 wins. The toy heuristic always takes 1, so only a real tree can see that."""
    assert nim_move(f"{search}:rollouts=10000", 2, mover, counters) == counters % 3


@pytest.mark.parametrize("search", ["mcts", "uct"])
@pytest.mark.parametrize("mover", range(4))
def test_search_takes_an_immediate_win_from_every_seat_of_four(search, mover):
    assert nim_move(f"{search}:rollouts=16", 4, mover, 2) == 2


@pytest.mark.parametrize("mover", [0, 1])
def test_a_rollout_stops_at_a_checkpoint_and_takes_the_evaluation(mover):
    assert nim_move("mcts:rollouts=4000", 2, mover, 5) == 2
    assert nim_move("mcts:rollouts=4000", 2, mover, 5, has_checkpoints=True) == 1


@pytest.mark.parametrize(("rollouts", "horizon", "reward"), [(64, 1, 8), (64, 2, 0.5), (64, 3, 3.75), (192, 2, -3.25)])
def test_a_reward_mixes_the_evaluations_on_the_way(rollouts, horizon, reward):
    """After taking 1 of 9, the seat's lead is evaluated at 8, -7 and 6. Of 64 rollouts half goes on; of 192, 3/4."""
    _, tree = search_nim(f"mcts:rollouts={rollouts},horizon={horizon},rival_noise=0", 2, 0, 9, has_checkpoints=True)
    assert tree.nodes[1].total / tree.nodes[1].visits == pytest.approx(reward)


def test_a_choice_that_is_plain_takes_a_quarter_of_the_budget():
    _, tree = search_nim("mcts:rollouts=400", 2, 0, 2)
    assert [tree.nodes[node].visits for node in (1, 2)] == [50, 50]


def test_uct_tries_every_move_once_and_then_favours_the_better():
    _, tree = search_nim("uct:rollouts=100,exploration=0", 2, 0, 2)
    assert {tree.nodes[node].move: tree.nodes[node].visits for node in (1, 2)} == {1: 1, 2: 99}


def rollouts_by_move(text):
    """At a four-player game's first Offer, of 4 dogs times 5 values."""
    plan = plan_for([text] * 4)
    game, search = Playthrough(plan), plan.specs[text].make(plan.heuristics, plan.tables)
    next(legal for legal in game if len(legal) == 20)
    game.choice_of(search)
    return sorted(search.memory.tree.nodes[node].visits for node in range(1, 21))


def test_sequential_halving_spends_a_fifth_of_the_budget_on_each_of_five_rounds():
    # 300 rollouts, 60 a round: 3 each for 20 moves, 6 more for 10, 12 more for 5, 20 more for 3, 30 more for 2.
    # Whole games of random play are too unlike for any round to end early.
    text = "mcts:rollouts=300,policy=random,horizon=4"
    assert rollouts_by_move(text) == [3] * 10 + [9] * 5 + [21] * 2 + [41] + [71] * 2


def test_every_move_is_tried_even_on_too_small_a_budget():
    assert rollouts_by_move("mcts:rollouts=1") == [1] * 10 + [2] * 5 + [3] * 2 + [4] + [5] * 2


@pytest.mark.parametrize("name", STRATEGIES)
def test_every_parameter_changes_some_game(name):
    Path("mine.toml").write_text("award = 0")
    others = {"rollouts": 100, "policy": "random", "exploration": 500, "horizon": 2, "rival_noise": 1}
    others |= {"weights": "mine.toml", "noise": 0.9, "style": "swapper", "never": "swap"}
    heuristics, fields = plan_for(["random"]).heuristics, STRATEGIES[name].model_fields
    Path("blank.npz").write_bytes(network_bytes(blank_network(heuristics, 1), heuristics, ""))

    def moves(**parameters):
        parameters = ({"rollouts": 200} if "rollouts" in fields else {}) | parameters
        text = ",".join([name, *(f"{key}={value}" for key, value in parameters.items())])
        return play(plan_for([text, "random"], games=2, log="moves"), range(1))["moves"]["code"].to_list()

    plain, for_net = moves(), {"policy": "expert", "rollouts": 8} if name == "mcts" else {}
    assert [key for key in fields if key != "net" and moves(**{key: others[key]}) == plain] == []
    assert "net" not in fields or moves(**for_net) != moves(**for_net, net="blank.npz")


def test_search_outscores_the_heuristic_that_it_is_built_on():
    def mean_score(strategy):
        return play(plan_for([strategy], games=60))["players"]["score"].mean()

    assert mean_score("mcts:rollouts=64") > mean_score("heuristic") + 2


@pytest.mark.parametrize("text", ["mcts", "MCTS: rollouts = 64", "mcts:rollouts=64:policy=Heuristic", "mcts:"])
def test_ordinary_spellings_name_the_same_strategy(text):
    assert parse_strategy(text) == parse_strategy("mcts:rollouts=64,policy=heuristic")
