"""A card study plays pilots, source games, main trials, top-ups, rechecks and pairs into studies/cards/."""

from collections.abc import Callable, Iterator
from dataclasses import replace

import polars as pl

from analysis.cards.differences import arm_statistics, extreme_arms
from analysis.format.about import CardMeasure
from analysis.format.cards import (
    AGAIN,
    FRESH_DEALS,
    MAIN,
    PAIRS,
    POOL,
    POOLS_SECOND,
    SECOND,
    TOP_UP,
    CardEntry,
    CardsLogs,
    CardsManifest,
    KindEntry,
    TrialLogs,
    pair_arm,
    trial_prefix,
)
from analysis.format.layout import CARDS, FORKS_TABLE, study_folder
from analysis.pairs.extras import pair_statistics
from sim.run.execution.batch import Batch
from sim.run.execution.pool import WorkerPool
from sim.run.storage.folder import RunFolder
from sim.run.storage.manifest import StudyDescription
from sim.studies.cards import sizing
from sim.studies.cards.arms import Design
from sim.studies.cards.fork_worker import TrialPool
from sim.studies.cards.pair_trial import pair_trial
from sim.studies.cards.plan import CardsPlan, KindPlan
from sim.studies.cards.pools import pools_of
from sim.studies.cards.runs import Progress, TrialRun, new_trial_run, play_runs
from sim.studies.cards.trial import Trial
from sim.studies.matches import with_line_up
from strategies.plugins.spec import PluginSpec

FIRST_TOP_UP = 10
"""Top-up N starts at this multiple of FRESH_DEALS plus N, beyond the deals of a recheck or a search for edits."""
RECHECK_SHARE = 0.5
"""A recheck of the extreme cards plays this share of the games that the noisiest card had."""
POOL_SHARE = 0.25
"""A recheck of the pools plays every card in them, but needs fewer games, as a pool is a mean of several cards."""


def logs_so_far(folder: RunFolder, run: TrialRun) -> TrialLogs:
    """Return the logs of the games that this run has played.

    A resumed run may hold the trial's later games already. A pilot must not see them, or it would choose another size.
    """
    logs = TrialLogs(study_folder(folder.path, CARDS), run.prefix, run.entry)
    logs.chunks = {name: games for name, games in logs.chunks.items() if games.stop <= run.played}
    logs.games = run.played
    return logs


def _of_cards(_kind: KindPlan, logs: TrialLogs) -> pl.DataFrame:
    return arm_statistics(logs)


def _of_pairs(kind: KindPlan, logs: TrialLogs) -> pl.DataFrame:
    return pair_statistics(logs, [pair.partners for pair in kind.pairs])


class CardStudy:
    """Values the cards of a plan. The caller takes each of `stages` in turn, and passes its runs to `play`."""

    def __init__(self, plan: CardsPlan, jobs: int | None = None) -> None:
        self.plan, self.jobs, self.finished = plan, jobs, False
        self._trials = {kind.kind.name: self._main_trial(kind) for kind in plan.kinds}
        strategy, spec = plan.first
        self._runs = {name: [new_trial_run(trial, MAIN, strategy, jobs)] for name, trial in self._trials.items()}
        self._sources = TrialRun(
            {},
            spec.effort * len(plan.plan.line_up),
            self._source_batch,
            [],
            isinstance(spec, PluginSpec) or bool(plan.plan.custom),
        )

    @property
    def saved(self) -> int:
        """Return how many forked games are on disk."""
        return sum(run.played for runs in self._runs.values() for run in runs)

    @property
    def forked(self) -> int:
        """Return how many games were forked that a resumed run did not have already."""
        return sum(run.fresh for runs in self._runs.values() for run in runs)

    @property
    def study(self) -> StudyDescription:
        """Return the study's present record, for the run folder."""
        manifest = CardsManifest(
            round_name=self.plan.forks.round_name,
            finished=self.finished,
            source_games=self._sources.played,
            kinds=[self._describe(kind) for kind in self.plan.kinds],
        )
        later = (f"{TOP_UP}*", AGAIN, SECOND, POOLS_SECOND)
        chosen = [f"{FORKS_TABLE}/{trial_prefix('*', trial)}*" for trial in later]
        return StudyDescription(CARDS, self.plan.settings.model_dump(), self.plan.specs, manifest, chosen)

    def compile(self) -> None:
        """Compile everything now, since during play it would spoil the estimate of the time left."""
        self._source_batch(range(1))
        for spec in self.plan.specs.values():
            TrialPool(replace(next(iter(self._trials.values())), holder=spec), range(1), 1)

    def stages(self, folder: RunFolder) -> Iterator[tuple[str, list[TrialRun]]]:
        """Yield each stage's title and runs. Play them before asking for the next, whose size depends on them."""
        mains = [(kind, self._runs[kind.kind.name][0]) for kind in self.plan.kinds]
        if self.plan.settings.games:
            for _, run in mains:
                run.planned = self.plan.settings.games
        else:
            yield from self._pilots(folder, mains, games_for=sizing.games_for_quiet_cards)
        self._sources.planned = max(run.planned for _, run in mains)
        yield "Card values", [self._sources, *(run for _, run in mains if run.left)]
        if not self.plan.settings.games:
            yield from self._top_ups(folder, mains)
        if self.plan.second:
            logs = CardsLogs(folder.path)
            yield "Rechecking pools and extremes", [run for kind, _ in mains for run in self._rechecks(kind, logs)]
        if paired := [(kind, self._add_pairs(kind)) for kind in self.plan.kinds if kind.pairs]:
            if not self.plan.settings.games:
                yield from self._pilots(folder, paired, "Sizing the pairs", _of_pairs)
            yield "Pairs of cards", [run for _, run in paired if run.left]
        self.finished = True
        folder.write_study(self.study)

    def play(
        self, folder: RunFolder, runs: list[TrialRun], on_progress: Progress = lambda _games, _effort: None
    ) -> None:
        """Play the runs of one stage."""
        play_runs(folder, lambda: self.study, runs, on_progress)

    def _pilots(
        self,
        folder: RunFolder,
        mains: list[tuple[KindPlan, TrialRun]],
        title: str = "Sizing the card study",
        statistics: Callable[[KindPlan, TrialLogs], pl.DataFrame] = _of_cards,
        games_for: Callable[[pl.DataFrame, int, float], int] = sizing.games_for,
    ) -> Iterator[tuple[str, list[TrialRun]]]:
        """Double each pilot until it has enough positions, whatever their results, and then size its trial."""
        wanted = {kind.kind.name: sizing.pilot_positions(kind.precision, len(run.arms)) for kind, run in mains}
        pilots: dict[str, pl.DataFrame] = {}
        short = mains
        for _ in range(sizing.PILOT_TRIES):
            for kind, run in short:
                run.planned = 2 * run.planned or wanted[kind.kind.name]
            yield title, [run for _, run in short]
            pilots |= {kind.kind.name: statistics(kind, logs_so_far(folder, run)) for kind, run in short}
            enough = {name for name, pilot in pilots.items() if (2 * pilot["positions"] >= wanted[name]).any()}
            if not (short := [(kind, run) for kind, run in short if kind.kind.name not in enough]):
                break
        for kind, run in mains:
            run.planned = games_for(pilots[kind.kind.name], run.played, kind.precision)

    def _top_ups(
        self, folder: RunFolder, mains: list[tuple[KindPlan, TrialRun]]
    ) -> Iterator[tuple[str, list[TrialRun]]]:
        """Give more positions to the cards whose intervals are wider than the precision, until none is."""
        short = [(kind, sizing.TopUps(kind.precision, run.arms, run.played)) for kind, run in mains]
        while added := [(kind, sizes) for kind, sizes in short if self._add_top_up(folder, kind, sizes)]:
            yield "The noisier cards", [self._runs[kind.kind.name][-1] for kind, _ in added]
            short = added

    def _add_top_up(self, folder: RunFolder, kind: KindPlan, sizes: sizing.TopUps) -> bool:
        """Add a kind's next top-up, and return whether it needs one."""
        runs = self._runs[kind.kind.name]
        if games := sizes.next_games(arm_statistics(*(logs_so_far(folder, run) for run in runs))):
            design = Design(kind.arms, [arm for arm in kind.arms if arm.name in sizes.arms], draws_rest=True)
            first_deal = (FIRST_TOP_UP + len(runs)) * FRESH_DEALS
            trial = replace(self._trials[kind.kind.name], design=design, first_deal=first_deal)
            runs.append(new_trial_run(trial, f"{TOP_UP}{len(runs)}", self.plan.first[0], self.jobs))
            runs[-1].planned = games
        return games > 0

    def _rechecks(self, kind: KindPlan, logs: CardsLogs) -> list[TrialRun]:
        """Return runs that let the second strategy value the extreme cards and the pools.

        The first figures exaggerate the cards that were picked by them, so both strategies value those in fresh
        positions. The pools are not picked, so the main trial has the first strategy's figures already.
        """
        name, ((first, spec), (second, other)) = kind.kind.name, self.plan.specs.items()
        if not (extremes := extreme_arms(*logs.kinds[name].valuing)):
            return []
        main, runs = self._trials[name], self._runs[name]
        earlier, games = len(runs), sum(run.planned for run in runs)

        def add(trial: Trial, label: str, strategy: str, planned: float) -> None:
            runs.append(new_trial_run(trial, label, strategy, self.jobs))
            runs[-1].planned = max(1, round(planned))

        design = Design(kind.arms, [arm for arm in kind.arms if arm.name in extremes], with_none=False)
        fresh = replace(main, design=design, first_deal=FRESH_DEALS)
        add(replace(fresh, holder=spec), AGAIN, first, RECHECK_SHARE * games)
        add(replace(fresh, holder=other), SECOND, second, RECHECK_SHARE * games)
        if (logs.kinds[name].pool_members.group_by(POOL).agg(pl.sum("cards"))["cards"] > 1).any():
            add(replace(main, holder=other), POOLS_SECOND, second, min(runs[0].planned, POOL_SHARE * games))
        return runs[earlier:]

    def _add_pairs(self, kind: KindPlan) -> TrialRun:
        trial = pair_trial(self._trials[kind.kind.name], kind.arms, kind.pairs)
        run = new_trial_run(trial, PAIRS, self.plan.first[0], self.jobs)
        run.arms, run.planned = [pair_arm(*pair.partners) for pair in kind.pairs], self.plan.settings.games or 0
        self._runs[kind.kind.name].append(run)
        return run

    def _main_trial(self, kind: KindPlan) -> Trial:
        plan, design = self.plan, Design(kind.arms, kind.measured)
        return Trial(plan.plan, plan.printed, plan.forks, kind.kind, design, plan.first[1])

    def _source_batch(self, games: range) -> WorkerPool:
        plan = self.plan.plan
        return Batch(
            with_line_up(plan, [self.plan.first[0]] * len(plan.line_up), self.plan.specs, games.stop),
            self.jobs,
        )

    def _describe(self, kind_plan: KindPlan) -> KindEntry:
        kind, components = kind_plan.kind, self.plan.plan.components
        arm_of = {card: arm for arm in kind_plan.arms for card in arm.cards}
        wanted = set(kind_plan.cards)
        return KindEntry(
            **{key: getattr(kind, key) for key in ("noun", "moment", "against", "tolerance", "auctioned")},
            kind=kind.name,
            precision=None if self.plan.settings.games else kind_plan.precision,
            remarks={
                each.column: CardMeasure(label=each.label, share=each.is_share) for each in kind.measures(components)
            },
            cards={
                card: CardEntry(
                    arm=arm_of[card].name,
                    deck=arm_of[card].deck or "",
                    copies=arm_of[card].cards[card],
                    pools=pools,
                    valued=card in wanted,
                )
                for card, pools in pools_of(kind, components).items()
            },
            trials={run.labels["trial"]: run.entry for run in self._runs[kind.name]},
            pairs=[pair.partners for pair in kind_plan.pairs],
            pair_moment=kind.pairing.moment if kind.pairing and kind_plan.pairs else "",
        )
