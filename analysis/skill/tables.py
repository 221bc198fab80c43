"""The skill study's tables: the seats at each level, and the strongest level's lead over the heuristic."""

import polars as pl

from analysis.format.run import Run
from analysis.ladder.tables import solo_pairs
from analysis.line_up.examples import seat_examples
from analysis.line_up.outcomes import judge_gaps
from analysis.stats.deal_sums import SUMS, sum_by_deal
from analysis.stats.estimates import estimate, judge_shares
from analysis.stats.intervals import DealSums
from analysis.stats.unpaired import contrast

WIN = {"win": pl.col("win")}


def seats_by_skill(run: Run) -> dict[str, pl.DataFrame]:
    """Return each seat's wins at each level, the weakest first, and the strongest level's examples.

    There is nothing in solo, or until the strongest level has games.
    """
    if not run.skill or len(run.line_up) == 1 or run.skill.strongest not in (levels := run.skill.played_levels):
        return {}
    sums = {name: sum_by_deal(logs.players("seat", "win"), ["seat"], WIN) for name, logs in levels.items()}
    strongest, comparisons = sums[run.skill.strongest], max(1, len(levels) - 1) * len(run.line_up)
    tables = []
    for name, own in sums.items():
        table = estimate(own, ["win"]).select(
            pl.lit(name).alias("strategy"),
            "seat",
            pl.col("value").alias("win"),
            "low",
            "high",
            games="count",
            verdict=judge_shares(own, 1 / len(own)),
            gap=judge_gaps(own),
        )
        tables.append(table if own is strongest else table.hstack(_differences(own, strongest, comparisons)))
    examples = seat_examples(levels[run.skill.strongest], len(run.line_up)).alone()["seat_examples"]
    return {"seats_by_skill": pl.concat(tables, how="diagonal"), "skill_examples": examples}


def _differences(level: pl.DataFrame, strongest: pl.DataFrame, comparisons: int) -> pl.DataFrame:
    """Return each seat's win rate less that at the strongest level. The intervals hold for all such rows at once."""
    these, those = (DealSums(*(sums[name].to_numpy() for name in SUMS)) for sums in (level, strongest))
    return contrast(these, those, True, 0, comparisons).select(
        difference="change",
        difference_low="low",
        difference_high="high",
        differs=((pl.col("low") > 0) | (pl.col("high") < 0)).fill_null(False),
    )


def skill_lead(run: Run) -> dict[str, pl.DataFrame]:
    """Return how one seat of the strongest level does against a table of the heuristic, in a ladder rung's columns.

    In solo, it is that level's gain over the heuristic on the deals that both played.
    """
    if not (logs := run.skill):
        return {}
    pair = [logs.strongest, logs.heuristic]
    if len(run.line_up) == 1:
        played = [logs.played_levels[name] for name in pair if name in logs.played_levels]
        return {"skill_lead": solo_pairs(played, pair)} if len(played) == len(pair) else {}
    if not logs.lead:
        return {}
    own = (rows.filter(strategy=logs.strongest) for rows in logs.lead.players("strategy", "win"))
    table = estimate(sum_by_deal(own, ["strategy"], WIN), ["win"]).select(
        challenger="strategy", opponent=pl.lit(logs.heuristic), games="count", win="value", low="low", high="high"
    )
    return {"skill_lead": table}
