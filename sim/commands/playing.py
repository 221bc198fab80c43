"""Playing the parts of a run, with progress, and with word of what is saved if play stops."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import TYPE_CHECKING

import click

from reports.render.formatting import counted
from reports.render.text import printable
from sim.cli.options import PlayOptions
from sim.commands.folders import CannotSaveError, announce, claimed, finish
from sim.commands.progress import announce_compiling, effort_bar, note, progress_bar
from sim.run.execution.batch import Batch
from sim.run.storage.folder import RunFolder
from sim.run.storage.folder_lock import RunRequest
from sim.studies.ladder.study import Ladder

if TYPE_CHECKING:
    from sim.studies.cards.study import CardStudy
    from sim.studies.compare.study import Comparison
    from sim.studies.probe.study import Probe
    from sim.studies.suggest.study import Search


class Stint:
    """What has been played since it began. A resumed run plays only what it lacks."""

    def __init__(self, folder: RunFolder) -> None:
        self._folder, self._written, self._start = folder, folder.written, time.perf_counter()

    @property
    def games(self) -> str:
        return counted(self._folder.written - self._written, "game")

    @property
    def time(self) -> str:
        return f"{time.perf_counter() - self._start:.1f} s"


def play_line_up(folder: RunFolder, jobs: int | None) -> None:
    plan = folder.plan
    if plan.games != plan.config.settings.games:
        note(f"Playing {plan.games:,} games, so that each deal is played in all {plan.rotations} seat rotations.")
    with announce_compiling(plan.game.title):
        games = Batch(plan, jobs)
    stint = Stint(folder)
    with _keeping(folder, lambda: games.saved), progress_bar(plan.game.title, plan.games) as show_progress:
        games.play(folder, show_progress)
    note(f"Played {stint.games} in {stint.time}.")


def play_ladder(folder: RunFolder, ladder: Ladder) -> None:
    plan, first = ladder.plan, ladder.plan.rungs[0].plan
    if plan.games and plan.games != first.games:
        note(f"Playing {first.games:,} games a rung, so that each deal is played in all {first.rotations} rotations.")
    with _keeping(folder, lambda: folder.planned + ladder.saved), _naming_the_stage("ladder", ladder):
        with announce_compiling(first.game.title):
            ladder.compile()
        stint = Stint(folder)
        with effort_bar("Ladder", plan.total_games, plan.total_effort) as show_progress:
            ladder.play(folder, show_progress)
        note(f"Played {stint.games} on {counted(len(plan.rungs), 'rung')} in {stint.time}. Timing the strategies.")
        ladder.time_strategies(folder)


def play_probe(folder: RunFolder, probe: "Probe") -> None:
    with _keeping(folder, lambda: probe.saved, "probe game"), _naming_the_stage("probe", probe):
        with announce_compiling(folder.plan.game.title):
            probe.prepare()
        stint = Stint(folder)
        with progress_bar("Probe", probe.plan.total_games) as show_progress:
            probe.play(folder, show_progress)
    note(f"Played {stint.games} in {len(probe.plan.matches)} matches in {stint.time}.")


def play_cards(folder: RunFolder, study: "CardStudy") -> None:
    if study.plan.settings.games and study.plan.settings.precision:
        note("The card study has both a number of games and a precision. It goes by the games.")
    with _keeping(folder, lambda: study.saved, "forked game"):
        games, seconds = _fork(folder, study)
    note(f"Forked {counted(games, 'game')} in {seconds:.1f} s.")


def play_sides(sides: "Comparison", options: PlayOptions) -> None:
    """A comparison or a sweep, from start to end."""
    with claimed(RunRequest(sides.plan.name, sides.plan.reference.plan.config.name, sides.check), options) as path:
        folder = sides.open(path)
        announce(sides.folders.values())
        with _keeping(folder, lambda: sides.saved), _naming_the_stage("run", sides):
            _play_sides(folder, sides)
        finish(folder, options)


def _play_sides(folder: RunFolder, sides: "Comparison") -> None:
    """Every side's line-up, and then its changed cards."""
    plan = folder.plan
    with announce_compiling(plan.game.title):
        sides.compile()
    stint = Stint(folder)
    with effort_bar(plan.game.title, sides.games, sides.effort) as show_progress:
        sides.play(show_progress)
    played = f"{stint.games} on" if folder.is_resumed else f"{counted(plan.deals, 'deal')} on each of"
    note(f"Played {played} {len(sides.folders)} sides in {stint.time}.")
    forked = [_fork(side, study) for side, study in sides.valuing()]
    sides.close(folder)
    if forked:
        games, seconds = sum(games for games, _ in forked), sum(seconds for _, seconds in forked)
        note(f"Forked {counted(games, 'game')} in {seconds:.1f} s.")


def _fork(folder: RunFolder, study: "CardStudy") -> tuple[int, float]:
    """Gives the games that it forked, and the seconds, once compiled. What a user's strategy prints is not a result."""
    with redirect_stdout(sys.stderr):
        with announce_compiling(folder.plan.game.title):
            study.compile()
        start = time.perf_counter()
        _play_stages(folder, study)
    return study.forked, time.perf_counter() - start


def play_search(folder: RunFolder, values: "CardStudy", search: "Search") -> None:
    """The card study, and then the edits."""
    play_cards(folder, values)
    start = time.perf_counter()
    with _keeping(folder, lambda: values.saved + search.saved, "forked game"), redirect_stdout(sys.stderr):
        _play_stages(folder, search)
    edits = sum(len(target.candidates) for target in search.targets)
    note(f"Tried {counted(edits, 'edit')} in {time.perf_counter() - start:.1f} s.")


def _play_stages(folder: RunFolder, study: "CardStudy | Search") -> None:
    for title, jobs in study.stages(folder):
        games, effort = sum(len(job.left) for job in jobs), sum(len(job.left) * job.effort for job in jobs)
        with effort_bar(title, games, effort) as show_progress:
            study.play(folder, jobs, show_progress)


@contextmanager
def _naming_the_stage(name: str, study: "Ladder | Probe | Comparison") -> Iterator[None]:
    """An error names a game by its number, which counts within a rung, a match or a side."""
    try:
        yield
    except BaseException:
        note(printable(f"The {name} stopped {study.stage}."))
        raise


@contextmanager
def _keeping(folder: RunFolder, saved: Callable[[], int], noun: str = "finished game") -> Iterator[None]:
    if folder.is_resumed:  # a study counts only as far as it has got this time
        saved, noun = lambda: folder.saved, "finished game"
    try:
        yield
    except OSError as error:
        raise CannotSaveError(f"play stopped after {saved():,} saved games", error) from None
    except OverflowError as error:
        stopped = f"{folder.path}: play stopped after {saved():,} saved games ({error})"
        raise click.ClickException(printable(f"{stopped}. Use smaller numbers in [set], and start again.")) from None
    except BaseException:
        note(printable(f"{counted(saved(), noun)} {'is' if saved() == 1 else 'are'} saved in {folder.path}."))
        raise
