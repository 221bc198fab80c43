"""Each card gets the positions that its own variance needs."""

from pathlib import Path

import numpy as np
import polars as pl
import pytest

from analysis.format.run import Run
from analysis.stats.intervals import critical_t
from reports.cards.chapter import chapter
from sim.studies.cards import sizing
from sim.studies.cards.arms import Arm, Design
from tests.studies.cards.forks import logged_forks, valued
from tests.support import FOUR_PLAYERS

OBJECTIVES = (FOUR_PLAYERS, "--kind", "objective", "--recheck", "none")


def made_up_study(worth, spreads, precision, seed):
    """Return each card's value, half-width and positions. Its luck is often none, and is otherwise lopsided."""
    random, arms = np.random.default_rng(seed), [Arm(str(number), "", printed=1) for number in range(len(worth))]
    names, sums = [arm.name for arm in arms], np.zeros((3, len(arms)))

    def play(measured, games):
        weights = Design(arms, [arms[int(name)] for name in measured], draws_rest=True).weights(seed, range(games))
        own = (random.gamma(2, size=weights.shape) - 2) * (random.random(weights.shape) < 0.5) * spreads
        leads = random.normal(0, 9, (games, 1)) + worth + own
        values = leads - (weights * leads).sum(1, keepdims=True)
        sums[...] += np.isin(names, measured) * np.array([values**0, values, values**2]).sum(1)
        n, total, squares = sums
        return pl.DataFrame({"arm": names, "positions": n.astype(int), "variance": (squares - total**2 / n) / (n - 1)})

    games = sizing.games_for_quiet_cards(play(names, 200), 200, precision)
    statistics, top_ups = play(names, games - 200), sizing.TopUps(precision, names, games)
    while games := top_ups.next_games(statistics):
        statistics = play(top_ups.arms, games)
    reach = critical_t(sums[0] - 1, len(arms)) * np.sqrt(statistics["variance"].to_numpy() / sums[0])
    return sums[1] / sums[0], reach, sums[0]


def test_the_intervals_still_hold_at_once_and_reach_the_precision_with_fewer_positions():
    """The noisiest cards are the best, so a zero that lacked the quiet ones would be too high."""
    worth, spreads = np.linspace(-2, 2, 20), np.linspace(4, 6, 20)
    studies = [made_up_study(worth, spreads, 0.6, seed) for seed in range(100)]
    values, reaches, positions = np.swapaxes(studies, 0, 1)
    assert (abs(values - worth) < reaches).all(1).mean() >= 0.9
    assert values.mean(0) == pytest.approx(worth, abs=0.07)
    assert np.quantile(reaches.max(1), 0.9) <= 0.6
    assert positions.mean() < 0.8 * positions.max(1).mean()


def test_a_wild_card_gets_only_three_times_the_usual_positions():
    def positions(variances):
        pilot = pl.DataFrame({"arm": ["a", "b", "c"], "positions": 100, "variance": variances})
        top_ups = sizing.TopUps(0.5, ["a", "b", "c"], 100)
        while top_ups.next_games(pilot.with_columns(positions=top_ups.games)):
            pass
        return top_ups.games

    assert positions([25.0, 25.0, 9000.0]) == pytest.approx(3 * positions([25.0] * 3), abs=3)
    assert positions([0.0] * 3) == 100


def test_a_pool_is_the_mean_of_its_cards_though_they_have_unlike_positions(monkeypatch):
    monkeypatch.setattr(sizing, "SAFE_POSITIONS", 30)
    tables = valued(*OBJECTIVES, "--precision", 1.5)
    cards = tables["card_values"].with_columns(is_standard=pl.col("card").cast(pl.Int64) > 5)
    assert cards["positions"].max() > 1.5 * cards["positions"].min()
    stopped_early = cards.filter(pl.col("positions") < pl.max("positions"))  # the last may have reached the limit
    assert (stopped_early["high"] - stopped_early["value"]).max() <= 1.5
    for pool in tables["card_pools"].to_dicts():
        own = cards.filter(is_standard=pool["pool"] == "Standard")
        assert (pool["value"], pool["over_none"]) == pytest.approx(own.select("value", "over_none").mean().row(0))
    assert chapter(Run(Path("run")), tables).warnings == []


def test_top_ups_are_the_same_after_a_resume_and_go_when_the_games_are_given(monkeypatch):
    monkeypatch.setattr(sizing, "SAFE_POSITIONS", 30)
    valued(*OBJECTIVES, "--precision", 2)
    whole = logged_forks("run")
    min(Path("run/studies/cards/forks").glob("objective-more1-*")).unlink()
    valued(*OBJECTIVES, "--precision", 2, "--resume", "--jobs", 1)
    assert logged_forks("run").equals(whole)
    valued(*OBJECTIVES, "--games", 99, "--resume")
    assert set(logged_forks("run")["trial"]) == {"main"}
