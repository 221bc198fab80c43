"""The change that the chosen edits make to each card's value, measured on the same deals before and after."""

from collections.abc import Sequence

import polars as pl

from analysis.cards.differences import values_by_deal
from analysis.format.cards import TrialLogs
from analysis.format.logs import ByDeal, windows
from analysis.stats.paired import PairedSums, judge_changes


def paired_changes(before: TrialLogs, after: TrialLogs, arms: Sequence[tuple[str, str]]) -> pl.DataFrame:
    """Return the `change`, `change_low` and `change_high` for each pair of an arm before and an arm after.

    The trials start on the same deal, and one may be the longer. The intervals hold for all the pairs at once.
    """
    pair, old, new = PairedSums(len(arms)), ByDeal(before), ByDeal(after)
    old_arms, new_arms = zip(*arms, strict=True)
    for deals in windows(max(old.stop, new.stop)):
        pair.add(values_by_deal(old, deals, old_arms), values_by_deal(new, deals, new_arms))
    changes = judge_changes(pair.changes(same=False).with_columns(tolerance=pl.lit(None, pl.Float64), share=False))
    return changes.select("change", change_low="joint_low", change_high="joint_high")
