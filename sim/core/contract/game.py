"""The game contract: all that the runner, the strategies and the commands know of a game."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.components import Components, PrintedTables
from sim.core.contract.engine import Engine, Position, StopFlag
from sim.core.contract.forks import Forks
from sim.core.datatypes.records import Record


@dataclass(frozen=True)
class Game:
    name: str
    title: str
    rules_version: int
    """Raised whenever the same deal and moves could give a different game."""
    player_counts: range
    printed_tables: PrintedTables

    build_tables: Callable[[Components], Record]
    """Check the components against each other and the engine's limits, and lay them out for compiled code."""
    state_type: type[Position]
    log_type: type[Record]

    # The compiled functions, each described on `Engine`.
    set_up: Callable[..., None]
    list_moves: Callable[..., None]
    apply: Callable[..., None]
    score: Callable[..., None]
    resample: Callable[..., None]
    detail: Callable[..., int]
    export: Callable[..., bool]
    check: Callable[..., None]
    """Compiled, and for tests: takes the state and the parts, and raises AssertionError if an invariant is broken."""

    name_move: Callable[[Components, int], tuple[str, str]]
    """The kind of a detailed move, and the move in the rules' words."""
    catalog: Callable[[Components], Any]
    """Returns the game's `sim.core.text.catalog.Catalog`: its cards, with their names and texts."""
    narrator_type: type[Any]
    """The game's subclass of `sim.core.text.narrator.Narrator`, which puts positions and moves into words."""
    view_type: type[Any]
    """The game's subclass of `sim.core.view.base.View`, which a strategy written in Python sees."""
    move_type: type[Any]
    """The game's subclass of `sim.core.view.base.Move`, which such a strategy chooses among."""
    flush_log: Callable[[Components, Any], Mapping[str, pl.DataFrame]]
    """Empty the log record into the game's own columns of `games`, `players` and `cards`.

    The first two have a row per game and per seat, in order. In `cards`, `game` counts from the log's first game.
    """
    about: Callable[[Components], dict[str, Any]]
    """What the analysis must know to read the logs. docs/reference/run-folder.md gives the keys."""
    forks: Forks | None = None
    """Without them, the game's cards cannot be valued."""
    solo_objectives: Callable[[Components], list[str]] = lambda _components: []
    """The ids that the config key `solo_objective` accepts."""
    canonical_moves: Callable[[NDArray[np.int64]], NDArray[np.int64]] = lambda detailed: detailed
    """For each detailed move, one of the same name. The fewer that differ, the faster moves are logged."""
    earlier_rules: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """For each earlier rules version, the rows of `rules` that its runs lack, with the values that it played by."""
    unsupported_player_counts: Mapping[int, str] = field(default_factory=dict)
    """For each number of players that the printed game takes and this one does not, the reason."""

    def pack_tables(self, components: Components) -> Record:
        """The components as compiled code reads them. `components_of` leads back to their names."""
        tables = self.build_tables(components)
        vars(tables)["components"] = components
        return tables

    def engine(self, tables: Record, signal: StopFlag | None = None) -> Engine:
        """Compiles the rules, or loads them from the cache."""
        engine = Engine()
        engine.tables, engine.signal = tables, signal or StopFlag()
        engine.set_up, engine.list_moves, engine.apply = self.set_up, self.list_moves, self.apply
        engine.score, engine.resample = self.score, self.resample
        engine.detail, engine.export = self.detail, self.export
        return engine


def components_of(tables: Record) -> Components:
    components: Components = vars(tables)["components"]
    return components


def mean_of(label: str) -> dict[str, Any]:
    """For `about`: a column of `cards` to show as a mean."""
    return {"label": label, "share": False}


def share_of(label: str) -> dict[str, Any]:
    """For `about`: a column of `cards` to show as a share."""
    return {"label": label, "share": True}
