"""Why a seat wins, with planted causes, and against plain queries of the same logs."""

import shutil
from pathlib import Path

import polars as pl
import pytest

from analysis.format import logs
from analysis.format.run import Run
from analysis.topics import analyze
from reports.why.chapter import chapter
from tests.analysis.format.saved import FIXTURES
from tests.reports.pages import page_words
from tests.support import FOUR_PLAYERS, NIGHTFALL, logged, sim


def explained(config, games, *options):
    assert sim("batch", config, "--games", games, "--no-report", "--out", "run", *options).exit_code == 0
    run = Run(Path("run"))
    tables = analyze(run, ["why"])
    return tables, chapter(run, tables).findings


def test_a_seat_given_extra_reputation_is_explained_by_that_part_from_the_first_round():
    tables, findings = explained(FOUR_PLAYERS, 300, "--set", "seats.3.reputation=12")
    assert tables["seat_parts"].sort("lead").select("seat", "part", "verdict").row(-1) == (2, "points_track", "above")
    assert tables["seat_gaps"].filter(seat=2)["opens"].item() == 1
    assert "the 3rd player ends" in findings[0]
    assert findings[0].split("more from ")[1].startswith("\u201cReputation track\u201d")
    assert "The gap opens in round 1" in findings[0]


def test_points_at_the_end_are_a_lead_of_exactly_so_much():
    tables, _ = explained(NIGHTFALL, 30, "--set", "seats.2.points=9")
    leads = tables["seat_parts"].filter(part="points_seat").select("lead", "lead_low", "lead_high").rows()
    assert leads == [(-3, -3, -3), (9, 9, 9), (-3, -3, -3), (-3, -3, -3)]


def test_the_tables_equal_plain_queries_whatever_the_batches(monkeypatch):
    monkeypatch.setattr("sim.run.execution.batch.CHUNK_GAMES", 8)
    monkeypatch.setattr(logs, "BATCH_GAMES", 8)
    tables, _ = explained(NIGHTFALL, 40, "--set", 'players=["heuristic", "random"]')
    players, cards = logged("run", "players"), logged("run", "cards")
    parks = players.group_by("seat").agg(pl.mean("points_parks")).sort("seat")["points_parks"].to_list()
    assert tables["seat_parts"].filter(part="points_parks")["mean"].to_list() == pytest.approx(parks)
    first, second = (len(cards.filter(kind="gear", how="bought", seat=seat)) for seat in (0, 1))
    gear = tables["seat_cards"].filter(taking="gear", seat=0).select("mean", "lead", "more").row(0)
    assert gear == pytest.approx((first / 40, (first - second) / 40, first / second - 1))
    by_deal = players.group_by("deal").agg(lead=(pl.col("score") * (1 - 2 * pl.col("seat"))).sum() / 2)["lead"]
    half_width = 2.093024 * by_deal.std() / 20**0.5  # Student's t, for 20 deals
    gap = tables["seat_gaps"].select("lead", "lead_high").row(0)
    assert gap == pytest.approx((by_deal.mean(), by_deal.mean() + half_width), abs=1e-4)


def test_a_run_of_the_first_release_says_what_it_lacks():
    shutil.copytree(FIXTURES / "format-4" / "dogpark3p", "run")
    assert sim("report", "run").exit_code == 0
    words = " ".join(page_words().split())
    for lack in ("when a gap opens", "no score after each round", "do not record what was used"):
        assert lack in words
    assert len(pl.read_csv("run/tables/seat_parts.csv")) == 3 * 5
    assert pl.read_csv("run/tables/game_length.csv")["unit"].to_list() == ["decisions"]
    refusal = sim("analyze", "run", "usage")
    assert refusal.exit_code != 0
    assert "do not record what was used" in refusal.output
