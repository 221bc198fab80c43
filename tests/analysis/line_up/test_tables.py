"""The tables against plain arithmetic on the logs, and against runs whose truth was planted."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

from analysis.format import logs
from analysis.format.run import Run
from analysis.topics import analyze
from tests.support import FOUR_PLAYERS, SOLO, logged, save_log, sim

MIXED = 'players=["heuristic", "random", "random"]'


def played(config, *options):
    sim("batch", config, *options, "--jobs", 2, "--no-report", "--out", "run")
    return Run(Path("run"))


def plant_winners(run, winners):
    for name, games in run.chunks.items():
        path = run.path / "players" / name
        rows = pl.read_parquet(path)
        winner = pl.Series(winners[games.start : games.stop]).gather(rows["game"] - games.start)
        save_log(rows.with_columns(win=(pl.col("seat") == winner).cast(pl.Float64)), path)


def test_win_rates_are_per_seat_and_scores_match_the_logs(monkeypatch):
    monkeypatch.setattr(logs, "BATCH_GAMES", 10)
    tables = analyze(played(FOUR_PLAYERS, "--set", MIXED, "--games", 90))
    players, rates = logged("run", "players"), tables["win_rates"]
    assert rates.select("strategy", "seats", "games", "deals").rows() == [
        ("heuristic", 1, 90, 30),
        ("random", 2, 90, 30),
    ]
    assert (rates["win"] * rates["seats"]).sum() == pytest.approx(1)
    assert rates["verdict"].to_list() == ["above", "below"]
    assert tables["seats"]["win"].to_list() == pytest.approx([players.filter(seat=n)["win"].mean() for n in range(3)])

    scores = players.filter(strategy="random")["score"].to_numpy()
    summary = tables["scores"].filter(strategy="random").row(0, named=True)
    assert summary["mean"] == pytest.approx(scores.mean())
    assert [summary[f"p{p}"] for p in (5, 50, 95)] == list(np.percentile(scores, [5, 50, 95], method="inverted_cdf"))
    assert tables["score_parts"].filter(strategy="random")["mean"].sum() == pytest.approx(scores.mean())
    spread = tables["score_distribution"].filter(strategy="random")
    assert spread["share"].to_list() == pytest.approx([(scores == score).mean() for score in spread["score"]])
    assert spread["count"].sum() == 180


def test_a_planted_seat_advantage_is_found_and_fair_seats_are_rarely_accused():
    run, random = played(FOUR_PLAYERS, "--games", 1500), np.random.default_rng(1)

    def verdicts(odds):
        plant_winners(run, random.choice(4, 1500, p=odds))
        return analyze(run, ["seats"])["seats"]["verdict"].to_list()

    assert verdicts([0.19, 0.25, 0.31, 0.25]) == ["below", "unresolved", "above", "unresolved"]
    accused = sum(verdicts([0.25] * 4) != ["unresolved"] * 4 for _ in range(100))
    assert accused <= 10  # about 5 are expected; judging each seat alone would accuse about 17


def test_the_card_table_counts_players_cards_only_and_lists_every_card():
    table = analyze(played(FOUR_PLAYERS, "--players", 2, "--games", 300), ["cards"])["cards"]
    assert table.group_by("kind").len().sort("kind").rows() == [("dog", 163), ("objective", 9)]
    assert table.group_by("kind").agg(pl.sum("times_kept")).sort("kind")["times_kept"].to_list() == [300 * 16, 300 * 2]
    pugs = logged("run", "cards").filter(card="pug").join(logged("run", "players"), on=["game", "seat"])
    expected = (pugs.height, pugs["price"].mean(), pugs["kept"].mean(), pugs.filter("kept")["win"].mean())
    assert table.filter(card="pug").select("times_seen", "price", "kept", "win").row(0) == pytest.approx(expected)


def test_solo_stars_keep_losses_in_the_denominator_on_both_scales():
    tables = analyze(played(SOLO, "--games", 400), ["solo"])
    stars, legend = tables["solo_stars"], logged("run", "players").filter(objective="legend")
    assert stars.columns[:7] == ["strategy", "objective", "scale", "stars", "share", "low", "high"]
    assert stars.height == 4 * 2 * 12
    assert stars.group_by("objective", "scale").agg(pl.sum("share"))["share"].to_list() == pytest.approx([1] * 8)
    for scale, column in (("rulebook", "stars_rulebook"), ("online", "stars_online")):
        shares = dict(stars.filter(objective="legend", scale=scale).select("stars", "share").rows())
        assert shares["loss"] == pytest.approx(1 - legend["win"].mean())
        assert shares["10"] == pytest.approx((legend[column] == 10).sum() / 100)
    missed = tables["solo_missed"].filter(objective="legend", requirement="outright")["share"].item()
    assert missed == pytest.approx(sum("outright" in names for names in legend["missed"].to_list()) / 100)
