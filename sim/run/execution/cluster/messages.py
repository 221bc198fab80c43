"""The messages that pass between the client and a worker of the cluster."""

import io
from dataclasses import dataclass
from typing import Self

import polars as pl

from sim.run.execution.cluster.code_version import CodeVersion
from sim.run.storage.chunks import Frames

PROGRESS = "parkbench-progress"
"""The topic of a worker's reports on a long chunk. Each has the factory's key, the first game and the games played."""


@dataclass(frozen=True)
class SerializedFactory:
    """A pool's `WorkerFactory` as bytes. It is sent once, for all of the pool's chunks."""

    key: str
    version: CodeVersion
    content: bytes


@dataclass(frozen=True)
class ChunkResult:
    """The rows that a worker made of a chunk, compressed, and any failure that cut the chunk short."""

    asked: range
    played: range = range(0)
    """The whole deals at the start of the chunk that were finished."""
    tables: tuple[tuple[str, bytes], ...] = ()
    failure: Exception | None = None

    @classmethod
    def of(cls, asked: range, played: range, frames: Frames, failure: Exception | None) -> Self:
        tables = ((name, frame.write_ipc(None, compression="zstd").getvalue()) for name, frame in frames.items())
        return cls(asked, played, tuple(tables), failure)

    @property
    def frames(self) -> Frames:
        return {name: pl.read_ipc(io.BytesIO(content)) for name, content in self.tables}
