"""Reword the full report's sentences for a reader who has neither the program nor the designer's files."""

import re
from collections import Counter
from collections.abc import Iterator

import polars as pl

from analysis.format.run import Run
from analysis.topics import Tables
from reports.render.text import before_command

PLUGIN = re.compile(r"(?:.*[/\\])?([^/\\]*?)\.py[\"']?\s*(?::\s*([\w.]+)\s*(?![\w.]*\s*=))?", re.IGNORECASE)
MODULE = re.compile(r"[\w.]+\s*:\s*([\w.]+)\s*(?:[:,]|$)")
HAS_PARAMETER = re.compile(r"[^/\\]*?[:,]\s*[\w-]+\s*=")
PLAIN_NAMES = {"mcts": "search"}
PLAYERS = {
    "random": "moves at random",
    "casual": "follows rules of thumb, with slips",
    "heuristic": "follows rules of thumb",
    "expert": "has learned the game by playing it",
    "search": "looks ahead before each move",
}
"""This says how each of the usual strategies plays."""
SENTENCE_END = re.compile(r"(?<=\.) (?=[A-Z`])")
INSTRUCTION = re.compile(r"(^| )--[a-z]|=FILE\b|\bsim [a-z]+\b")
"""A sentence that matches this tells the designer what to type."""


class Wording:
    """Names each of a run's strategies without its parameters or its file, and takes commands out of sentences."""

    def __init__(self, run: Run, tables: Tables) -> None:
        written = list(dict.fromkeys(_strategies(run, tables)))
        sharing = Counter(map(_plain_name, written))
        self.names: dict[str, str] = {}
        """The name to show for each strategy. Versions of one strategy are told apart by letters."""
        letters = Counter[str]()
        for strategy in written:
            name = _plain_name(strategy)
            is_weakened = re.search(r"[:,]\s*(noise|never|style)\s*=", strategy, re.IGNORECASE)
            if is_weakened or (sharing[name] > 1 and not re.fullmatch(r"\w+", strategy)):
                letters[name] += 1
                name = f"{name} variant {chr(ord('A') + letters[name] - 1)}"
            self.names[strategy] = name
        longest_first = sorted(self.names, key=len, reverse=True)
        self._written = re.compile(rf"(?<!\w)({'|'.join(map(re.escape, longest_first))})(?!\w)")

    def named(self, text: str) -> str:
        """Return the text with each strategy under its plain name."""
        return self._written.sub(lambda found: self.names[found[0]], text)

    def plain(self, text: str) -> str:
        """Return the text with plain names, and without the sentences that say what to type."""
        words, command = before_command(self.named(text))
        sentences = SENTENCE_END.split(words)[: -1 if command else None]
        return " ".join(sentence for sentence in sentences if not INSTRUCTION.search(sentence))

    def renamed(self, tables: Tables) -> Tables:
        """Return the tables with plain names for their strategies, to draw charts from."""
        return {
            name: table.with_columns(pl.col("strategy").replace(self.names)) if _has_names(table) else table
            for name, table in tables.items()
        }

    def players_in(self, text: str) -> str:
        """Return a sentence that says how the usual strategies play, for those that the text names."""
        named = [name for name in self.names.values() if re.search(rf"\b{re.escape(name)}\b", text)]
        used = {name.split()[0] for name in named}
        clauses = [f"\u201c{name}\u201d {how}" for name, how in PLAYERS.items() if name in used]
        variants = " A variant has other settings." if any(" variant " in name for name in named) else ""
        return f"Of its players, {'; '.join(clauses)}.{variants}" if clauses else ""


def _has_names(table: pl.DataFrame) -> bool:
    return table.schema.get("strategy") == pl.String


def _strategies(run: Run, tables: Tables) -> Iterator[str]:
    """Yield every strategy that a sentence may name. The probe's versions of its strategy go by their styles."""
    yield from run.line_up
    yield from (section.strategy for section in (run.config.probe, run.config.cards) if section)
    yield from [*run.skill.played_levels, run.skill.strongest] if run.skill else []
    yield from [*run.ladder.strategies, *run.ladder.unplayed] if run.ladder else []
    for table in tables.values():
        for column in ("strategy", "second_strategy", "rival"):
            if table.schema.get(column) == pl.String and not (column == "rival" and "style" in table.columns):
                yield from sorted(table[column].drop_nulls().unique())


def _plain_name(strategy: str) -> str:
    """Return a built-in strategy's name, or a plug-in's class, or else the name of its file."""
    if (found := PLUGIN.match(strategy)) and not HAS_PARAMETER.match(strategy[: found.end(1)]):
        return found[2] or found[1]
    if found := MODULE.match(strategy):
        return found[1]
    name = re.split("[:,]", strategy)[0].strip().lower()
    return PLAIN_NAMES.get(name, name)
