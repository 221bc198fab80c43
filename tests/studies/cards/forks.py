"""Trials and card studies, as their tests want them."""

from dataclasses import replace
from pathlib import Path

import polars as pl

from analysis.cards.tables import card_values
from analysis.format.run import Run
from sim.core.contract.engine import StopFlag
from sim.run.config.settings import CardsSettings
from sim.run.storage.parquet import as_logged
from sim.studies.cards.arms import Design
from sim.studies.cards.fork_worker import ForkWorker
from sim.studies.cards.plan import plan_cards
from sim.studies.cards.trial import Trial
from tests.support import HEURISTIC_FORKS, plan_for, sim


def trial_for(kind, game="dogpark", players=4, edits=None, strategy="heuristic", only=None, **settings):
    plan = plan_for([strategy] * players, game, edits, **settings)
    section = CardsSettings(kinds=[kind], only=only, strategy=strategy, recheck="none")
    cards = plan_cards(replace(plan, config=replace(plan.config, cards=section)))
    (own,) = cards.kinds
    return Trial(
        cards.plan, cards.printed, cards.forks, own.kind, Design(own.arms, own.measured), cards.specs[strategy]
    )


def forks_of(trial, games):
    return as_logged(ForkWorker(trial, StopFlag()).play(range(games) if isinstance(games, int) else games)["forks"])


def valued(config, *options, out="run"):
    """The tables of `sim cards`, by the heuristic unless the options name another strategy."""
    result = sim("cards", config, *HEURISTIC_FORKS, *options, "--no-report", "--out", out)
    assert result.exit_code == 0, result.stderr
    return card_values(Run(Path(out)))


def by_card(tables):
    return {row["card"]: row for row in tables["card_values"].to_dicts()}


def logged_forks(run):
    files = sorted(Path(run, "studies/cards/forks").iterdir())
    return pl.concat(map(pl.read_parquet, files), how="diagonal").sort("kind", "trial", "deal", "arm")
