"""The count of how often something in a game was used, and of what it paid. Only the logs need it."""

from typing import Annotated

from sim.core.datatypes.records import I32, Array, Record

PAY_KINDS = 4


class Uses(Record):
    """The uses of one space or card in one game."""

    count: I32
    pay: Annotated[Array[I32], PAY_KINDS]
    """What they paid in all, by the game's own `Pay`."""
