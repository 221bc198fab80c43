"""Finding out which kinds of move a config has at all, so that no match is spent on giving up another."""

from dataclasses import replace

import numpy as np

from sim.core.columns import rows_of
from sim.core.engine import Signal
from sim.run.plan import Plan
from sim.run.worker import Worker
from sim.studies.ladder_plan import seated
from sim.studies.probe.cast import RANDOM, Cast

PILOT_GAMES = 100


def absent_kinds(plan: Plan, cast: Cast) -> list[str]:
    """Of the kinds to give up, those that neither random nor varied play makes in a few unlogged games."""
    settings = plan.config.settings.model_copy(update={"log": "moves"})
    logging = replace(plan, config=replace(plan.config, settings=settings))
    seen = 0
    for player in (RANDOM, cast.varied):
        pilot = seated(logging, [player.name] * len(plan.line_up), {player.name: player.spec}, PILOT_GAMES)
        worker = Worker(pilot, Signal())
        worker.fill_logs(0, PILOT_GAMES)
        ledger = worker.table.ledger
        for move in np.unique(rows_of(ledger.moves, ledger.move_count)["move"]).tolist():
            seen |= plan.knowledge.kinds_of(plan.parts, move)
    return [kind for kind in cast.restricted if not seen & plan.knowledge.kinds[kind]]
