"""Probes as a config asks for them, and probes whose logs are made up to hold a planted result."""

from dataclasses import replace
from pathlib import Path

import numpy as np
import polars as pl

from analysis.format.run import Run
from analysis.format.series import match_prefix
from analysis.topics import analyze
from sim.run.config.settings import ProbeSettings
from sim.run.storage.folder import RunFolder, write_logs
from sim.studies.probe.plan import plan_probe
from sim.studies.probe.study import Probe
from tests.support import plan_for, save_log

LOGS = Path("run/studies/probe")
NOISE = 10


def probe_plan(seats=4, game="dogpark", variants=(), every_count=False, **keys):
    plan = plan_for(["heuristic"] * seats, game, variants=list(variants))
    return plan_probe(replace(plan, config=replace(plan.config, probe=ProbeSettings(**keys))), every_count)


def plant(skill, seats=4, dealt=0, lasting=0, played=lambda match: True, **keys):
    """Into the folder "run". A score is `skill(own, rivals)` plus noise, where a name is what follows any "=".

    `dealt` is the spread of what a deal adds to a seat, and `lasting` the part of the noise that shows at halfway.
    """
    probe = Probe(probe_plan(seats, **({"games": 2000, "styles": [], "never": []} | keys)))
    RunFolder(probe.plan.plan, Path("run"), [probe.study], line_up=False)
    random = np.random.default_rng(1)
    for number, match in enumerate(probe.plan.matches):
        if not played(match):
            continue
        plan, count = match.plan, len(match.plan.line_up)
        game, seat = np.divmod(np.arange(plan.games * count), count)
        deal, entry = game // plan.rotations, (seat - game % plan.rotations) % count
        names = [name.rpartition("=")[2] for name in plan.line_up]
        luck = dealt * np.random.default_rng(2).normal(size=(plan.deals, count))[deal, seat]
        noise, other = NOISE * random.normal(size=(2, len(game)))
        score = 100 + np.array([skill(name, set(names) - {name}) for name in names])[entry] + luck + noise
        rows = {"game": game, "deal": deal, "seat": seat, "strategy": np.array(plan.line_up)[entry]}
        rows |= {
            "score": score.astype(int),
            "halfway_score": (100 + lasting * noise + (1 - lasting) * other).astype(int),
        }
        best = pl.col("score") == pl.max("score").over("game")
        win = best / best.sum().over("game") if count > 1 else (pl.col("score") >= 100).cast(pl.Float64)
        objective = pl.lit(plan.game.solo_objectives(plan.components)[0])
        players = pl.DataFrame(rows).with_columns(win=win, objective=objective)
        frames = {"players": players, "games": players.select("game", "deal").unique(maintain_order=True)}
        write_logs(LOGS, range(plan.games), probe.add_columns(number, frames), match_prefix("probe", number))
    return probe_tables()


def points_of(**points):
    return lambda name, _rivals: points.get(name, 0)


def rewrite_players(change):
    for path in LOGS.glob("players/*"):
        save_log(change(pl.read_parquet(path)), path)


def probe_tables():
    return analyze(Run(Path("run")), ["probe"])
