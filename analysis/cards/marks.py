"""The column that marks the cards that a config adds or changes, and the pools that hold them."""

from collections import Counter
from collections.abc import Sequence

import polars as pl

from analysis.format.about import ADDED, CHANGED, MARK, CardKindText
from analysis.format.cards import KindLogs


def with_marks(table: pl.DataFrame, about: CardKindText, kind: KindLogs) -> pl.DataFrame:
    """Return a table of cards or of pools with each row's mark in a last column."""
    if "pool" in table.columns:
        pools = kind.pools.group_by("by", "pool").agg("card").rows()
        of_pools = {(by, pool): pool_mark([about.cards[card].mark for card in cards]) for by, pool, cards in pools}
        marks = [of_pools[pool] for pool in table.select("by", "pool").rows()]
    else:
        marks = [about.cards[card].mark for card in table["card"]]
    return table.with_columns(pl.Series(MARK, marks, dtype=pl.String))


def pool_mark(marks: Sequence[str | None]) -> str | None:
    """Return the mark that all of a pool's cards share, or else their counts, as in "1 added, 2 changed"."""
    counts = Counter(marks)
    if len(counts) == 1:
        return marks[0]
    return ", ".join(f"{counts[mark]} {mark}" for mark in (ADDED, CHANGED) if counts[mark])
