"""`sim compare` on two saved runs."""

import shutil
from pathlib import Path

import polars as pl
import pytest

import sim as api
from sim.core.errors import InputError
from tests.support import FOUR_PLAYERS, PARKS, PROJECT, logged, sim

FORMAT_4 = PROJECT / "tests/fixtures/format-4"
QUICK = {"jobs": 1, "no_report": True}


def batch(out, config=FOUR_PLAYERS, games=40, **options):
    return api.batch(config, games=games, out=out, **QUICK, **options).path


def files(*runs):
    return {file: (file.read_bytes(), file.stat().st_mtime_ns) for run in runs for file in run.rglob("*.*")}


@pytest.mark.parametrize(
    ("config", "change"), [(FOUR_PLAYERS, "rules.start_reputation"), (PARKS, "rules.photo_points")]
)
def test_runs_of_one_seed_give_what_playing_their_common_deals_again_gives_and_stay_as_they_were(config, change):
    runs = batch("one", config), batch("other", config, games=50, set={change: 3})
    before = files(*runs)
    saved = api.compare(*runs, out="saved", **QUICK)
    again = api.compare(config, change={change: 3}, games=40, out="again", **QUICK)
    assert saved.table("compare").equals(again.table("compare"))
    said = " ".join(sim("analyze", "saved").stdout.split())
    assert "so their deals are paired" in said
    assert f"{change}: from" in said
    assert "sim compare" not in said
    assert files(*runs) == before


def test_runs_of_two_seeds_are_separate_samples_of_all_their_games():
    runs = batch("one", games=200), batch("other", games=100, seed=2)
    row = api.compare(*runs, out="saved", **QUICK).table("compare").row(0, named=True)
    one, other = (logged(run, "players").group_by("deal").agg(pl.mean("score"))["score"] for run in runs)
    error = (one.var() / 200 + other.var() / 100) ** 0.5
    assert row["change"] == pytest.approx(other.mean() - one.mean())
    assert row["high"] - row["change"] == pytest.approx(1.984 * error, rel=0.03)
    said = " ".join(sim("analyze", "saved").stdout.split())
    assert "so their deals are not paired" in said
    assert "200 deals of seed 1 and 100 deals of seed 2" in said


def test_a_run_compared_with_itself_differs_by_exactly_0():
    run = batch("one", games=4)
    assert set(api.compare(run, run, out="saved", **QUICK).table("compare")["verdict"]) == {"same"}


def test_a_run_of_format_4_is_compared_with_a_new_one_and_the_result_stands_alone():
    old = Path(shutil.copytree(FORMAT_4 / "dogpark_studies", "old"))
    config = api.open_run(old).config
    new = batch("new", games=4, seed=config["seed"], players=len(config["players"]))
    before = files(old, new)
    result = sim("compare", old, new, "--out", "saved")
    assert "run format: from 4 to 5" in result.stdout
    assert files(old, new) == before
    shutil.rmtree(old)
    assert not api.open_run("saved").partial
    assert "so their deals are paired" in Path("saved/report.html").read_text(encoding="utf-8")


def test_what_cannot_be_compared_is_refused_and_nothing_is_written():
    one, parks = batch("one", games=1), batch("parks", PARKS, games=1)
    before = files(Path())
    for sides, options, message in [
        ([one], {}, "Name two saved runs"),
        ([one, FOUR_PLAYERS], {}, "Name two saved runs"),
        ([one, "missing"], {}, "missing"),
        ([one, parks], {}, "Name two runs of one game"),
        ([one, FORMAT_4 / "dogpark_compare"], {}, "Name one of its sides"),
        ([one, one], {"games": 5}, "--games: saved runs are compared as they were played"),
        ([one, one], {"out": "one/inside"}, "which it must not change"),
    ]:
        with pytest.raises(InputError, match=message):
            api.compare(*sides, **options)
    assert files(Path()) == before
    assert {path.name for path in Path().iterdir()} == {"one", "parks"}
