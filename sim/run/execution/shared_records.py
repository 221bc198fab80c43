"""The records that a worker shares with its process. They outlast the process, however that ends."""

import ctypes
from collections.abc import Sequence
from multiprocessing.shared_memory import SharedMemory
from typing import Any

from sim.core.contract.engine import StopFlag
from sim.core.datatypes.records import Record

ALIGNMENT = 64


class Shared:
    def __init__(self, own: Sequence[type[Record]], name: str | None = None) -> None:
        """A signal and a record of each kind: new and zeroed, or those that another process made under this name."""
        kinds: list[Any] = [StopFlag, *own]
        sizes = [-(-ctypes.sizeof(kind) // ALIGNMENT) * ALIGNMENT for kind in kinds]
        self.memory = SharedMemory(name, create=name is None, size=sum(sizes))
        buffer: Any = self.memory.buf
        start = ctypes.addressof(ctypes.c_char.from_buffer(buffer))
        records = [kind.from_address(start + sum(sizes[:index])) for index, kind in enumerate(kinds)]
        for record in records:
            record.memory = self.memory  # it stays mapped for as long as any of them is in use
        self.signal, *self.records = records
