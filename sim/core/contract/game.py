"""What a game provides to the runner, the strategies and the commands."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.components import Components, PrintedTables
from sim.core.contract.edits import HeadStart
from sim.core.contract.engine import Engine, Position, StopFlag, copy_position
from sim.core.contract.forks import Forks
from sim.core.datatypes.records import Record


@dataclass(frozen=True, kw_only=True)
class Game:
    """One game's rules, tables, logs and texts. Each game has one, in `sim/games/GAME/game.py`."""

    name: str
    title: str
    rules_version: int
    """The version of the rules, which is raised whenever the same deal and moves could give a different game."""
    player_counts: Sequence[int]
    printed_tables: PrintedTables
    """The components as they are printed, read from the game's `data` folder."""

    build_tables: Callable[[Components], Record]
    """Checks the components against each other and the engine's limits, and packs them for compiled code."""
    state_type: type[Position]
    log_type: type[Record]
    """The record that `export` adds finished games to."""

    # The functions that `Engine` describes. Each is compiled, or is a `Callback`.
    set_up: Callable[..., None]
    list_moves: Callable[..., None]
    apply: Callable[..., None]
    score: Callable[..., None]
    resample: Callable[..., None]
    copy: Callable[..., None] = copy_position
    detail: Callable[..., int]
    export: Callable[..., bool]
    check: Callable[..., None] = lambda *_: None
    """Raises AssertionError if a state breaks an invariant. It is compiled, and only tests call it."""

    name_move: Callable[[Components, int], tuple[str, str]] = lambda _components, move: ("move", str(move))
    """Returns the kind of a move that `detail` has packed, and the move in the rules' words."""
    decision_name: Callable[[Any], str] = lambda _state: "move"
    """Returns the word for the decision that the mover of a state faces."""
    catalog: Callable[[Components], Any]
    """Returns the game's `sim.core.text.catalog.Catalog`: its cards, with their names and texts."""
    narrator_type: type[Any]
    """The game's subclass of `sim.core.text.narrator.Narrator`, which puts positions and moves into words."""
    view_type: type[Any]
    """The game's subclass of `sim.core.view.base.View`, which a strategy written in Python sees."""
    move_type: type[Any] = object
    """The game's subclass of `sim.core.view.base.Move`, which such a strategy chooses among."""
    flush_log: Callable[[Components, Any], Mapping[str, pl.DataFrame]]
    """Empties the log record, and returns the game's own columns of the logs `games`, `players` and `cards`.

    The first two have a row per game and per seat, in order. In `cards`, `game` counts from the log's first game. The
    game's `logs/__init__.py` says how to add a column. A game whose moves `name_move` cannot read adds `moves`, with
    the columns `kind` and `move`.
    """
    about: Callable[[Components], dict[str, Any]]
    """Returns what the analysis must know to read the logs, which a run folder keeps as about.json."""
    forks: Forks | None = None
    """How the game's cards are valued, or None if they cannot be."""
    head_starts: Sequence[HeadStart] = ()
    """The columns of `seats` that `sim suggest` may give a seat more of, with `points` last."""
    solo_objectives: Callable[[Components], list[str]] = lambda _components: []
    """Returns the ids that the config key `solo_objective` accepts."""
    canonical_moves: Callable[[NDArray[np.int64]], NDArray[np.int64]] = lambda detailed: detailed
    """Maps each detailed move to one of the same name. The fewer that differ, the faster moves are logged."""
    earlier_rules: Mapping[int, Mapping[str, str]] = field(default_factory=dict)
    """For each earlier rules version, the rows of `rules` that its runs lack, with the values that it played by."""
    unsupported_player_counts: Mapping[int, str] = field(default_factory=dict)
    """For each number of players that the printed game takes and this one does not, the reason."""

    @property
    def player_counts_text(self) -> str:
        """The numbers of players that the game takes, in words."""
        *fewer, most = self.player_counts
        if len(fewer) > 1 and most - fewer[0] == len(fewer):
            return f"{fewer[0]} to {most}"
        return " or ".join(filter(None, [", ".join(map(str, fewer)), str(most)]))

    def pack_tables(self, components: Components) -> Record:
        """Return the components as compiled code reads them. `components_of` leads back from the result."""
        tables = self.build_tables(components)
        vars(tables)["components"] = components
        return tables

    def engine(self, tables: Record, signal: StopFlag | None = None) -> Engine:
        """Return the rules as machine code, which is compiled or loaded from the cache."""
        engine = Engine()
        engine.tables, engine.signal = tables, signal or StopFlag()
        engine.set_up, engine.list_moves, engine.apply = self.set_up, self.list_moves, self.apply
        engine.score, engine.resample, engine.copy = self.score, self.resample, self.copy
        engine.detail, engine.export = self.detail, self.export
        return engine


def components_of(tables: Record) -> Components:
    """Return the components from which `Game.pack_tables` made these tables."""
    components: Components = vars(tables)["components"]
    return components


def mean_of(label: str) -> dict[str, Any]:
    """Return the entry of `Game.about` for a column of `cards` that reports show as a mean."""
    return {"label": label, "share": False}


def share_of(label: str) -> dict[str, Any]:
    """Return the entry of `Game.about` for a column of `cards` that reports show as a share."""
    return {"label": label, "share": True}
