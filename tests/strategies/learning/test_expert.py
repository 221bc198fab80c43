import re
from collections import Counter
from pathlib import Path

import numpy as np
import pytest

from sim.core.compiler import native
from sim.core.compiler.cache import read_code
from sim.core.datatypes.records import Real, Record
from sim.games.parks.model.moves import MoveKind, first_of, kind_of
from sim.games.parks.model.state import Decision
from sim.games.parks.model.vocabulary import Effect, Token
from sim.studies.training.arena import Arena
from sim.studies.training.expert.learner import blank_network
from strategies.built_in import ExpertSpec
from strategies.heuristic import Ratings
from strategies.learning.expert import evaluate_by_network, portable, rate_by_network
from strategies.learning.network_file import network_bytes
from tests.support import FOUR_PLAYERS, Playthrough, logged, plan_for, play, sim

GAMES = {"dogpark": [], "parks": ["nightfall"]}


def write_blank(seed):
    heuristics = plan_for(["expert"]).heuristics
    Path("net.npz").write_bytes(network_bytes(blank_network(heuristics, seed), heuristics, "sim train"))


@pytest.mark.parametrize("game", GAMES)
def test_the_expert_wins_far_more_than_an_equal_share_against_heuristics(game):
    players = play(plan_for(["expert", *["heuristic"] * 3], game, variants=GAMES[game], games=400))["players"]
    assert players.filter(strategy="expert")["win"].mean() > 0.25 + 4 * (0.25 * 0.75 / 400) ** 0.5


@pytest.mark.parametrize("game", GAMES)
def test_a_blank_network_makes_a_move_that_the_heuristic_rates_best(game):
    plan = plan_for(["heuristic"] * 3, game, variants=GAMES[game])
    expert, lookups = Arena(plan, 1).player(blank_network(plan.heuristics, 1))(), plan.heuristics.lookups(plan.tables)
    playthrough, ratings = Playthrough(plan), Ratings()
    for legal in playthrough:
        native(plan.heuristics.rate)(playthrough.state, plan.tables, lookups, playthrough.moves, ratings)
        rated = dict(zip(legal, ratings.of, strict=False))
        assert rated[playthrough.choice_of(expert)] == pytest.approx(max(rated.values()), abs=1e-4)


@pytest.mark.parametrize("game", GAMES)
def test_its_machine_code_calls_no_maths_library(game):
    plan = plan_for(["expert"] * 4, game)
    for function in (rate_by_network, plan.heuristics.expert.describe, plan.heuristics.rate):
        native(function)
        assert not re.findall(rb"\0_?(?:exp|exp2|log|log2|pow|erf|tanh|fma)f?\0", read_code(function))


def test_lookups_that_differ_in_the_last_digit_become_the_same():
    class Lookups(Record):
        chance: Real

    assert portable(Lookups(0.1)).chance == portable(Lookups(np.nextafter(0.1, 1))).chance == np.float32(0.1)


def seen_of_position(expert):
    features = expert.inputs.of_position
    return [(active.row, active.strength) for active in features.active[: features.count]]


@pytest.mark.parametrize(("game", "seats"), [("dogpark", 4), ("dogpark", 1), ("parks", 4)])
def test_it_sees_a_position_alike_with_the_heuristics_notes_and_without(game, seats):
    plan = plan_for(["expert"] * seats, game, variants=GAMES[game] or ["european-dogs", "famous-dogs"])
    rating, afresh = (ExpertSpec().new_expert(plan.heuristics, plan.tables) for _ in range(2))
    playthrough, ratings, compared = Playthrough(plan), Ratings(), 0
    for _ in playthrough:
        native(rate_by_network)(playthrough.state, plan.tables, rating, playthrough.moves, ratings)
        if rating.inputs.count > 1:
            native(evaluate_by_network)(playthrough.state, plan.tables, afresh, playthrough.state.mover)
            assert seen_of_position(rating) == seen_of_position(afresh)
            compared += 1
    assert compared > 20


def test_a_kind_that_is_given_up_leaves_the_network_the_choice_among_the_rest():
    plan = plan_for(["expert"] * 4)
    expert = ExpertSpec(never="raise").new_expert(plan.heuristics, plan.tables)
    playthrough, ratings = Playthrough(plan), Ratings()
    legal = next(legal for legal in playthrough if len(legal) == 20)  # the first Offer: four dogs, and five prices
    native(rate_by_network)(playthrough.state, plan.tables, expert, playthrough.moves, ratings)
    allowed = [playthrough.name(move) for move, rating in zip(legal, ratings.of, strict=False) if rating > -np.inf]
    assert [name.startswith("offer 1 for") for name in allowed] == [True] * 4
    assert expert.inputs.count > 1


def test_noise_changes_its_moves_and_no_noise_does_not():
    plain, same, noisy = (
        play(plan_for([name] * 2, games=5))["games"] for name in ("expert", "expert:noise=0", "expert:noise=0.3")
    )
    assert (plain.equals(same), plain.equals(noisy)) == (True, False)


def test_a_run_keeps_a_copy_of_its_network_and_is_resumed_only_with_that_network():
    write_blank(1)
    command = ["batch", FOUR_PLAYERS, "--set", "players=expert:net=net.npz", "--no-report", "--out", "run"]
    sim(*command, "--games", 4)
    assert Path("run/strategies/net.npz").read_bytes() == Path("net.npz").read_bytes()
    assert sim(*command, "--games", 8, "--resume").exit_code == 0
    write_blank(2)
    refused = sim(*command, "--games", 12, "--resume")
    assert (refused.exit_code, "net.npz" in refused.stderr, logged("run", "games").height) == (2, True, 8)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("expert:style=swapper", 'unknown parameter of expert "style"'),
        ("expert:never=swaps", 'Did you mean "swap"?'),
        ("expert:net=nowhere.npz", 'there is no file "nowhere.npz"'),
        ("mcts:net=net.npz", "net is for policy=expert"),
    ],
)
def test_a_wrong_parameter_is_refused_with_the_cure(text, message):
    write_blank(1)
    result = sim("batch", FOUR_PLAYERS, "--set", f"players={text}")
    assert (result.exit_code, message in " ".join(result.stderr.split())) == (2, True)


def test_in_parks_it_never_wastes_wildlife_or_a_canteen_that_it_has_filled():
    plan, chances = plan_for(["expert"] * 4, "parks", variants=["nightfall"]), Counter()
    expert = plan.specs["expert"].make(plan.heuristics, plan.tables)
    for deal in range(25):
        game = Playthrough(plan, deal)
        for legal in game:
            move, state = game.choice_of(expert), game.state
            tokens = {first_of(each) for each in legal if kind_of(each) in (MoveKind.PAY, MoveKind.DISCARD)}
            if Token.WILDLIFE in tokens and min(tokens) < Token.WATER and not any(state.bill.icons):
                chances["wildlife"] += 1
                assert first_of(move) != Token.WILDLIFE, game.describe()
            if state.ask == Decision.ACTION and state.action.effect == Effect.TRADE_OR_RESERVE:
                chances["canteen"] += 1
                assert kind_of(move) != MoveKind.SKIP, game.describe()
            game.apply(move)
    assert min(chances["wildlife"], chances["canteen"]) > 100
