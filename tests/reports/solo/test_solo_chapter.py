import re
from pathlib import Path

import pytest

from analysis.format.run import Run
from analysis.solo.tables import solo
from reports.solo.chapter import chapter
from tests.analysis.made_up import solo_run
from tests.support import SOLO, logged, sim

OBJECTIVES = ("novice", "intermediate", "expert", "legend")


def chapter_of(run):
    return chapter(run, solo(run))


def with_wins(games, *shares):
    outcomes = [
        outcome
        for objective, share in zip(OBJECTIVES, shares, strict=True)
        for outcome in ((round(games * share), objective, 50), (round(games * (1 - share)), objective, 45, "walked"))
    ]
    return chapter_of(solo_run(*outcomes))


@pytest.mark.parametrize(
    ("games", "shares", "standing", "headline"),
    [
        (200, (0.9, 0.7, 0.5, 0.2), "sound", "More stars mean a harder"),
        (200, (0.9, 0.5, 0.8, 0.2), "flagged", "Expert gives more stars than Intermediate, but is easier"),
        (500, (1, 1, 0.5, 0.2), "flagged", "Intermediate gives more stars than Novice, but is about as hard"),
        (200, (0.9, 0.7, 0.5, 0), "flagged", "Legend can hardly be won"),
        (2000, (0.99, 0.97, 0.5, 0.2), "open", "Intermediate is harder than Novice, but perhaps by too little"),
        (200, (0.9, 0.7, 0.5, 0.04), "open", "Legend may be too hard"),
        (10, (0.9, 0.7, 0.5, 0), "open", "No level won Legend"),
        (10, (0.9, 0.7, 0.5, 0.2), "open", "Not every step"),
    ],
)
def test_the_verdict_on_difficulty(games, shares, standing, headline):
    verdict = with_wins(games, *shares).verdicts[0]
    assert (verdict.standing, verdict.headline[: len(headline)]) == (standing, headline)


def test_a_playtest_names_its_game_without_a_thousands_separator():
    examples = [playtest.example for playtest in with_wins(400, 1, 1, 1, 0).playtests]
    assert examples[-1] == "Game 1200: Legend is lost with 45 points"


@pytest.mark.parametrize(("scale", "standing"), [("rulebook", "flagged"), ("online", "sound")])
def test_the_cap_on_the_rulebook_scale_hides_skill_in_legend(scale, standing, monkeypatch):
    monkeypatch.setattr("sim.studies.ladder.study.Ladder.time_strategies", lambda *_: None)
    options = ["--set", "solo_objective=legend", "--set", f"rules.star_scale={scale}", "--games", 800]
    sim("ladder", SOLO, "casual", "heuristic", *options, "--no-report", "--out", "run")
    found = chapter_of(Run(Path("run")))
    assert found.verdicts[1].standing == standing
    examples = [test.example for test in found.playtests]
    assert len(examples) == (2 if standing == "flagged" else 1)
    for example in examples:
        game, strategy, outcome, score = re.match(
            r"Ladder game (\d+) of (\w+): Legend is (\w+) with (\d+)", example
        ).groups()
        row = logged("run/studies/ladder", "players").filter(game=int(game), strategy=strategy)
        assert row.select("win", "score").row(0) == (outcome == "met", int(score))


@pytest.mark.parametrize("outcome", [(1, "novice", 50), (12, "legend", 20, "awards")], ids=["one game", "no wins"])
def test_a_thin_run_decides_nothing(outcome):
    found = chapter_of(solo_run(outcome))
    assert {verdict.standing for verdict in found.verdicts} <= {"open", "untested"}
    assert all(verdict.command for verdict in found.verdicts)
    cells = [str(cell) for table in found.tables for row in table.rows for cell in row]
    assert not re.search(r"\b(nan|inf|None)\b", " ".join([*found.findings, *cells, *map(str, found.playtests)]))
    assert "too few wins" in found.findings[-1]
