"""Gives a saved run to Python programs as data frames."""

import warnings
from dataclasses import dataclass
from functools import cached_property
from os import PathLike
from pathlib import Path
from typing import Any

import polars as pl

from analysis.format.layout import STUDIES_FOLDER
from analysis.format.logs import read_parquet
from analysis.format.partial import partial_notice
from analysis.format.run import Run
from sim.commands.report import Analysis, all_tables, as_input_error, save_report
from sim.core.errors import InputError, unknown


@dataclass(frozen=True)
class Summary:
    """What the command line prints once a command has played."""

    folder: Path
    """The run's folder, as the user named it."""
    analysis: Analysis | None
    """This is None if no report was asked for."""
    next_step: str = ""


class Results:
    """The logs of a run, and the tables that they give. Frames are polars', or pandas' with `pandas=True`."""

    def __init__(self, path: Path, summary: Summary | None = None) -> None:
        """Open a run. Its logs are checked for damage, unless a command has just played it and gives its summary."""
        self.path = path.absolute()
        """The run's folder."""
        with as_input_error(self.path):
            self._run = Run(self.path)
            if summary is None:
                self._run.check()
        self._summary = summary or Summary(path, None)
        self.config: dict[str, Any] = self._run.config.as_dict()
        """The config that the run was played with."""
        self.partial = partial_notice(self._run)
        """What an unfinished run lacks, in words. This is None if the run is whole."""
        if self.partial:
            warnings.warn(f"{self.path}: {self.partial}", stacklevel=3)

    def __repr__(self) -> str:
        return f"sim.open_run({str(self.path)!r})"

    @property
    def table_names(self) -> list[str]:
        """The names of the tables that this run has."""
        return sorted(self._tables)

    @property
    def log_names(self) -> list[str]:
        """The names of this run's logs: the line-up's, such as "players", and the studies', such as "cards/forks"."""
        return sorted(self._logs)

    def table(self, name: str, *, pandas: bool = False) -> Any:
        """Return a table of the analysis, such as "win_rates" or "card_values", worked out from the logs."""
        frame = self._tables[self._known("table", name, self.table_names)]
        return _as_pandas(frame) if pandas else frame.clone()

    def log(self, name: str, *, pandas: bool = False) -> Any:
        """Return all the rows of a log, in memory."""
        with as_input_error(self.path):
            files = self._logs[self._known("log", name, self.log_names)]
            frame = pl.concat(map(read_parquet, sorted(files)), how="diagonal_relaxed")
        return _as_pandas(frame) if pandas else frame

    def write_report(self) -> Path:
        """Save the tables, the charts and report.html in the run's folder, and return the page's path."""
        with as_input_error(self.path):
            return save_report(self._run, self._tables)

    @cached_property
    def _tables(self) -> dict[str, pl.DataFrame]:
        if self._summary.analysis:
            return self._summary.analysis.tables
        with as_input_error(self.path):
            return all_tables(self._run)

    @cached_property
    def _logs(self) -> dict[str, list[Path]]:
        logs: dict[str, list[Path]] = {}
        for series, tables in self._run.all_logs():
            for folder in (series.path / table for table in tables if series.games):
                logs.setdefault(self._name_of(folder), []).extend(folder / name for name in series.chunks)
        return logs

    def _name_of(self, folder: Path) -> str:
        return "/".join(part for part in folder.relative_to(self.path).parts if part != STUDIES_FOLDER)

    def _known(self, what: str, name: str, names: list[str]) -> str:
        if name not in names:
            raise InputError(f"{self.path}: {unknown(what, name, names, f'`.{what}_names`')}")
        return name


def open_run(path: str | PathLike[str]) -> Results:
    """Open a run that any command saved. This writes nothing in its folder, and executes nothing from it."""
    return Results(Path(path))


def summary_of(results: Results) -> Summary:
    """Return what the command line prints about a run. It is no member of Results, whose members are public."""
    return results._summary


def _as_pandas(frame: pl.DataFrame) -> Any:
    """Convert a frame without Polars' own conversion, which needs pyarrow, a large library."""
    import pandas as pd

    return pd.DataFrame({each.name: each.to_numpy() if each.dtype.is_numeric() else each.to_list() for each in frame})
