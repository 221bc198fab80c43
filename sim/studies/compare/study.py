"""Playing the sides of a comparison or a sweep, each into a run folder of its own, and valuing their changed cards."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from math import ceil
from pathlib import Path

from analysis.format.compare import CompareManifest, SideEntry
from analysis.format.errors import RunError, damaged
from analysis.format.layout import MANIFEST_FILE, STUDY_FILE, study_folder
from analysis.stats.intervals import critical_z
from sim.core.errors import InputError
from sim.run.execution.batch import Batch, compile_batch, deals_per_chunk
from sim.run.execution.pool import worker_count
from sim.run.plan import Plan
from sim.run.storage.folder import RunFolder, SeriesWriter
from sim.run.storage.folder_lock import is_unstarted
from sim.run.storage.manifest import RunDescription, StudyDescription
from sim.run.storage.resume_check import changed_keys, check_run, check_size, refuse_changes
from sim.studies.cards.plan import CardsPlan
from sim.studies.cards.runs import Progress, TrialRun
from sim.studies.cards.study import CardStudy, logs_so_far
from sim.studies.compare.changed import changed_cards
from sim.studies.compare.plan import ComparePlan, Side, differences, plays_alike
from sim.studies.matches import game_effort, with_line_up

MOST_PLAYED = 20_000
"""A side plays at most this many games and forks over all kinds, unless the config asks for a precision."""
SOURCE_GAMES = 500
"""This many games are enough for the usual prices and the examples in a side's own report."""
CUT_SHORT = "To save time, card values are rougher than in `sim cards`. To choose, add --set cards.precision=POINTS."


class TrialSizes:
    """The number of games to fork for each kind of card, on every side. The first side that has the kind sets it.

    With studies of one size, all sides fork the same deals.
    """

    def __init__(self, plans: Iterable[CardsPlan]) -> None:
        self.most_arms: dict[str, int] = {}
        for own in (kind for plan in plans for kind in plan.kinds):
            self.most_arms[own.kind.name] = max(len(own.measured), self.most_arms.get(own.kind.name, 0))
        self.most_played = MOST_PLAYED / max(1, len(self.most_arms))
        self.games: dict[str, int] = {}
        self.were_cut = False


class SideCardStudy(CardStudy):
    """The card study of one side. It has the size that all sides share, and no rechecks."""

    def __init__(self, plan: CardsPlan, sizes: TrialSizes, jobs: int | None) -> None:
        super().__init__(plan, jobs)
        self._sizes = sizes

    def stages(self, folder: RunFolder) -> Iterator[tuple[str, list[TrialRun]]]:
        sizes, mains = self._sizes.games, {name: jobs[0] for name, jobs in self._runs.items()}
        unsized = [(kind, mains[kind.kind.name]) for kind in self.plan.kinds if kind.kind.name not in sizes]
        if unsized and not self.plan.settings.games:
            yield from self._pilots(folder, unsized)
            for kind, job in unsized:  # a side with more cards has more intervals that must hold at once
                wider = critical_z(self._sizes.most_arms[kind.kind.name]) / critical_z(len(kind.measured))
                job.planned = ceil(job.planned * wider**2)
            if not self.plan.settings.precision:
                self._cut(folder, [job for _, job in unsized])
        for name, job in mains.items():
            job.planned = sizes.setdefault(name, self.plan.settings.games or job.planned)
        self._sources.planned = min(SOURCE_GAMES, max(job.planned for job in mains.values()))
        yield "Card values", [self._sources, *(job for job in mains.values() if job.left)]
        self.finished = True
        folder.write_study(self.study)

    def _cut(self, folder: RunFolder, jobs: list[TrialRun]) -> None:
        """Limit each trial to its share of MOST_PLAYED. The pilot shows how many forks a game gives."""
        for job in jobs:
            forks = sum(map(len, logs_so_far(folder, job).forks())) / job.played
            most = max(job.played, ceil(self._sizes.most_played / (1 + forks)))
            self._sizes.were_cut |= job.planned > most
            job.planned = min(job.planned, most)


class Comparison:
    """Plays a comparison or a sweep: every side's games, and then a card study on each side with changed cards."""

    def __init__(self, plan: ComparePlan, jobs: int | None = None) -> None:
        self.plan, self.jobs, self.finished = plan, jobs, False
        self._changed = changed_cards(plan)
        self._sizes = TrialSizes(self._changed.plans.values())
        self._card_studies = {side: SideCardStudy(own, self._sizes, jobs) for side, own in self._changed.plans.items()}
        self.stage = "before its first game"
        self.folders: dict[str, RunFolder] = {}
        self._order = sorted(plan.sides, key=lambda side: side is not plan.reference)
        self._played = dict.fromkeys((side.folder for side in plan.sides), 0)
        self.games = sum(side.plan.games for side in plan.sides)
        self.effort = sum(side.plan.games * game_effort(side.plan) for side in plan.sides)

    @property
    def saved(self) -> int:
        """Return the number of the sides' games that are on disk."""
        return sum(self._played.values())

    @property
    def study(self) -> StudyDescription:
        """Return the study as it stands, for the run folder."""
        return StudyDescription(self.plan.name, {}, {}, self._manifest())

    def _manifest(self) -> CompareManifest:
        plan, reference = self.plan, self.plan.reference.plan
        sides = [
            SideEntry(
                label=side.label,
                folder=side.folder,
                same=plays_alike(reference, side.plan),
                differences=differences(reference, side.plan),
            )
            for side in plan.sides
        ]
        return CompareManifest(
            key=plan.key,
            command=plan.command,
            deals=reference.deals,
            rotations=plan.rotations,
            finished=self.finished,
            notes=[*plan.notes, *self._changed.notes, *([CUT_SHORT] if self._sizes.were_cut else [])],
            reference=next(number for number, side in enumerate(plan.sides) if side is plan.reference),
            sides=sides,
            cards=self._changed.cards,
        )

    def check(self, path: Path) -> None:
        """Raise InputError unless the run in this folder, with every side, can be resumed as this one."""
        home = study_folder(path, self.plan.name)
        check_run(RunDescription(self.plan.reference.plan, [self.study], line_up=False), path)
        with suppress(RunError):  # it will be written again, and the sides speak for themselves
            saved, wanted = CompareManifest.read(home / STUDY_FILE), self._manifest()
            refuse_changes(path, changed_keys(_outline(saved), _outline(wanted)))
            check_size(path, "games", saved.deals * self.plan.rotations, wanted.deals * self.plan.rotations)
        for side in self.plan.sides:
            if (home / side.folder / MANIFEST_FILE).exists():
                check_run(RunDescription(side.plan, self._studies_of(side)), home / side.folder)
            elif not is_unstarted(home / side.folder):
                raise InputError(str(damaged(home / side.folder / MANIFEST_FILE)))

    def open(self, path: Path) -> RunFolder:
        """Open a folder for each side, and return the run's own, which describes the reference and has no games."""
        folder = RunFolder(self.plan.reference.plan, path, [self.study], line_up=False)
        for side in self.plan.sides:
            own = study_folder(path, self.plan.name) / side.folder
            self.folders[side.folder] = RunFolder(side.plan, own, self._studies_of(side), parent=folder)
        return folder

    def compile(self) -> None:
        """Compile every side before play, so that compiling does not spoil the estimate of the time left."""
        for side in self.plan.sides:
            compile_batch(side.plan)

    def play(self, on_progress: Progress = lambda _games, _effort: None) -> None:
        """Play the sides by turns, so that whenever play is stopped, they have many of their deals in common."""
        for deals in self._turns():
            for side in self._order:
                self.stage = f'on the side "{side.folder}"'
                self._play_turn(side, deals, on_progress)

    def card_studies(self) -> Iterator[tuple[RunFolder, SideCardStudy]]:
        """Yield each side's folder and card study, the reference's first."""
        for side, study in self._card_studies.items():
            self.stage = f'in the forks of the side "{side}"'
            yield self.folders[side], study

    def close(self, folder: RunFolder) -> None:
        """Record that the study is finished, and close the sides' folders."""
        self.finished = True
        folder.write_study(self.study)
        for side in self.folders.values():
            side.close()

    def _studies_of(self, side: Side) -> list[StudyDescription]:
        return [self._card_studies[side.folder].study] if side.folder in self._card_studies else []

    def _turns(self) -> Iterator[range]:
        """Yield the deals of each turn.

        The first is a chunk for each job, and then they double, as jobs idle at the end of each.
        """
        total = self.plan.reference.plan.deals
        start, stop = 0, worker_count(self.jobs, total) * min(deals_per_chunk(side.plan) for side in self.plan.sides)
        while start < total:
            yield range(start, min(stop, total))
            start, stop = stop, 2 * stop

    def _play_turn(self, side: Side, deals: range, on_progress: Progress) -> None:
        folder, games, earlier = self.folders[side.folder], self.saved, self._played[side.folder]
        effort = sum(self._played[each.folder] * game_effort(each.plan) for each in self.plan.sides)

        def write_progress(played: int) -> None:
            self._played[side.folder] = earlier + played
            folder.write_progress(earlier + played)

        Batch(_up_to(side.plan, deals.stop), self.jobs, deals.start).play(
            SeriesWriter(folder, None, "", lambda frames: frames, write_progress, folder.step),
            lambda played: on_progress(games + played, effort + played * game_effort(side.plan)),
        )


def _outline(manifest: CompareManifest) -> dict[str, object]:
    return {"key": manifest.key, "values": [side.label for side in manifest.sides]}


def _up_to(plan: Plan, deals: int) -> Plan:
    return with_line_up(plan, plan.line_up, plan.specs, deals * plan.rotations)
