"""Ladders of any specs under any names, and ladders with planted results."""

from pathlib import Path

import polars as pl

from analysis.format.run import Run
from analysis.topics import analyze
from sim.run.storage.folder import RunFolder
from sim.studies.ladder.plan import schedule
from sim.studies.ladder.study import Ladder
from strategies.catalog import parse_strategy
from tests.support import plan_for, save_log

LOGS = Path("run/studies/ladder")


def play_ladder(strategies, games, seats=4):
    """Into the folder "run". `strategies` gives what plays under each name."""
    plan = plan_for(["random"] * seats)
    ladder = Ladder(schedule(plan, {name: parse_strategy(text) for name, text in strategies.items()}, games), 1)
    ladder.play(RunFolder(plan, Path("run"), [ladder.study], line_up=False))


def rewrite_players(change):
    for path in LOGS.glob("players/*"):
        save_log(change(pl.read_parquet(path)), path)


def plant_ranks(challenger, *opponents):
    """Give every game the same finishing order. A rank may be an expression."""
    is_challenger = pl.col("strategy") == pl.col("challenger")
    theirs = ((~is_challenger).cum_sum().over("game") - 1).clip(0, len(opponents) - 1)
    rank = pl.when(is_challenger).then(challenger).otherwise(pl.concat_list(opponents).list.get(theirs))
    rewrite_players(lambda rows: rows.with_columns(rank=rank))


def ladder_tables():
    return analyze(Run(Path("run")), ["ladder"])
