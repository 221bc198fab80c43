"""Choosing which edits go on to a closer look, and which one is taken."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby

from analysis.format.suggest import EDIT, LEFT_ALONE, NO_SMALL_EDIT, SHARED
from sim.studies.cards.arms import Arm
from sim.studies.suggest.targets import Candidate, Target

PLACES_BY_SIZE = (2, 2, 1, 1)
"""So many edits go on from the smallest size that may work, and from each above. The smallest often falls short."""


@dataclass(frozen=True)
class Estimate:
    """A card's value in points, with its interval."""

    value: float
    low: float
    high: float

    def may_be_within(self, tolerance: float) -> bool:
        """Return whether the interval reaches into the tolerance."""
        return self.low <= tolerance and self.high >= -tolerance

    def looks_safe(self, tolerance: float) -> bool:
        """Return whether the value leaves room for the luck that made it the pick, and for the confirming interval."""
        return abs(self.value) <= tolerance / 2


Estimates = Mapping[Arm, Estimate]
"""These cover only the arms that had enough positions."""


def edits_to_build_on(target: Target, rough: Estimates) -> dict[Candidate, bool]:
    """Return the edits to try a second number on, and whether each leaves the card too weak.

    For each number, they are its edits that come nearest to fair from above and from below. There are none if an edit
    of the card alone already looks safe.
    """
    own = [each for each in target.candidates if each.arm in rough and target.alone_is_changed_by(each)]
    values = [rough[each.arm] for each in own]
    goes_far_enough = any((each.value < 0) != target.is_weak for each in values)  # or the best may just be lucky
    if goes_far_enough and any(each.looks_safe(target.kind.kind.tolerance) for each in values):
        return {}
    own.sort(key=lambda each: -abs(rough[each.arm].value))
    nearest = {(frozenset(each.edit.cells), rough[each.arm].value < 0): each for each in own}
    return {each: is_weak for (_, is_weak), each in nearest.items()}


def finalists(target: Target, rough: Estimates) -> list[Candidate]:
    """Return the smallest edits that may work, and the smallest that looks safe to, or else the nearest to fair.

    Edits of the card alone have places of their own, since one that changes other cards too may turn out to harm them.
    """
    tolerance = target.kind.kind.tolerance
    measured = [each for each in target.candidates if each.arm in rough]
    measured.sort(key=lambda each: (each.edit.size, abs(rough[each.arm].value)))
    kept = []
    for is_own in (True, False):
        group = [each for each in measured if target.alone_is_changed_by(each) == is_own]
        possible = [each for each in group if rough[each.arm].may_be_within(tolerance)]
        for places, (_, alike) in zip(PLACES_BY_SIZE, groupby(possible, lambda each: each.edit.size), strict=False):
            kept += list(alike)[:places]
        kept += [each for each in group if rough[each.arm].looks_safe(tolerance)][:1]
    nearest = sorted(measured, key=lambda each: abs(rough[each.arm].value))[:1]
    return list(dict.fromkeys(kept or nearest))


def decide(targets: Sequence[Target], arm_of: Mapping[str, Arm], close: Estimates) -> None:
    """Give each of one kind's targets its decision, in order. No card is edited twice."""
    taken: dict[str, Candidate] = {}
    for target in targets:
        tolerance = target.kind.kind.tolerance
        free = [each for each in target.finalists if each.arm in close and taken.keys().isdisjoint(each.changed)]
        if target.cards[0] in taken:
            target.decision, target.edit = SHARED, taken[target.cards[0]]
        elif target.arm in close and abs(close[target.arm].value) <= tolerance:
            target.decision = LEFT_ALONE
        elif best := _best(free, arm_of, close, tolerance):
            target.decision, target.edit = EDIT, best
            taken |= dict.fromkeys(best.changed, best)
        else:
            target.decision = NO_SMALL_EDIT
            target.edit = min(free, key=lambda each: abs(close[each.arm].value), default=None)


def _best(
    candidates: Sequence[Candidate], arm_of: Mapping[str, Arm], close: Estimates, tolerance: float
) -> Candidate | None:
    """Return the smallest edit that looks safe, or else the nearest that works. Ties go to the greater benefit.

    An edit that reprints other cards, and does most of them no good, comes after any of the card alone.
    """

    def excess(arm: Arm) -> float:
        return max(0.0, abs(close[arm].value) - tolerance) if arm in close else 0.0

    def gains(candidate: Candidate) -> list[float]:
        return [excess(arm_of[card]) - excess(arm) for card, arm in candidate.changed.items()]

    def order(candidate: Candidate) -> tuple[float, bool, int, float, float]:
        own, good = close[candidate.arm], gains(candidate)
        is_wasteful = 2 * good.count(0) > len(good)
        doubt = 0 if own.looks_safe(tolerance) else abs(own.value)
        return doubt, is_wasteful, candidate.edit.size, -sum(good), abs(own.value)

    return min((each for each in candidates if not excess(each.arm) and min(gains(each)) >= 0), key=order, default=None)
