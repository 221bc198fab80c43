"""Work as bytes, for another process or another machine. What belongs to the game itself is only named."""

import io
import pickle
import zlib
from operator import attrgetter
from pathlib import Path, PurePath
from typing import Any

from sim.run.games import load_game
from strategies.contract import GameHeuristics
from strategies.plugins.spec import PluginSpec

GAMES_OWN = ("game", "game.printed_tables", "game.forks")


def pack(thing: object, heuristics: GameHeuristics, elsewhere: bool = False) -> bytes:
    """`elsewhere` is for a machine that has none of this one's files."""
    own = {id(attrgetter(name)(heuristics)): name for name in GAMES_OWN}

    class Packer(pickle.Pickler):
        def reducer_override(self, part: Any) -> Any:
            if part is heuristics:
                return load_game, (heuristics.game.name,)
            if id(part) in own:
                return attrgetter(own[id(part)]), (heuristics,)
            if elsewhere and isinstance(part, PurePath):
                return _path, (str(part),)
            if elsewhere and isinstance(part, PluginSpec):
                return part.for_remote().__reduce_ex__(pickle.DEFAULT_PROTOCOL)
            return NotImplemented

    file = io.BytesIO()
    Packer(file).dump(thing)
    return zlib.compress(file.getvalue(), 1)


def unpack(packed: bytes) -> Any:
    return pickle.loads(zlib.decompress(packed))


def _path(text: str) -> Path:
    """Of this system's kind, since it could not make another's. It serves only in messages."""
    return Path(text)
