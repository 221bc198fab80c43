import json
from pathlib import Path

import pytest

from analysis.format.partial import partial_notice
from analysis.format.run import Run
from reports.probe.chapter import chapter
from tests.studies.probe.probes import LOGS, NOISE, plant, points_of, probe_tables
from tests.support import FOUR_PLAYERS, PARKS, SOLO, sim

STYLES = ["swapper", "collector"]


def chapter_of(tables):
    return chapter(Run(Path("run")), tables)


def standings(told):
    return {verdict.topic: verdict.standing for verdict in told.verdicts}


def test_a_healthy_game_is_sound_and_asks_for_no_playtest():
    told = chapter_of(plant(points_of(heuristic=6), styles=STYLES, never=["swap"]))
    assert standings(told) == {"Styles": "sound", "Luck": "sound", "Mechanics": "sound"}
    assert not told.playtests


def test_each_planted_fault_is_flagged_with_a_game():
    tables = plant(points_of(swapper=6, swap=6), styles=STYLES, never=["swap"], dealt=3 * NOISE, games=4000)
    told = chapter_of(tables)
    assert standings(told) == {"Styles": "flagged", "Luck": "flagged", "Mechanics": "flagged"}
    assert told.verdicts[0].headline == "The swapper style dominates at 4 players"
    style, move, deal = told.playtests
    assert "trades dogs" in style.advice
    assert "never swaps a dog gains" in move.advice
    assert f"Game {tables['probe_luck']['example_game'][0]} of the probe's match 1, and the next 7" in deal.example
    assert all(0 < playtest.stakes < 1 for playtest in told.playtests)


def test_styles_are_not_sound_while_one_may_beat_balanced_play():
    tables = plant(points_of(heuristic=6), styles=STYLES)
    tables["probe_styles"] = tables["probe_styles"].with_columns(gain_high=0.04)
    verdict = chapter_of(tables).verdicts[0]
    assert (verdict.standing, verdict.headline) == ("open", "No style dominates, but one may beat balanced play")


@pytest.mark.parametrize(("low", "standing"), [(0.01, "open"), (0.04, "sound")])
def test_a_move_is_shown_to_matter_only_beyond_the_tolerance_of_3_wins_in_100(low, standing):
    tables = plant(points_of(heuristic=6), never=["swap"])
    tables["probe_restrictions"] = tables["probe_restrictions"].with_columns(low=low)
    assert standings(chapter_of(tables))["Mechanics"] == standing


def test_a_game_that_is_over_by_halfway_is_flagged():
    told = chapter_of(plant(points_of(), lasting=1))
    assert standings(told)["Comebacks"] == "flagged"
    assert told.playtests[0].example.endswith("the halfway leader wins")


def test_noise_alone_is_not_taken_for_skill():
    assert standings(chapter_of(plant(points_of())))["Luck"] == "open"


def test_styles_that_never_played_leave_the_question_open():
    tables = plant(points_of(heuristic=6), styles=STYLES, played=lambda match: "collector" not in match.name)
    told = chapter_of(tables)
    assert standings(told)["Styles"] == "open"
    assert "The probe is partial" in partial_notice(Run(Path("run")))


def test_a_run_without_a_probe_gives_the_command_and_its_own_comebacks():
    sim("batch", FOUR_PLAYERS, "--games", 5, "--players", 3, "--no-report", "--out", "run")
    assert "Comebacks" in sim("analyze", "run", "probe").stdout
    told = chapter_of({})
    assert standings(told) == {"Styles": "untested", "Luck": "untested"}
    assert told.verdicts[0].command == "sim probe dogpark4p.toml --players 3"


@pytest.mark.parametrize(
    ("config", "style", "kind"), [(SOLO, "swapper", "swap"), (PARKS, "sprinter", "camp,photo")], ids=["solo", "parks"]
)
def test_a_probe_of_one_game_decides_nothing_and_shows_names_as_text(config, style, kind):
    Path("<script>$x^$[bold].toml").write_text(
        'game = "parks"\nphoto = 1' if config == PARKS else 'game = "dogpark"\naward = 1'
    )
    strategy = "heuristic:weights=<script>$x^$[bold].toml"
    keys = [f"--set=probe.{line}" for line in (f"styles={style}", f"never={kind}", f"strategy={strategy}")]
    result = sim("probe", config, "--games", 1, *keys, "--out", "run")
    assert strategy in result.stdout
    page = Path("run/report.html").read_text(encoding="utf-8")
    assert "&lt;script&gt;$x^$[bold]" in page
    assert "<script>$x" not in page
    assert Path("run/charts/probe_styles.svg").exists()
    counts = {len(match["line_up"]) for match in json.loads((LOGS / "study.json").read_text())["matches"]}
    assert counts == ({2, 3, 4, 5} if config == PARKS else {1})
    assert set(standings(chapter_of(probe_tables())).values()) == {"open"}
