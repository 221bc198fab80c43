from pathlib import Path

import polars as pl
import pytest

from sim.studies.compare.steps import MAX_STEPS, change_for, read_steps
from tests.reports.pages import chart_words
from tests.support import FOUR_PLAYERS, HEURISTIC_FORKS, PARKS, logged, sim


def swept(*arguments, games=24):
    played = sim("sweep", *HEURISTIC_FORKS, *arguments, "--games", games, "--out", "run", "--no-report")
    assert played.exit_code == 0, played.stderr
    assert sim("analyze", "run", "sweep").exit_code == 0
    return pl.read_csv("run/tables/sweep.csv", schema_overrides={"value": pl.String})


@pytest.mark.parametrize(
    ("words", "values"),
    [
        ("rules.rounds=3,4,", ["3", "4"]),
        ("rules.rounds = 3, 4 ,5", ["3", "4", "5"]),
        ("rules.rounds=1,5..3", ["1", "5", "4", "3"]),
        ("dogs.pug.ability=,eager", ["", "eager"]),
        ('dogs.pug.name=Big Pug,"Pug, Esq."', ["Big Pug", "Pug, Esq."]),
        ("variants=none,a,[a, b]", [[], "a", ["a", "b"]]),
        ("players=2,3", [2, 3]),
        ("players=random,mcts:rollouts=4,policy=random", [["random"] * 2, ["mcts:rollouts=4,policy=random"] * 2]),
        ('players=["a","b"],[mcts:rollouts=4,policy=random,b]', [["a", "b"], ["mcts:rollouts=4,policy=random", "b"]]),
    ],
)
def test_values_are_read_as_people_write_them_and_a_shell_cuts_them(words, values):
    key, texts = read_steps(words.split())
    assert [change_for(key, text, 2).value for text in texts] == values


def test_a_planted_point_grows_step_by_step_from_the_configs_own_value():
    """Random play looks at no points. One of two players ends with the marker, which is printed as 1."""
    table = swept(PARKS, "rules.first_player_points=0..2,", "5", "--set", 'players=["random", "random"]')
    scores = table.filter(measure="score")
    assert scores.select("value", "change", "reference").rows() == [
        ("0", -0.5, False),
        ("1", 0, True),
        ("2", 0.5, False),
        ("5", 2, False),
    ]
    assert scores["mean"][3] == pytest.approx(logged("run/studies/sweep/04-5", "players")["score"].mean())


def test_player_counts_resize_the_line_up_and_each_has_its_equal_share():
    table = swept(FOUR_PLAYERS, "players=1,2,3")
    first = table.filter(measure="seat.0.win")
    assert first.select("value", "equal_share").rows() == [("2", 0.5), ("3", pytest.approx(1 / 3))]
    assert table.filter("reference")["value"].unique().to_list() == ["1"]
    assert table.filter(measure="solo.met")["value"].to_list() == ["1"]
    summary = sim("report", "run").stdout
    assert "as the config's own is not among them" in summary
    assert {"Mean score", "Wins of the 3rd player"} <= set(chart_words("sweep"))


def test_a_cards_column_gives_its_value_at_each_step():
    table = swept(FOUR_PLAYERS, "objectives.3.points=0,7,30", "--set", "cards.games=60")
    card = table.filter(group="cards")
    assert card["mark"].to_list() == ["changed", None, "changed"]
    assert card.select("measure", "value").rows() == [("objective.3.value", value) for value in ("0", "7", "30")]
    assert (card["mean"].is_sorted(), card["verdict"].to_list()) == (True, ["lower", "same", "higher"])
    assert card["mean_verdict"][-1] == "strong"
    assert sim("report", "run").exit_code == 0
    assert "Objective 3 [changed]" in chart_words("sweep_cards")


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("rules.rounds", "KEY=V1,V2"),
        ("rules.rounds=4", "at least 2 values"),
        ("rules.rounds=1..999999999", f"at most {MAX_STEPS} values"),
        ("rules.rounds=3,4 rules.auctions=1,2", "one key"),
        ("rules.rounds=3,4,3", "give the same game"),
        ("rules.rounds=3,four", 'at rules.rounds=four: the command line, "rules.rounds": "four" is not a whole number'),
        ("players=3,4,5", "not 5"),
        ("add.dogs=,lost.csv", "lost.csv"),
        ("seed=1,2", "same deals"),
    ],
)
def test_every_value_is_checked_before_anything_is_written(words, message):
    result = sim("sweep", FOUR_PLAYERS, *words.split(), "--out", "run")
    assert (result.exit_code, Path("run").exists()) == (2, False)
    assert message in result.stderr
