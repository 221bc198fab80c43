"""The tables of use, with planted faults, and against plain queries of the same logs."""

from pathlib import Path

import polars as pl
import pytest

from analysis.format import logs
from analysis.format.run import Run
from analysis.topics import analyze
from tests.reports.pages import chart_words, page_words
from tests.support import FOUR_PLAYERS, NIGHTFALL, PARKS, SOLO, logged, sim


def usage_of(config, games, *options):
    assert sim("batch", config, "--games", games, "--no-report", "--out", "run", *options).exit_code == 0
    return analyze(Run(Path("run")), ["usage"])


def flags(tables):
    flagged = tables["usage"].filter(~pl.col("verdict").is_in(["used", "unresolved"]))
    return dict(flagged.select("item", "verdict").rows())


def test_a_space_that_gives_nothing_is_flagged_in_the_table_the_page_and_the_park():
    assert flags(usage_of(FOUR_PLAYERS, 300, "--set", "spaces.t2.amount=0")) == {"t2": "almost never"}
    sim("report", "run")
    assert "Almost never used: t2 at" in page_words()
    assert {"t2: nothing", "[almost never]", "t3: 1 Toy"} <= set(chart_words("usage-space"))


def test_a_space_that_gives_nothing_is_flagged_even_if_players_land_on_it():
    tables = usage_of(SOLO, 300, "--set", "players=random", "--set", "spaces.t2.amount=0")
    assert flags(tables) == {"t2": "pays almost nothing"}


def test_a_few_games_flag_nothing():
    tables = usage_of(FOUR_PLAYERS, 20, "--set", "spaces.t2.amount=0")
    assert flags(tables) == {}
    assert tables["usage"].filter(item="t2")["high"].item() > 0


def test_gear_that_nobody_can_buy_is_flagged():
    tables = usage_of(PARKS, 1200, "--set", "players=random", "--players", 4, "--set", "gear.tent.cost=50")
    assert flags(tables)["tent"] == "almost never"
    assert "journal-forest" not in flags(tables)


def test_the_tables_equal_plain_queries_whatever_the_batches(monkeypatch):
    monkeypatch.setattr("sim.run.execution.batch.CHUNK_GAMES", 8)
    monkeypatch.setattr(logs, "BATCH_GAMES", 8)
    tables = usage_of(NIGHTFALL, 40, "--set", 'players=["heuristic", "random"]')
    games, held = logged("run", "games"), logged("run", "cards").filter(card="journal-forest")
    uses, seasons = (games[column].list.last().sum() for column in ("site_uses", "site_seasons"))
    assert seasons == sum(4 - sites.index("river") for sites in games["advanced_sites"].to_list())
    figures = {item: rest for item, *rest in tables["usage"].select("item", "per_game", "per_chance").rows()}
    assert figures["river"] == pytest.approx([uses / 40, uses / seasons])
    assert figures["journal-forest"] == pytest.approx([held["uses"].sum() / 40, held["uses"].mean()])
    assert "waterfall" not in figures  # it needs four players
    assert tables["usage_pay"].filter(item="journal-forest", pay="gained_tokens")["per_use"].item() == 1
