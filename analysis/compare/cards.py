"""The values of the changed cards on one side, position by position."""

from collections.abc import Sequence

import numpy as np

from analysis.cards.differences import values_by_deal
from analysis.compare.measures import CARDS, Measure
from analysis.format.cards import KindLogs
from analysis.format.compare import ChangedCard
from analysis.format.windows import ByDeal
from analysis.stats.intervals import Floats


class CardFigures:
    """One side's card values: a measure for each card in play, and the mean of those in play on every side."""

    def __init__(self, kind: KindLogs, cards: Sequence[ChangedCard], pooled: Sequence[str], solo: bool) -> None:
        arms = dict(kind.cards.filter("valued").select("card", "arm").rows())
        self.deals, self.arms = ByDeal(kind.main), kind.main.arms
        members = {f"{kind.kind}.{card.card}.value": (card.name, [card.card]) for card in cards if card.card in arms}
        if len(pooled) > 1:
            members = {f"{kind.kind}.value": (f"Mean of {len(pooled)} {kind.noun}s", list(pooled))} | members
        self.measures = {
            name: Measure(name, CARDS, subject, "points", kind.tolerance, in_solo=solo)
            for name, (subject, _) in members.items()
        }
        self._places = {name: [self.arms.index(arms[card]) for card in own] for name, (_, own) in members.items()}

    def figures(self, deals: range, measures: Sequence[str]) -> Floats:
        """Return figures as `LineUpFigures` does. The mean needs a position at which all its cards could be put in."""
        values = values_by_deal(self.deals, deals, self.arms)
        none = np.full(len(deals), np.nan)
        return np.column_stack(
            [values[:, self._places[name]].mean(axis=1) if name in self._places else none for name in measures]
        )
