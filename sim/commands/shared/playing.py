"""Plays each part of a run with a progress bar, and says what is saved if play stops."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING

from reports.render.formatting import counted
from reports.render.text import printable
from sim.commands.results import Results
from sim.commands.shared.folders import CannotSaveError, EngineLimitError, finish, locked_folder, report_losses
from sim.commands.shared.options import PlayOptions
from sim.commands.shared.progress import announce_compiling, effort_bar, note, progress_bar
from sim.core.components import Change
from sim.run.execution.batch import Batch
from sim.run.storage.folder import RunFolder
from sim.run.storage.folder_lock import RunRequest
from sim.studies.ladder.study import Ladder

if TYPE_CHECKING:
    from sim.studies.cards.study import CardStudy
    from sim.studies.compare.study import Comparison
    from sim.studies.probe.study import Probe
    from sim.studies.skill.study import SkillStudy
    from sim.studies.suggest.seats import SeatSearch
    from sim.studies.suggest.study import EditSearch


class Stopwatch:
    """Gives the games played and the time taken since it was made, in words. Games resumed from disk do not count."""

    def __init__(self, folder: RunFolder) -> None:
        self._folder, self._written, self._start = folder, folder.written, time.perf_counter()

    @property
    def games(self) -> str:
        return counted(self._folder.written - self._written, "game")

    @property
    def time(self) -> str:
        return f"{time.perf_counter() - self._start:.1f} s"


def play_line_up(folder: RunFolder, jobs: int | None) -> None:
    """Play the games of the config's own line-up."""
    plan = folder.plan
    if plan.games != plan.config.settings.games:
        note(f"Playing {plan.games:,} games, so that each deal is played in all {plan.rotations} seat rotations.")
    with announce_compiling(plan.game.title):
        games = Batch(plan, jobs)
    watch = Stopwatch(folder)
    with (
        _reporting_saved_games(folder, lambda: games.saved),
        progress_bar(plan.game.title, plan.games) as show_progress,
    ):
        games.play(folder, show_progress)
    note(f"Played {watch.games} in {watch.time}.")


def play_skill(folder: RunFolder, study: "SkillStudy") -> None:
    """Play every match of a skill study."""
    with _reporting_saved_games(folder, lambda: folder.saved), _reporting_stage("skill study", study):
        with announce_compiling(folder.plan.game.title):
            study.compile()
        watch = Stopwatch(folder)
        with effort_bar("Skill levels", study.games, study.effort) as show_progress:
            study.play(folder, show_progress)
    note(f"Played {watch.games} at other skill levels in {watch.time}.")


def play_ladder(folder: RunFolder, ladder: Ladder) -> None:
    """Play every rung of a ladder, and then time its strategies."""
    plan, first = ladder.plan, ladder.plan.rungs[0].plan
    if plan.games and plan.games != first.games:
        note(f"Playing {first.games:,} games a rung, so that each deal is played in all {first.rotations} rotations.")
    with _reporting_saved_games(folder, lambda: folder.saved), _reporting_stage("ladder", ladder):
        with announce_compiling(first.game.title):
            ladder.compile()
        watch = Stopwatch(folder)
        with effort_bar("Ladder", ladder.games, ladder.effort) as show_progress:
            ladder.play(folder, show_progress)
        note(f"Played {watch.games} on {counted(len(plan.rungs), 'rung')} in {watch.time}. Timing the strategies.")
        ladder.time_strategies(folder)


def play_probe(folder: RunFolder, probe: "Probe") -> None:
    """Play every match of a probe."""
    with _reporting_saved_games(folder, lambda: probe.saved, "probe game"), _reporting_stage("probe", probe):
        with announce_compiling(folder.plan.game.title):
            probe.prepare()
        watch = Stopwatch(folder)
        with progress_bar("Probe", probe.games) as show_progress:
            probe.play(folder, lambda games, _effort: show_progress(games))
    note(f"Played {watch.games} in {len(probe.plan.matches)} matches in {watch.time}.")


def play_cards(folder: RunFolder, study: "CardStudy") -> None:
    """Play every stage of a card study."""
    if study.plan.settings.games and study.plan.settings.precision:
        note("The card study has both a number of games and a precision. It goes by the games.")
    with _reporting_saved_games(folder, lambda: study.saved, "forked game"):
        games, seconds = _fork(folder, study)
    note(f"Forked {counted(games, 'game')} in {seconds:.1f} s.")


def play_comparison(comparison: "Comparison", options: PlayOptions) -> Results:
    """Play a comparison or a sweep in a locked folder, and return the finished run."""
    request = RunRequest(comparison.plan.name, comparison.plan.reference.plan.config.name, comparison.check)
    with locked_folder(request, options) as path:
        folder = comparison.open(path)
        report_losses(comparison.folders.values())
        with _reporting_saved_games(folder, lambda: comparison.saved), _reporting_stage("run", comparison):
            _play_sides(folder, comparison)
        return finish(folder, options)


def _play_sides(folder: RunFolder, comparison: "Comparison") -> None:
    """Play every side's line-up, and then value its changed cards."""
    plan = folder.plan
    with announce_compiling(plan.game.title):
        comparison.compile()
    watch = Stopwatch(folder)
    with effort_bar(plan.game.title, comparison.games, comparison.effort) as show_progress:
        comparison.play(show_progress)
    played = f"{watch.games} on" if folder.is_resumed else f"{counted(plan.deals, 'deal')} on each of"
    note(f"Played {played} {len(comparison.folders)} sides in {watch.time}.")
    forked = [_fork(side, study) for side, study in comparison.card_studies()]
    comparison.close(folder)
    if forked:
        games, seconds = sum(games for games, _ in forked), sum(seconds for _, seconds in forked)
        note(f"Forked {counted(games, 'game')} in {seconds:.1f} s.")


def _fork(folder: RunFolder, study: "CardStudy") -> tuple[int, float]:
    """Return the games forked and the seconds taken after compiling. What a plug-in prints goes to standard error."""
    with redirect_stdout(sys.stderr):
        with announce_compiling(folder.plan.game.title):
            study.compile()
        start = time.perf_counter()
        _play_stages(folder, study)
    return study.forked, time.perf_counter() - start


def play_search(folder: RunFolder, values: "CardStudy", search: "EditSearch") -> None:
    """Value the cards, and then search for edits to the least fair."""
    play_cards(folder, values)
    start = time.perf_counter()
    with (
        _reporting_saved_games(folder, lambda: values.saved + search.saved, "forked game"),
        redirect_stdout(sys.stderr),
    ):
        _play_stages(folder, search)
    edits = sum(len(target.candidates) for target in search.targets)
    note(f"Tried {counted(edits, 'edit')} in {time.perf_counter() - start:.1f} s.")


def play_seats(folder: RunFolder, search: "SeatSearch", edits: Sequence[Change]) -> None:
    """Search for head starts, in the game with these edits."""
    with _reporting_saved_games(folder, lambda: folder.saved), redirect_stdout(sys.stderr):
        with announce_compiling(folder.plan.game.title):
            search.compile()
        watch = Stopwatch(folder)
        for title, trials in search.stages(folder, edits):
            with progress_bar(title, sum(trial.plan.games for trial in trials)) as show_progress:
                search.play(folder, trials, show_progress)
    note(f"Played {watch.games} on the seats in {watch.time}.")


def _play_stages(folder: RunFolder, study: "CardStudy | EditSearch") -> None:
    for title, jobs in study.stages(folder):
        games, effort = sum(len(job.left) for job in jobs), sum(len(job.left) * job.effort for job in jobs)
        with effort_bar(title, games, effort) as show_progress:
            study.play(folder, jobs, show_progress)


@contextmanager
def _reporting_stage(name: str, study: "Ladder | Probe | SkillStudy | Comparison") -> Iterator[None]:
    """Say in which rung, match or side play stopped, since the game number in an error counts within it."""
    try:
        yield
    except BaseException:
        note(printable(f"The {name} stopped {study.stage}."))
        raise


@contextmanager
def _reporting_saved_games(folder: RunFolder, saved: Callable[[], int], noun: str = "finished game") -> Iterator[None]:
    """Say how many games are saved if play stops in this block."""
    if folder.is_resumed:  # a study counts only as far as it has got this time
        saved, noun = lambda: folder.saved, "finished game"
    try:
        yield
    except OSError as error:
        raise CannotSaveError(f"play stopped after {saved():,} saved games", error) from None
    except OverflowError as error:
        stopped = f"{folder.path}: play stopped after {saved():,} saved games ({error})"
        raise EngineLimitError(f"{stopped}. Use smaller numbers in [set], and start again.") from None
    except BaseException:
        note(printable(f"{counted(saved(), noun)} {'is' if saved() == 1 else 'are'} saved in {folder.path}."))
        raise
