"""Tells a sheet's cards from the headings, notes and totals between them."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from enum import Enum, auto

from sim.core.components.cells import DASHES, FALSE, Spellings, columns_of, fold, normalize_number, slug
from sim.core.components.printed import COPIES, RULES
from sim.run.sheets.grids import UnreadableCell, is_error_value
from sim.run.sheets.header import HeaderMatcher

TOTALS = {"total", "totals", "subtotal", "subtotals", "sum", "sums", "average", "averages", "avg"}
TOTALS |= {"summe", "gesamt", "totale", "totaal", "suma", "somme"}
"""A row whose label has one of these words may be a total."""
TOTAL_LABELS = TOTALS | {"grandtotal", "count", "mean", "median", "min", "max", "minimum", "maximum"}
"""A row with one of these labels, and only numbers beside it, is a total."""
NUMBER = re.compile(r"[+-]?[0-9][0-9.,]*%?")
LABELS = ("name", "id")


class RowKind(Enum):
    """Says what a row is. The value of an ambiguous kind is the problem to report."""

    CARD = auto()
    NOT_A_CARD = auto()
    BLANK_CARD_OR_HEADING = "this row has a name and no points or price, so it could be a heading."
    NAME_ALONE = "this row has only a name, so it could be a heading."
    CARD_OR_TOTAL = "this row could be a total of the rows above it."

    @property
    def advice(self) -> str:
        """The cure for an ambiguous row."""
        cure = "fill in another of its cells" if self is RowKind.NAME_ALONE else "give it both a name and an id"
        return f'If it is a card, {cure}. If not, start its first cell with "# ".'


class RowClassifier:
    """Classifies the rows of one sheet, from the top down."""

    def __init__(self, matcher: HeaderMatcher) -> None:
        self.kind = kind = matcher.kind
        self.printed = Spellings.of({} if matcher.adds else matcher.printed_tables.cells[kind.table])
        self.numbers = [name for name, column in columns_of(kind).items() if column.holds == "number"]
        # The sums, and the number of cards, of the whole sheet and since the last heading or total.
        self._sums = [Counter[str](), Counter[str]()]
        self._cards = [0, 0]

    def classify(self, row: Mapping[str, str], cells: Sequence[str]) -> RowKind:
        """Return the kind of the next row, given by column and as all its cells, including those of other headings."""
        filled = {column: text for column, text in row.items() if text.strip() and text.strip() not in DASHES}
        row_kind = self._kind_of(filled, next((cell for cell in cells if cell.strip()), ""))
        if row_kind is RowKind.CARD:
            for scope, sums in enumerate(self._sums):
                sums.update(self._amounts(filled))
                self._cards[scope] += 1
        else:
            self._sums[1], self._cards[1] = Counter(), 0
        return row_kind

    def _kind_of(self, filled: Mapping[str, str], first: str) -> RowKind:
        if not filled:
            return RowKind.NOT_A_CARD
        texts = {column: text for column, text in filled.items() if not _is_number(text)}
        labels = [filled[column] for column in (*LABELS, *self.kind.key_columns) if column in texts]
        if self.kind.table == RULES or any(map(self.printed.find, labels)):
            is_heading = len(filled) == 1 and labels and not self.printed.find(labels[0])
            return RowKind.NOT_A_CARD if is_heading else RowKind.CARD
        if self.kind.is_custom:
            return self._kind_in_custom_table(filled, texts, first)
        words = [text for name, text in texts.items() if name in self.kind.model_fields.keys() - self.kind.when_new]
        if len(words) <= 1 and fold(next(iter(words), first)) in TOTAL_LABELS:
            return RowKind.NOT_A_CARD
        if set(self.kind.model_fields) <= set(LABELS):
            return RowKind.CARD
        if texts == filled and self._is_note(filled, first):
            return RowKind.NOT_A_CARD
        return self._kind_with_numbers(filled, texts, first)

    def _kind_in_custom_table(self, filled: Mapping[str, str], texts: Mapping[str, str], first: str) -> RowKind:
        """Classify a row of a designer's own table. Any card may be there, so little is skipped without asking."""
        if set(LABELS) <= set(filled):
            return RowKind.CARD
        if len(texts) <= 1 and fold(first) in TOTALS | {"grandtotal"}:
            return RowKind.NOT_A_CARD
        has_more_columns = bool(set(self.kind.model_fields) - {*LABELS, COPIES, *filled})
        is_bare = has_more_columns and len(filled) == 1 and first in texts.values()
        return RowKind.NAME_ALONE if is_bare else RowKind.CARD

    def _is_note(self, filled: Mapping[str, str], first: str) -> bool:
        """Return whether a row of words is a bare label, or one cell that opens the row or stands for a number."""
        (column, text), *others = filled.items()
        return set(filled) <= set(LABELS) or (not others and (text == first or column in self.numbers))

    def _kind_with_numbers(self, filled: Mapping[str, str], texts: Mapping[str, str], first: str) -> RowKind:
        """Classify a row that has numbers, and perhaps a name."""
        label = texts.get("name") or texts.get("id")
        if set(texts) - {*LABELS, *self.kind.when_new} or (set(filled) - set(texts)) & {"name", *self.kind.key_columns}:
            return RowKind.CARD
        amounts = self._amounts(filled)
        adds_up = sum(map(bool, amounts.values())) > 1 and any(
            cards > 1 and all(sums[column] == amount for column, amount in amounts.items())
            for sums, cards in zip(self._sums, self._cards, strict=True)
        )
        says_total = not TOTALS.isdisjoint(slug(label or first).split("-"))
        if not label:
            return RowKind.NOT_A_CARD if adds_up or says_total else RowKind.CARD
        if len(texts) == 1 and adds_up and says_total:
            return RowKind.NOT_A_CARD
        if "name" not in self.kind.model_fields:
            return RowKind.NOT_A_CARD if says_total else RowKind.CARD
        if set(LABELS) <= set(filled) or self._needs_more(filled):
            return RowKind.CARD
        others = [text for column, text in filled.items() if column not in (*LABELS, *self.kind.when_new)]
        if all(normalize_number(text).casefold() in FALSE for text in others) and filled.get(COPIES) != "0":
            return RowKind.BLANK_CARD_OR_HEADING
        return RowKind.CARD_OR_TOTAL if len(texts) == 1 and (adds_up or says_total) else RowKind.CARD

    def _needs_more(self, filled: Mapping[str, str]) -> bool:
        """Return whether a row lacks a cell that a card must have, for which it will be refused anyway."""
        needed = (name for name, field in self.kind.model_fields.items() if field.is_required())
        return any(name not in (*filled, *LABELS, *self.kind.when_new) for name in needed)

    def _amounts(self, filled: Mapping[str, str]) -> dict[str, int]:
        digits = {column: normalize_number(text.strip()) for column, text in filled.items() if column in self.numbers}
        return {column: int(text) for column, text in digits.items() if text.isdecimal() and len(text) < 10}


def _is_number(text: str) -> bool:
    """Return whether a cell holds a number. A formula that failed counts as one, since it is no label."""
    return isinstance(text, UnreadableCell) or is_error_value(text) or bool(NUMBER.fullmatch(text.strip()))
