"""Playing a probe, a match at a time, into studies/probe/ of a run folder."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial

import polars as pl

from analysis.format.layout import PROBE
from analysis.format.probe import MatchEntry, PlayerEntry, ProbeManifest
from analysis.format.series import match_prefix
from sim.run.execution.batch import Batch
from sim.run.storage.chunks import Frames
from sim.run.storage.folder import RunFolder, deal_step
from sim.run.storage.manifest import StudyDescription
from sim.studies.probe.pilot import absent_kinds
from sim.studies.probe.plan import ProbePlan
from sim.studies.probe.players import ProbePlayer


def add_match_column(number: int, frames: Frames) -> Frames:
    """A probe keeps no cards."""
    match = pl.lit(number, pl.Int64).alias("match")
    return {table: frame.select(match, pl.all()) for table, frame in frames.items() if table != "cards"}


class Probe:
    def __init__(self, plan: ProbePlan, jobs: int | None = None) -> None:
        self.plan, self.jobs = plan, jobs
        self.stage = "before its first match"
        """Where play has got to, for a message if it stops."""
        self._absent: list[str] = []
        self._saved: dict[int, int] = {}

    @property
    def saved(self) -> int:
        """The games that are on disk."""
        return sum(self._saved.values())

    @property
    def study(self) -> StudyDescription:
        """The probe as it stands, for the run folder."""
        plan, players = self.plan, self.plan.players
        matches = [
            MatchEntry(
                role=match.role, line_up=match.plan.line_up, planned=match.plan.games, played=self._saved.get(number, 0)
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

    def play(self, folder: RunFolder, on_progress: Callable[[int], None] = lambda _games: None) -> None:
        for number, match in enumerate(self.plan.matches):
            self.stage = f"in match {number}, of {match.name}"
            self._play_match(folder, number, on_progress)

    def _play_match(self, folder: RunFolder, number: int, on_progress: Callable[[int], None]) -> None:
        before, plan = self.saved, self.plan.matches[number].plan

        def write_progress(played: int) -> None:
            self._saved[number] = played
            folder.write_study(self.study)

        logs = folder.series_writer(
            PROBE, match_prefix(PROBE, number), partial(add_match_column, number), write_progress, deal_step(plan)
        )
        Batch(plan, self.jobs).play(logs, lambda played: on_progress(before + played))


def _described(players: Mapping[str, ProbePlayer]) -> dict[str, PlayerEntry]:
    return {name: PlayerEntry(strategy=player.name, summary=player.summary) for name, player in players.items()}
