"""From a config's files to sheets."""

import csv

from sim.core.components import Box, Sheet
from sim.run.config import Config
from sim.run.sheets.files import ADD, from_here


def read_sheets(config: Config, box: Box) -> list[Sheet]:
    sheets = []
    for key, paths in config.sheet_files.items():
        section, _, table = key.partition(".")
        for path in paths:
            with path.open(encoding="utf-8-sig", newline="") as file:
                sheets.append(Sheet(table, list(csv.DictReader(file)), from_here(path), section == ADD))
    return sorted(sheets, key=lambda sheet: sheet.adds)
