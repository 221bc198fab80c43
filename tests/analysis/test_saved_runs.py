"""Runs saved by each released format must open for ever. Never regenerate or edit the fixtures."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest

from analysis.run import FORMAT_VERSION
from tests.support import PROJECT, logged, sim

FIXTURES = PROJECT / "tests" / "fixtures"


@pytest.fixture
def run():
    return Path(shutil.copytree(FIXTURES / "format-1" / "dogpark3p", "run"))


def test_every_format_has_a_saved_run():
    assert {path.name for path in FIXTURES.glob("format-*")} == {f"format-{n}" for n in range(1, FORMAT_VERSION + 1)}


@pytest.mark.parametrize(
    "saved", sorted(FIXTURES.glob("format-*/*")), ids=lambda path: f"{path.parent.name}-{path.name}"
)
def test_a_saved_run_opens_whole(saved):
    shutil.copytree(saved, "run")
    assert sim("report", "run").exit_code == 0
    players, rates = logged(saved, "players"), pl.read_csv("run/tables/win_rates.csv")
    for strategy, games, win in rates.select("strategy", "games", "win").rows():
        assert (games, win) == pytest.approx(
            (players["game"].n_unique(), players.filter(strategy=strategy)["win"].mean())
        )
    assert set(rates["strategy"]) == set(players["strategy"])


def test_a_newer_format_is_refused_with_the_reason(run):
    (run / "run.json").write_text(json.dumps({"format_version": FORMAT_VERSION + 1}))
    result = sim("analyze", run)
    assert (result.exit_code, "Upgrade Parkbench" in result.stderr) == (2, True)


@pytest.mark.parametrize("pattern", ["about.json", "run.json", "players/*", "cards/*"])
@pytest.mark.parametrize(
    "harm", [Path.unlink, lambda path: path.write_bytes(path.read_bytes()[:99])], ids=["gone", "cut"]
)
def test_a_missing_or_damaged_file_is_named(run, pattern, harm):
    path = max(run.glob(pattern))
    harm(path)
    result = sim("report", run)
    assert (result.exit_code, path.name in result.stderr) == (2, True)


def test_a_missing_chunk_is_never_skipped(run):
    max(run.glob("games/*")).unlink()
    result = sim("analyze", run)
    assert (result.exit_code, "starts at game 6 is missing" in result.stderr) == (2, True)
