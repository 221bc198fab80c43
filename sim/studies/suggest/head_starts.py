"""Working out which head starts are worth trying, from the win rates of the trials so far.

The model gives each seat a strength, to which each unit of an extra adds its own worth. A seat's chance of winning is
in proportion to the exponential of its strength. The model only proposes head starts, and games decide among them.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product

import numpy as np
from scipy.special import softmax

from analysis.line_up.outcomes import SEAT_TOLERANCE
from analysis.stats.intervals import Floats, Indices

Amounts = Indices
"""The extras of every seat, with a row for each seat and a column for each kind of extra."""

SAFE_GAP = 0.5
"""Seats within this many tolerances of equal leave room for the luck of the choice, and for the confirming interval."""
MOST_KINDS = 2
MOST_OF_A_KIND = 20
"""A repair changes so many kinds of extra at most, and adds no more than this of one kind to a seat."""
LEAST_WORTH = 0.03
"""An extra that adds less strength than this is left out, since it is hardly told from one that does nothing."""
CHOICES_PER_SEAT = 3


@dataclass(frozen=True)
class Outcome:
    """The seats' win rates with some head starts: measured in so many games, or predicted."""

    amounts: Amounts
    wins: Floats
    games: int = 0

    @property
    def gap(self) -> float:
        """Return how far the least fair seat is from an equal share, in tolerances."""
        return float(np.abs(self.wins * len(self.wins) - 1).max() / SEAT_TOLERANCE)

    @property
    def win_counts(self) -> Floats:
        """Return each seat's wins, with half a win added so that each has a logarithm."""
        return self.wins * self.games + 0.5


def preference(outcome: Outcome) -> tuple[float, int, bool, int, float]:
    """Return a sort key that puts safe head starts first, the easiest to print among them, and then the nearest.

    They are easier to print with fewer kinds of extra, with amounts that follow the turn order, and with less in all.
    """
    amounts, steps = outcome.amounts, np.diff(outcome.amounts, axis=0)
    is_irregular = not ((steps >= 0).all() or (steps <= 0).all())
    kinds, size = int(amounts.any(axis=0).sum()), int(np.abs(amounts).sum())
    return max(SAFE_GAP, outcome.gap), kinds, is_irregular, size, outcome.gap


def fit(trials: Sequence[Outcome]) -> tuple[Floats, Floats]:
    """Return each seat's strength with the first trial's extras, and the worth of one unit of each kind.

    This is least squares on the logarithms of the counts of wins, each weighted by its count.
    """
    seats, kinds = trials[0].amounts.shape
    extras = np.concatenate([trial.amounts - trials[0].amounts for trial in trials])
    of_seats, of_trials = np.tile(np.eye(seats), (len(trials), 1)), np.eye(len(trials)).repeat(seats, axis=0)
    counts = np.concatenate([trial.win_counts for trial in trials])
    design, weights = np.hstack([extras, of_seats, of_trials]), np.sqrt(counts)
    fitted = np.linalg.lstsq(design * weights[:, None], np.log(counts) * weights, rcond=None)[0]
    return fitted[kinds : kinds + seats], fitted[:kinds]


def proposals(trials: Sequence[Outcome], anchor: Outcome | None = None) -> list[Outcome]:
    """Return head starts with their predicted win rates, in order of preference. The first trial is the game as it is.

    With an `anchor`, the predictions start from that trial's own win rates, and so are best for head starts like it.
    """
    given, (strengths, worths) = trials[0].amounts, fit(trials)
    if anchor:
        strengths = np.log(anchor.win_counts) - (anchor.amounts - given) @ worths
    found = {}
    for added in _additions(strengths.max() - strengths, worths):
        amounts = given + added
        amounts -= amounts.min(axis=0) - given.min(axis=0)  # what every seat would get is given to none
        found[amounts.tobytes()] = Outcome(amounts, softmax(strengths + added @ worths))
    found.pop(given.tobytes(), None)
    return sorted(found.values(), key=preference)


def _additions(shortfalls: Floats, worths: Floats) -> Iterator[Amounts]:
    """Yield whole amounts of a few kinds that come near to making up each seat's shortfall in strength."""
    useful = np.flatnonzero(worths >= LEAST_WORTH)
    for count in range(1, MOST_KINDS + 1):
        for kinds in combinations(useful, count):
            bundles = np.zeros(((MOST_OF_A_KIND + 1) ** count, len(worths)), np.int64)
            bundles[:, kinds] = list(product(range(MOST_OF_A_KIND + 1), repeat=count))
            nearest = [np.argsort(np.abs(bundles @ worths - lack), kind="stable") for lack in shortfalls]
            for chosen in product(*(own[:CHOICES_PER_SEAT] for own in nearest)):
                yield bundles[list(chosen)]
