"""What a run folder holds of its game and its strategies. Nothing outside the folder is read, whatever it names."""

import csv
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from analysis.format.about import About, CustomGame
from analysis.format.errors import CURE, RunError, check_is_run, damaged
from analysis.format.files import FORMULA
from analysis.format.layout import ABOUT_FILE, COMPONENTS_FOLDER, MANIFEST_FILE, STUDIES_FOLDER, components_file
from analysis.format.manifest import RunManifest
from sim import __version__
from sim.core.components import RULES, Components, Sheet
from sim.core.components.printed import SEATS
from sim.core.datatypes.records import Record
from sim.core.errors import InputError
from sim.run.config.settings import Settings
from sim.run.custom.code import GameCode
from sim.run.custom.game import custom_game
from sim.run.custom.tables import CustomTables, Table
from sim.run.games import GAMES, load_game
from strategies.built_in import STRATEGIES
from strategies.catalog import FILE, NAME_AND_PARAMETER
from strategies.contract import GameHeuristics
from strategies.parameters import split_parameters
from strategies.plugins.spec import PluginSpec, parse_module, stored_plugin
from strategies.spec import Spec
from strategies.weights import WeightsFile

FIRST_FORMAT_WITH_SEATS = 5
PLAY_AGAIN = "Play the run again, and its logs will hold every choice."


@contextmanager
def reading(path: Path) -> Iterator[None]:
    """Report any content of the wrong shape in this block as damage to that file."""
    try:
        yield
    except (OSError, LookupError, TypeError, ValueError, AttributeError, csv.Error):
        raise damaged(path) from None


class SavedRun:
    """A run folder, opened for a replay."""

    def __init__(self, path: Path) -> None:
        self.path = path
        check_is_run(path)
        self.manifest = RunManifest.read(self.inside(path / MANIFEST_FILE))

    def inside(self, file: Path) -> Path:
        """Return the path if it is a file inside the run folder, and otherwise refuse it."""
        try:
            is_inside = file.resolve().is_relative_to(self.path.resolve())
        except (OSError, RuntimeError, ValueError):
            raise damaged(self.path / MANIFEST_FILE) from None
        if not is_inside:
            raise RunError(f"{file}: this leads outside the run folder, so it is not read. {CURE}")
        if not file.is_file():
            raise damaged(file)
        return file

    @cached_property
    def about(self) -> About:
        return About.read(self.inside(self.path / ABOUT_FILE))

    def changes(self) -> list[str]:
        """List how the run's tables differ from the printed ones, apart from its variants."""
        sheets = [f"a sheet of {table}" for table in self.about.sheet_changes]
        return [*sheets, *(f"{key} = {value}" for key, value in self.manifest.config.set.items())]

    def sub_runs(self) -> list[Path]:
        """Return the runs that studies keep inside this one."""
        patterns = (f"{STUDIES_FOLDER}/{'*/' * depth}{MANIFEST_FILE}" for depth in (1, 2, 3))
        return sorted(file.parent for pattern in patterns for file in self.path.glob(pattern))

    def settings(self, players: Sequence[str]) -> Settings:
        with reading(self.path / MANIFEST_FILE):
            kept = self.manifest.config.model_dump(include={"game", "seed", "variants", "solo_objective"})
            return Settings(**kept, players=list(players))

    def heuristics(self, allow_plugins: bool = False) -> GameHeuristics:
        """Load the run's game. A run that was played by later rules than ours is refused."""
        name, version = self.manifest.config.game, self.manifest.rules_version
        if name not in GAMES and self.about.custom:
            return self._custom_game(self.about.custom, allow_plugins)
        if name not in GAMES:
            raise RunError(f'{self.path}: Parkbench {__version__} has no game "{name}". Upgrade Parkbench.')
        heuristics, release = load_game(name), self.manifest.package_version
        if not 1 <= version <= heuristics.game.rules_version:
            raise RunError(
                f"{self.path}: this run was played by version {version} of the rules of {heuristics.game.title}, and "
                f"this Parkbench has version {heuristics.game.rules_version}, in which the same moves may give another "
                f"game. Replay it with Parkbench {release} or later."
            )
        return heuristics

    def _custom_game(self, about: CustomGame, is_allowed: bool) -> GameHeuristics:
        """Run the copy that the run keeps of a designer's game, or else the installed module that it names."""
        name = self.manifest.config.game
        file, _, class_name = name.rpartition(":")
        copies = self.manifest.strategy_files.get(name, {})
        copy = self.inside(self.path / next(iter(copies.values()))).resolve() if copies else None
        if not is_allowed:
            code = f"stored in {copy}" if copy else f"of the installed module {file}"
            raise RunError(
                f"{self.path}: replaying this game would run the code {code}, with all your rights. "
                "If you trust that code, add --allow-plugins."
            )
        with reading(self.path / ABOUT_FILE):
            if copy and file in copies:
                origin = stored_plugin(copy, copy.read_bytes(), class_name, "").origin
            else:
                home = [copy.parents[next(iter(copies)).count("/")]] if copy else []
                origin = parse_module(file, class_name, "", home).origin
        return custom_game(GameCode(origin, class_name), self._custom_tables(about))

    def _custom_tables(self, about: CustomGame) -> tuple[Table, ...]:
        tables = tuple(
            Table(table, tuple(columns.items()), tuple(tuple(row.items()) for row in self._sheet(table).rows))
            for table, columns in about.columns.items()
        )
        with reading(self.path / ABOUT_FILE):
            CustomTables(tables)
        return tables

    def components(self, settings: Settings) -> Components:
        """Return the tables that the run was played with. This runs none of a custom game's code."""
        if not self.about.custom:
            return self.tables(self.heuristics(), settings)[0]
        with reading(self.path / COMPONENTS_FOLDER):
            return Components(CustomTables(self._custom_tables(self.about.custom)), len(settings.players))

    def tables(self, heuristics: GameHeuristics, settings: Settings) -> tuple[Components, Record]:
        """Build the tables that the run was played with, under the rules that were in force then."""
        game = heuristics.game
        rules, earlier = self._sheet(RULES), game.earlier_rules.get(self.manifest.rules_version, {})
        rules = replace(rules, rows=[*rules.rows, *({"id": name, "value": value} for name, value in earlier.items())])
        lacks = SEATS if self.manifest.format_version < FIRST_FORMAT_WITH_SEATS else None
        sheets = [*(self._sheet(kind.table) for kind in game.printed_tables.row_types if kind.table != lacks), rules]
        try:
            components = Components(game.printed_tables, len(settings.players), (), settings.solo_objective, sheets)
            if settings.solo_objective not in ("all", *game.solo_objectives(components)):
                raise InputError(f'there is no Solo Objective "{settings.solo_objective}".')
            return components, game.pack_tables(components)
        except InputError as error:
            raise RunError(f"{self.path / COMPONENTS_FOLDER}: these tables are damaged. {CURE}\n{error}") from None

    def spec(self, text: str) -> Spec:
        """Return a strategy, with the run's copy of any file that it names. None of its code is run."""
        name, parameters = (part.strip() for part in re.split("[:,]", f"{text}:", maxsplit=1))
        if kind := STRATEGIES.get(name.lower()):
            values = {key.lower(): value for key, value in split_parameters(parameters).items()}
            own = {"weights": WeightsFile.read(self._copy(text))} if values.pop("weights", None) else {}
            with reading(self.path / MANIFEST_FILE):
                return kind.model_validate(values).model_copy(update=own)
        return self._plugin(text)

    def _plugin(self, text: str) -> PluginSpec:
        found = FILE.fullmatch(text.strip())
        if not found or not found["name"] or NAME_AND_PARAMETER.match(found["file"]):
            raise RunError(
                f'{self.path}: this game has no logged moves, and "{text}" is a plug-in of which a run keeps no copy. '
                f"A replay runs nothing from outside the run. {PLAY_AGAIN}"
            )
        copy = self._copy(text).resolve()
        with reading(copy):
            return stored_plugin(copy, copy.read_bytes(), found["name"], found["parameters"] or "")

    def _copy(self, text: str) -> Path:
        copies = list(self.manifest.strategy_files.get(text, {}).values())
        if not copies:
            raise RunError(f'{self.path}: this run has no copy of the file that "{text}" played from. {PLAY_AGAIN}')
        return self.inside(self.path / copies[0])

    def _sheet(self, table: str) -> Sheet:
        path = self.inside(components_file(self.path, table))
        with reading(path), path.open(encoding="utf-8-sig", newline="") as file:
            header, *rows = [[_unescaped(cell) for cell in row] for row in csv.reader(file)] or [[]]
            return Sheet(table, [dict(zip(header, row, strict=True)) for row in rows if row], str(path))


def _unescaped(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and re.match(FORMULA, cell) else cell
