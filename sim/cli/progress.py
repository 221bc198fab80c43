"""Notes and progress, on standard error."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

import click
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from sim.core.compiler.entries import before_compiling

LINE_SECONDS = 10.0
"""Between lines of progress, where standard error is a file and cannot show a bar."""


def note(text: str) -> None:
    click.echo(text, err=True)


@contextmanager
def announce_compiling(title: str) -> Iterator[None]:
    with before_compiling(lambda: note(f"Compiling {title}. This takes under a minute, and later starts skip it.")):
        yield


@contextmanager
def progress_bar(title: str, total: int) -> Iterator[Callable[[int], None]]:
    """Gives a function to call with the number of games played."""
    console = Console(stderr=True)
    if not console.is_terminal:
        yield _progress_lines(total)
        return
    count = TextColumn("{task.completed:,.0f} of {task.total:,.0f} games")
    with Progress(title, BarColumn(), count, TimeRemainingColumn(), "left", console=console, transient=True) as bar:
        task = bar.add_task(title, total=total)
        yield lambda played: bar.update(task, completed=played)


def _progress_lines(total: int) -> Callable[[int], None]:
    start = last = time.monotonic()

    def show(played: int) -> None:
        nonlocal last
        now = time.monotonic()
        if now - last >= LINE_SECONDS and 0 < played < total:
            last = now
            note(f"{played:,} of {total:,} games, about {(now - start) * (total - played) / played:,.0f} s left")

    return show
