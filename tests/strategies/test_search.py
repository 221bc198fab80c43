import pytest

from sim.core.compiler import native
from sim.core.engine import Moves
from strategies.built_in import STRATEGIES
from strategies.catalog import parse_strategy
from tests.strategies import nim
from tests.support import Playthrough, plan_for, play, stream_for


def search_nim(text, seats, mover, counters, **more):
    engine, state, moves = nim.engine(), nim.position(seats, mover, counters, **more), Moves()
    nim.list_moves(state, engine.parts, moves)
    search = parse_strategy(text).make(nim.KNOWLEDGE, engine.parts)
    return native(search.choose)(search.memory, engine, state, moves, stream_for(counters))


@pytest.mark.parametrize("policy", ["random", "heuristic"])
@pytest.mark.parametrize("mover", [0, 1])
@pytest.mark.parametrize("counters", [4, 5, 7, 8, 10, 11])
def test_search_finds_a_forced_win_from_either_seat(policy, mover, counters):
    """Leaving a multiple of 3 wins. The toy heuristic always takes 1, so only a real tree can see that."""
    assert search_nim(f"mcts:rollouts=4000,policy={policy}", 2, mover, counters) == counters % 3


@pytest.mark.parametrize("mover", range(4))
def test_search_takes_an_immediate_win_from_every_seat_of_four(mover):
    assert search_nim("mcts:rollouts=16", 4, mover, 2) == 2


@pytest.mark.parametrize("mover", [0, 1])
def test_a_rollout_stops_at_a_checkpoint_and_takes_the_appraisal(mover):
    assert search_nim("mcts:rollouts=4000", 2, mover, 5) == 2
    assert search_nim("mcts:rollouts=4000", 2, mover, 5, has_checkpoints=True) == 1


def rollouts_by_move(text):
    """At a four-player game's first Offer, of 4 dogs times 5 values."""
    plan = plan_for([text] * 4)
    game, search = Playthrough(plan), plan.specs[text].make(plan.knowledge, plan.parts)
    next(legal for legal in game if len(legal) == 20)
    game.choice_of(search)
    return sorted(search.memory.tree.nodes[node].visits for node in range(1, 21))


def test_sequential_halving_spends_a_fifth_of_the_budget_on_each_of_five_rounds():
    # 300 rollouts, 60 a round: 3 each for 20 moves, 6 more for 10, 12 more for 5, 20 more for 3, 30 more for 2.
    assert rollouts_by_move("mcts:rollouts=300") == [3] * 10 + [9] * 5 + [21] * 2 + [41] + [71] * 2


def test_every_move_is_tried_even_on_too_small_a_budget():
    assert rollouts_by_move("mcts:rollouts=1") == [1] * 10 + [2] * 5 + [3] * 2 + [4] + [5] * 2


def test_every_parameter_changes_some_game():
    others = {"rollouts": "100", "policy": "random", "exploration": "500"}
    assert set(others) == {name for spec in STRATEGIES.values() for name in spec.model_fields}

    def moves(**parameters):
        text = ",".join(f"{name}={value}" for name, value in ({"rollouts": 300} | parameters).items())
        return play(plan_for([f"mcts:{text}"], games=2, log="moves"))["moves"]["code"].to_list()

    plain = moves()
    assert [name for name, value in others.items() if moves(**{name: value}) == plain] == []


def test_search_outscores_the_heuristic_that_it_is_built_on():
    def mean_score(strategy):
        return play(plan_for([strategy], games=40))["players"]["score"].mean()

    assert mean_score("mcts:rollouts=64") > mean_score("heuristic") + 2


@pytest.mark.parametrize("text", ["mcts", "MCTS: rollouts = 64", "mcts:rollouts=64:policy=Heuristic", "mcts:"])
def test_ordinary_spellings_name_the_same_strategy(text):
    assert parse_strategy(text) == parse_strategy("mcts:rollouts=64,policy=heuristic")
