"""Describes the rows of a designer's tables as cards: for the report, for `sim cards` and for `sim suggest`."""

import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from sim.core.components import Components, Row
from sim.core.components.copies import each_copy
from sim.core.components.printed import COPIES, SET
from sim.core.contract.edits import MOST_DOWN, EditableNumber
from sim.core.contract.forks import CardKind

NOT_THE_CARDS_TEXT = ("id", "name", COPIES)


def card_kind(table: str, code: int, tolerance: float) -> CardKind:
    """Return the kind of card that a table holds."""
    singular = re.sub("ies$", "y", table).removesuffix("s").replace("_", " ")
    return CardKind(
        name=table,
        code=code,
        noun=singular if singular.endswith("card") else f"{singular} card",
        moment="was given at setup by the game's put_card, and so had only the cost that this or later play charges",
        against="deck",
        tolerance=tolerance,
        rows=lambda components: each_copy(components.rows_of(table)),
        records=lambda tables: tables.records.get(table, []),
        pools=_pools,
        editable_numbers=partial(_numbers, table),
    )


def card_texts(table: str, components: Components) -> dict[str, Any]:
    """Return a table's entry in `card_kinds` of about.json."""
    cards = {
        row.key: {
            "name": getattr(row, "name", "") or row.key,
            "group": "",
            "text": ", ".join(
                _label(column) if value is True else f"{_label(column)} {value}"
                for column, value in row
                if value and column not in NOT_THE_CARDS_TEXT
            ),
        }
        for row in components.rows_of(table)
        if getattr(row, COPIES)
    }
    note = "These are the cards that the game's own cards_taken lists."
    title = _label(table).capitalize()
    return {
        "kind": table,
        "title": title,
        "seen": "Taken",
        "held": "taken",
        "measures": {},
        "note": note,
        "cards": cards,
    }


def _label(column: str) -> str:
    return column.replace("_", " ").strip()


def _pools(components: Components, row: Row) -> dict[str, str]:
    """Return the row's groups. A column makes groups if its filled cells mostly share their words, as suits do."""
    pools = {}
    for column, value in row:
        if value and isinstance(value, str | bool) and column not in (*NOT_THE_CARDS_TEXT, SET):
            cells = [getattr(each, column) for each in components.rows_of(row.table)]
            filled = list(filter(None, cells))
            if len(set(cells)) > 1 and 2 * len(set(filled)) <= len(filled):
                pools[_label(column)] = _label(column) if value is True else str(value)
    return pools


def _numbers(table: str, components: Components, row: Row) -> Iterator[EditableNumber]:
    """Yield every whole number on a card. It may go below 0 only in a column where some card's does."""
    for column, value in row:
        if type(value) is int and column != COPIES:
            is_signed = any(getattr(each, column) < 0 for each in components.rows_of(table))
            yield EditableNumber(row, [column], _label(column), helps=None, least=value - MOST_DOWN if is_signed else 0)
