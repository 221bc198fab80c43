import polars as pl
import pytest

from tests.run.custom.helpers import config_for, done, played


def test_random_noughts_and_crosses_gives_the_first_player_585_in_1000_and_127_draws():
    config_for("Noughts")
    assert "Shares a win" in done("batch", "config.toml", "--games", 10_000, "--out", "run")
    first = pl.read_csv("run/tables/outright_wins.csv").row(0, named=True)
    assert first["alone"] == pytest.approx(737 / 1260, abs=0.015)
    assert first["shared"] == pytest.approx(8 / 63, abs=0.01)


def test_random_kuhn_poker_gives_the_first_player_an_eighth_a_hand():
    config_for("Kuhn")
    done("batch", "config.toml", "--games", 20_000, "--out", "run")
    first, second = pl.read_csv("run/tables/seats.csv").to_dicts()
    assert first["score"] == pytest.approx(0.125, abs=0.03)
    assert (second["score_low"], second["score_high"]) == pytest.approx((-first["score_high"], -first["score_low"]))


@pytest.mark.parametrize("search", ["mcts:rollouts=400", "uct:rollouts=600,exploration=5"])
def test_search_finds_the_winning_move_in_nim_from_every_seat(search):
    moves = played("Nim", [search] * 2, 6, log="moves")["moves"]
    numbers = pl.col("move").str.extract_all(r"\d+").cast(pl.List(pl.Int64))
    winnable = moves.with_columns(take=numbers.list[0], of=numbers.list[1]).filter(pl.col("of") % 4 != 0)
    assert set(winnable["seat"]) == {0, 1}
    assert (winnable["take"] == winnable["of"] % 4).all()


@pytest.mark.parametrize("search", ["mcts:rollouts=8", "uct:rollouts=8"])
@pytest.mark.parametrize("game", ["GuessTheCard", "GuessTheRoll", "GuessTheRollWithItsOwnCopy"])
def test_search_gains_nothing_from_a_hidden_card_or_a_coming_roll(game, search):
    assert played(game, [search] * 2, 150)["players"]["score"].mean() == pytest.approx(1 / 4, abs=0.08)


def test_a_plugin_gains_nothing_from_them_either(tmp_path):
    (tmp_path / "bot.py").write_text(
        "class Bot:\n    def choose(self, view, moves):\n        return view.game.truth()\n", encoding="utf-8"
    )
    for game in ("GuessTheCard", "GuessTheRoll"):
        assert played(game, ["bot.py:Bot"] * 2, 150)["players"]["score"].mean() == pytest.approx(1 / 4, abs=0.08)
