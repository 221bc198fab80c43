"""Converts a cell, as a person typed it, to the tables' own spelling. Text that makes no sense is left as it is."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import cache
from typing import Annotated, Literal, get_args, get_origin

from sim.core.components.printed import BASE_SET, SET, Row

CellType = Literal["number", "truth", "choice", "words", "prose"]
PROSE = ("name", "title", "meaning")
"""These columns keep their letter case."""
WHOLE_NUMBER = re.compile(r"\+?(-?)0*([0-9]+)(?:[.,]0*)?")
THOUSANDS = re.compile(r"[+-]?[1-9][0-9]{0,2}[.,]000")
"""Such a number is ambiguous: either mark separates thousands in some countries, and decimals in others."""
SCIENTIFIC = re.compile(r"[0-9](\.[0-9]{1,6})?E\+0[0-9]", re.IGNORECASE)
DASHES = ("-", "\u2013", "\u2014")
NOTHING = ("none", "no", "na", *DASHES)
TICKS = ("x", "\u2713", "\u2714")
TRUE = ("true", "yes", "y", "1", "wahr", "vrai", "verdadero", "vero", "waar", *TICKS)
FALSE = ("false", "no", "n", "0", "falsch", "faux", "falso", "onwaar", *DASHES)
"""A spreadsheet saves true and false in the language of its menus."""


def slug(name: str) -> str:
    """Return the id that a name gives. Latin letters lose their accents, and other scripts are kept."""
    letters = re.sub(r"(?<=[a-z])[\u0300-\u036f]+|['\u2019]", "", unicodedata.normalize("NFKD", name).casefold())
    kept = "".join(letter if unicodedata.category(letter)[0] in "LNM" or letter == "+" else " " for letter in letters)
    return unicodedata.normalize("NFC", "-".join(kept.split()) or "-".join(letters.split()))


def fold(text: str) -> str:
    """Return a key that is equal for all spellings of one name, such as Go Fetch!, go_fetch and GOFETCH."""
    return re.sub(r"(?<![0-9])-|-(?![0-9])", "", slug(text)) or text


def set_name(cell: str) -> str:
    """Return the name of the set in a cell, for a reader. It starts with a capital, unless it has one elsewhere."""
    name = cell or BASE_SET
    return name.capitalize() if name.islower() else name


def singulars(text: str) -> list[str]:
    """Return the folded text, and then each word that it may be the plural of."""
    word = fold(text)
    return [word, word.removesuffix("s"), word.removesuffix("es"), re.sub("ies$", "y", word)]


def clean_spaces(text: str) -> str:
    """Return the text without stray or invisible spaces."""
    return " ".join(re.sub("[\u200b\u200e\u200f\u2060\ufeff\ufffe\uffff]", "", text).split())


def normalize_number(text: str) -> str:
    """Return a whole number such as "+02.0" in plain digits. Leave other text, and the ambiguous "1,000", alone."""
    digits = unicodedata.normalize("NFKC", text).replace("\u2212", "-")
    found = WHOLE_NUMBER.fullmatch(digits)
    return digits if THOUSANDS.fullmatch(digits) else found[1] + found[2] if found else text


class Spellings:
    """Finds one of a set of ids from any spelling of it or, failing that, of its name."""

    def __init__(self, ids: Iterable[str], names: Mapping[str, str] | None = None) -> None:
        self.ids = dict.fromkeys(ids)
        self._by_id: dict[str, list[str]] = {}
        self._by_name: dict[str, list[str]] = {}
        for key in self.ids:
            self._by_id.setdefault(fold(key), []).append(key)
        for key, name in (names or {}).items():
            self._by_name.setdefault(fold(name), []).append(key)

    @classmethod
    def of(cls, rows: Mapping[str, Mapping[str, str]]) -> "Spellings":
        """Return the spellings of a table's rows, by id and by name."""
        return cls(rows, {key: row["name"] for key, row in rows.items() if row.get("name")})

    def find(self, text: str, plural: bool = False) -> str | None:
        """Return the id that the text means, or None if it fits no id or several."""
        if text in self.ids:
            return text
        for word in singulars(text) if plural else [fold(normalize_number(text))]:
            if found := self._by_id.get(word) or self._by_name.get(word):
                return found[0] if len(found) == 1 else None
        return None


@dataclass(frozen=True)
class Column:
    """Describes what a column's cells may hold."""

    holds: CellType
    choices: Spellings
    default: str
    """The column's default, as the text of a cell."""

    def tidy(self, text: str) -> str:
        """Return a cell's text in this column's own spelling."""
        if self.holds == "prose" or not text:
            return text.strip()
        text = clean_spaces(text)
        match self.holds:
            case "number":
                plain = f"{float(text):f}" if SCIENTIFIC.fullmatch(text) else text
                return "" if text in DASHES else normalize_number(plain)
            case "truth":
                word = normalize_number(text).casefold()
                return "true" if word in TRUE else "false" if word in FALSE else text
            case "choice":
                return match_choice(text, self.choices)
        return "" if text in DASHES else normalize_number(text).lower()

    def same(self, one: str, other: str) -> bool:
        """Return whether two tidied cells mean the same, taking a blank for the default."""
        return (one or self.default) == (other or self.default)


def match_choice(text: str, choices: Spellings) -> str:
    """Return the choice that a text means, a blank for a word such as "none", or else the text itself."""
    found = choices.find(text) or choices.find(text, plural=True)
    return found or ("" if fold(text) in NOTHING else text)


@cache
def columns_of(kind: type[Row]) -> dict[str, Column]:
    """Return the columns of a row type, by name."""
    columns = {}
    for name, field in kind.model_fields.items():
        leaves = _leaves(field.annotation)
        words = [leaf for leaf in leaves if isinstance(leaf, str)]
        is_prose = name in PROSE or (kind.is_custom and name != "id")
        text: CellType = "prose" if is_prose else "words" if str in leaves and name != SET else "choice"
        default = "" if field.is_required() or field.default is None else str(field.default).lower()
        holds: CellType = "truth" if bool in leaves else "number" if int in leaves else text
        columns[name] = Column(holds, Spellings(filter(None, words)), default)
    return columns


def _leaves(annotation: object) -> list[object]:
    """Return the types and the literal words that an annotation allows."""
    inner = get_args(annotation)[:1] if get_origin(annotation) is Annotated else get_args(annotation)
    return [leaf for each in inner for leaf in _leaves(each)] if inner else [annotation]
