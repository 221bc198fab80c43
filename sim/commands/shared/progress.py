"""Shows notes and progress on standard error."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from sim.core.compiler.entries import before_compiling

LINE_SECONDS = 10.0
"""The time between lines of progress, where standard error is a file and cannot show a bar."""
SETTLING_SECONDS = 1.0
"""The pace is measured only after this time, because a resumed run starts with a jump."""


def note(text: str) -> None:
    """Print a line for the user on standard error, where it does not mix with results."""
    print(text, file=sys.stderr, flush=True)


@contextmanager
def announce_compiling(title: str) -> Iterator[None]:
    """Warn the user of the wait if anything in this block has to be compiled."""
    with before_compiling(lambda: _announce(title)):
        yield


@cache
def _announce(title: str) -> None:
    """Give the warning only once, though each study compiles a little more."""
    note(f"Compiling {title}. This takes under a minute, and later starts skip it.")


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Show progress, and yield a function to call with the number of games played."""
    with effort_bar(title, total, total) as show:
        yield lambda played: show(played, played)


@contextmanager
def effort_bar(title: str, games: int, effort: int) -> Iterator[Callable[[int, int], None]]:
    """Show progress through games of unequal cost. Yield a function to call with the games played and their cost."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield _progress_lines(games, effort)
        return
    count = TextColumn(f"{{task.fields[played]:,}} of {games:,} games")
    with Progress(title, BarColumn(), count, TimeRemainingColumn(), "left", console=console, transient=True) as bar:
        task = bar.add_task(title, total=effort, played=0)
        yield lambda played, spent: bar.update(task, completed=spent, played=played)


def _progress_lines(games: int, effort: int) -> Callable[[int, int], None]:
    begun = start = last = time.monotonic()
    before = 0

    def show(played: int, spent: int) -> None:
        nonlocal start, last, before
        now = time.monotonic()
        if now - begun < SETTLING_SECONDS:
            start, before = now, spent
        elif now - last >= LINE_SECONDS and spent > before and played < games:
            last, left = now, (now - start) * (effort - spent) / (spent - before)
            note(f"{played:,} of {games:,} games, about {left:,.0f} s left")

    return show
