"""Playing a search for edits into studies/suggest/, after a card study."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from analysis.cards.tables import card_values
from analysis.format.cards import MAIN, TrialLogs
from analysis.format.layout import FORKS_TABLE, SUGGEST
from analysis.format.run import Run
from analysis.format.suggest import EditEntry, SuggestLogs, SuggestManifest, TargetEntry
from sim.core.components import Components
from sim.run.storage.folder import RunFolder
from sim.run.storage.manifest import StudyDescription
from sim.studies.cards.plan import NO_RECHECK, CardsPlan, KindPlan, named_strategy, plan_cards
from sim.studies.cards.runs import Progress, TrialRun, play_runs
from sim.studies.cards.study import CardStudy
from sim.studies.default_expert import default_expert
from sim.studies.suggest.group import PRECISIONS, TargetGroup
from sim.studies.suggest.targets import Candidate, Target, changes_of, find_targets


class EditSearch:
    """Searches for small edits that bring the `top` least fair cards within their tolerance."""

    def __init__(self, plan: CardsPlan, top: int, jobs: int | None = None) -> None:
        self.plan, self.top, self.jobs = plan, top, jobs
        self.judge = named_strategy(plan.plan) or default_expert(plan.plan)
        """This strategy chooses among the best edits, and confirms the choice."""
        self.targets: list[Target] = []
        self._unfair, self._finished = 0, False
        self._groups: dict[str, TargetGroup] = {}
        self._texts: dict[Candidate, dict[str, str]] = {}

    def card_study(self) -> CardStudy:
        """Return the card study that finds those cards. It must be played first."""
        kinds = [replace(each, precision=PRECISIONS[MAIN] * each.precision) for each in self.plan.kinds]
        settings = self.plan.settings.model_copy(update={"recheck": NO_RECHECK})
        return CardStudy(replace(self.plan, kinds=kinds, settings=settings, specs=dict([self.plan.first])), self.jobs)

    @property
    def saved(self) -> int:
        """Return the number of forked games that are on disk."""
        return sum(trial.played for group in self._groups.values() for trial in group.runs.values())

    @property
    def study(self) -> StudyDescription:
        """Return the search as it stands, for the run folder."""
        groups = self._groups.items()
        manifest = SuggestManifest(
            finished=self._finished,
            unfair=self._unfair,
            targets=list(map(self._described, self.targets)),
            trials={name: {stage: trial.entry for stage, trial in group.runs.items()} for name, group in groups},
            confirmed_as={name: group.confirmed_as for name, group in groups},
        )
        config = {"top": self.top, "strategy": self.judge[0]}
        return StudyDescription(SUGGEST, config, dict([self.judge]), manifest, [f"{FORKS_TABLE}/*"])

    def play(
        self, folder: RunFolder, runs: list[TrialRun], on_progress: Progress = lambda _games, _effort: None
    ) -> None:
        """Play the trials of one stage."""
        play_runs(folder, lambda: self.study, runs, on_progress)

    def stages(self, folder: RunFolder) -> Iterator[tuple[str, list[TrialRun]]]:
        """Yield the title and the trials of each stage. Play them before asking for the next."""
        folder.write_study(self.study)  # a resumed run's study.json may list trials that are to be played again
        run = Run(folder.path)
        assert run.cards
        unfair = find_targets(self.plan, card_values(run), run.about.valued_kinds)
        self._unfair, self.targets = len(unfair), unfair[: self.top]
        for name in dict.fromkeys(target.group for target in self.targets):
            targets = [target for target in self.targets if target.group == name]
            group = TargetGroup(self.plan, targets, self.judge, self.jobs)
            group.try_edits(run.cards.kinds[group.maker.kind.name].main)
            self._groups[name] = group
        yield "Trying small edits", self._waiting()

        for group, trials in self._groups_with_logs(folder):
            group.try_further(trials)
        yield "Trying a second number", self._waiting()

        # An unfair card distorts the others' values, so the best edits are judged in a game with the likely fixes.
        edited_game = self._game_with(
            guess for group, trials in self._groups_with_logs(folder) for guess in group.shortlist(trials)
        )
        for group, trials in self._groups_with_logs(folder):
            group.look_closer(trials, edited_game)
        yield "A closer look at the best", self._waiting()

        for group, trials in self._groups_with_logs(folder):
            group.choose(trials)
        self._texts = {each.edit: self._texts_after(each.kind, each.edit) for each in self.targets if each.edit}
        edited_game = self._game_with(self.targets)
        for group, trials in self._groups_with_logs(folder):
            group.confirm(trials, edited_game)
        yield "Confirming on fresh deals", self._waiting()
        self._finished = True
        folder.write_study(self.study)

    def _waiting(self) -> list[TrialRun]:
        return [trial for group in self._groups.values() for trial in group.runs.values() if trial.left]

    def _groups_with_logs(self, folder: RunFolder) -> list[tuple[TargetGroup, dict[str, TrialLogs]]]:
        trials = SuggestLogs(folder.path).trials
        return [(group, trials[name]) for name, group in self._groups.items()]

    def _game_with(self, targets: Iterable[Target]) -> CardsPlan:
        """Return the game as it would be printed, with all these targets' edits at once."""
        plan, components = self.plan.plan, self._edited([target.fix for target in targets if target.fix])
        return plan_cards(replace(plan, components=components, tables=plan.game.pack_tables(components)))

    def _edited(self, candidates: Iterable[Candidate]) -> Components:
        return self.plan.plan.components.with_changes(changes_of([candidate.edit for candidate in candidates]))

    def _texts_after(self, kind: KindPlan, candidate: Candidate) -> dict[str, str]:
        kinds = self.plan.plan.game.about(self._edited([candidate]))["card_kinds"]
        cards = next(entry["cards"] for entry in kinds if entry["kind"] == kind.kind.name)
        return {card: cards[card]["text"] for card in candidate.changed}

    def _described(self, target: Target) -> TargetEntry:
        def tried(candidate: Candidate, **texts: dict[str, str]) -> EditEntry:
            edit = candidate.edit
            return EditEntry(text=edit.text, size=edit.size, set=dict(edit.cells), arm=candidate.arm.name, **texts)

        edit = target.edit
        return TargetEntry(
            kind=target.kind.kind.name,
            early=target.early,
            cards=target.cards,
            tried=list(map(tried, target.candidates)),
            decision=target.decision,
            edit=tried(edit, texts=self._texts[edit]) if edit else None,
        )
