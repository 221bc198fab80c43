"""Finds a sheet's header, and tells the game's columns from notes and from misspellings."""

import re
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from itertools import chain
from typing import Annotated, Any, get_args

from pydantic import TypeAdapter, ValidationError

from sim.core.components.cells import (
    NOTHING,
    Spellings,
    clean_spaces,
    columns_of,
    fold,
    normalize_number,
    singulars,
    slug,
)
from sim.core.components.printed import COPIES, RULES, SEATS, PrintedTables
from sim.run.sheets.grids import NumberedRow, column_letter
from sim.run.sheets.limits import MAX_TITLE_ROWS
from sim.run.sheets.prices import PriceParser, is_free, is_price_heading

NOTES = re.compile(r"\s*(#|(notes?|comments?|remarks?)\b)", re.IGNORECASE)
"""A heading that matches this is never taken for a misspelling."""
NUMBER_OF = re.compile(r"#\s*(?:of\s)?(.*)", re.IGNORECASE)
"""This matches a heading such as "# of Treats", where # does not mark notes."""
COUNTED = re.compile(r"[0-9]+ ?[x\u00d7]? ?([^\W\d_]+)|([^\W\d_]+) ?(?:$|[,;+]|[x\u00d7]? ?[0-9])")
"""This matches "2 sticks" and "Stick, Ball", but not "Stick to this"."""
MISSPELLING_CUTOFF = 0.75
RARE_MISSPELLING_CUTOFF = 0.8
AS_NOTES = "If it holds notes, put # before its heading."
QUANTITIES = ("copies", "qty", "quantity", "count", "numberofcopies", "noofcopies", "cardcount", "numberofcards")
FOREIGN_QUANTITIES = ("anzahl", "quantite", "cantidad", "quantita", "aantal")


@dataclass(frozen=True)
class ColumnLayout:
    """Records what each of a sheet's columns is taken for."""

    places: dict[str, int]
    """The place in a row of each of the game's columns."""
    price: int | None
    """The place of a column of prices in words."""
    not_read: list[str]
    faults: list[str]


class HeaderMatcher:
    """Matches the headings of a sheet to the columns of one table."""

    def __init__(self, printed_tables: PrintedTables, table: str, adds: bool) -> None:
        self.printed_tables, self.kind, self.adds = printed_tables, printed_tables.kinds[table], adds
        self.columns = list(self.kind.model_fields)
        self._folded = {fold(column): column for column in self.columns}
        self.prices = PriceParser(self.kind)
        if COPIES in self.columns:
            self._folded |= {word: COPIES for word in (*QUANTITIES, *FOREIGN_QUANTITIES) if not self.column_of(word)}
        if "name" in self.columns:
            self._folded.setdefault(singulars(table)[-1].removesuffix("s"), "name")
        if "name" in self.columns and self.kind.is_custom:
            self._folded = dict.fromkeys(name_headings(table), "name") | self._folded
        if table == SEATS:
            self._folded.setdefault("seat", "id")
        if table == RULES:
            self._folded |= {"rule": "id", "name": "id"}

    def column_of(self, heading: str) -> str | None:
        """Return the column that a heading names, or None if it names none."""
        if NOTES.match(heading) or len(heading) > 100:
            return None
        words = [*singulars(heading), f"{fold(heading)}s"]
        return next((self._folded[word] for word in words if word in self._folded), None)

    def fit(self, line: NumberedRow) -> tuple[bool, int]:
        """Score how much a row is like a header. A card may hold the names of columns, but not that of its key."""
        found = {self.column_of(cell) for cell in line[1] if cell} - {None}
        if self.prices.columns:
            found |= {self.prices.columns[0] for cell in line[1] if fold(cell) in ("cost", "price")}
        return len(found) > 1 and not found.isdisjoint(("name", *self.kind.key_columns)), len(found)

    def find_header(self, lines: Sequence[NumberedRow]) -> NumberedRow:
        """Return the row near the top that is most like a header."""
        return max(lines[: MAX_TITLE_ROWS + 1], key=self.fit, default=(0, []))

    def fits_another_table(self, line: NumberedRow) -> bool:
        """Return whether a header fits another table better than this one."""
        return any(
            HeaderMatcher(self.printed_tables, table, self.adds).fit(line) > self.fit(line)
            for table in self.printed_tables.kinds
        )

    def missing_columns(self, headings: Sequence[str]) -> list[str]:
        """Return the required columns that these headings lack."""
        given = {self.column_of(heading) for heading in headings} | set(self.kind.when_new)
        given |= {"id"} if "name" in given else set()
        needed = [name for name, field in self.kind.model_fields.items() if field.is_required()]
        return [name for name in needed if name not in given and (name != "id" or "name" not in needed)]

    def read(self, header: NumberedRow, body: Sequence[NumberedRow], source: str) -> ColumnLayout:
        """Match a sheet's columns to the game's. A misspelt column is read as the one it is taken for."""
        number, headings = header
        width = max(len(cells) for _, cells in [header, *body])
        headings = [clean_spaces(heading) for heading in headings] + [""] * (width - len(headings))
        values = [[cells[at] for _, cells in body if at < len(cells) and cells[at].strip()] for at in range(width)]
        places: dict[str, int] = {}
        problems: list[tuple[int, str]] = []
        others = []
        for at, heading in sorted(enumerate(headings), key=lambda each: fold(each[1]) not in map(fold, self.columns)):
            column = self.column_of(heading)
            if column and COPIES in self.columns and _is_quantity(heading) and _are_numbers(values[at]):
                column = COPIES  # Objectives also have a column `counts`
            if column and places.setdefault(column, at) != at and (column != "name" or "name" in fold(heading)):
                problems.append((at, f'column {column_letter(places[column])} is "{column}" too. Keep one. {AS_NOTES}'))
            elif not column and not NOTES.match(heading):
                others.append(at)
        price = self._price_column(headings, body, places, others)
        given = {*places, *(self.prices.columns if price is not None else ())}
        others = [at for at in others if at != price]
        for at in others:
            blank = [
                name for name in self.columns if name not in given or (name in places and not values[places[name]])
            ]
            if meant := self._misspelt(headings[at], blank, places, values[at]):
                problems.append((at, f'unknown column. Did you mean "{meant}"? {AS_NOTES}'))
                places.setdefault(meant, at)
                given.add(meant)
                values[at] = []
        absent = [name for name in self.columns if name not in given]
        for at in others:
            cells = [cell for cell in map(clean_spaces, values[at]) if fold(cell) not in NOTHING]
            if cells and (problem := self._unknown_column_problem(headings[at], cells, self._usual(absent))):
                problems.append((at, f"{problem} {AS_NOTES}"))
        for at, heading in enumerate(headings):
            if (found := NUMBER_OF.match(heading)) and (meant := self._number_of(found, absent, given)):
                problems.append((at, f'# marks notes. Write "{meant}" if it is that column, and else "Notes".'))
        faults = [f"{source}, row {number}, column {column_label(at, headings[at])}: {text}" for at, text in problems]
        faults += [f"{source}, row {number}: {text}" for text in self._missing_column_faults(given, bool(faults))]
        rest = [at for at in range(width) if at not in (price, *places.values()) and (headings[at] or values[at])]
        return ColumnLayout(places, price, [column_label(at, headings[at]) for at in rest], faults)

    def _price_column(
        self, headings: Sequence[str], body: Sequence[NumberedRow], places: Mapping[str, int], others: Sequence[int]
    ) -> int | None:
        """Return the place of the prices in words. A "Cost" that only sums up a price's own columns holds notes."""
        own = [places[name] for name in self.prices.columns if name in places]
        found = [
            at
            for at in others
            if self.prices.columns
            and is_price_heading(headings[at])
            and not any(self.column_of(word) in self.prices.words.values() for word in slug(headings[at]).split("-"))
        ]
        written = [(at, cells[at].strip(), cells) for at in found for _, cells in body if at < len(cells)]
        priced = [(at, text, cells) for at, text, cells in written if text and not is_free(text)]
        in_words = (at for at, text, _ in priced if not normalize_number(text).isdigit() and self.prices.cells(text))
        alone = (at for at, _, cells in priced if not any(cells[place].strip() for place in own if place < len(cells)))
        return next(chain(in_words, alone, [] if own else found), None)

    def _usual(self, names: Sequence[str]) -> list[str]:
        """Return those of the columns that a sheet is likely to have. Cells alone never suggest a rare one."""
        return [name for name in names if name not in self.kind.rare_columns]

    def _number_of(self, found: re.Match[str], absent: Sequence[str], given: Collection[str]) -> str | None:
        """Return the column that a heading such as "# of treats" may mean, if the sheet lacks it."""
        if fold(found[1]) in (COPIES, "cards") and COPIES in self.columns and COPIES not in given:
            return COPIES
        meant = self.column_of(found[1])
        return meant if meant != COPIES and meant in self._numbers(absent) else None

    def _numbers(self, names: Sequence[str]) -> list[str]:
        return [name for name, column in columns_of(self.kind).items() if name in names and column.holds == "number"]

    def _unknown_column_problem(self, heading: str, cells: Sequence[str], absent: Sequence[str]) -> str:
        """Return why an unknown column seems to be meant for the game, or an empty text if it may hold notes."""
        if COPIES not in self.columns and _is_quantity(heading):
            is_one_each = all(normalize_number(cell) == "1" for cell in cells)
            problem = f"the table of {self.kind.table} is no deck, and each row counts once."
            return "" if is_one_each else f"{problem} Remove this column, and add or remove rows."
        cells = cells[:MAX_TITLE_ROWS]
        if fitting := [name for name in absent if self._could_hold(name, cells)]:
            problem = f"unknown column, whose cells would suit one that the sheet lacks: {', '.join(fitting)}."
            return f"{problem} Give it that heading."
        counted = [self.column_of(found[1] or found[2]) if (found := COUNTED.match(cell)) else None for cell in cells]
        numbers = self._numbers(absent)
        is_subheading = self.column_of(cells[0]) in numbers
        if is_subheading or _most(name in numbers for name in counted):
            cure = f"In one row of headings, add: {', '.join(numbers)}."
            as_price = ' If it holds prices, head it "Cost".' if self.prices.columns else ""
            return f"its cells name columns that the sheet lacks. {cure}{as_price}"
        others = (HeaderMatcher(self.printed_tables, table, self.adds) for table in self.printed_tables.kinds)
        is_elsewhere = any(other.column_of(heading) in other._numbers(other.columns) for other in others)
        if is_elsewhere and _most(normalize_number(cell).isdigit() for cell in cells):
            return f"only other tables have this column, and {self.kind.table} would be played without it. Remove it."
        if self.kind.price_words and set(self._usual(self.prices.columns)) <= set(absent):
            return 'unknown column, in a sheet whose cards would all be free. If it holds prices, head it "Cost".'
        return ""

    def _misspelt(
        self, heading: str, blank: Sequence[str], places: Mapping[str, int], cells: Sequence[str]
    ) -> str | None:
        """Return the column that a heading is a misspelling of, if any.

        If that column is there but blank, only a close match counts, so "Ability text" is then a note. A rare column
        needs a closer match, or else its name in the heading and cells that suit it.
        """
        if COPIES in blank and _are_numbers(cells):
            spellings = [fold(heading), *slug(heading).split("-")]
            if any(
                get_close_matches(word, ["copy", *QUANTITIES], cutoff=RARE_MISSPELLING_CUTOFF) for word in spellings
            ):
                return COPIES
        if not _are_numbers(cells):
            blank = [name for name in blank if name not in (COPIES, *self._numbers(self.kind.rare_columns))]
        usual = self._usual(blank)
        for names, cutoff in ((usual, MISSPELLING_CUTOFF), (blank, RARE_MISSPELLING_CUTOFF)):
            folded = {fold(name): name for name in names}
            if close := get_close_matches(fold(heading), folded, n=1, cutoff=cutoff):
                return folded[close[0]]
        words = {self.column_of(word) for word in slug(heading).split("-")} - {"id"}
        words -= set() if "name" in fold(heading) else {"name"}
        jumbled = {name for name in blank if len(fold(name)) > 2 and sorted(fold(name)) == sorted(fold(heading))}
        named = [name for name in blank if name in words | jumbled and name not in places]
        return next((name for name in named if name in usual or self._could_hold(name, cells[:MAX_TITLE_ROWS])), None)

    def _could_hold(self, name: str, values: Sequence[str]) -> bool:
        """Return whether most of these cells would be valid in a column. Of any text, only its known words count."""
        field, column = self.kind.model_fields[name], columns_of(self.kind)[name]
        if table := self.kind.refers_to.get(name):
            known = Spellings.of(self.printed_tables.cells[table])
            return _most(
                known.find(value, plural=True) or get_close_matches(fold(value), map(fold, known.ids), cutoff=0.85)
                for value in values
            )
        if str in get_args(field.annotation) or (field.annotation is str and not field.metadata):
            return _most(column.choices.find(value, plural=True) for value in values)
        allowed: Any = Annotated[field.annotation, *field.metadata, name]
        adapter: TypeAdapter[object] = TypeAdapter(allowed)
        return _most(_passes(adapter, column.tidy(value)) for value in values)

    def _missing_column_faults(self, given: Collection[str], has_faults: bool) -> Iterator[str]:
        """Yield a fault for each required column that is missing, and each that a replacement table would blank."""
        missing_columns = self.missing_columns(list(given))
        for name, column in columns_of(self.kind).items():
            printed = (row[name] for row in self.printed_tables.cells[self.kind.table].values())
            is_lost = (
                not self.adds and name not in ("id", "meaning", COPIES) and not all(column.same(x, "") for x in printed)
            )
            if name in missing_columns:
                yield f'there is no column "{name}". Add it.'
            elif name not in given and is_lost and not has_faults:
                yield f'there is no column "{name}", which the printed table uses. Add it, even if it stays blank.'


def name_headings(table: str) -> list[str]:
    """Return the folded headings, such as that of "Card Name", that may stand for `name` in a custom table."""
    return [f"{word}{ending}" for ending in ("name", "") for word in (*singulars(table), "card")] + ["title"]


def _is_quantity(heading: str) -> bool:
    return fold(heading) in (*QUANTITIES, *FOREIGN_QUANTITIES)


def _are_numbers(cells: Sequence[str]) -> bool:
    return _most(normalize_number(cell.strip()).isdigit() for cell in cells)


def _most(findings: Iterable[object]) -> bool:
    found = list(map(bool, findings))
    return 2 * sum(found) > len(found)


def _passes(adapter: TypeAdapter[object], text: str) -> bool:
    try:
        adapter.validate_python(text)
    except ValidationError:
        return False
    return bool(text)


def column_label(place: int, heading: str) -> str:
    """Return how a message names a column: by its heading, or else by its letter."""
    return f'"{heading[:60]}"' if heading else f"{column_letter(place)} (no heading)"
