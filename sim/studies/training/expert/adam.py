"""The Adam optimiser (Kingma and Ba, 2015), with weight decay, arranged so that threads can share a step."""

from collections.abc import Sequence

import numpy as np

from strategies.learning.network_file import Numbers

MOMENTUM, SQUARE_DECAY = 0.9, 0.998
EPSILON = 1.0
"""This is added to a gradient's typical size. Gradients are sums over a batch, so rare features' rows move less."""
WEIGHT_DECAY = 0.02


class Adam:
    """Updates some layers of weights from the gradients that each thread has summed for them."""

    def __init__(self, layers: list[Numbers], gradients: list[list[Numbers]], rate_factors: Sequence[float]) -> None:
        self._layers, self._gradients, self._rate_factors = layers, gradients, rate_factors
        self._means, self._squares = ([np.zeros_like(layer) for layer in layers] for _ in range(2))

    @property
    def state(self) -> list[Numbers]:
        """The arrays that a resumed training must fill again: the weights, and the two running averages."""
        return [*self._layers, *self._means, *self._squares]

    def update(self, step: int, rate: float, thread: int) -> None:
        """Update this thread's share of every layer, and zero its gradients. Steps count from 1."""
        unbiased = rate * (1 - SQUARE_DECAY**step) ** 0.5 / (1 - MOMENTUM**step)
        for factor, *arrays in zip(
            self._rate_factors, self._layers, self._means, self._squares, *self._gradients, strict=True
        ):
            weights, mean, square, total, *others = (
                np.array_split(each, len(self._gradients))[thread] for each in arrays
            )
            for other in others:
                total += other
                other.fill(0)
            mean *= MOMENTUM
            mean += (1 - MOMENTUM) * total
            square *= SQUARE_DECAY
            square += (1 - SQUARE_DECAY) * total * total
            weights *= 1 - rate * WEIGHT_DECAY
            weights -= unbiased * factor * mean / (np.sqrt(square) + EPSILON)
            total.fill(0)
