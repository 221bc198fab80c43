from itertools import combinations
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from analysis.format import logs
from analysis.format.run import Run
from analysis.solo.bands import Bands, even_bands
from analysis.solo.tables import solo
from tests.analysis.made_up import solo_run
from tests.support import SOLO, logged, sim

LADDER = ["--set", 'ladder.strategies=["heuristic", "random"]', "--set", "ladder.games=40"]


@pytest.fixture(autouse=True)
def _time_no_strategy(monkeypatch):
    monkeypatch.setattr("sim.studies.ladder.study.Ladder.time_strategies", lambda *_: None)


def played(command, *options):
    sim(command, SOLO, *options, "--jobs", 1, "--no-report", "--out", "run")
    return Run(Path("run"))


def saved_stars():
    return pl.read_csv("run/tables/solo_stars.csv", infer_schema_length=None)


def assert_stars_match(stars, players):
    for scale, column in (("rulebook", "stars_rulebook"), ("online", "stars_online")):
        rated = players.select("objective", stars=pl.col(column).cast(pl.String).fill_null("loss"))
        counts = dict(
            rated.group_by("objective", "stars").len().select(pl.concat_str(pl.all().exclude("len")), "len").rows()
        )
        rows = stars.filter(pl.col("share") > 0, scale=scale)
        found = rows.select(pl.concat_str("objective", "stars"), pl.col("share") * pl.col("games"))
        assert dict(found.rows()) == pytest.approx(counts)


@pytest.mark.parametrize(("games", "source", "longer"), [(80, "line-up", 80), (8, "ladder", 40)])
def test_a_strategy_in_the_line_up_and_the_ladder_counts_once(games, source, longer, monkeypatch):
    monkeypatch.setattr(logs, "BATCH_GAMES", 10)
    tables = solo(played("batch", "--games", games, *LADDER))
    assert tables["solo_levels"].select("strategy", "source", "games").rows() == [
        ("random", "ladder", 40),
        ("heuristic", source, longer),
    ]
    assert tables["solo_stars"].height == 2 * 4 * 2 * 12
    players = logged("run" if source == "line-up" else "run/studies/ladder", "players").filter(strategy="heuristic")
    assert_stars_match(tables["solo_stars"].filter(strategy="heuristic"), players)


def test_a_ladder_alone_gives_the_solo_tables():
    played("ladder", *LADDER)
    assert 'unknown skill level "casual"' in sim("analyze", "run", "--spread", "casual").stderr
    assert "random has too few wins" in sim("analyze", "run", "--spread", "random").stdout
    assert set(saved_stars()["strategy"]) == {"random", "heuristic"}


def test_rebanding_gives_the_ratings_of_a_run_played_with_the_proposed_lines():
    played("batch", "--games", 200)
    printed = sim("analyze", "run", "solo", "--bands", "40,47,54,61").stdout
    assert_stars_match(saved_stars(), logged("run", "players"))
    assert ("Re-banded" in printed, saved_stars().filter(stars="10")["title"][0]) == (False, "Best in show")

    bands = printed.split("sim analyze RUN solo --bands ")[1].split()[0]
    lines = [line.strip() for line in printed.splitlines() if line.startswith('"star_bands.')]
    Path("even.toml").write_text("\n".join([SOLO.read_text(), "[set]", *lines]))
    sim("batch", "even.toml", "--games", 200, "--no-report", "--out", "even")
    in_pieces = bands.replace(",", ", ").split()
    assert f"Re-banded: these tables use --bands {bands}" in sim("analyze", "run", "--bands", *in_pieces).stdout
    assert_stars_match(saved_stars(), logged("even", "players"))
    assert set(saved_stars()["bands"]) == {bands.replace(",", " ")}


@pytest.mark.parametrize(
    ("bands", "fault"),
    [
        ("40,47,54", "that is 3 numbers"),
        ("", "that is 0 numbers"),
        ("40,47,47,61", "47 is not above 47"),
        ("40,47.5,54,61", '"47.5" is not a whole number'),
    ],
)
def test_bad_bands_get_one_message_and_change_no_table(bands, fault):
    run = solo_run((1, "novice", 50))
    result = sim("analyze", run.path, "solo", "--bands", bands)
    assert (result.exit_code, result.stderr.count("\n"), (run.path / "tables").exists()) == (2, 1, False)
    assert f"--bands: {fault}" in result.stderr
    assert "played with 40,47,54,61" in result.stderr


def test_a_loss_has_its_causes_and_no_band_whatever_its_score():
    run = solo_run(
        (4, "expert", 47), (2, "expert", 48), (3, "expert", 70, "walked", "outright"), (1, "expert", 30, "walked")
    )
    tables = solo(run)
    assert tables["solo_bands"]["share"].to_list() == pytest.approx([0.4, 0, 0.4, 0.2, 0, 0])
    assert tables["solo_objectives"].select("loss", "score", "example").row(0) == pytest.approx((0.4, 52.4, 6))
    missed = tables["solo_missed"].filter(pl.col("share") > 0).select("requirement", "share", "alone", "example")
    assert missed.rows() == [("walked", 0.4, 0.1, 9), ("outright", 0.3, 0, None)]
    rebanded = solo(run, Bands((46, 48, 60, 65)))["solo_stars"].filter(pl.col("share") > 0)
    assert rebanded.select("stars", "share").rows() == [("loss", 0.4), ("9", 0.6), ("loss", 0.4), ("5", 0.6)]


@pytest.mark.parametrize("seed", range(5))
@pytest.mark.parametrize("band_stars", [(0, 1, 2, 3, 4), (0, 5, 6, 7, 8)])
def test_no_bands_spread_the_ratings_more_evenly_than_those_proposed(seed, band_stars):
    scores, counts = np.arange(40, 52), np.random.default_rng(seed).integers(1, 60, (4, 12))
    ratings = {str(own): np.minimum(10, np.add(band_stars, own)) for own in (0, 2, 4, 6)}
    wins = pl.concat(
        pl.DataFrame({"objective": key, "score": scores, "count": own, "won": True})
        for key, own in zip(ratings, counts, strict=True)
    )

    def unevenness(tops):
        by_rating = map(np.bincount, (own[np.searchsorted(tops, scores)] for own in ratings.values()), counts)
        return sum((own**2).sum() / own.sum() for own in by_rating)

    losses = wins.with_columns(count=pl.col("count") ** 2, won=False)
    proposed = even_bands(pl.concat([wins, losses]), ratings).tops
    assert unevenness(proposed) == pytest.approx(min(map(unevenness, combinations(scores[:-1], 4))))
    assert even_bands(wins.head(4), ratings) is None
