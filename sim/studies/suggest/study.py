"""Playing a search into studies/suggest/, after a card study. Each stage has deals of its own."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from math import ceil
from typing import Any

import polars as pl

from analysis.card_values import card_values
from analysis.differences import spreads
from analysis.fork_logs import MAIN, TrialLogs
from analysis.run import Run
from analysis.suggest import arm_values
from analysis.suggest_logs import CLOSE, CONFIRM, EDIT, FURTHER, NAME, ROUGH, SuggestLogs
from analysis.worth import FEWEST_POSITIONS
from sim.core.components import Components
from sim.run.folder import RunFolder, Study
from sim.run.settings import MAX_GAMES
from sim.studies.cards import sizing
from sim.studies.cards.arms import Arm, Design
from sim.studies.cards.jobs import Job, Progress, job_for, play_jobs
from sim.studies.cards.plan import NO_RECHECK, CardsPlan, KindPlan, plan_cards
from sim.studies.cards.study import FRESH_DEALS, CardStudy
from sim.studies.cards.trial import Trial
from sim.studies.suggest.choice import Estimate, decide, finalists, starts
from sim.studies.suggest.targets import Candidate, Target, Workshop, changes_of, find_targets

FIRST_DEALS = {stage: place * FRESH_DEALS for place, stage in enumerate((ROUGH, FURTHER, CLOSE, CONFIRM), start=2)}
PRECISIONS = {MAIN: 2.0, ROUGH: 1.5, FURTHER: 1.5, CLOSE: 0.7, CONFIRM: 0.6}
"""Times that which `sim cards` would have. The card study has only to find the worst cards."""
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

    def card_study(self) -> CardStudy:
        """To be played first."""
        kinds = [replace(each, precision=PRECISIONS[MAIN] * each.precision) for each in self.plan.kinds]
        settings = self.plan.settings.model_copy(update={"recheck": NO_RECHECK})
        specs = {settings.strategy: self.plan.specs[settings.strategy]}
        return CardStudy(replace(self.plan, kinds=kinds, settings=settings, specs=specs), self.jobs)

    @property
    def saved(self) -> int:
        return sum(job.played for jobs in self._jobs.values() for job in jobs.values())

    @property
    def study(self) -> Study:
        description = {
            "finished": self._finished,
            "unfair": self._unfair,
            "targets": list(map(self._described, self.targets)),
            "trials": {group: {name: job.entry for name, job in own.items()} for group, own in self._jobs.items()},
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
        groups: dict[str, list[Target]] = {}
        for target in self.targets:
            groups.setdefault(target.group, []).append(target)
        shops = {name: Workshop(self.plan, own[0].kind) for name, own in groups.items()}

        for name, own in groups.items():
            for target in own:
                target.candidates = shops[name].candidates(target)
            edited = [each.arm for target in own for each in target.candidates]
            earlier, before = run.forks.kinds[own[0].kind.kind.name].main, [target.arm for target in own]
            self._add_job(self.plan, own[0], ROUGH, _design(shops[name].arms, before + edited), earlier, before)
        yield "Trying small edits", self._stage(ROUGH)

        for name, own in groups.items():
            shop, rough = shops[name], SuggestLogs(folder.path).trials[name][ROUGH]
            estimates, edited = _estimates(rough, shop.arms), []
            for target in own:
                further = shop.building_on(target, starts(target, estimates))
                target.candidates += further
                edited += [each.arm for each in further]
            if edited:
                self._add_job(self.plan, own[0], FURTHER, _design(shop.arms, edited), rough, edited)
        yield "Trying a second number", self._stage(FURTHER)

        for name, own in groups.items():
            shop, trials = shops[name], SuggestLogs(folder.path).trials[name]
            rough = trials[ROUGH]
            estimates = _estimates(trials.get(FURTHER), shop.arms) | _estimates(rough, shop.arms)
            for target in own:
                target.finalists = finalists(target, estimates)
            changed = [pair for target in own for each in target.finalists for pair in each.changed.items()]
            before = [*(target.arm for target in own), *(shop.arm_of[card] for card, _ in changed)]
            edited = [arm for _, arm in changed]
            self._add_job(self.plan, own[0], CLOSE, _design(shop.arms, before + edited), rough, edited)
        yield "A closer look at the best", self._stage(CLOSE)

        closes = {name: trials[CLOSE] for name, trials in SuggestLogs(folder.path).trials.items()}
        for name, own in groups.items():
            decide(own, shops[name].arm_of, _estimates(closes[name], shops[name].arms))
        self._texts = {each.edit: self._texts_after(each.kind, each.edit) for each in self.targets if each.edit}
        self._add_confirmations(closes)
        yield "Confirming on fresh deals", self._stage(CONFIRM)
        self._finished = True
        folder.write_study(self.study)

    def _stage(self, name: str) -> list[Job]:
        return [jobs[name] for jobs in self._jobs.values() if name in jobs]

    def _add_confirmations(self, closes: dict[str, TrialLogs]) -> None:
        """These are played in the game as it would be printed, with all the edits at once."""
        chosen = {target: target.edit for target in self.targets if target.decision == EDIT and target.edit}
        plan, components = self.plan.plan, self._edited(list(chosen.values()))
        edited = plan_cards(replace(plan, components=components, parts=plan.game.build_parts(components)))
        for name, target in {target.group: target for target in chosen}.items():
            arms = next(each.arms for each in edited.kinds if each.kind is target.kind.kind)
            changed = dict(pair for each, edit in chosen.items() if each.group == name for pair in edit.changed.items())
            arm_of = {card: arm for arm in arms for card in arm.cards if card in changed}
            self._confirmed_as[name] = {card: arm.name for card, arm in arm_of.items()}
            self._add_job(edited, target, CONFIRM, _design(arms, arm_of.values()), closes[name], changed.values())

    def _add_job(
        self, plan: CardsPlan, target: Target, stage: str, design: Design, earlier: TrialLogs, alike: Iterable[Arm]
    ) -> None:
        """For the target's group. It is sized once, by the variance that arms `alike` had in an `earlier` trial."""
        kind, strategy = target.kind.kind, plan.settings.strategy
        if target.early:
            kind = replace(kind, rounds=lambda parts: target.kind.kind.rounds(parts)[:1])
        trial = Trial(plan.plan, plan.printed, plan.forks, kind, design, plan.specs[strategy], None, FIRST_DEALS[stage])
        job = job_for(trial, stage, strategy, self.jobs)
        job.labels["kind"], job.arms = target.group, [arm.name for arm in design.measured]
        precision, together = PRECISIONS[stage] * target.kind.precision, len(job.arms) if stage == CONFIRM else 1
        job.planned = plan.settings.games or _games_for(earlier, alike, precision, together)
        self._jobs.setdefault(target.group, {})[stage] = job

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
            "early": target.early,
            "cards": target.cards,
            "tried": list(map(tried, target.candidates)),
            "decision": target.decision,
            "edit": tried(edit) | {"texts": self._texts[edit]} if edit else None,
        }


def _design(arms: Sequence[Arm], measured: Iterable[Arm]) -> Design:
    return Design(arms, set(measured), with_none=False)


def _estimates(trial: TrialLogs | None, arms: Sequence[Arm]) -> dict[Arm, Estimate]:
    by_name = {arm.name: arm for arm in arms}
    values = arm_values(trial).filter(pl.col("positions") >= FEWEST_POSITIONS)
    return {by_name[name]: Estimate(*figures) for name, *figures in values.select("arm", "value", "low", "high").rows()}


def _games_for(earlier: TrialLogs, alike: Iterable[Arm], precision: float, together: int) -> int:
    every = spreads(earlier).drop_nulls("variance")
    own = every.filter(pl.col("arm").is_in([arm.name for arm in alike]))
    if every.is_empty():
        return earlier.games
    spread, positions = (own if len(own) else every).select(pl.max("variance").sqrt(), pl.max("positions")).row(0)
    wanted = sizing.positions_for(min(spread, WIDEST_SPREAD), precision, together)
    return min(MAX_GAMES, ceil(wanted * earlier.games / positions))
