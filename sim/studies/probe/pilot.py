"""Finding out which kinds of move a config has at all, so that no match is spent on giving up another."""

import numpy as np

from sim.core.contract.columns import rows_of
from sim.core.contract.engine import StopFlag
from sim.run.execution.game_worker import GameWorker
from sim.run.plan import Plan
from sim.studies.matches import with_line_up, with_settings
from sim.studies.probe.players import RANDOM, ProbePlayers

PILOT_GAMES = 100


def absent_kinds(plan: Plan, players: ProbePlayers) -> list[str]:
    """Return the kinds of move to give up that neither random nor varied play makes in a few unsaved games."""
    logging = with_settings(plan, log="moves")
    seen = 0
    for player in (RANDOM, players.varied):
        pilot = with_line_up(logging, [player.name] * len(plan.line_up), {player.name: player.spec}, PILOT_GAMES)
        worker = GameWorker(pilot, StopFlag())
        worker.run_loop(0, PILOT_GAMES)
        common_log = worker.context.common_log
        for move in np.unique(rows_of(common_log.moves, common_log.move_count)["move"]).tolist():
            seen |= plan.heuristics.kinds_of(plan.tables, move)
    return [kind for kind in players.restricted if not seen & plan.heuristics.kinds[kind]]
