"""The skill study, from the config to the tables. `random` stands in for the top level, as its strength is known."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from analysis.format.run import Run
from analysis.topics import analyze
from sim.run.plan import load_plan
from sim.studies.skill.plan import plan_skill
from tests.reports.pages import chart_words, page_words
from tests.support import FOUR_PLAYERS, SOLO, logged, own_network, sim

RANDOM_ON_TOP = ("--set", "skill.strategy=random")


def line_ups(players):
    skill = plan_skill(load_plan(FOUR_PLAYERS, [f"players={json.dumps(players)}"]))
    return list(skill.levels), [match.line_up for match in skill.matches]


@pytest.mark.parametrize(
    ("players", "played"),
    [
        (["expert"] * 2, [["expert", "heuristic"], ["heuristic"] * 2, ["casual"] * 2]),
        (["heuristic"] * 2, [["expert", "heuristic"], ["expert"] * 2, ["casual"] * 2]),
        (["expert", "casual"], [["expert", "heuristic"], ["expert"] * 2, ["heuristic"] * 2, ["casual"] * 2]),
        (["expert"], [["heuristic"], ["casual"]]),
    ],
)
def test_a_level_that_fills_the_line_up_is_not_played_again(players, played):
    assert line_ups(players) == (["casual", "heuristic", "expert"], played)


@pytest.mark.parametrize("seated", ["expert:net={}", "expert:noise=0.1,net={}", "mcts:policy=expert,net={}"])
def test_the_designers_own_network_is_the_top_level(seated):
    levels, _ = line_ups(["expert", seated.format(own_network())])
    assert levels[-1] == "expert:net=own.npz"


def test_the_top_level_cannot_be_a_lower_one():
    result = sim("batch", FOUR_PLAYERS, "--set", "skill.strategy=heuristic:noise=0")
    assert (result.exit_code, "one of the lower levels" in result.stderr, Path("runs").exists()) == (2, True, False)


def test_a_planted_head_start_is_found_at_every_level_and_a_lost_lead_is_reported():
    options = ("--players", 2, "--games", 60, "--set", "seats.2.points=40", *RANDOM_ON_TOP)
    summary = " ".join(sim("batch", FOUR_PLAYERS, *options, "--out", "run").stdout.split())
    table = pl.read_csv("run/tables/seats_by_skill.csv")
    assert table.columns[:5] == ["strategy", "seat", "win", "low", "high"]
    assert table.filter(pl.col("low") > 0.8).select("strategy", "seat").rows() == [
        (level, 1) for level in ("casual", "heuristic", "random")
    ]
    assert table.filter(strategy="heuristic")["win"].equals(pl.read_csv("run/tables/seats.csv")["win"])
    rows = logged("run/studies/skill", "players")
    assert set(rows.filter(strategy="heuristic")["match"]) == {0}
    won = rows.filter(match=0, strategy="random")["win"].mean()
    assert pl.read_csv("run/tables/skill_lead.csv").select("games", "win").row(0) == pytest.approx((60, won))
    assert "That holds with casual, heuristic and random." in summary
    assert "--set players=random --players 2 --change seats.1.points=1" in summary
    assert "of match 1 of the skill study" in page_words()
    assert {"casual", "heuristic", "random", "2nd player"} <= set(chart_words("seats_by_skill"))
    assert sim("replay", "run", "--study", "skill", "--match", 1, "--game", 3).exit_code == 0


def test_a_study_that_was_stopped_before_its_top_level_leaves_the_verdict_to_the_line_up():
    sim("batch", FOUR_PLAYERS, "--games", 8, *RANDOM_ON_TOP, "--no-report", "--out", "run")
    study = Path("run/studies/skill/study.json")
    saved = json.loads(study.read_text())
    study.write_text(json.dumps(saved | {"matches": [match | {"played": 0} for match in saved["matches"]]}))
    for table in ("games", "players"):
        shutil.rmtree(study.parent / table)
    summary = sim("report", "run").stdout
    assert ("The skill study is partial: it holds 0 of the 24" in summary, "With heuristic, wins" in summary) == (
        True,
    ) * 2


def test_solo_gains_the_levels_and_compares_the_top_two_on_the_same_deals():
    result = sim("batch", SOLO, "--games", 40, *RANDOM_ON_TOP, "--out", "run")
    tables = analyze(Run(Path("run")))
    sources = dict(tables["solo_levels"].select("strategy", "source").rows())
    assert sources == {"random": "skill", "casual": "skill", "heuristic": "line-up"}
    scores = (
        logged("run/studies/skill", "players").filter(strategy="random")["score"],
        logged("run", "players")["score"],
    )
    assert tables["skill_lead"]["lead"].item() == pytest.approx(scores[0].mean() - scores[1].mean())
    assert "In this game, random has no lead over heuristic" in result.stdout
    assert "seats_by_skill" not in tables
