"""Playing a ladder, a rung at a time, into studies/ladder/ of a run folder, and timing its strategies."""

import sys
import time
from collections.abc import Callable
from contextlib import redirect_stdout, suppress

import polars as pl

from analysis.format.errors import RunError
from analysis.format.layout import LADDER, STUDY_FILE, study_folder
from analysis.format.matches import LadderManifest, RungEntry, StrategyEntry, Timing
from sim.core.contract.engine import StopFlag
from sim.run.execution.batch import Batch
from sim.run.execution.game_worker import GameWorker
from sim.run.execution.threads import run_stoppable
from sim.run.plan import Plan
from sim.run.storage.chunks import Frames
from sim.run.storage.folder import RunFolder
from sim.run.storage.manifest import StudyDescription
from sim.studies.ladder.plan import LadderPlan
from sim.studies.matches import MatchStudy, with_line_up, with_settings

ENOUGH_SECONDS = 0.08
"""This is several ticks of the coarsest clock, which is that of Windows."""
GROWTH = 4


class Ladder(MatchStudy):
    """Plays the rungs of a ladder, and then times its strategies."""

    def __init__(self, plan: LadderPlan, jobs: int | None = None) -> None:
        super().__init__(LADDER, jobs)
        self.plan = plan
        self._timings: dict[str, Timing] = {}

    @property
    def study(self) -> StudyDescription:
        """Return the ladder as it stands, for the run folder."""
        specs = self.plan.specs
        strategies = []
        for text, spec in specs.items():
            family, rollouts = spec.budget or (None, None)
            timing = self._timings.get(text)
            strategies.append(StrategyEntry(strategy=text, family=family, rollouts=rollouts, timing=timing))
        rungs = [
            RungEntry(
                challenger=rung.challenger, opponent=rung.opponent, planned=rung.plan.games, played=self._played[n]
            )
            for n, rung in enumerate(self.plan.rungs)
        ]
        config = {"strategies": list(specs), "games": self.plan.games}
        return StudyDescription(LADDER, config, specs, LadderManifest(strategies=strategies, rungs=rungs))

    def compile(self) -> None:
        """Compile every strategy before play, so that compiling does not spoil the estimate of the time left."""
        for text in self.plan.specs:
            Batch(self._alone(text), 1)

    def add_columns(self, number: int, frames: Frames) -> Frames:
        """Add the rung's number to every table, and its two strategies to the tables of games and players."""
        rung, frames = self.plan.rungs[number], super().add_columns(number, frames)
        names = {"challenger": pl.lit(rung.challenger), "opponent": pl.lit(rung.opponent, pl.String)}
        return frames | {table: frames[table].with_columns(**names) for table in ("games", "players")}

    def play(self, folder: RunFolder, on_progress: Callable[[int, int], None] = lambda _games, _effort: None) -> None:
        """Play every rung. A resumed run keeps its timings, unless they cannot be read."""
        with suppress(RunError):
            saved = LadderManifest.read(study_folder(folder.path, LADDER) / STUDY_FILE)
            self._timings |= {entry.strategy: entry.timing for entry in saved.strategies if entry.timing}
        super().play(folder, on_progress)

    def time_strategies(self, folder: RunFolder) -> None:
        """Measure and save the time per decision of each strategy that has no timing yet."""
        for text in [text for text in self.plan.specs if text not in self._timings]:
            self.stage = f"while timing {text}, after its last rung"
            self._timings[text] = time_decisions(self._alone(text))
            folder.write_study(self.study)

    def _matches(self) -> list[tuple[str, Plan]]:
        return [(f"on the rung of {rung.name}", rung.plan) for rung in self.plan.rungs]

    def _alone(self, text: str) -> Plan:
        """Return the plan of one game with this strategy in every seat."""
        plan = self.plan.plan
        return with_line_up(plan, [text] * len(plan.line_up), self.plan.specs, 1)


def time_decisions(plan: Plan) -> Timing:
    """Time a plan that has one strategy in every seat, so that every decision is its own. Making the moves counts.

    The time is the processor's, in games that count for nothing else.
    """
    signal = StopFlag()
    worker = GameWorker(with_settings(plan, log="games"), signal)
    with redirect_stdout(sys.stderr):  # what a user's strategy prints is not a result
        return run_stoppable(lambda: _measure(worker), signal)


def _measure(worker: GameWorker) -> Timing:
    """Play more and more games, until they take long enough to time."""
    games, timing = 1, Timing(seconds=0.0, decisions=0)
    while timing.seconds < ENOUGH_SECONDS:
        start = time.thread_time()
        frames = worker.play(range(games))
        if frames is None:
            break
        timing = Timing(seconds=time.thread_time() - start, decisions=int(frames["games"]["decisions"].sum()))
        games *= GROWTH
    return timing
