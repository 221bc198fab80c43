"""The pools that each card belongs to: those that its game names, and its set."""

from sim.core.components import Components
from sim.core.components.cells import fold, set_name
from sim.core.components.printed import SET
from sim.core.contract.forks import CardKind


def sets_of(kind: CardKind, components: Components) -> dict[str, str]:
    """Return the set of each card in play. However a set's name is spelled, it takes its first spelling."""
    names = {row.key: set_name(getattr(row, SET, "")) for row in kind.rows(components)}
    first: dict[str, str] = {}
    return {card: first.setdefault(fold(name), name) for card, name in names.items()}


def pools_of(kind: CardKind, components: Components) -> dict[str, dict[str, str]]:
    """Return each card's pools, by the name of the grouping. A deck of one set is not pooled by set."""
    sets = sets_of(kind, components)
    has_sets = len(set(sets.values())) > 1
    return {
        row.key: {**kind.pools(components, row), **({SET: sets[row.key]} if has_sets else {})}
        for row in kind.rows(components)
    }
