"""Writing a run folder. Every file appears whole or not at all. docs/runs.md gives the format."""

import json
from collections.abc import Mapping
from contextlib import suppress
from datetime import datetime
from itertools import chain, count
from pathlib import Path
from typing import Any

import polars as pl

from analysis.files import whole_file, write_csv
from analysis.run import FORMAT_VERSION
from sim import __version__
from sim.core.errors import InputError
from sim.run.plan import Plan

DEFAULT_PARENT = Path("runs")


class RunFolder:
    def __init__(self, plan: Plan, path: Path | None) -> None:
        """Claim a new or empty folder; without a path, one under runs/ named for the config and the time."""
        self.plan = plan
        self.path = path or DEFAULT_PARENT
        try:
            self.path = _claim(path) if path else _claim_dated(plan.config.name)
            self._write_description()
        except OSError as error:
            raise InputError(
                f"{self.path}: cannot write the run there ({str(error.strerror).lower()}). "
                "Give --out a folder that you can write to."
            ) from None

    def write_chunk(self, games: range, frames: Mapping[str, pl.DataFrame]) -> None:
        """The file in games/ comes last, so a chunk that is listed there is complete in every table."""
        for table in sorted(frames, key=lambda name: name == "games"):
            path = self.path / table / f"{games.start:010}-{games.stop - 1:010}.parquet"
            with whole_file(path, scratch=self.path) as file:
                frames[table].write_parquet(file, compression="zstd", compression_level=1)

    def write_progress(self, played: int) -> None:
        plan, settings = self.plan, self.plan.config.settings
        resolved = {"game": plan.game.name, "players": plan.line_up, "games": plan.games, "variants": plan.variants}
        cells = {key: value for key, value, _ in plan.components.listing()}
        changes = {change.key: cells[change.key] for change in plan.config.changes}
        manifest = {
            "format_version": FORMAT_VERSION,
            "package_version": __version__,
            "rules_version": plan.game.rules_version,
            "config": settings.model_dump() | resolved | {"set": changes},
            "rotations": plan.rotations,
            "progress": {"planned": plan.games, "played": played},
        }
        self._write_json("run.json", manifest)

    def _write_description(self) -> None:
        game, components = self.plan.game, self.plan.components
        about = {
            "title": game.title,
            "variants": {name: game.box.variants[name].summary for name in self.plan.variants},
            "printed": {change.key: components.printed[change.key] for change in self.plan.config.changes},
            "rulings": game.box.rulings,
        }
        self._write_json("about.json", about | game.about(components))
        for table, rows in components.cells.items():
            cells = pl.DataFrame(list(rows.values())).select(pl.all().replace("", None))
            write_csv(cells, self.path / "components" / f"{table}.csv")
        self.write_progress(0)

    def _write_json(self, name: str, content: dict[str, Any]) -> None:
        with whole_file(self.path / name) as file:
            file.write(json.dumps(content, indent=2, ensure_ascii=False).encode() + b"\n")


def _claim(path: Path) -> Path:
    taken = InputError(f"{path}: this is not an empty folder, and a run never overwrites. Give --out a new name.")
    if path.exists() and (not path.is_dir() or any(path.iterdir())):
        raise taken
    path.mkdir(parents=True, exist_ok=True)
    try:
        (path / "components").mkdir()  # of two runs that start at once, only one can do this
    except FileExistsError:
        raise taken from None
    return path


def _claim_dated(name: str) -> Path:
    DEFAULT_PARENT.mkdir(exist_ok=True)
    stem = f"{name}-{datetime.now():%Y%m%d-%H%M%S}"
    names = chain([stem], (f"{stem}-{attempt}" for attempt in count(2)))
    while True:
        with suppress(FileExistsError):
            path = DEFAULT_PARENT / next(names)
            path.mkdir()
            return _claim(path)
