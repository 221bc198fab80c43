"""What each topic gives to the report. The page and the terminal lay out chapters, and know no topic."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from typing import TYPE_CHECKING, Literal

from reports.render.formatting import Cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Standing = Literal["flagged", "sound", "open", "untested"]
"""Whether a problem is shown, is ruled out, cannot be decided from these games, or had no games played on it."""


@dataclass(frozen=True)
class ReportTable:
    """A table as the reader sees it, with its figures already formatted."""

    name: str
    """The table's name, which it shares with its chart, if it has one."""
    title: str
    note: str
    columns: list[str]
    rows: list[list[Cell]]
    in_summary: bool = False
    """Whether the terminal shows it at the end of a run."""
    folded: bool = False
    """Whether the page hides the table until the reader asks for it."""
    beside: bool = False
    """Whether it wraps its words to stand beside its chart, as any table of few columns does."""


@dataclass(frozen=True)
class Verdict:
    """One line of the first screen, which answers one question about the game."""

    topic: str
    standing: Standing
    headline: str
    """The answer in a few plain words, with no full stop."""
    evidence: str = ""
    """One short sentence, with the figure and its interval."""
    command: str | None = None
    """The command that would test the question, or settle it."""
    badge: str = ""
    """A word to show in place of the standing's own."""


@dataclass(frozen=True)
class Playtest:
    """A finding to take to a playtest: advice if it has a command, and otherwise only an observation."""

    stakes: float
    """What playtests are ranked by: the least change in a win rate that the interval allows, as 0.03 for 25% to 28%."""
    advice: str
    example: str
    """A logged game that shows it, as in "Game 412: the 1st player wins by 9"."""
    command: str | None = None
    """The `sim compare` command that tests the change that is advised."""


@dataclass(frozen=True)
class Question:
    """The first screen of a run that asks what a change did, and has just one chapter."""

    headline: str
    answer: str
    differences: Sequence[str]
    notes: Sequence[str]


@dataclass(frozen=True)
class Lead:
    """What the first screen shows ahead of all else, such as the values of a designer's own cards."""

    title: str
    tables: Sequence[ReportTable]
    note: str
    """A sentence to follow the tables, which may be empty."""


@dataclass(frozen=True)
class Chapter:
    """Everything that one topic contributes to the report, including its lines of the first screen."""

    name: str
    title: str
    verdicts: Sequence[Verdict] = ()
    playtests: Sequence[Playtest] = ()
    facts: Mapping[str, str] = field(default_factory=dict)
    """What was played, by label."""
    warnings: Sequence[str] = ()
    findings: Sequence[str] = ()
    """The sentences that open the chapter."""
    tables: Sequence[ReportTable] = ()
    charts: Mapping[str, Callable[[], "Figure"]] = field(default_factory=dict)
    """The function that draws each chart, by the name of the chart's table."""
    method: Sequence[str] = ()
    """Paragraphs for the note on method."""
    trust: Sequence[Verdict] = ()
    """Verdicts on how far the whole report can be trusted, which stand above the others."""
    question: Question | None = None
    lead: Lead | None = None
    summary_tables: Sequence[ReportTable] = ()
    """Tables for the terminal's summary alone, which gather rows from longer ones."""


def lazy_chart(chapter_module: str, *arguments: object) -> Callable[[], "Figure"]:
    """Return a function that calls `draw(*arguments)` in the `charts` module beside the named module.

    That module is imported only then, since Matplotlib is slow to import and the terminal needs none of it.
    """
    return lambda: import_module("..charts", chapter_module).draw(*arguments)
