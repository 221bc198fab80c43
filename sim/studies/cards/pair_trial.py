"""The trial that values pairs. At each position it plays both cards of each pair, each card alone, and neither.

A pair has two places. A place without its card holds a stand-in, which is a printed card drawn for that position, or no
card for a kind that is not valued against its deck. Pairs share the arms that they have in common.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from analysis.format.cards import pair_arm
from sim.core.contract.forks import Pairing
from sim.run.loops.forks import ARM_CAPACITY
from sim.studies.cards.arms import Arm, Design
from sim.studies.cards.pair_choice import Half, Pair
from sim.studies.cards.trial import ArmGroup, Trial

DRAWS_KEY = 1_000_000
"""This keeps the random draws of cards apart from those of a sampled baseline, which are keyed by a deck's number."""


@dataclass(frozen=True, kw_only=True)
class PairTrial(Trial):
    """A trial whose arms each put in two cards."""

    cards: list[Arm]
    """These are all the cards that may be put in."""
    draws: list[list[int]]
    """A card is drawn from each of these lists at each position. They have an index into `cards` for every copy."""
    places: list[tuple[int, int]]
    """For each arm, this gives the indexes into `draws` of its two cards."""

    @property
    def pairing(self) -> Pairing | None:
        return self.kind.pairing

    @cached_property
    def arm_groups(self) -> list[ArmGroup]:
        """Return groups that share their tables. Each card is there once for each place, as it may fill both."""
        whole = self._arm_group(slice(None), [*self.cards, *map(replace, self.cards)])
        firsts = range(0, len(self.places), ARM_CAPACITY)
        return [replace(whole, arms=slice(first, first + ARM_CAPACITY)) for first in firsts]

    def cards_of(self, group: ArmGroup, deals: range) -> NDArray[np.int64]:
        """The two cards change places in every other deal, so that it does not matter which is named first."""
        stream = np.random.PCG64([self.plan.config.settings.seed, DRAWS_KEY]).advance(deals.start * len(self.draws))
        luck = np.random.Generator(stream).random((len(deals), len(self.draws))).T
        drawn = np.column_stack(
            [
                np.take(copies, (own * len(copies)).astype(np.int64))
                for copies, own in zip(self.draws, luck, strict=True)
            ]
        )
        cards = drawn[:, self.places[group.arms]]
        is_odd = np.array(deals) % 2 == 1
        cards[is_odd] = cards[is_odd, :, ::-1]
        numbers: NDArray[np.int64] = np.take(group.cards, cards + np.array([0, len(self.cards)]))
        return numbers


def pair_trial(main: Trial, arms: Sequence[Arm], pairs: Sequence[Pair]) -> PairTrial:
    """Return the trial of these pairs, in the game of a main trial. `arms` are all those of its kind."""
    halves = list(dict.fromkeys(half for pair in pairs for half in (pair.first, pair.second)))
    wanted = {card for half in halves for card in half.cards}
    cards = [arm for arm in arms if arm.printed or wanted.intersection(arm.cards)]

    def each_copy(copies: list[int]) -> list[int]:
        return [index for index, count in enumerate(copies) for _ in range(count)]

    draws = [each_copy([sum(arm.cards.get(card, 0) for card in half.cards) for arm in cards]) for half in halves]
    stand_ins = each_copy([arm.printed for arm in cards])

    def place(half: Half | None, number: int) -> int:
        return halves.index(half) if half else len(halves) + number

    places = {
        pair_arm(*(half.partner if half else None for half in (first, second))): (place(first, 0), place(second, 1))
        for pair in pairs
        for first in (pair.first, None)
        for second in (pair.second, None)
    }
    named = [Arm(name, None) for name in places]
    common = main.plan, main.printed, main.forks, main.kind, Design(named, named), main.spec
    return PairTrial(*common, cards=cards, draws=[*draws, stand_ins, stand_ins], places=list(places.values()))
