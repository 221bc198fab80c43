"""The table `seats`: extras and handicaps for one place in the starting order, in both games."""

import json
from pathlib import Path

import polars as pl
import pytest

from sim.core.compiler import native
from sim.core.errors import InputError
from sim.core.text.ending import ending
from sim.core.text.narrator import describe
from tests.games.referee import Pick, referee_games
from tests.support import FOUR_PLAYERS, PARKS, Playthrough, logged, plan_for, play, sim

EXTRAS = {
    "dogpark": {"seats.3.ball": 2, "seats.3.reputation": 1, "seats.1.stick": -1, "seats.2.points": 4},
    "parks": {"seats.3.mountain": 2, "seats.3.wildlife": 1, "seats.1.wildlife": -1, "seats.2.points": 4},
}
CHANGES = {
    "dogpark": [{"stick": -1}, {"points": 4}, {"ball": 2, "reputation": 1}],
    "parks": [{"wildlife": -1}, {"points": 4}, {"mountain": 2, "wildlife": 1}],
}
both_games = pytest.mark.parametrize("game", EXTRAS)


def plan_with(game, edits, players=3, strategy="random", **settings):
    variants = ["nightfall"] if game == "parks" else []  # in which everyone starts with a wildlife
    return plan_for([strategy] * players, game, edits, variants=variants, **settings)


def holdings(game, state, seat):
    if game == "parks":
        player, names = state.players[seat], ("forest", "mountain", "sun", "water", "wildlife")
        return dict(zip(names, player.tokens, strict=True)) | {"points": player.seat_points}
    player = state.walkers[seat]
    resources = dict(zip(("stick", "ball", "treat", "toy"), player.resources, strict=True))
    return resources | {"reputation": player.reputation, "points": player.seat_points}


def is_choosing(playthrough):
    return playthrough.game.decision_name(playthrough.state) in ("objective", "keep_year")


def after_the_choice(playthrough):
    next(None for _ in playthrough if not is_choosing(playthrough))
    return playthrough.state


def gained(game, state, printed, seat):
    now, before = holdings(game, state, seat), holdings(game, printed, seat)
    return {name: now[name] - before[name] for name in now if now[name] != before[name]}


@both_games
def test_each_seat_gets_its_own_extras(game):
    state, printed = (after_the_choice(Playthrough(plan_with(game, edits))) for edits in (EXTRAS[game], {}))
    assert [gained(game, state, printed, seat) for seat in range(3)] == CHANGES[game]


def test_the_solo_player_has_the_first_seat():
    edits = {"seats.1.toy": 3, "seats.1.points": -2}
    state, printed = (Playthrough(plan_with("dogpark", own, 1)).state for own in (edits, {}))
    assert gained("dogpark", state, printed, 0) == {"toy": 3, "points": -2}


def test_tokens_come_out_of_the_supply_and_a_handicap_goes_back():
    state, printed = (after_the_choice(Playthrough(plan_with("parks", edits))) for edits in (EXTRAS["parks"], {}))
    assert [now - was for now, was in zip(state.supply.tokens, printed.supply.tokens, strict=True)] == [0, -2, 0, 0, 0]


@both_games
def test_nothing_tells_a_player_their_seat_while_they_choose_their_secret_card(game):
    own, printed = Playthrough(plan_with(game, EXTRAS[game])), Playthrough(plan_with(game, {}))
    for _ in range(3):
        assert is_choosing(own)
        assert bytes(own.state)[: own.state.live_bytes] == bytes(printed.state)[: own.state.live_bytes]
        assert own.describe() == printed.describe()
        for playthrough in (own, printed):
            playthrough.apply(next(iter(playthrough))[0])
    assert own.describe() != printed.describe()


@both_games
def test_in_a_resampled_game_the_extras_go_by_its_own_starting_order(game):
    firsts = set()
    for key in range(12):
        guess, printed = Playthrough(plan_with(game, EXTRAS[game])), Playthrough(plan_with(game, {}))
        guess.state = guess.resampled(key)
        state, before = after_the_choice(guess), after_the_choice(printed)
        assert [gained(game, state, before, (state.first + turn) % 3) for turn in range(3)] == CHANGES[game]
        firsts.add(state.first)
    assert firsts == {0, 1, 2}


@both_games
def test_games_with_extras_keep_their_invariants_and_secrets(game):
    referee_games(plan_with(game, EXTRAS[game]), 50, Pick.RANDOM)


@both_games
def test_points_are_a_part_of_the_score_and_of_the_halfway_score(game):
    """Points change no legal move, so random players play the same games with and without them."""
    plan = plan_with(game, {"seats.1.points": -99, "seats.3.points": 4}, games=10)
    rows, printed = play(plan)["players"], play(plan_with(game, {}, games=10))["players"]
    expected = [-99, 0, 4] * 10
    assert rows["points_seat"].to_list() == expected
    assert (rows["score"] - printed["score"]).to_list() == expected
    assert (rows["halfway_score"] - printed["halfway_score"]).to_list() == expected
    assert rows.filter(seat=0)["win"].sum() == 0
    assert rows.select(*plan.game.about(plan.components)["score_parts"]).sum_horizontal().equals(rows["score"])


@both_games
def test_without_points_the_score_has_no_part_for_them(game):
    plan = plan_with(game, EXTRAS[game] | {"seats.2.points": 0}, games=1)
    assert "points_seat" not in [*play(plan)["players"].columns, *plan.game.about(plan.components)["score_parts"]]


@both_games
def test_the_search_counts_the_points_when_it_evaluates_a_seat(game):
    def evaluations(edits):
        plan = plan_with(game, edits)
        playthrough, lookups = Playthrough(plan), plan.heuristics.lookups(plan.tables)
        next(None for _ in playthrough if playthrough.state.checkpoints > 0)
        return [
            native(plan.heuristics.tuned().evaluate)(playthrough.state, plan.tables, lookups, seat) for seat in range(3)
        ]

    changes = [own - other for own, other in zip(evaluations({"seats.2.points": 4}), evaluations({}), strict=True)]
    assert changes == pytest.approx([0, 4, 0], abs=1e-4)


@both_games
def test_a_replay_tells_the_extras_and_the_score_pad_has_the_points(game):
    plan = plan_with(game, EXTRAS[game])
    narrator = plan.game.narrator_type(plan.game, plan.tables, ["Ann", "Ben", "Cat"], [""] * 3)
    lines = narrator.set_up(1, 0)
    while narrator.state.mover >= 0:
        lines += narrator.make(narrator.legal()[0])
    told = [line.text for line in lines if line.text.startswith("For the seat")]
    assert ["gave up 1" in told[0], "noted 4 points to add at the end" in told[1], "gained" in told[2]] == [True] * 3
    assert "4 points to add at the end" in describe(plan.game, plan.tables, narrator.state)
    (pad,) = (line.text for line in ending(narrator) if line.text.startswith("Points for the seat"))
    assert pad.split()[-3:] == ["0", "4", "0"]


@pytest.mark.parametrize("config", [FOUR_PLAYERS, PARKS], ids=EXTRAS)
def test_a_plugin_sees_the_points_once_the_turn_order_is_known(config):
    Path("bot.py").write_text(
        """
class Bot:
    def choose(self, view, moves):
        points = {player.seat: player.seat_points for player in (view.me, *view.rivals)}
        assert points == ({None: 0} if view.me.seat is None else {0: 0, 1: 0, 2: 0, 3: 90})
        assert view.score() >= 90 if view.me.seat == 3 else view.score() < 90
        return moves[0]
"""
    )
    players = 'players=["bot.py:Bot", "bot.py:Bot", "bot.py:Bot", "bot.py:Bot"]'
    result = sim("batch", config, "--set", players, "--set", "seats.4.points=90", "--games", 1, "--no-report")
    assert result.exit_code == 0, result.output


@pytest.mark.parametrize(
    ("game", "edits", "words"),
    [
        ("dogpark", {"seats.4.points": 1}, '"seats.4.points": nobody has seat 4 in a game for 3'),
        ("parks", {"seats.5.sun": 1}, '"seats.5.sun": nobody has seat 5 in a game for 3'),
        ("parks", {"seats.0.sun": 1}, "Choose from: 1, 2, 3, 4, 5"),
        ("dogpark", {"seats.1.reputation": -6}, "starts with 5 reputation, and so cannot give up 6"),
        ("parks", {"seats.1.sun": -1}, "starts with 0 sun, and so cannot give up 1"),
        ("parks", {"seats.2.wildlife": 2, "rules.supply_wildlife": 4}, "start with 5 wildlife, and the box has 4"),
        ("parks", {"seats.2.sun": 12}, "starts with 13 tokens, over the limit of 12"),
    ],
)
def test_extras_that_cannot_be_handed_out_are_refused(game, edits, words):
    with pytest.raises(InputError, match=words):
        plan_with(game, edits)


def test_a_sheet_may_list_only_the_seats_that_it_changes():
    Path("seats.csv").write_text("Seat,Points\n4,2\n")
    options = ["--set", "components.seats=seats.csv", "--set", "seats.1.points=-1", "--games", 2, "--no-report"]
    assert sim("batch", FOUR_PLAYERS, *options, "--out", "run").exit_code == 0
    assert logged("run", "players")["points_seat"].to_list() == [-1, 0, 0, 2] * 2
    assert "Points for the seat" in sim("replay", "run", "--game", 0).output
    assert 'row 2, column "points": nobody has seat 4' in sim("batch", FOUR_PLAYERS, *options, "--players", 3).output
    head_starts = json.loads(Path("run/about.json").read_text())["head_starts"]
    assert [each["column"] for each in head_starts] == ["stick", "ball", "treat", "toy", "reputation", "points"]


def test_a_sweep_of_the_number_of_players_may_leave_a_seat_with_extras_empty():
    options = ["--set", "seats.4.points=2", "--games", 4, "--no-report"]
    assert sim("sweep", FOUR_PLAYERS, "players=3,4", *options).exit_code == 0
    assert "nobody has seat 4" in sim("sweep", FOUR_PLAYERS, "seats.4.toy=1,2", *options, "--players", 3).output


def test_a_comparison_counts_no_points_for_the_side_whose_seats_have_none():
    assert sim("compare", FOUR_PLAYERS, "--change", "seats.4.points=2", "--games", 8, "--out", "run").exit_code == 0
    row = pl.read_csv("run/tables/compare.csv").filter(measure="points_seat")
    assert row.select("before", "after", "change").row(0) == (0, 0.5, 0.5)
