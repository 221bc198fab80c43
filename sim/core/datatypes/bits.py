"""Sets of small numbers (0 to 63), each kept in the bits of one integer."""

from sim.core.compiler import compiled


@compiled
def only(member: int) -> int:
    """Return the set that holds just this member."""
    return 1 << member


@compiled
def has(members: int, member: int) -> bool:
    """Return whether the set holds this member."""
    return (members >> member) & 1 != 0


@compiled
def without_lowest(members: int) -> int:
    """Return the set without its lowest member."""
    return members & (members - 1)
