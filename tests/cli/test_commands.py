from pathlib import Path

import polars as pl
import pytest

from sim.run.plan import load_plan
from tests.support import CONFIGS, FOUR_PLAYERS, SOLO, sim, start_sim

PLAYED = ["dogpark4p", "dogpark_solo", "dogpark_expansions", "parks2p", "parks_nightfall5p", "parks_ladder"]
"""The other shipped configs differ from one of these only in their numbers."""


@pytest.mark.parametrize("config", sorted(CONFIGS.glob("*.toml")), ids=lambda path: path.stem)
def test_a_shipped_config_and_its_studies_can_be_planned(config):
    result = sim("rules", config)
    assert (result.exit_code, "[ladder]" in result.stdout) == (0, True)


@pytest.mark.parametrize("config", [CONFIGS / f"{name}.toml" for name in PLAYED], ids=PLAYED)
def test_a_shipped_config_ends_with_a_summary_and_the_path_of_its_report(config):
    asks = load_plan(config, []).config
    small = {"ladder": 'strategies=["random", "heuristic"]', "probe": "games=4", "cards": "games=2", "skill": "games=4"}
    quick = [f"--set={study}.{key}" for study, key in small.items() if getattr(asks, study)]
    result = sim("batch", config, "--games", 40, *quick, *(["--set=ladder.games=8"] if asks.ladder else []))
    report = Path(result.stdout.splitlines()[-1].removeprefix("Report: "))
    assert (result.exit_code, report.parts[0], report.name) == (0, "runs", "report.html")
    assert "40 games" in result.stdout
    assert "40 games" in report.read_text(encoding="utf-8")
    assert {path.name for path in report.parent.glob("studies/*")} == {name for name in small if getattr(asks, name)}


def test_no_studies_plays_the_line_up_alone():
    sim("batch", CONFIGS / "dogpark4p.toml", "--games", 2, "--no-studies", "--no-report", "--out", "run")
    assert (Path("run/games").exists(), Path("run/studies").exists()) == (True, False)


def test_analyze_saves_only_the_topics_asked_for():
    sim("batch", FOUR_PLAYERS, "--games", 20, "--no-report", "--out", "run")
    assert "Wins by seat" in sim("analyze", "run", "seats", "win-rates").stdout
    assert sorted(path.name for path in Path("run/tables").iterdir()) == [
        "seat_examples.csv",
        "seats.csv",
        "win_rates.csv",
    ]
    assert pl.read_csv("run/tables/seats.csv").columns[:5] == ["seat", "games", "win", "low", "high"]
    assert pl.read_csv("run/tables/win_rates.csv").columns[:5] == ["strategy", "games", "win", "low", "high"]


def test_report_rebuilds_the_same_page_from_the_logs_alone():
    sim("batch", SOLO, "--games", 40, "--out", "run")
    moved = Path("run").rename("a [moved] run*")
    first = (moved / "report.html").read_bytes()
    (moved / "report.html").unlink()
    assert sim("report", moved).exit_code == 0
    assert (moved / "report.html").read_bytes() == first


def test_strategies_lists_each_with_its_parameters():
    listing = sim("strategies").stdout
    assert [line for line in listing.splitlines() if line.isalpha()] == [
        "random",
        "casual",
        "untrained",
        "heuristic",
        "expert",
        "mcts",
        "uct",
    ]
    assert all(entry in listing for entry in ("rollouts=64", "noise=0.0", "style=photographer", "never=raise"))


def test_help_imports_no_heavy_library(monkeypatch):
    monkeypatch.setenv("PYTHONPROFILEIMPORTTIME", "1")
    usage, imports = start_sim("--help").communicate()
    assert "batch" in usage
    assert "click" in imports
    assert [name for name in ("numba", "numpy", "polars", "pydantic", "matplotlib") if name in imports] == []
