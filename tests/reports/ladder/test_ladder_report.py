import re

import polars as pl
import pytest

from reports.ladder.tables import duration
from tests.reports.pages import chart_words, page_words
from tests.studies.ladder.ladders import plant_ranks, play_ladder
from tests.support import FOUR_PLAYERS, sim

ODD = ["<script>", "=1+1", "$x^$", "[bold]", "_hidden"]
SEARCHES = [f"mcts:rollouts={rollouts},policy=random" for rollouts in (1, 2)]


@pytest.mark.parametrize("players", [4, 1])
def test_a_ladder_of_one_game_gets_an_honest_report(players):
    result = sim("ladder", FOUR_PLAYERS, "heuristic", *SEARCHES, "--games", 1, "--players", players, "--out", "run")
    assert result.exit_code == 0
    for text in (result.stdout, page_words()):
        assert "figures are rough" in text
        assert "clearly stronger" not in text
        assert not re.search(r"\b(nan|inf|None)\b", text)
    assert {"mcts:policy=random", "heuristic", "1", "2"} <= set(chart_words("ladder_budget"))


@pytest.mark.parametrize("seats", [2, 1])
def test_many_strategies_with_odd_and_long_names_stay_text(seats):
    names = [*ODD, *(f"{'a/very/long/path/' * 9}bot.py:Bot{number}" for number in range(7))]
    play_ladder(dict.fromkeys(names, "random") | {"search": "mcts:rollouts=1,policy=random"}, 2, seats)
    printed, page = sim("report", "run").stdout, page_words()
    assert [name for name in ODD if f"\n{name} " not in printed or name not in chart_words("ladder")] == []
    assert [name for name in names if name not in page] == []
    assert "'=1+1" in pl.read_csv("run/tables/ladder.csv")["strategy"]


def test_a_sweep_is_shown_as_a_bound_and_never_with_its_far_end():
    play_ladder({"heuristic": "random", "best": "random"}, 40)
    plant_ranks(1, 2, 3, 4)
    printed, top = sim("report", "run").stdout, pl.read_csv("run/tables/ladder.csv").row(0, named=True)
    for text in (printed, page_words()):
        assert f"{top['low']:+,.0f} or more" in text
        assert f"{top['high']:+,.0f}" not in text
        assert "The gap between best and heuristic is only a lower bound" in text


def test_a_cycle_is_pointed_out():
    play_ladder(dict.fromkeys(["rock", "paper", "scissors"], "random"), 40, seats=2)
    loses = (pl.col("challenger") == "scissors") & (pl.col("opponent") == "rock") & (pl.col("deal") > 0)
    plant_ranks(pl.when(loses).then(3).otherwise(1), 2)
    assert "against the ranking, rock beats scissors." in sim("report", "run").stdout


@pytest.mark.parametrize(
    ("seconds", "shown"), [(2.84e-7, "0.28 \u00b5s"), (3.14e-4, "310 \u00b5s"), (9.99e-4, "1 ms"), (125.1, "130 s")]
)
def test_a_time_is_shown_to_two_digits(seconds, shown):
    assert duration(seconds) == shown
