"""What passes between the client and a worker of the cluster."""

import io
from dataclasses import dataclass
from typing import TYPE_CHECKING, Self

import polars as pl

from sim.run.execution.cluster.code_version import CodeVersion

if TYPE_CHECKING:
    from sim.run.storage.chunks import Frames

PROGRESS = "parkbench-progress"
"""The topic under which a worker tells of a long chunk: the job's key, the chunk's first game, the games played."""


@dataclass(frozen=True)
class Job:
    """Sent once, for all its chunks."""

    key: str
    edition: CodeVersion
    hand: bytes
    """`Work.hand`, packed."""


@dataclass(frozen=True)
class Outcome:
    asked: range
    played: range = range(0)
    """The whole deals at its front that were finished."""
    tables: tuple[tuple[str, bytes], ...] = ()
    failure: Exception | None = None

    @classmethod
    def of(cls, asked: range, played: range, frames: "Frames", failure: Exception | None) -> Self:
        tables = ((name, frame.write_ipc(None, compression="zstd").getvalue()) for name, frame in frames.items())
        return cls(asked, played, tuple(tables), failure)

    @property
    def frames(self) -> "Frames":
        return {name: pl.read_ipc(io.BytesIO(content)) for name, content in self.tables}
