"""The gain from training is measured on deals that training never saw."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from analysis.stats.intervals import DealSums, mean_interval
from sim.studies.training.arena import Arena
from strategies.weights import Values


def measure_gain(arena: Arena, old: Values, new: Values, deals: range) -> Iterator[dict[str, Any]]:
    """Yield the rows of gain.csv. One seat changes its weights, in each place in turn, and then all seats do."""
    rivals = [old] * (arena.seats - 1)
    before, after = arena.match([old, *rivals], deals), arena.match([new, *rivals], deals)
    for measure in ("win", "score"):
        yield _change(arena, measure, before[measure][:, 0], after[measure][:, 0])
    if rivals:
        together = arena.match([new] * arena.seats, deals)
        yield _change(arena, "table_score", before["score"].mean(axis=1), together["score"].mean(axis=1))


def _change(arena: Arena, measure: str, before: NDArray[Any], after: NDArray[Any]) -> dict[str, Any]:
    """Return one row. Its interval is that of the change within each deal."""
    changes = (after - before).reshape(-1, arena.seats).mean(axis=1)
    deals, total = len(changes), changes.sum()
    sums = DealSums(*np.array([deals, deals, total, deals, total, np.square(changes).sum()])[:, None])
    (low,), (high,) = mean_interval(sums)
    figures = {"before": before.mean(), "after": after.mean(), "change": changes.mean(), "low": low, "high": high}
    about = {"config": arena.plan.config.name, "players": arena.seats, "measure": measure, "games": len(before)}
    return about | {name: float(value) for name, value in figures.items()}
