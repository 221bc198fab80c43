"""The records that a worker shares with its subprocess. They outlast the subprocess, however that ends."""

import ctypes
from collections.abc import Sequence
from multiprocessing.shared_memory import SharedMemory
from typing import Any

from sim.core.contract.engine import StopFlag
from sim.core.datatypes.records import Record

ALIGNMENT = 64


class SharedRecords:
    """A stop flag and a record of each given type, in one block of shared memory."""

    def __init__(self, types: Sequence[type[Record]], name: str | None = None) -> None:
        """Make them new and zeroed, or open those that another process made under this name."""
        kinds: list[Any] = [StopFlag, *types]
        sizes = [-(-ctypes.sizeof(kind) // ALIGNMENT) * ALIGNMENT for kind in kinds]
        self.memory = SharedMemory(name, create=name is None, size=sum(sizes))
        buffer: Any = self.memory.buf
        start = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
        records = [kind.from_address(start + sum(sizes[:index])) for index, kind in enumerate(kinds)]
        for record in records:
            record.memory = self.memory  # it stays mapped for as long as any of them is in use
        self.stop_flag, *self.records = records
