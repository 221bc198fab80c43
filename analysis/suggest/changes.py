"""The change that the chosen edits make to each card's value, measured on the same deals before and after."""

from collections.abc import Sequence

import numpy as np
import polars as pl

from analysis.cards.differences import differences
from analysis.format.cards import FRESH_DEALS, TrialLogs
from analysis.format.windows import ByDeal, windows
from analysis.stats.intervals import Floats
from analysis.stats.paired import PairedSums, judge_changes


def paired_changes(before: TrialLogs, after: TrialLogs, arms: Sequence[tuple[str, str]]) -> pl.DataFrame:
    """Return the `change`, `change_low` and `change_high` for each pair of an arm before and an arm after.

    The trials start on the same deal, and one may be the longer. The intervals hold for all the pairs at once.
    """
    pair, trials = PairedSums(len(arms)), [ByDeal(before), ByDeal(after)]
    for games in windows(max(trial.stop for trial in trials)):
        pair.add(*(_values(trial, games, own) for trial, own in zip(trials, zip(*arms, strict=True), strict=True)))
    changes = judge_changes(pair.changes(same=False).with_columns(tolerance=pl.lit(None, pl.Float64), share=False))
    return changes.select("change", change_low="joint_low", change_high="joint_high")


def _values(trial: ByDeal[TrialLogs], games: range, arms: Sequence[str]) -> Floats:
    """Return a row for each of these games and a column for each arm, with NaN where the arm had no position."""
    values = np.full((len(games), len(arms)), np.nan)
    columns = pl.DataFrame({"arm": arms}).with_row_index("column")
    for batch in differences(trial.around(games), []):
        rows = batch.with_columns(row=pl.col("deal") % FRESH_DEALS - games.start).join(columns, on="arm")
        rows = rows.filter(pl.col("row").is_between(0, len(games), "left"))
        values[rows["row"].to_numpy(), rows["column"].to_numpy()] = rows["value"].to_numpy()
    return values
