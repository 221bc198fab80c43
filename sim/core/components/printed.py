"""Declares what a game's tables are made from: the printed tables, a designer's sheets, and single changes."""

import csv
import tomllib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict

RULES = "rules"
SEATS = "seats"
COPIES = "copies"
"""This column of a deck says how many of each card it holds."""
SET, BASE_SET = "set", "base"
"""This column of a deck names each card's set, and a blank there means the base set."""
ONE_COPY = {COPIES: "1"}
Cells = dict[str, dict[str, dict[str, str]]]
"""The text of every cell, by table, row and column."""


class Row(BaseModel):
    """A row of a component table. Each table has a subclass, and a blank cell takes its field's default."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    table: ClassVar[str]
    key_columns: ClassVar[tuple[str, ...]] = ("id",)
    refers_to: ClassVar[Mapping[str, str]] = {}
    """This maps each column that names a row of another table to that table."""
    other_words: ClassVar[tuple[str, ...]] = ()
    """Such a column may hold one of these words in place of a row's id."""
    when_new: ClassVar[Mapping[str, str]] = {}
    """What a blank cell means in a row that the printed game lacks, where that is not the column's default."""
    rare_columns: ClassVar[tuple[str, ...]] = (COPIES, SET)
    """Few sheets have these columns, so it takes more evidence to mistake a column of notes for one of them."""
    ordered: ClassVar[bool] = False
    """Whether the order of the rows is part of the rules."""
    price_words: ClassVar[Mapping[str, str]] = {}
    """This maps each word in which a sheet may write a card's price to the column that counts it."""
    is_custom: ClassVar[bool] = False
    """Whether a designer's own sheet gave the columns. Text then stays as it is typed, and no word is special."""

    @property
    def key(self) -> str:
        """The row's id, which is its key columns joined by hyphens."""
        return "-".join(getattr(self, column) for column in self.key_columns)


class RuleLine(Row):
    """A row of rules.csv."""

    table = RULES
    id: str
    value: str
    meaning: str = ""


class Variant(BaseModel):
    """A named set of changes from a game's variants.toml, with the conditions for playing it."""

    model_config = ConfigDict(defer_build=True)
    summary: str
    players: list[int] | None = None
    excludes: list[str] = []
    requires: list[str] = []
    add: dict[str, str] = {}
    """For each table that gains rows, their file in the data folder, without its extension."""
    set: dict[str, Any] = {}


@dataclass(frozen=True)
class Change:
    """One `KEY = VALUE` assignment, and the place where it was written."""

    key: str
    value: object
    source: str
    by_variant: bool = False


@dataclass
class NotRead:
    """Lists the parts of a sheet that hold something, but that the game does not read."""

    file: str = ""
    worksheet: str = ""
    """The worksheet that was read, in a workbook that has several."""
    columns: list[str] = field(default_factory=list)
    rows: dict[int, str] = field(default_factory=dict)
    """The first words of each skipped row, by its number."""
    worksheets: list[str] = field(default_factory=list)
    """The other worksheets whose header fits the table."""

    @property
    def place(self) -> str:
        """The file and the worksheet, as a message names them."""
        return f'{self.file}, worksheet "{self.worksheet}"' if self.worksheet else self.file

    @property
    def parts(self) -> list[str]:
        """The name of each part that was not read, as a message gives it."""
        return [
            *(f"column {column}" for column in self.columns),
            *(f'row {number} ("{words}")' for number, words in self.rows.items()),
            *(f'the worksheet "{title}"' for title in self.worksheets),
        ]


@dataclass(frozen=True)
class Sheet:
    """Holds rows that replace a printed table or add to it. A column that a row lacks is blank."""

    table: str
    rows: Sequence[Mapping[str, str]]
    source: str
    adds: bool = False
    numbers: Sequence[int] = ()
    """The number of each row, as a spreadsheet shows it. Without numbers, the rows follow a header in row 1."""
    any_order: bool = False
    """Whether printed rows go back to their printed order, so that sorting a sheet does not change the deals."""
    faults: Sequence[str] = ()
    """The faults that were found in reading the sheet. A sheet with faults and no rows could not be read at all."""
    not_read: NotRead = field(default_factory=NotRead)
    variant: str = ""
    """The name of the variant that adds these rows, if they are not a designer's."""


@dataclass(frozen=True)
class PrintedTables:
    """Reads a game's tables, variants and rulings from its data folder."""

    folder: Path
    row_types: tuple[type[Row], ...]
    rules_type: type[Row]
    """The model of the rules table, which has a field for each row of rules.csv."""
    check_cards: Callable[[Any], None] = lambda _components: None
    """This runs the game's checks that still work when faulty rows are missing, to complete the list of faults."""

    @cached_property
    def kinds(self) -> dict[str, type[Row]]:
        """The row type of each table, including `rules`."""
        return {kind.table: kind for kind in self.row_types} | {RULES: RuleLine}

    @cached_property
    def cells(self) -> Cells:
        """The text of every printed cell. All Components share it, so it must never be changed."""
        return {
            table: {"-".join(row[column] for column in kind.key_columns): row for row in self._filled(kind)}
            for table, kind in self.kinds.items()
        }

    def columns(self, table: str) -> list[str]:
        """Return a table's columns, in the order of its file."""
        return list(next(iter(self.cells[table].values()), self.kinds[table].model_fields))

    def _filled(self, kind: type[Row]) -> list[dict[str, str]]:
        rows = self.read(kind.table)
        return [
            row | {name: kind.when_new.get(name, "") for name in kind.model_fields if name not in row} for row in rows
        ]

    def read(self, table: str) -> list[dict[str, str]]:
        """Return the rows of one CSV file in the data folder."""
        with (self.folder / f"{table}.csv").open(encoding="utf-8", newline="") as file:
            return list(csv.DictReader(file))

    @cached_property
    def variants(self) -> dict[str, Variant]:
        """The game's variants, by name."""
        text = (self.folder / "variants.toml").read_text(encoding="utf-8")
        return {name: Variant(**entry) for name, entry in tomllib.loads(text).items()}

    def changes_of(self, variants: Sequence[str]) -> list[Change]:
        """Return the changes that these variants make, in order."""
        return [
            Change(key, value, f"variant {name}", by_variant=True)
            for name in variants
            for key, value in self.variants[name].set.items()
        ]

    def sheets_of(self, variants: Sequence[str]) -> list[Sheet]:
        """Return the rows that these variants add. The order in which they are named does not change the deals."""
        return [
            Sheet(table, self.read(file), f"variant {name}", adds=True, variant=name)
            for name, variant in self.variants.items()
            if name in variants
            for table, file in variant.add.items()
        ]

    @cached_property
    def rulings(self) -> list[str]:
        """The rulings, each of which settles a question that the rulebook leaves open."""
        return [row["ruling"] for row in self.read("rulings")]
