"""Writing a run folder. Every file appears whole or not at all. docs/runs.md gives the format."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import Any

import polars as pl

from analysis.files import whole_file, write_csv
from analysis.logs import FORMAT_VERSION, STUDY_FILE, study_folder
from sim import __version__
from sim.core.components import Components
from sim.core.components_blame import cell_key
from sim.core.errors import InputError
from sim.run.config_text import sheet_sections
from sim.run.parquet import write_parquet
from sim.run.plan import Plan
from sim.run.sheets.files import SHEET_SECTIONS, for_others
from sim.run.worker import Frames
from strategies.spec import Spec

DEFAULT_PARENT = Path("runs")


@dataclass(frozen=True)
class Study:
    """What a run records of a study before any game is played."""

    name: str
    config: dict[str, Any]
    """Its section, with the defaults filled in."""
    specs: Mapping[str, Spec]
    description: dict[str, Any]
    """The content of its study.json."""


class RunFolder:
    def __init__(self, plan: Plan, path: Path | None, studies: Sequence[Study] = (), line_up: bool = True) -> None:
        """`line_up` says whether the plan's own games are to be played, or only the studies."""
        self.plan, self.studies = plan, studies
        self.planned = plan.games if line_up else 0
        self.path = claim_folder(path, plan.config.name, "components")
        specs = {text: plan.specs[text] for text in plan.line_up if line_up}
        specs |= {text: spec for study in studies for text, spec in study.specs.items()}
        with _writing(self.path):
            self.copies = _copy_files(self.path, specs)
            self._write_description()

    def write_chunk(self, games: range, frames: Mapping[str, pl.DataFrame]) -> None:
        write_logs(self.path, games, frames)

    def write_progress(self, played: int) -> None:
        plan, settings = self.plan, self.plan.config.settings
        resolved = {"game": plan.game.name, "players": plan.line_up, "games": plan.games, "variants": plan.variants}
        changes = {key: plan.components.cell(key) for key in _set_keys(plan.components)}
        sections: dict[str, Any] = {name: {} for name in SHEET_SECTIONS} | sheet_sections(plan.config, for_others)
        sections |= {"set": changes} | {study.name: study.config for study in self.studies}
        manifest = {
            "format_version": FORMAT_VERSION,
            "package_version": __version__,
            "rules_version": plan.game.rules_version,
            "config": settings.model_dump() | resolved | sections,
            "arguments": list(plan.config.arguments),
            "rotations": plan.rotations,
            "progress": {"planned": self.planned, "played": played},
            "studies": [study.name for study in self.studies],
            "strategy_files": self.copies,
        }
        _write_json(self.path / "run.json", manifest)

    def write_study(self, study: Study) -> None:
        _write_json(study_folder(self.path, study.name) / STUDY_FILE, study.description)

    def _write_description(self) -> None:
        game, components = self.plan.game, self.plan.components
        kinds = game.forks.kinds if game.forks else ()
        about = {
            "title": game.title,
            "variants": {name: game.box.variants[name].summary for name in self.plan.variants},
            "printed": {key: components.cell(key, as_printed=True) for key in _set_keys(components)},
            "sheet_changes": _sheet_changes(components),
            "rulings": game.box.rulings,
            "valued_kinds": {kind.name: kind.against for kind in kinds if kind.rows(components)},
        }
        _write_json(self.path / "about.json", about | game.about(components))
        for table, rows in components.cells.items():
            columns = dict.fromkeys(game.box.columns(table), pl.String)
            cells = pl.DataFrame(list(rows.values()), schema=columns).select(pl.all().replace("", None))
            write_csv(cells, self.path / "components" / f"{table}.csv")
        for study in self.studies:
            self.write_study(study)
        self.write_progress(0)


@dataclass(frozen=True)
class StudyLogs:
    """Takes the place of the run folder for one crew's games in a study."""

    path: Path
    prefix: str
    """Of its files' names."""
    mark: Callable[[Frames], Frames]
    """Gives the tables to keep, with the study's own columns."""
    write_progress: Callable[[int], None]

    def write_chunk(self, games: range, frames: Frames) -> None:
        write_logs(self.path, games, self.mark(frames), self.prefix)


def _set_keys(components: Components) -> list[str]:
    return [key for key, change in components.changes.items() if not change.by_variant]


def _sheet_changes(components: Components) -> dict[str, Any]:
    """For each table that sheets make differ from the printed one. A cell that a change then sets is left to that."""
    found = {}
    for table, differences in components.tables.differences.items():
        keys = {cell_key(table, *cell): printed for cell, printed in differences.cells.items()}
        cells = {
            key: {"value": components.cell(key), "printed": keys[key]} for key in keys if key not in components.changes
        }
        if cells or differences.added or differences.removed or differences.reordered:
            found[table] = asdict(differences) | {"cells": cells}
    return found


def write_logs(folder: Path, games: range, frames: Mapping[str, pl.DataFrame], prefix: str = "") -> None:
    """The file in games/ comes last, so a chunk that is listed there is complete in every table."""
    for table in sorted(frames, key=lambda name: name == "games"):
        path = folder / table / f"{prefix}{games.start:010}-{games.stop - 1:010}.parquet"
        with whole_file(path, scratch=folder) as file:
            write_parquet(frames[table], file)


def _write_json(path: Path, content: dict[str, Any]) -> None:
    with whole_file(path) as file:
        file.write(json.dumps(content, indent=2, ensure_ascii=False).encode() + b"\n")


def _copy_files(run: Path, specs: Mapping[str, Spec]) -> dict[str, dict[str, str]]:
    """For each strategy that plays from files, where each one's copy is. Unlike files of one name are numbered."""
    copies: dict[str, dict[str, str]] = {}
    kept: dict[str, tuple[str, bytes]] = {}  # by name in lower case, which is all that some disks tell apart
    for text, spec in specs.items():
        for name, content in spec.files.items():
            own = Path(Path(name).name)
            for free in chain([own.name], (f"{own.stem}-{number}{own.suffix}" for number in count(2))):
                copy, held = kept.setdefault(free.casefold(), (f"strategies/{free}", content))
                if held == content:
                    break
            copies.setdefault(text, {})[name] = copy
    for copy, content in kept.values():
        with whole_file(run / copy) as file:
            file.write(content)
    return copies


def claim_folder(path: Path | None, name: str, inner: str) -> Path:
    """A new or empty folder, with one folder made inside it. Without a path, one under runs/ with the name and time."""
    with _writing(path or DEFAULT_PARENT):
        path = path or _new_dated(name)
        taken = InputError(f"{path}: this is not an empty folder, and a run never overwrites. Give --out a new name.")
        if path.exists() and (not path.is_dir() or any(path.iterdir())):
            raise taken
        path.mkdir(parents=True, exist_ok=True)
        try:
            (path / inner).mkdir()  # of two runs that start at once, only one can do this
        except FileExistsError:
            raise taken from None
    return path


def _new_dated(name: str) -> Path:
    DEFAULT_PARENT.mkdir(exist_ok=True)
    stem = f"{name}-{datetime.now():%Y%m%d-%H%M%S}"
    names = chain([stem], (f"{stem}-{attempt}" for attempt in count(2)))
    while True:
        with suppress(FileExistsError):
            path = DEFAULT_PARENT / next(names)
            path.mkdir()
            return path


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        reason = str(error.strerror).lower()
        raise InputError(
            f"{path}: cannot write the run there ({reason}). Give --out a folder that you can write to."
        ) from None
