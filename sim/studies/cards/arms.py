"""An arm is one treatment in a card experiment: a card that is put in, or what the cards are compared with."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass, field
from math import ceil, sqrt

import numpy as np
from numpy.typing import NDArray

from analysis.format.cards import NONE_ARM, OTHER_ACTION_ARM
from sim.core.components import Components, ExtraCard, Row
from sim.core.contract.forks import CardKind
from sim.core.datatypes.records import Record

FEWEST_SAMPLED = 2


@dataclass(frozen=True)
class CardSource:
    """A game's components, and the packed tables that are made from them."""

    components: Components
    tables: Record


@dataclass(eq=False)
class Arm:
    """A set of cards that are identical in play, or the lack of a card."""

    name: str
    deck: str | None
    """The deck is None for the arm without a card, which every deck is compared with."""
    spare: ExtraCard | None = None
    record: Record | None = None
    cards: dict[str, int] = field(default_factory=dict)
    """The copies of each card in play that it stands for."""
    printed: int = 0
    """The number of its copies in the printed deck."""


def arms_of(kind: CardKind, played: CardSource, printed: CardSource) -> list[Arm]:
    """Return a kind's arms, each named after its first card. A printed card that was changed or removed has its own."""
    arms: dict[tuple[str, bytes], Arm] = {}

    def each_copy(source: CardSource, suffix: str, counts: Callable[[Row], bool]) -> Iterator[tuple[str, Arm]]:
        for row, record in zip(kind.rows(source.components), kind.records(source.tables), strict=False):
            if counts(row):
                new = Arm(row.key + suffix, kind.deck(row), ExtraCard(source.components, row), record)
                yield row.key, arms.setdefault((kind.deck(row), kind.identity(record)), new)

    def is_in_baseline(row: Row) -> bool:
        """An added card is measured against the others, unless its deck has no other."""
        return not printed.components.is_added(row) or kind.deck(row) not in old_decks

    old_decks = {kind.deck(row) for row in kind.rows(printed.components) if not printed.components.is_added(row)}
    for card, arm in each_copy(played, "", lambda _row: True):
        arm.cards[card] = arm.cards.get(card, 0) + 1
    if kind.against == "other action":
        return [*arms.values(), Arm(OTHER_ACTION_ARM, "", printed=1)]
    for _, arm in each_copy(printed, " (printed)", is_in_baseline):
        arm.printed += 1
    return [*arms.values(), *([Arm(NONE_ARM, None)] if kind.against == "deck and none" else [])]


class Design:
    """A design says which arms play at each position, and each arm's weight in its deck's baseline, the value 0."""

    def __init__(
        self, arms: Sequence[Arm], measured: Collection[Arm], with_none: bool = True, *, draws_rest: bool = False
    ) -> None:
        """With `draws_rest`, the measured arms keep their own weights, and cards are drawn only for the others.

        That is more precise, but two designs that measure different arms then draw different cards.
        """
        decks = {arm.deck for arm in measured}
        self.measured = [arm for arm in arms if arm in measured or (with_none and arm.deck is None)]
        self.arms = [arm for arm in arms if arm in self.measured or (arm.printed and arm.deck in decks)]
        self._always = np.array([arm in self.measured for arm in self.arms])
        self._fixed = np.zeros(len(self.arms))
        self._samples: list[tuple[NDArray[np.int64], int, float]] = []
        self._draws_rest = draws_rest
        for deck in dict.fromkeys(arm.deck for arm in self.measured if arm.deck is not None):
            self._add_baseline(np.array([arm.printed if arm.deck == deck else 0 for arm in self.arms]), deck)

    def _add_baseline(self, copies: NDArray[np.int64], deck: str | None) -> None:
        """Where few cards are measured, a few printed ones drawn for each position stand in for the whole deck.

        With k cards measured, drawing the square root of k gives the most precision for the time.
        """
        draws = max(FEWEST_SAMPLED, ceil(sqrt(sum(arm.deck == deck for arm in self.measured))))
        if np.count_nonzero(copies[~self._always]) <= 2 * draws:
            self._fixed += copies / max(1, copies.sum())
        else:
            rest = copies * ~self._always if self._draws_rest else copies
            self._fixed += (copies - rest) / copies.sum()
            self._samples.append((np.repeat(np.arange(len(rest)), rest), draws, rest.sum() / copies.sum()))

    @property
    def arms_per_position(self) -> int:
        """Return the most arms that are played from one position."""
        return int(np.count_nonzero(self._always | (self._fixed > 0))) + sum(draws for _, draws, _ in self._samples)

    def weights(self, seed: int, games: range) -> NDArray[np.float64]:
        """Return the arms' baseline weights. Each game has a row, which does not depend on the others in the range."""
        weights = np.tile(self._fixed, (len(games), 1))
        for deck, (copies, draws, share) in enumerate(self._samples):
            rng = np.random.Generator(np.random.PCG64([seed, deck]).advance(games.start * draws))
            drawn = copies[(rng.random((len(games), draws)) * len(copies)).astype(np.int64)]
            np.add.at(weights, (np.arange(len(games))[:, None], drawn), share / draws)
        return weights

    def wanted(self, weights: NDArray[np.float64]) -> NDArray[np.bool_]:
        """Return whether each arm must be played in each game, given those weights."""
        wanted: NDArray[np.bool_] = self._always | (weights > 0)
        return wanted
