"""Playing a search into studies/suggest/, after a card study. Each of its three stages has deals of its own."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

import polars as pl

from analysis.card_values import card_values
from analysis.differences import spreads
from analysis.fork_logs import TrialLogs
from analysis.run import Run
from analysis.suggest import arm_values
from analysis.suggest_logs import CLOSE, CONFIRM, EDIT, NAME, ROUGH, SuggestLogs
from analysis.worth import FEWEST_POSITIONS
from sim.core.components import Components
from sim.run.folder import RunFolder, Study
from sim.run.settings import MAX_GAMES
from sim.studies.cards import sizing
from sim.studies.cards.arms import Arm, Design
from sim.studies.cards.jobs import Job, Progress, job_for, play_jobs
from sim.studies.cards.plan import CardsPlan, KindPlan, plan_cards
from sim.studies.cards.study import FRESH_DEALS
from sim.studies.cards.trial import Trial
from sim.studies.suggest.choice import Estimate, decide, finalists
from sim.studies.suggest.targets import Candidate, Target, Workshop, changes_of, find_targets

FIRST_DEALS = {ROUGH: 2 * FRESH_DEALS, CLOSE: 3 * FRESH_DEALS, CONFIRM: 4 * FRESH_DEALS}
PRECISIONS = {ROUGH: 1.5, CLOSE: 0.7, CONFIRM: 0.6}
"""Times that of the card study."""
WIDEST_SPREAD = 1.5 * sizing.USUAL_SPREAD
"""A wild card's own variance says little of its repaired forms', and must not set the size."""


class Search:
    def __init__(self, plan: CardsPlan, top: int, jobs: int | None = None) -> None:
        self.plan, self.top, self.jobs = plan, top, jobs
        self.targets: list[Target] = []
        self._unfair, self._finished = 0, False
        self._jobs: dict[str, dict[str, Job]] = {}
        self._texts: dict[Candidate, dict[str, str]] = {}
        self._confirmed_as: dict[str, dict[str, str]] = {}

    @property
    def saved(self) -> int:
        return sum(job.played for jobs in self._jobs.values() for job in jobs.values())

    @property
    def study(self) -> Study:
        description = {
            "finished": self._finished,
            "unfair": self._unfair,
            "targets": list(map(self._described, self.targets)),
            "trials": {kind: {name: job.entry for name, job in jobs.items()} for kind, jobs in self._jobs.items()},
            "confirmed_as": self._confirmed_as,
        }
        return Study(NAME, {"top": self.top}, {}, description)

    def play(self, folder: RunFolder, jobs: list[Job], on_progress: Progress = lambda _games, _effort: None) -> None:
        play_jobs(folder, lambda: self.study, jobs, on_progress)

    def stages(self, folder: RunFolder) -> Iterator[tuple[str, list[Job]]]:
        """The title and the jobs of each stage. Play them before asking for the next."""
        run = Run(folder.path)
        assert run.forks
        unfair = find_targets(self.plan, card_values(run), run.about["valued_kinds"])
        self._unfair, self.targets = len(unfair), unfair[: self.top]
        kinds = {target.kind.kind.name: target.kind for target in self.targets}
        shops = {name: Workshop(self.plan, kind) for name, kind in kinds.items()}
        own = {name: [target for target in self.targets if target.kind is kind] for name, kind in kinds.items()}

        for name, shop in shops.items():
            for target in own[name]:
                target.candidates = shop.candidates(target)
            measured = [arm for target in own[name] for arm in (target.arm, *(each.arm for each in target.candidates))]
            guide = run.forks.kinds[name].main, [target.arm for target in own[name]]
            self._add_job(self.plan, kinds[name], ROUGH, shop.arms, measured, *guide)
        yield "Trying small edits", self._stage(ROUGH)

        for name, shop in shops.items():
            rough = SuggestLogs(folder.path).trials[name][ROUGH]
            estimates = _estimates(rough, shop.arms)
            for target in own[name]:
                target.finalists = finalists(target, estimates)
            changed = [pair for target in own[name] for each in target.finalists for pair in each.changed.items()]
            after = [arm for _, arm in changed]
            measured = [*(target.arm for target in own[name]), *(shop.arm_of[card] for card, _ in changed), *after]
            self._add_job(self.plan, kinds[name], CLOSE, shop.arms, measured, rough, after)
        yield "A closer look at the best", self._stage(CLOSE)

        closes = {name: SuggestLogs(folder.path).trials[name][CLOSE] for name in shops}
        for name, shop in shops.items():
            decide(own[name], shop.arm_of, _estimates(closes[name], shop.arms))
        self._texts = {each.edit: self._texts_after(each.kind, each.edit) for each in self.targets if each.edit}
        self._add_confirmations(closes)
        yield "Confirming on fresh deals", self._stage(CONFIRM)
        self._finished = True
        folder.write_study(self.study)

    def _stage(self, name: str) -> list[Job]:
        return [jobs[name] for jobs in self._jobs.values() if name in jobs]

    def _add_confirmations(self, closes: dict[str, TrialLogs]) -> None:
        """These are played in the game as it would be printed, with all the edits at once."""
        chosen = [(each.kind.kind.name, each.edit) for each in self.targets if each.decision == EDIT and each.edit]
        components = self._edited([candidate for _, candidate in chosen])
        plan = self.plan.plan
        edited = plan_cards(replace(plan, components=components, parts=plan.game.build_parts(components)))
        for kind in edited.kinds:
            name = kind.kind.name
            if changed := {card: arm for own, each in chosen if own == name for card, arm in each.changed.items()}:
                arm_of = {card: arm for arm in kind.arms for card in arm.cards if card in changed}
                self._confirmed_as[name] = {card: arm.name for card, arm in arm_of.items()}
                self._add_job(edited, kind, CONFIRM, kind.arms, [*arm_of.values()], closes[name], [*changed.values()])

    def _add_job(
        self,
        plan: CardsPlan,
        kind: KindPlan,
        stage: str,
        arms: Sequence[Arm],
        measured: Sequence[Arm],
        earlier: TrialLogs,
        alike: Sequence[Arm],
    ) -> None:
        """It is sized once, by the variance that arms `alike` had in an `earlier` trial."""
        design, strategy = Design(arms, set(measured), with_none=False), plan.settings.strategy
        trial = Trial(plan.plan, plan.printed, plan.forks, kind.kind, design, plan.specs[strategy])
        job = job_for(replace(trial, first_deal=FIRST_DEALS[stage]), stage, strategy, self.jobs)
        job.arms = [arm.name for arm in design.measured]
        together = len(job.arms) if stage == CONFIRM else 1
        job.planned = plan.settings.games or _games_for(earlier, alike, PRECISIONS[stage] * kind.precision, together)
        self._jobs.setdefault(kind.kind.name, {})[stage] = job

    def _edited(self, candidates: Sequence[Candidate]) -> Components:
        return self.plan.plan.components.with_changes(changes_of([candidate.edit for candidate in candidates]))

    def _texts_after(self, kind: KindPlan, candidate: Candidate) -> dict[str, str]:
        kinds = self.plan.plan.game.about(self._edited([candidate]))["card_kinds"]
        cards = next(entry["cards"] for entry in kinds if entry["kind"] == kind.kind.name)
        return {card: cards[card]["text"] for card in candidate.changed}

    def _described(self, target: Target) -> dict[str, Any]:
        def tried(candidate: Candidate) -> dict[str, Any]:
            edit = candidate.edit
            return {"text": edit.text, "size": edit.size, "set": dict(edit.cells), "arm": candidate.arm.name}

        edit = target.edit
        return {
            "kind": target.kind.kind.name,
            "cards": target.cards,
            "tried": list(map(tried, target.candidates)),
            "decision": target.decision,
            "edit": tried(edit) | {"texts": self._texts[edit]} if edit else None,
        }


def _estimates(trial: TrialLogs, arms: Sequence[Arm]) -> dict[Arm, Estimate]:
    by_name = {arm.name: arm for arm in arms}
    values = arm_values(trial).filter(pl.col("positions") >= FEWEST_POSITIONS)
    return {by_name[name]: Estimate(*figures) for name, *figures in values.select("arm", "value", "low", "high").rows()}


def _games_for(earlier: TrialLogs, alike: Sequence[Arm], precision: float, together: int) -> int:
    every = spreads(earlier).drop_nulls("variance")
    own = every.filter(pl.col("arm").is_in([arm.name for arm in alike]))
    if every.is_empty():
        return earlier.games
    spread, positions = (own if len(own) else every).select(pl.max("variance").sqrt(), pl.max("positions")).row(0)
    wanted = sizing.positions_for(min(spread, WIDEST_SPREAD), precision, together)
    return min(MAX_GAMES, ceil(wanted * earlier.games / positions))
