"""Writes the working folder of `sim init`. A game's starter config says which sheets the folder has."""

import csv
import io
import os
import tomllib
from collections.abc import Iterable, Mapping
from contextlib import suppress
from pathlib import Path

from sim.core.components.cells import Spellings
from sim.core.contract.game import Game
from sim.core.errors import InputError, unknown
from sim.run.config.sheet_files import ADD, COMPONENTS
from sim.run.games import GAMES, load_game

CONFIG = "config.toml"
STRATEGY = "my_bot.py"
CUSTOM = "custom"
EXAMPLE = Path(__file__).parents[1] / CUSTOM / "starter"
EXAMPLE_FILES = {CONFIG: CONFIG, "my_game.py": "my_game.py.txt", "cards.csv": "cards.csv"}


class StarterFiles:
    """Holds the contents of a new working folder for one game."""

    def __init__(self, name: str) -> None:
        if not (found := Spellings([*GAMES, CUSTOM]).find(name)):
            raise InputError(unknown("game", name, [*GAMES, CUSTOM]))
        self.contents = {CONFIG: "who plays, and with which sheets"}
        """This says what each part of the folder is for."""
        if found == CUSTOM:
            self._take_example()
        else:
            self._take_game(load_game(found).game)

    def _take_example(self) -> None:
        self.title = "a game of your own"
        self.files = {name: (EXAMPLE / source).read_bytes() for name, source in EXAMPLE_FILES.items()}
        self.contents |= {
            "my_game.py": "the rules of a small card game, to replace with yours",
            "cards.csv": "its cards",
        }

    def _take_game(self, game: Game) -> None:
        self.title = game.title
        printed_tables, source = game.printed_tables, game.printed_tables.folder / "starter"
        self.files = {CONFIG: (source / CONFIG).read_bytes(), STRATEGY: (source / f"{STRATEGY}.txt").read_bytes()}
        config = tomllib.loads(self.files[CONFIG].decode())
        for table, file in config[COMPONENTS].items():
            self.files[file] = _sheet(printed_tables.columns(table), printed_tables.cells[table].values())
        for table, file in config[ADD].items():
            self.files[file] = _sheet(printed_tables.columns(table), [])
        self.contents |= {
            "components/": "the printed tables: edit them in a spreadsheet",
            **{file: f"a row for each of your own {table}" for table, file in config[ADD].items()},
            STRATEGY: "a strategy in Python, to start your own from",
        }

    def write(self, folder: Path) -> None:
        """Write all of the files, or none of them if any exists or cannot be written."""
        if taken := [name for name in self.files if os.path.lexists(folder / name)]:
            more = f" and {len(taken) - 1} more of its files are" if len(taken) > 1 else " is"
            raise InputError(f"{folder}: {taken[0]}{more} there already, so nothing was written. Name a new folder.")
        made: list[Path] = []
        try:
            for name, content in self.files.items():
                for parent in reversed((folder / name).parents):
                    if not parent.is_dir():
                        parent.mkdir()
                        made.append(parent)
                with (folder / name).open("xb") as file:
                    made.append(folder / name)
                    file.write(content)
        except BaseException as error:
            for path in reversed(made):
                with suppress(OSError):
                    path.rmdir() if path.is_dir() else path.unlink()
            if not isinstance(error, OSError):
                raise
            reason = "a file is in the way" if isinstance(error, FileExistsError) else str(error.strerror).lower()
            raise InputError(f"{folder}: cannot write there ({reason}). Name a folder that you can write to.") from None


def _sheet(columns: Iterable[str], rows: Iterable[Mapping[str, str]]) -> bytes:
    """Return a CSV file. It starts with a byte order mark, without which Excel would not read it as UTF-8."""
    text = io.StringIO()
    writer = csv.DictWriter(text, list(columns))
    writer.writeheader()
    writer.writerows(rows)
    return text.getvalue().encode("utf-8-sig")
