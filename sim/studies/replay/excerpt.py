"""Cuts a narrated game down to one round, one seat or one card."""

import re
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass

from analysis.format.about import About
from reports.render.formatting import listed, seat_name
from sim.core.components import Components
from sim.core.components.cells import fold, slug
from sim.core.errors import InputError, unknown
from sim.core.text.narrator import Line, Style

ROUND_TITLE = re.compile(r"(\w+) (\d+) of (\d+)")
HEADINGS = (Style.TITLE, Style.HEADING)
Mentions = Callable[[str], bool]
"""Says whether a line's text names something."""


@dataclass(frozen=True)
class Excerpt:
    """The lines that are shown, and a sentence on what they are, which is blank for a whole game."""

    lines: list[Line]
    note: str


def excerpt(lines: Sequence[Line], round: int | None, seat: int | None, card: tuple[str, Mentions] | None) -> Excerpt:
    """Return the lines that meet every choice given. Seats count from 1, and round 0 is the setup."""
    kept, said = list(lines), []
    if round is not None:
        kept, title = _in_round(kept, round)
        said.append(title)
    if seat is not None:
        name = seat_name(seat - 1)
        kept = _naming(kept, lambda text: name in text, (Style.MOVE, Style.FACT))
        said.append(f"what concerns the {name}")
    if card:
        kept = _naming(kept, card[1], (Style.MOVE,))
        said.append(f"what names {card[0]}")
    if not said:
        return Excerpt(kept, "")
    return Excerpt(kept, f"Showing only {listed(said)}." + ("" if kept else " This game has no such line."))


def named_card(word: str, about: About, components: Components) -> tuple[str, Mentions]:
    """Return the name of the card with this id or name, and a test for the lines that name it."""
    cards = [(kind.kind, key, card.name) for kind in about.card_kinds for key, card in kind.cards.items()]
    found = [(kind, name) for kind, key, name in cards if fold(word) in (fold(key), fold(name))]
    if not found:
        known = dict.fromkeys(slug(name) for *_, name in cards)
        raise InputError(f"--card: {unknown('card in this run', word, known)}")
    kind, name = found[0]
    tables = components.printed_tables.row_types
    rows = [(table, row.name) for table in tables for row in components.rows(table) if hasattr(row, "name")]
    own = re.escape(name)
    if len({table for table, other in rows if other == name}) > 1:  # as the canteen Forest, and the site
        own = rf"{kind}:? (?:[^.]*, )?{own}|{own} {kind}"
    longer = {other for _, other in rows if name in other and other != name}

    def mentions(text: str) -> bool:
        for other in sorted(longer, key=len, reverse=True):
            text = text.replace(other, "")
        return bool(re.search(rf"(?<!\w)(?:{own})(?!\w)", text))

    return name, mentions


def _in_round(lines: Sequence[Line], wanted: int) -> tuple[list[Line], str]:
    """Return a round's lines, and its name in the game's own word."""
    kept, number, word, last = [], 0, "round", 0
    for place, line in enumerate(lines):
        if line.style == Style.TITLE and place:
            title = ROUND_TITLE.fullmatch(line.text)
            number = int(title[2]) if title else -1
            word, last = (title[1].lower(), int(title[3])) if title else (word, last)
        kept += [line] if number == wanted else []
    if not last:
        raise InputError("--round: a game of your own has no rounds that Parkbench knows of. Leave it out.")
    if not 0 <= wanted <= last:
        raise InputError(f"--round: this game has no {word} {wanted}. Give 1 to {last}, or 0 for the setup.")
    return kept, f"{word} {wanted}" if wanted else "the setup"


def _naming(lines: Sequence[Line], mentions: Mentions, with_details: Sequence[Style]) -> list[Line]:
    """Return the lines that name something, under their headings. Those of the given styles keep all their details."""
    kept: list[Line] = []
    waiting: list[Line] = []
    is_score_pad = False
    for head, *details in _paragraphs(lines):
        is_score_pad |= not head.text  # only the score pad opens with a blank line
        is_named = is_score_pad or (head.style not in HEADINGS and mentions(head.text))
        shown = [line for line in details if (is_named and head.style in with_details) or mentions(line.text)]
        if head.style in HEADINGS:
            waiting = [*(line for line in waiting if line.style == Style.TITLE != head.style), head]
        if is_named or shown:
            kept += [*waiting, *([] if head.style in HEADINGS else [head]), *shown]
            waiting = []
    return kept


def _paragraphs(lines: Sequence[Line]) -> Iterator[Sequence[Line]]:
    """Yield each line that is not indented, with the details under it."""
    starts = [place for place, line in enumerate(lines) if line.style != Style.DETAIL]
    return (lines[start:stop] for start, stop in zip(starts, [*starts[1:], len(lines)], strict=False))
