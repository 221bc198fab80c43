"""Objects are pickled for another process or machine. What belongs to the game itself is sent only by name."""

import io
import pickle
import zlib
from dataclasses import replace
from operator import attrgetter
from pathlib import Path, PurePath
from typing import Any

from sim.run.custom.code import GameCode
from sim.run.custom.game import CustomHeuristics
from sim.run.custom.tables import CustomRow, row_type
from sim.run.games import load_game
from strategies.contract import GameHeuristics
from strategies.plugins.spec import PluginSpec

SENT_BY_NAME = ("game", "game.printed_tables", "game.forks")


def serialize(value: object, heuristics: GameHeuristics, portable: bool = False) -> bytes:
    """Return the value as bytes. With `portable`, a machine that has none of this one's files can load it."""
    by_name = {id(attrgetter(name)(heuristics)): name for name in SENT_BY_NAME if attrgetter(name)(heuristics)}

    class Pickler(pickle.Pickler):
        def reducer_override(self, part: Any) -> Any:
            if part is heuristics and not isinstance(part, CustomHeuristics):
                return load_game, (heuristics.game.name,)
            if id(part) in by_name:
                return attrgetter(by_name[id(part)]), (heuristics,)
            if isinstance(part, type) and issubclass(part, CustomRow):
                return row_type, (part.table, part.columns)
            if portable and isinstance(part, GameCode):
                return GameCode, (replace(part.origin, is_remote=True), part.class_name)
            if portable and isinstance(part, PurePath):
                return _path, (str(part),)
            if portable and isinstance(part, PluginSpec):
                return part.for_remote().__reduce_ex__(pickle.DEFAULT_PROTOCOL)
            return NotImplemented

    file = io.BytesIO()
    Pickler(file).dump(value)
    return zlib.compress(file.getvalue(), 1)


def deserialize(content: bytes) -> Any:
    """Return the value that `serialize` was given."""
    return pickle.loads(zlib.decompress(content))


def _path(text: str) -> Path:
    """Return a path of this system's type, since it cannot make another system's. It serves only in messages."""
    return Path(text)
