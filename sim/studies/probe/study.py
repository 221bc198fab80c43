"""Playing a probe, a match at a time, into studies/probe/ of a run folder."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from analysis.format.layout import PROBE
from analysis.format.matches import MatchEntry, PlayerEntry, ProbeManifest
from sim.core.contract.columns import rows_of
from sim.core.contract.engine import StopFlag
from sim.run.execution.batch import Batch
from sim.run.execution.game_worker import GameWorker
from sim.run.plan import Plan
from sim.run.storage.manifest import StudyDescription
from sim.studies.matches import MatchStudy, with_line_up, with_settings
from sim.studies.probe.plan import ProbePlan
from sim.studies.probe.players import RANDOM, ProbePlayer, ProbePlayers

PILOT_GAMES = 100


class Probe(MatchStudy):
    """Plays the matches of a probe."""

    def __init__(self, plan: ProbePlan, jobs: int | None = None) -> None:
        super().__init__(PROBE, jobs)
        self.plan = plan
        self._absent: list[str] = []

    @property
    def study(self) -> StudyDescription:
        """Return the probe as it stands, for the run folder."""
        plan, players = self.plan, self.plan.players
        matches = [
            MatchEntry(
                role=match.role, line_up=match.plan.line_up, planned=match.plan.games, played=self._played[number]
            )
            for number, match in enumerate(plan.matches)
        ]
        manifest = ProbeManifest(
            strategy=players.balanced.name,
            styles=_described(players.styles),
            never=_described(players.restricted),
            absent=self._absent,
            skipped_counts=plan.counts.skipped,
            matches=matches,
        )
        specs = {name: spec for match in plan.matches for name, spec in match.plan.specs.items()}
        return StudyDescription(PROBE, plan.keys, specs, manifest)

    def prepare(self) -> None:
        """Compile ahead of play, and drop the matches that would give up a kind of move that the game lacks."""
        plan = self.plan
        Batch(plan.matches[0].plan, 1)
        self._absent = absent_kinds(plan.plan, plan.players)
        idle = {plan.players.restricted[kind].name for kind in self._absent}
        self.plan = replace(plan, matches=[match for match in plan.matches if idle.isdisjoint(match.plan.line_up)])

    def _matches(self) -> list[tuple[str, Plan]]:
        return [(f"in match {number}, of {match.name}", match.plan) for number, match in enumerate(self.plan.matches)]


def _described(players: Mapping[str, ProbePlayer]) -> dict[str, PlayerEntry]:
    return {name: PlayerEntry(strategy=player.name, summary=player.summary) for name, player in players.items()}


def absent_kinds(plan: Plan, players: ProbePlayers) -> list[str]:
    """Return the kinds of move to give up that neither random nor varied play makes in a few unsaved games.

    No match is then spent on giving up a move that the config does not have.
    """
    logging = with_settings(plan, log="moves")
    seen = 0
    for player in (RANDOM, players.varied):
        pilot = with_line_up(logging, [player.name] * len(plan.line_up), {player.name: player.spec}, PILOT_GAMES)
        worker = GameWorker(pilot, StopFlag())
        worker.run_loop(0, PILOT_GAMES)
        common_log = worker.context.common_log
        for move in np.unique(rows_of(common_log.moves, common_log.move_count)["move"]).tolist():
            seen |= plan.heuristics.tuned().kinds_of(plan.tables, move)
    return [kind for kind in players.restricted if not seen & plan.heuristics.kinds[kind]]
