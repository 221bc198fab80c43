"""The values of the changed cards on one side, position by position."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analysis.cards.differences import differences
from analysis.compare.measures import CARDS, Measure
from analysis.format.cards import KindLogs
from analysis.format.compare import ChangedCard
from analysis.format.windows import ByDeal
from analysis.stats.intervals import Floats


class CardFigures:
    """A measure for each card that is in play, and one for the mean of those that are in play on every side."""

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
        """As `LineUpFigures` gives them. The mean needs a position at which all of its cards could be put in."""
        values = np.full((len(deals), len(self.arms)), np.nan)
        place = pl.col("arm").replace_strict({arm: place for place, arm in enumerate(self.arms)}, return_dtype=pl.Int64)
        for batch in differences(self.deals.around(deals), []):
            rows = batch.filter(pl.col("deal").is_between(deals.start, deals.stop, "left")).with_columns(place)
            values[rows["deal"].to_numpy() - deals.start, rows["arm"].to_numpy()] = rows["value"].to_numpy()
        none = np.full(len(deals), np.nan)
        return np.column_stack(
            [values[:, self._places[name]].mean(axis=1) if name in self._places else none for name in measures]
        )
