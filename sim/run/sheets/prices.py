"""Parses a price that is written in words in one cell, such as "2 Forests/Sun/Water" or "1 stick + 2 treats"."""

import re
import unicodedata
from collections import Counter

from sim.core.components import Row
from sim.core.components.cells import DASHES, columns_of, fold, normalize_number, singulars, slug

PRICE_HEADINGS = {"cost", "costs", "price", "prices"}
PAY, PAY_COUNT = "pay", "pay_count"
FREE = ("0", "free", "nothing", "none", *DASHES)
ALIASES = {"sunshine": "sun"}
SEPARATOR = re.compile(r"[/+,;&|\n]|\band\b")
FILLER = re.compile(r"\b(tokens?|resources?|of)\b|(?<![^\W\d_])x(?![^\W\d_])|[\u00d7*:()]")
PIECE = re.compile(r"[0-9]+|[^\W\d_]+|\S")
SHAPE = re.compile(r"w+|nw(n?w)*|(wn)+")
"""This matches the orders of numbers (n) and words (w) that have only one meaning. "Sun 2 Water" has two."""
NUMBER_WORDS = {"a": 1, "an": 1} | {
    word: number for number, word in enumerate(("one", "two", "three", "four", "five", "six"), start=1)
}


def is_price_heading(heading: str) -> bool:
    """Return whether a heading has a word such as "cost" or "price"."""
    return not PRICE_HEADINGS.isdisjoint(slug(heading).split("-"))


def is_free(text: str) -> bool:
    """Return whether a price says that the card costs nothing."""
    return fold(normalize_number(text)) in FREE


class PriceParser:
    """Reads the prices of one table, which has a column for each kind of token, or else `pay` and `pay_count`."""

    def __init__(self, kind: type[Row]) -> None:
        self.has_one_kind = not kind.price_words and PAY in kind.model_fields and not kind.is_custom
        self.words = dict(kind.price_words)
        self.columns = list(dict.fromkeys(self.words.values()))
        if self.has_one_kind:
            self.words, self.columns = {word: word for word in columns_of(kind)[PAY].choices.ids}, [PAY, PAY_COUNT]
        self.words |= {alias: self.words[word] for alias, word in ALIASES.items() if word in self.words}

    def cells(self, text: str) -> dict[str, str] | None:
        """Return the cells that a price stands for, or None if it cannot be read."""
        text = text.strip()
        if len(self.columns) == 1 and normalize_number(text).isdigit():
            return {self.columns[0]: normalize_number(text)}
        amounts = Counter[str]() if is_free(text) else self._amounts(text)
        if amounts is None or (self.has_one_kind and len(amounts) > 1):
            return None
        if self.has_one_kind:
            return {PAY: next(iter(amounts), ""), PAY_COUNT: str(amounts.total())}
        return {column: str(amounts[column]) for column in self.columns}

    def problem(self, text: str) -> str:
        """Say that a price cannot be read, and how to write it."""
        first, *others = words = [word for word in self.words if word not in ALIASES]
        example = f"2 {first} + 1 {others[0]}" if others and not self.has_one_kind else f"2 {first}"
        problem = f'"{text}" cannot be read as a price.' if text else "this card has no price."
        return f'{problem} Write one such as "{example}", or "free". A price here is in: {", ".join(words)}.'

    def _amounts(self, text: str) -> Counter[str] | None:
        amounts = Counter[str]()
        for term in SEPARATOR.split(unicodedata.normalize("NFKC", text).casefold().removesuffix(".")):
            if not term.strip():
                continue
            pieces = [str(NUMBER_WORDS.get(piece, piece)) for piece in PIECE.findall(FILLER.sub(" ", term))]
            shape = "".join("n" if piece.isdecimal() else "w" for piece in pieces)
            if not SHAPE.fullmatch(shape):
                return None
            for at in (at for at, mark in enumerate(shape) if mark == "w"):
                word = next((word for word in singulars(pieces[at]) if word in self.words), None)
                if word is None:
                    return None
                beside = at - 1 if shape.startswith("n") else at + 1
                amounts[self.words[word]] += int(pieces[beside]) if shape[beside : beside + 1] == "n" else 1
        return amounts or None
