"""The optimiser sees weights as a point. No point is out of range, and a step is relative to a weight's size."""

from collections.abc import Callable
from math import asinh, log, sinh
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.special import expit, logit

from sim.core.datatypes.records import Record
from strategies.weights import LARGEST, Amount, Share, Signed, Values

SMALL_AMOUNT = 0.1
SMALL_SIGNED = 0.7
"""Below these sizes, steps stop shrinking."""
SHARE_EDGE = 0.02
FURTHEST = log(LARGEST)

SCALES: dict[Any, tuple[Callable[[float], float], Callable[[float], float]]] = {
    Amount: (lambda value: asinh(value / SMALL_AMOUNT), lambda place: abs(sinh(place)) * SMALL_AMOUNT),
    Signed: (lambda value: asinh(value / SMALL_SIGNED), lambda place: sinh(place) * SMALL_SIGNED),
    Share: (lambda value: logit(np.clip(value, SHARE_EDGE, 1 - SHARE_EDGE)) / 2, lambda place: expit(2 * place)),
}
"""Each sort of weight has a function from its value to its coordinate, and one back."""


class WeightSpace:
    """The coordinates of the weights that evolve. `origin` is the point of the starting weights."""

    def __init__(self, kind: type[Record], start: Values) -> None:
        self.start = start
        self._scales = {name: SCALES[sort] for name, sort in kind.hints.items() if sort in SCALES}
        self.origin = np.array([to_coordinate(start[name]) for name, (to_coordinate, _) in self._scales.items()])

    def weights_at(self, point: NDArray[np.float64]) -> Values:
        """Return the weights at this point. Those that do not evolve keep their starting values."""
        places = zip(self._scales.items(), point.clip(-FURTHEST, FURTHEST), strict=True)
        return {**self.start, **{name: float(to_value(place)) for (name, (_, to_value)), place in places}}
