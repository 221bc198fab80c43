"""A network's file is a NumPy archive of plain arrays. It is never read as a pickle.

Each feature's rows are kept under its name. A feature that the file lacks has rows of 0, which change nothing, so a
network stays valid when features are added.
"""

import ctypes
import hashlib
import io
import zipfile
import zlib
from dataclasses import dataclass, field
from functools import cache, lru_cache
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.core.compiler.vectors import WIDE_LANES
from sim.core.errors import InputError
from strategies.contract import GameHeuristics
from strategies.learning.network import BLOCKS, HIDDEN, Network

Numbers = NDArray[np.float32]
FORMAT = "parkbench network 1"
TEXTS = ("format", "game", "command")
MOST_BYTES = 32_000_000
"""This limits a file's size, packed and unpacked. A shipped one has under 2 MB."""
CACHE_LINE = 64
DENSE_SHAPES = {
    "hidden_bias": (HIDDEN,),
    "output_bias": (3, WIDE_LANES),
    "outputs": (HIDDEN, 3, WIDE_LANES),
    "value_weights": (WIDE_LANES,),
}
CURE = "Give a file that `sim train --expert` wrote."


def aligned(kind: type[Any]) -> Any:
    """Return a zeroed record that starts on a cache line, where wide vectors load fastest."""
    memory = np.zeros(ctypes.sizeof(kind) + CACHE_LINE, np.uint8)
    return kind.from_buffer(memory, -memory.ctypes.data % CACHE_LINE)


def numbers_of(network: Network) -> Numbers:
    """Return all of a network's memory as one array, which shares it."""
    return np.frombuffer(network, np.float32)  # type: ignore[call-overload, no-any-return]


def arrays_of(network: Network, heuristics: GameHeuristics) -> dict[str, Numbers]:
    """Return each array of the network by its name in a file. The arrays share the network's memory."""

    def view(name: str, *shape: int) -> Numbers:
        return np.frombuffer(getattr(network, name), np.float32).reshape(shape)

    arrays = {name: view(name, *shape) for name, shape in DENSE_SHAPES.items()}
    for side, features, width in (
        ("position", heuristics.expert.of_position, BLOCKS * WIDE_LANES),
        ("move", heuristics.expert.of_moves, WIDE_LANES),
    ):
        rows = view(f"{side}_rows", -1, width)
        for feature in features:
            block = rows[feature.first_row : feature.first_row + prod(feature.shape)]
            arrays[f"{side}.{feature.name.lower()}"] = block.reshape(*feature.shape, width)
    return arrays


def layers_of(network: Network, heuristics: GameHeuristics) -> list[Numbers]:
    """Return the dense layers, the position's rows and the moves' rows, as flat arrays that share its memory."""
    arrays, layers = arrays_of(network, heuristics), [numbers_of(network)[: sum(map(prod, DENSE_SHAPES.values()))]]
    for side in ("position", "move"):
        size = sum(array.size for name, array in arrays.items() if name.startswith(f"{side}."))
        layers.append(np.frombuffer(getattr(network, f"{side}_rows"), np.float32)[:size])
    return layers


def network_bytes(network: Network, heuristics: GameHeuristics, command: str) -> bytes:
    """Return the file of a network, with its weights in half precision and the command that made it."""
    arrays: dict[str, Any] = {name: array.astype(np.float16) for name, array in arrays_of(network, heuristics).items()}
    content = io.BytesIO()
    np.savez_compressed(content, format=FORMAT, game=heuristics.game.name, command=command, **arrays)
    return content.getvalue()


@dataclass(frozen=True)
class NetworkFile:
    """A network's file, read whole. Equal contents play alike."""

    path: Path = field(compare=False)
    content: bytes = field(repr=False)

    def __str__(self) -> str:
        return str(self.path)

    @staticmethod
    def read(path: Path) -> "NetworkFile":
        """Read the file. Raise InputError if it cannot be read or is too large."""
        try:
            if path.stat().st_size > MOST_BYTES:
                raise InputError(f"{path}: a network has at most {MOST_BYTES // 1_000_000} MB. {CURE}")
            return NetworkFile(path, path.read_bytes())
        except OSError as error:
            raise InputError(f"{path}: the file cannot be read: {error.strerror}.") from None

    @property
    def digest(self) -> str:
        """A short digest of the weights alone."""
        arrays = (array.tobytes() for name, array in sorted(_stored_arrays(self).items()) if name not in TEXTS)
        return hashlib.sha256(b"".join(arrays)).hexdigest()[:16]

    @property
    def command(self) -> str:
        """The command that made the network."""
        return str(_stored_arrays(self)["command"])

    def network_for(self, heuristics: GameHeuristics) -> Network:
        """Return the network, which all its users share. Raise InputError if it is not one for this game."""
        return _network(self, _Game(heuristics.game.name, heuristics))


@dataclass(frozen=True)
class _Game:
    name: str
    heuristics: GameHeuristics = field(compare=False)


@cache
def shipped_network(path: Path) -> NetworkFile:
    """Return one of the package's own networks."""
    return NetworkFile.read(path)


@lru_cache(maxsize=8)
def _stored_arrays(file: NetworkFile) -> dict[str, NDArray[Any]]:
    try:
        with zipfile.ZipFile(io.BytesIO(file.content)) as archive:
            if sum(member.file_size for member in archive.infolist()) > MOST_BYTES:
                raise InputError(f"{file.path}: a network unpacks to at most {MOST_BYTES // 1_000_000} MB. {CURE}")
            arrays = {
                name.removesuffix(".npy"): np.lib.format.read_array(archive.open(name), allow_pickle=False)
                for name in archive.namelist()
            }
    except (zipfile.BadZipFile, zlib.error, ValueError, EOFError, OSError, RuntimeError, MemoryError):
        raise InputError(f"{file.path}: this is not a network, or it is damaged. {CURE}") from None
    if not all(name in arrays for name in TEXTS) or str(arrays["format"]) != FORMAT:
        raise InputError(f"{file.path}: this is not a network that this release can read. {CURE}")
    return arrays


@lru_cache(maxsize=8)
def _network(file: NetworkFile, game: _Game) -> Network:
    stored, network = _stored_arrays(file), aligned(Network)
    if str(stored["game"]) != game.name:
        raise InputError(
            f'{file.path}: this network is for "{stored["game"]}", not "{game.name}". Train one for this game.'
        )
    arrays = arrays_of(network, game.heuristics)
    for name in sorted({*stored, *DENSE_SHAPES} - {*TEXTS}):
        array = stored.get(name)
        fits = array is not None and name in arrays and array.shape == arrays[name].shape and array.dtype == np.float16
        if not fits or not np.isfinite(stored[name]).all():
            raise InputError(f'{file.path}: the array "{name}" is missing, unknown or damaged. {CURE}')
        arrays[name][...] = array
    return network  # type: ignore[no-any-return]
