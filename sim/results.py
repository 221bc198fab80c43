"""A saved run, as frames for notebooks."""

from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from analysis.logs import read_parquet
from analysis.topics import Tables, analyze
from sim.cli.options import opened
from sim.cli.report import save_report
from sim.core.errors import InputError, unknown


class Results:
    """The logs of a run, and the tables that they give. Frames are polars', or with pandas=True pandas'."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        with opened(self.path) as run:
            self.config: dict[str, Any] = run.config

    def __repr__(self) -> str:
        return f"sim.open_run({str(self.path)!r})"

    @property
    def table_names(self) -> list[str]:
        return sorted(self._tables)

    @property
    def log_names(self) -> list[str]:
        """The line-up's, such as "players", and the studies', such as "cards/forks"."""
        return sorted(self._logs)

    def table(self, name: str, *, pandas: bool = False) -> Any:
        """A table of the analysis, such as "win_rates" or "card_values", worked out from the logs."""
        frame = self._tables[self._known("table", name, self.table_names)]
        return _as_pandas(frame) if pandas else frame.clone()

    def log(self, name: str, *, pandas: bool = False) -> Any:
        """All the rows of a log, in memory."""
        with opened(self.path):
            files = self._logs[self._known("log", name, self.log_names)]
            frame = pl.concat(map(read_parquet, files), how="diagonal_relaxed")
        return _as_pandas(frame) if pandas else frame

    def write_report(self) -> Path:
        """Save the tables, the charts and report.html in the run's folder, and give the page's path."""
        with opened(self.path) as run:
            return save_report(run, self._tables)

    @cached_property
    def _tables(self) -> Tables:
        with opened(self.path) as run:
            return analyze(run)

    @cached_property
    def _logs(self) -> dict[str, list[Path]]:
        """A chunk is whole once its file of games is written, which comes last."""
        logs: dict[str, list[Path]] = {}
        for games in sorted(self.path.rglob("games/*.parquet")):
            for table in ("games", "players", "cards", "moves"):
                if (folder := games.parents[1] / table).is_dir():
                    logs.setdefault(self._name_of(folder), []).append(folder / games.name)
        for forks in sorted(self.path.rglob("forks/*.parquet")):
            logs.setdefault(self._name_of(forks.parent), []).append(forks)
        return logs

    def _name_of(self, folder: Path) -> str:
        return "/".join(part for part in folder.relative_to(self.path).parts if part != "studies")

    def _known(self, what: str, name: str, names: list[str]) -> str:
        if name not in names:
            raise InputError(f"{self.path}: {unknown(what, name, names, f'`.{what}_names`')}")
        return name


def _as_pandas(frame: pl.DataFrame) -> Any:
    """Polars' own conversion needs pyarrow, a large library that nothing else here does."""
    import pandas as pd

    return pd.DataFrame({each.name: each.to_numpy() if each.dtype.is_numeric() else each.to_list() for each in frame})
