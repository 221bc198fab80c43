"""Sheets and configs, as the tests of them write them."""

import csv
import zipfile
from html import escape
from pathlib import Path

import openpyxl
import pytest

from sim.core.errors import InputError
from sim.run.games import load_game
from sim.run.plan import load_plan


def printed(table, game="dogpark"):
    return load_game(game).game.printed_tables.read(table)


def grid(rows):
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return [columns, *([row.get(column, "") for column in columns] for row in rows)]


def save(name, content, encoding="utf-8", hidden=(), **dialect):
    """Text, a grid of cells, rows by column or, for a workbook, a grid for each title."""
    if isinstance(content, str):
        Path(name).write_bytes(content.encode(encoding))
        return name
    if isinstance(content, list) and isinstance(content[0], dict):
        content = grid(content)
    worksheets = content if isinstance(content, dict) else {"Sheet1": content}
    if name.endswith(".ods"):
        save_ods(name, {title: "".join(map(ods_row, cells)) for title, cells in worksheets.items()}, hidden)
    elif name.endswith(".xls"):
        import xlwt

        book = xlwt.Workbook()
        for title, cells in worksheets.items():
            sheet = book.add_sheet(title)
            sheet.visibility = int(title in hidden)
            for number, row in enumerate(cells):
                for at, cell in enumerate(row):
                    if cell == "#REF!":
                        sheet.row(number).set_cell_error(at, cell)
                    else:
                        sheet.write(number, at, int(cell) if cell.isdigit() else cell)
        book.save(name)
    elif name.endswith(".xlsx"):
        book = openpyxl.Workbook()
        book.remove(book.active)
        for title, cells in worksheets.items():
            sheet = book.create_sheet(title)
            sheet.sheet_state = "hidden" if title in hidden else "visible"
            for row in cells:
                sheet.append([int(cell) if str(cell).isdigit() else cell or None for cell in row])
        book.save(name)
    else:
        with Path(name).open("w", encoding=encoding, newline="") as file:
            csv.writer(file, **dialect).writerows(content)
    return name


def ods_row(cells):
    """A cell that starts with < is XML already."""

    def xml(cell):
        if cell.startswith("<") or not cell:
            return cell or "<table:table-cell/>"
        kind = f'"float" office:value="{cell}"' if cell.isdigit() else '"string"'
        if cell == "#REF!":
            kind = '"string" office:string-value="" table:formula="of:=#REF!" calcext:value-type="error"'
        return f"<table:table-cell office:value-type={kind}><text:p>{escape(cell)}</text:p></table:table-cell>"

    return f"<table:table-row>{''.join(map(xml, cells)) or xml('')}</table:table-row>"


def save_ods(name, rows_by_title, hidden=()):
    spaces = " ".join(f'xmlns:{each}="urn:{each}"' for each in ("office", "table", "text", "style", "calcext"))
    styles = "".join(
        f'<style:style style:name="{shown}" style:family="table">'
        f'<style:table-properties table:display="{shown}"/></style:style>'
        for shown in ("true", "false")
    )
    tables = "".join(
        f'<table:table table:name="{title}" table:style-name="{str(title not in hidden).lower()}">{rows}</table:table>'
        for title, rows in rows_by_title.items()
    )
    with zipfile.ZipFile(name, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:automatic-styles>{styles}</office:automatic-styles>"
            f"<office:body><office:spreadsheet>{tables}</office:spreadsheet></office:body></office:document-content>",
        )
    return name


def config(text="", game="dogpark", players=("heuristic",) * 3):
    return save("c.toml", f'game = "{game}"\nplayers = {list(players)}\n{text}')


def plan_with(*assignments, text="", game="dogpark", **options):
    return load_plan(Path(config(text, game)), assignments, **options)


def faults_of(*assignments, **options):
    """A line for each."""
    with pytest.raises(InputError) as refusal:
        plan_with(*assignments, **options)
    lines = [line.strip() for line in str(refusal.value).splitlines()]
    return lines[1:] or lines
