"""Valuing the changed cards: a card study on each side, all of one size, so that they fork the same deals."""

from collections.abc import Iterable, Iterator
from math import ceil

from analysis.stats.intervals import critical_z
from sim.run.storage.folder import RunFolder
from sim.studies.cards.plan import CardsPlan
from sim.studies.cards.runs import TrialRun
from sim.studies.cards.study import CardStudy, logs_so_far

MOST_PLAYED = 20_000
"""A side plays at most this many games and forks over all kinds, unless the config asks for a precision."""
SOURCE_GAMES = 500
"""This many games are enough for the usual prices and the examples in a side's own report."""


class TrialSizes:
    """The number of games to fork for each kind of card, on every side. The first side that has the kind sets it."""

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
