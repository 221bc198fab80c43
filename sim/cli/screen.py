"""Lays out a narrated game in the terminal."""

import re
import shutil
import textwrap
from collections.abc import Iterable, Sequence

import click

from reports.render.text import printable
from sim.core.text.narrator import Line, Style

NARROWEST, WIDEST = 40, 100
INDENTS = {Style.FACT: (0, 2), Style.MOVE: (0, 4), Style.DETAIL: (4, 6)}
"""These are the indents of a line's first row, and of the rows that it wraps onto."""
RULERS = {Style.TITLE: "=", Style.HEADING: "-"}
GAP = 3
UNBREAKABLE_SPACE = re.compile(r"(?<=\d) (?=[^\W\d])|(?<=\(now) |(?<=\d:) (?=\d)")
"""This matches the spaces between a number and its word, where a row must not break."""
NO_BREAK_SPACE = "\N{NO-BREAK SPACE}"


def width() -> int:
    """Return the number of columns to wrap text to."""
    return max(NARROWEST, min(WIDEST, shutil.get_terminal_size((WIDEST, 0)).columns - 1))


def show(lines: Iterable[Line]) -> None:
    """Print narrated lines, each in its style."""
    for line in lines:
        if ruler := RULERS.get(line.style):
            click.echo()
            click.secho(f"{ruler * 2} {printable(line.text)} ".ljust(width(), ruler), bold=True)
        else:
            write(line.text, *INDENTS[line.style])


def write(text: str, indent: int = 0, hanging: int = 0, bold: bool = False) -> None:
    """Print a wrapped paragraph. `hanging` is the indent of the rows after the first."""
    wrapper = textwrap.TextWrapper(width(), " " * indent, " " * hanging, break_long_words=False, break_on_hyphens=False)
    rows = wrapper.fill(UNBREAKABLE_SPACE.sub(NO_BREAK_SPACE, printable(text)))
    click.secho(rows.replace(NO_BREAK_SPACE, " "), bold=bold or None)


def show_choices(choices: Sequence[tuple[int, str, str]]) -> None:
    """Print moves, each with a number, a name and perhaps a note. A long list of short ones gets columns."""
    texts = [f"{number:>3}. {name}{f' - {note}' if note else ''}" for number, name, note in choices]
    longest = max(map(len, texts)) + GAP
    rows = -(-len(texts) // max(1, min((width() + GAP) // longest, -(-len(texts) // 5))))
    for row in range(rows):
        write("".join(text.ljust(longest) for text in texts[row::rows]).rstrip(), hanging=7)
