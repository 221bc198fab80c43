"""Sheets and configs, as the tests of them write them."""

import csv
from pathlib import Path

import openpyxl
import pytest

from sim.cli.options import plan_from
from sim.core.errors import InputError
from sim.run.games import load_game


def printed(table, game="dogpark"):
    return load_game(game).game.box.read(table)


def grid(rows):
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return [columns, *([row.get(column, "") for column in columns] for row in rows)]


def save(name, content, encoding="utf-8", **dialect):
    """Text, a grid of cells, rows by column or, for a workbook, a grid for each title."""
    if isinstance(content, str):
        Path(name).write_bytes(content.encode(encoding))
        return name
    if isinstance(content, list) and isinstance(content[0], dict):
        content = grid(content)
    if name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, cells in (content if isinstance(content, dict) else {"Sheet1": content}).items():
            sheet = book.create_sheet(title)
            for row in cells:
                sheet.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
        book.save(name)
    else:
        with Path(name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows(content)
    return name


def config(text="", game="dogpark", players=("heuristic",) * 3):
    return save("c.toml", f'game = "{game}"\nplayers = {list(players)}\n{text}')


def plan_with(*assignments, text="", game="dogpark", **options):
    return plan_from(Path(config(text, game)), assignments, **options)


def faults_of(*assignments, **options):
    """A line for each."""
    with pytest.raises(InputError) as refusal:
        plan_with(*assignments, **options)
    lines = [line.strip() for line in str(refusal.value).splitlines()]
    return lines[1:] or lines
