"""Playing the parts of a run, with progress, and with word of what is saved if play stops."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING

import click

from reports.figures import counted
from reports.text import printable
from sim.cli.progress import announce_compiling, effort_bar, note, progress_bar
from sim.run.batch import Batch
from sim.run.folder import RunFolder
from sim.studies.ladder import Ladder

if TYPE_CHECKING:
    from sim.studies.cards.study import CardStudy
    from sim.studies.compare.study import Comparison
    from sim.studies.probe.play import Probe
    from sim.studies.suggest.study import Search


def play_line_up(folder: RunFolder, jobs: int | None) -> None:
    plan = folder.plan
    if plan.games != plan.config.settings.games:
        note(f"Playing {plan.games:,} games, so that each deal is played in all {plan.rotations} seat rotations.")
    with announce_compiling(plan.game.title):
        games = Batch(plan, jobs)
    start = time.perf_counter()
    with _keeping(folder, lambda: games.saved), progress_bar(plan.game.title, plan.games) as show_progress:
        games.play(folder, show_progress)
    note(f"Played {counted(plan.games, 'game')} in {time.perf_counter() - start:.1f} s.")


def play_ladder(folder: RunFolder, ladder: Ladder) -> None:
    plan, first = ladder.plan, ladder.plan.rungs[0].plan
    if plan.games and plan.games != first.games:
        note(f"Playing {first.games:,} games a rung, so that each deal is played in all {first.rotations} rotations.")
    with _keeping(folder, lambda: folder.planned + ladder.saved), _naming_the_stage("ladder", ladder):
        with announce_compiling(first.game.title):
            ladder.compile()
        start = time.perf_counter()
        with effort_bar("Ladder", plan.total_games, plan.total_effort) as show_progress:
            ladder.play(folder, show_progress)
        played = f"{counted(plan.total_games, 'game')} on {counted(len(plan.rungs), 'rung')}"
        note(f"Played {played} in {time.perf_counter() - start:.1f} s. Timing the strategies.")
        ladder.time_strategies(folder)


def play_probe(folder: RunFolder, probe: "Probe") -> None:
    with _keeping(folder, lambda: probe.saved, "probe game"), _naming_the_stage("probe", probe):
        with announce_compiling(folder.plan.game.title):
            probe.prepare()
        start = time.perf_counter()
        with progress_bar("Probe", probe.plan.total_games) as show_progress:
            probe.play(folder, show_progress)
    seconds = time.perf_counter() - start
    note(f"Played {counted(probe.saved, 'game')} in {len(probe.plan.matches)} matches in {seconds:.1f} s.")


def play_cards(folder: RunFolder, study: "CardStudy") -> None:
    if study.plan.settings.games and study.plan.settings.precision:
        note("The card study has both a number of games and a precision. It goes by the games.")
    with _keeping(folder, lambda: study.saved, "forked game"):
        seconds = _fork(folder, study)
    note(f"Forked {counted(study.saved, 'game')} in {seconds:.1f} s.")


def play_sides(sides: "Comparison", out: Path | None) -> RunFolder:
    """A comparison or a sweep: every side's line-up, and then its changed cards."""
    folder, plan = sides.open(out), sides.plan.reference.plan
    with _keeping(folder, lambda: sides.saved), _naming_the_stage("run", sides):
        with announce_compiling(plan.game.title):
            sides.compile()
        start = time.perf_counter()
        with effort_bar(plan.game.title, sides.games, sides.effort) as show_progress:
            sides.play(show_progress)
        played = f"{counted(plan.deals, 'deal')} on each of {len(sides.folders)} sides"
        note(f"Played {played} in {time.perf_counter() - start:.1f} s.")
        seconds = sum(_fork(side, study) for side, study in sides.valuing())
        sides.close(folder)
    if sides.values:
        note(f"Forked {counted(sum(study.saved for study in sides.values.values()), 'game')} in {seconds:.1f} s.")
    return folder


def _fork(folder: RunFolder, study: "CardStudy") -> float:
    """Gives the seconds that it took, once compiled. What a user's strategy prints is not a result."""
    with redirect_stdout(sys.stderr):
        with announce_compiling(folder.plan.game.title):
            study.compile()
        start = time.perf_counter()
        _play_stages(folder, study)
    return time.perf_counter() - start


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
    try:
        yield
    except (OSError, OverflowError) as error:
        cure = "Free some disk space" if isinstance(error, OSError) else "Use smaller numbers in [set]"
        raise click.ClickException(
            f"{folder.path}: play stopped after {saved():,} saved games ({error}). {cure}, and start again."
        ) from None
    except BaseException:
        note(f"{counted(saved(), noun)} {'is' if saved() == 1 else 'are'} saved in {folder.path}.")
        raise
