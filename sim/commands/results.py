"""A saved run, as frames for notebooks."""

import warnings
from functools import cached_property
from pathlib import Path
from typing import Any

import polars as pl

from analysis.format.logs import read_parquet
from analysis.format.partial import partial_notice
from analysis.topics import Tables, analyze
from sim.cli.options import as_bad_input, opened
from sim.cli.report import save_report
from sim.core.errors import InputError, unknown


class Results:
    """The logs of a run, and the tables that they give. Frames are polars', or with pandas=True pandas'."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        with opened(self.path) as run:
            self.config: dict[str, Any] = run.config
        self._run = run
        self.partial = partial_notice(run)
        """What an unfinished run lacks, in words. None if it is whole."""
        if self.partial:
            warnings.warn(f"{self.path}: {self.partial}", stacklevel=3)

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
        with as_bad_input(self.path):
            files = self._logs[self._known("log", name, self.log_names)]
            frame = pl.concat(map(read_parquet, sorted(files)), how="diagonal_relaxed")
        return _as_pandas(frame) if pandas else frame

    def write_report(self) -> Path:
        """Save the tables, the charts and report.html in the run's folder, and give the page's path."""
        with as_bad_input(self.path):
            return save_report(self._run, self._tables)

    @cached_property
    def _tables(self) -> Tables:
        with as_bad_input(self.path):
            return analyze(self._run)

    @cached_property
    def _logs(self) -> dict[str, list[Path]]:
        logs: dict[str, list[Path]] = {}
        for series, tables in self._run.series():
            for folder in (series.path / table for table in tables if series.games):
                logs.setdefault(self._name_of(folder), []).extend(folder / name for name in series.chunks)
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
