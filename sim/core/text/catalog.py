"""A game's cards by name and number, as narrators and strategies written in Python read them."""

from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType
from typing import Any, NoReturn, Self
from zlib import crc32

from sim.core.components import Components, Row
from sim.core.errors import unknown


class ReadOnly:
    """A base for objects whose attributes cannot be changed, and which therefore need no copying."""

    __slots__ = ()

    def __setattr__(self, name: str, value: object) -> NoReturn:
        raise AttributeError(f'cannot set "{name}": all that a view shows is read-only. Keep your own notes on self')

    def __delattr__(self, name: str) -> NoReturn:
        raise AttributeError(f'cannot delete "{name}": all that a view shows is read-only')

    def __copy__(self) -> Self:
        return self

    def __deepcopy__(self, _memo: object) -> Self:
        return self


class Card(ReadOnly):
    """A row of a table, with an attribute for each column. Every copy of a card is the same object."""

    _label: str
    _hash: int

    def __init__(self, label: str, columns: Mapping[str, object]) -> None:
        vars(self).update(columns, _label=label, _hash=crc32(label.encode()))

    def __getattr__(self, name: str) -> Any:
        columns = [column for column in vars(self) if not column.startswith("_")]
        raise AttributeError(f'{self} has no column "{name}". It has: {", ".join(columns)}')

    def __repr__(self) -> str:
        return self._label

    def __hash__(self) -> int:
        """Hash by label. With a hash by address, a set of cards would have another order in each run."""
        return self._hash


class Catalog:
    """The cards of one set of components. A game's subclass lists each deck in the order of its card numbers."""

    def __init__(self, components: Components) -> None:
        self.components = components
        self.rules = Card("the rules", components.rules(components.printed_tables.rules_type).model_dump())
        self._tables: dict[str, Mapping[str, Card]] = {}

    @classmethod
    @lru_cache(maxsize=16)
    def of_components(cls, components: Components) -> Self:
        """Return the catalog of these components, which is built once and then shared."""
        return cls(components)

    def table(self, name: str) -> Mapping[str, Card]:
        """Return a table's cards by their ids."""
        if name not in self._tables:
            kinds = {kind.table: kind for kind in self.components.printed_tables.row_types}
            if name not in kinds:
                raise ValueError(unknown("table", name, kinds))
            cards = {row.key: self.card(row) for row in self.components.rows(kinds[name])}
            self._tables[name] = MappingProxyType(cards)
        return self._tables[name]

    def deck(self, rows: Sequence[Row]) -> tuple[Card, ...]:
        """Return a deck's cards and then its extra cards, each of which reads as in the tables that it comes from."""
        cards = [self.table(row.table)[row.key] for row in rows]
        for extra in self.components.extra_cards:
            if rows and extra.row.table == rows[0].table:
                source = self if extra.source.cells is self.components.cells else self.of_components(extra.source)
                cards.append(source.table(extra.row.table)[extra.row.key])
        return tuple(cards)

    def card(self, row: Row, **changed: object) -> Card:
        """Return the card for a row, with any of its attributes changed."""
        return Card(getattr(row, "name", row.key), {**row.model_dump(), **self.extras(row), **changed})

    def extras(self, row: Row) -> Mapping[str, object]:
        """Return the attributes that a card has beside its columns, or in their place."""
        return {}


def counts(names: Iterable[str], numbers: Iterable[int]) -> Mapping[str, int]:
    """Return a read-only mapping from the names to the numbers."""
    return MappingProxyType(dict(zip(names, numbers, strict=False)))
