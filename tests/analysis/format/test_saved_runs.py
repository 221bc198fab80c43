"""Runs saved by each released format must open for ever. Never regenerate or edit the fixtures."""

import shutil
from pathlib import Path

import polars as pl
import pytest

from tests.analysis.format.saved import FIXTURES
from tests.support import logged, sim


@pytest.mark.parametrize(
    "saved",
    sorted(path.parent for path in FIXTURES.rglob("run.json") if path.with_name("players").exists()),
    ids=lambda path: path.relative_to(FIXTURES).as_posix(),
)
def test_a_saved_line_up_opens_whole(saved):
    shutil.copytree(saved, "run")
    assert sim("report", "run").exit_code == 0
    players, rates = logged(saved, "players"), pl.read_csv("run/tables/win_rates.csv")
    assert ("The ladder" in Path("run/report.html").read_text(encoding="utf-8")) == (saved / "studies/ladder").exists()
    for strategy, games, win in rates.select("strategy", "games", "win").rows():
        assert (games, win) == pytest.approx(
            (players["game"].n_unique(), players.filter(strategy=strategy)["win"].mean())
        )
    assert set(rates["strategy"]) == set(players["strategy"])


@pytest.fixture
def ladder():
    return Path(shutil.copytree(FIXTURES / "format-4" / "dogpark_ladder", "run")) / "studies" / "ladder"


def test_a_saved_ladder_opens_whole(ladder):
    assert sim("analyze", "run", "ladder").exit_code == 0
    own = logged(ladder, "players").filter(pl.col("strategy") == pl.col("challenger"))
    expected = own.group_by("rung").agg(pl.len(), pl.mean("win")).sort("rung")
    assert pl.read_csv("run/tables/ladder_pairs.csv").sort("rung").select("rung", "games", "win").rows() == [
        pytest.approx(row) for row in expected.rows()
    ]
    ratings = pl.read_csv("run/tables/ladder.csv")
    assert set(ratings["strategy"]) == set(logged(ladder, "players")["strategy"])
    assert ratings["seconds_per_decision"].null_count() == 0


def test_saved_card_values_and_a_saved_probe_open_whole():
    saved = shutil.copytree(FIXTURES / "format-4" / "dogpark_studies", "run")
    assert sim("analyze", "run", "cards", "probe").exit_code == 0
    forks = pl.read_parquet(f"{saved}/studies/cards/forks/dog-main-*")
    zero = (pl.col("lead") * pl.col("weight")).sum().over("deal")
    expected = forks.with_columns(value=pl.col("lead") - zero).filter(arm="beagle")["value"].mean()
    values = pl.read_csv("run/tables/card_values.csv", schema_overrides={"card": pl.String})
    assert (sorted(values["card"]), values.filter(card="beagle")["value"].item()) == (
        ["3", "beagle"],
        pytest.approx(expected),
    )
    assert pl.read_csv("run/tables/card_rechecks.csv")["second_strategy"].to_list() == ["untrained"] * 2
    assert pl.read_csv("run/tables/probe_styles.csv").select("style", "games").rows() == [("swapper", 8)]


@pytest.mark.parametrize(
    ("name", "card", "prefix"), [("dogpark_studies", "beagle", "dog"), ("custom", "plum", "cards")]
)
def test_saved_card_values_of_format_5_open_whole(name, card, prefix):
    saved = shutil.copytree(FIXTURES / "format-5" / name, "run")
    assert sim("analyze", "run", "cards").exit_code == 0
    forks = pl.read_parquet(f"{saved}/studies/cards/forks/{prefix}-main-*")
    values = forks.with_columns(value=pl.col("lead") - (pl.col("lead") * pl.col("weight")).sum().over("deal"))
    found = pl.read_csv("run/tables/card_values.csv").filter(card=card)["value"].item()
    assert found == pytest.approx(values.filter(arm=card)["value"].mean())


def reported(name, table):
    run = Path(shutil.copytree(FIXTURES / "format-4" / name, "run"))
    assert sim("report", run).exit_code == 0
    return run / "studies", pl.read_csv(run / "tables" / f"{table}.csv")


def test_a_saved_comparison_opens_whole():
    studies, table = reported("dogpark_compare", "compare")
    means = [logged(studies / "compare" / side, "players")["score"].mean() for side in ("before", "after")]
    assert table.filter(measure="score").select("before", "after").row(0) == pytest.approx(means)
    assert table.filter(measure="dog.couch-potato.value")["after"].item() > 0


def test_a_saved_sweep_opens_whole():
    studies, table = reported("parks_sweep", "sweep")
    means = [logged(side, "players")["score"].mean() for side in sorted(studies.glob("sweep/0*"))]
    assert table.filter(measure="score")["mean"].to_list() == pytest.approx(means)


def test_a_saved_suggestion_opens_whole():
    studies, table = reported("dogpark_suggest", "suggestions")
    forks = pl.read_parquet(f"{studies}/suggest/forks/dog-confirm-*")
    values = forks.with_columns(value=pl.col("lead") - (pl.col("lead") * pl.col("weight")).sum().over("deal"))
    assert table["value"].item() == pytest.approx(values.filter(arm="couch-potato")["value"].mean())


def test_a_working_folder_of_the_release_plays_the_same_games_of_dog_park():
    shutil.copytree(FIXTURES / "init-0.5.0" / "dogpark", "mine")
    assert sim("batch", "mine/config.toml", "--games", 40, "--no-studies", "--no-report", "--out", "run").exit_code == 0
    for table in ("games", "players", "cards"):
        saved = logged(FIXTURES / "format-4" / "dogpark_working_folder", table)
        assert logged("run", table).select(saved.columns).equals(saved)


def test_a_working_folder_of_the_release_plays_parks_as_printed():
    shutil.copytree(FIXTURES / "init-0.5.0" / "parks", "mine")
    rules = " ".join(sim("rules", "mine/config.toml").stdout.split())
    assert '"rules.same_type_exchange" = false' in rules
    assert '"rules.years_before_trail" = true' in rules
    assert sim("batch", "mine/config.toml", "--games", 4, "--no-studies", "--no-report").exit_code == 0


def test_online_readings_corrects_a_working_folder_of_the_release():
    shutil.copytree(FIXTURES / "init-0.5.0" / "dogpark", "mine")
    rules = " ".join(sim("rules", "mine/config.toml", "--set", "variants=online-readings").stdout.split())
    assert '"forecasts.2.resources" = 2' in rules
    assert '"rules.star_scale" = "online"' in rules
