"""Setting up the trials of a group of targets, and working out how large each must be."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from math import ceil

import polars as pl

from analysis.cards.differences import arm_statistics
from analysis.cards.intervals import FEWEST_POSITIONS
from analysis.format.cards import FRESH_DEALS, MAIN, TrialLogs
from analysis.format.suggest import BEFORE, CLOSE, CONFIRM, FURTHER, ROUGH
from analysis.suggest.tables import JOINT_STAGES, arm_values
from sim.run.config.settings import MAX_GAMES
from sim.studies.cards import sizing
from sim.studies.cards.arms import Arm, Design
from sim.studies.cards.plan import CardsPlan
from sim.studies.cards.runs import TrialRun, new_trial_run
from sim.studies.cards.trial import Trial
from sim.studies.default_expert import NamedSpec
from sim.studies.suggest.choice import Estimate, decide, edits_to_build_on, finalists
from sim.studies.suggest.targets import CandidateMaker, Target

FIRST_DEALS = {ROUGH: 2, FURTHER: 3, CLOSE: 4, BEFORE: 5, CONFIRM: 5}
"""Each trial starts at this multiple of FRESH_DEALS."""
PRECISIONS = {MAIN: 2.0, ROUGH: 1.5, FURTHER: 1.5, CLOSE: 0.5, BEFORE: 0.7, CONFIRM: 0.6}
"""These multiply the precision that `sim cards` would have. The card study has only to find the worst cards."""
WIDEST_SPREAD = 1.5 * sizing.USUAL_SPREAD
"""An extreme card's own variance says little of its repaired forms, so no wider spread may set a trial's size."""


class TargetGroup:
    """Targets that share their trials. Each step takes the logs of the trials so far, and may add a trial."""

    def __init__(self, plan: CardsPlan, targets: Sequence[Target], judge: NamedSpec, threads: int | None) -> None:
        self.plan, self.targets, self.judge, self.threads = plan, targets, judge, threads
        self.maker = CandidateMaker(plan, targets[0].kind)
        self.runs: dict[str, TrialRun] = {}
        self.confirmed_as: dict[str, str] = {}
        """This gives each changed card's arm in the edited game."""

    def try_edits(self, card_study: TrialLogs) -> None:
        """Add the rough trial, of each target's small edits."""
        for target in self.targets:
            target.candidates = self.maker.candidates(target)
        before = [target.arm for target in self.targets]
        edited = [each.arm for target in self.targets for each in target.candidates]
        self._add_trial(self.plan, ROUGH, self.maker.arms, before + edited, card_study, before)

    def try_further(self, trials: dict[str, TrialLogs]) -> None:
        """Add a trial of edits with a second number, for the targets that need one."""
        rough, edited = self._estimates(trials[ROUGH]), []
        for target in self.targets:
            further = self.maker.building_on(target, edits_to_build_on(target, rough))
            target.candidates += further
            edited += [each.arm for each in further]
        if edited:
            self._add_trial(self.plan, FURTHER, self.maker.arms, edited, trials[ROUGH], edited)

    def shortlist(self, trials: dict[str, TrialLogs]) -> list[Target]:
        """Choose each target's finalists, and return copies of the targets as the rough values would decide them."""
        rough = self._estimates(trials.get(FURTHER)) | self._estimates(trials[ROUGH])
        for target in self.targets:
            target.finalists = finalists(target, rough)
        guesses = [replace(target) for target in self.targets]
        decide(guesses, self.maker.arm_of, rough)
        return guesses

    def look_closer(self, trials: dict[str, TrialLogs], game: CardsPlan) -> None:
        """Add a more precise trial of the finalists, in this game."""
        changed = [pair for target in self.targets for each in target.finalists for pair in each.changed.items()]
        before = [*(target.arm for target in self.targets), *(self.maker.arm_of[card] for card, _ in changed)]
        edited = [arm for _, arm in changed]
        self._add_trial(game, CLOSE, self.maker.arms, before + edited, trials[ROUGH], edited)

    def choose(self, trials: dict[str, TrialLogs]) -> None:
        """Decide each target from the closer look."""
        decide(self.targets, self.maker.arm_of, self._estimates(trials[CLOSE]))

    def confirm(self, trials: dict[str, TrialLogs], game: CardsPlan) -> None:
        """Add trials on fresh deals, of the game without the chosen edits and of this game, which has them."""
        changed = dict(pair for target in self.targets if target.fix for pair in target.fix.changed.items())
        before = [*(target.arm for target in self.targets), *(self.maker.arm_of[card] for card in changed)]
        self._add_trial(self.plan, BEFORE, self.maker.arms, before, trials[CLOSE], before)
        if changed:
            arms = next(each.arms for each in game.kinds if each.kind is self.maker.kind)
            arm_of = {card: arm for arm in arms for card in arm.cards if card in changed}
            self.confirmed_as = {card: arm.name for card, arm in arm_of.items()}
            self._add_trial(game, CONFIRM, arms, arm_of.values(), trials[CLOSE], changed.values())

    def _add_trial(
        self,
        game: CardsPlan,
        stage: str,
        arms: Sequence[Arm],
        measured: Iterable[Arm],
        earlier: TrialLogs,
        alike: Iterable[Arm],
    ) -> None:
        """Add a trial. It is sized once, by the variance that the arms `alike` had in the `earlier` trial."""
        first, kind = self.targets[0], self.maker.kind
        strategy, spec = self.plan.first if stage in (ROUGH, FURTHER) else self.judge
        if first.early:
            kind = replace(kind, rounds=lambda tables: self.maker.kind.rounds(tables)[:1])
        design = Design(arms, set(measured), with_none=False)
        trial = Trial(game.plan, game.printed, game.forks, kind, design, spec)
        run = new_trial_run(replace(trial, first_deal=FIRST_DEALS[stage] * FRESH_DEALS), stage, strategy, self.threads)
        run.labels["kind"], run.arms = first.group, [arm.name for arm in design.measured]
        precision, together = PRECISIONS[stage] * first.kind.precision, len(run.arms) if stage in JOINT_STAGES else 1
        run.planned = game.settings.games or _games_for(earlier, alike, precision, together)
        self.runs[stage] = run

    def _estimates(self, trial: TrialLogs | None) -> dict[Arm, Estimate]:
        by_name = {arm.name: arm for arm in self.maker.arms}
        values = arm_values(trial).filter(pl.col("positions") >= FEWEST_POSITIONS).select("arm", "value", "low", "high")
        return {by_name[name]: Estimate(*figures) for name, *figures in values.rows()}


def _games_for(earlier: TrialLogs, alike: Iterable[Arm], precision: float, together: int) -> int:
    every = arm_statistics(earlier).drop_nulls("variance")
    own = every.filter(pl.col("arm").is_in([arm.name for arm in alike]))
    if every.is_empty():
        return earlier.games
    spread, positions = (own if len(own) else every).select(pl.max("variance").sqrt(), pl.max("positions")).row(0)
    wanted = sizing.positions_for(min(spread, WIDEST_SPREAD), precision, together)
    return min(MAX_GAMES, ceil(wanted * earlier.games / positions))
