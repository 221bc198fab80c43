"""What each topic gives to the report. The page and the terminal lay out chapters, and know no topic."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from reports.render.formatting import Cell

if TYPE_CHECKING:
    from matplotlib.figure import Figure

Standing = Literal["flagged", "sound", "open", "untested"]
"""Something is off; nothing is, as far as matters; the games cannot decide; no game was played on the question."""


@dataclass(frozen=True)
class ReportTable:
    name: str
    """Shared with the chart that goes with it, if any."""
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
    """A line of the first screen."""

    topic: str
    standing: Standing
    headline: str
    """A few plain words, with no full stop."""
    evidence: str = ""
    """One short sentence, with the figure and its interval."""
    command: str | None = None
    """What would test it, or settle it."""
    badge: str = ""
    """In place of the standing's own word."""


@dataclass(frozen=True)
class Playtest:
    """Something to try with people."""

    stakes: float
    """The change in a player's win rate, by the near end of its interval: 0.03 for 25% to 28%. It ranks them."""
    advice: str
    example: str
    """A logged game that shows it, as in "Game 412: the 1st player wins by 9"."""


@dataclass(frozen=True)
class Question:
    """The first screen of a run that asks what a change did, and has just one chapter."""

    headline: str
    answer: str
    differences: Sequence[str]
    notes: Sequence[str]


@dataclass(frozen=True)
class Chapter:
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
    """By the name of its sheet, what draws each chart."""
    method: Sequence[str] = ()
    """Paragraphs for the note on method."""
    trust: Sequence[Verdict] = ()
    """How far the whole report can be trusted. It stands above the verdicts."""
    question: Question | None = None
