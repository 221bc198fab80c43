"""The table of pairs. Each kind's intervals hold for all of its pairs at once."""

import polars as pl

from analysis.cards.intervals import card_intervals, judge_value
from analysis.format.cards import CARD, PAIRS, KindLogs, Partner
from analysis.format.run import Run
from analysis.pairs.extras import extras
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.verdicts import TOGETHER

MEASURES = ["value", "win"]
HALVES = ["first", "second", "first_by", "second_by", "first_name", "second_name"]


def card_pairs(run: Run) -> dict[str, pl.DataFrame]:
    """Return the table of pairs, with each kind's best pair first, or nothing if the run has valued none."""
    kinds = run.cards.kinds.values() if run.cards else []
    tables = [_table(run, kind) for kind in kinds if kind.pairs and PAIRS in kind.trials and kind.trials[PAIRS].games]
    return {"card_pairs": pl.concat(tables)} if tables else {}


def _table(run: Run, kind: KindLogs) -> pl.DataFrame:
    trial, texts = kind.trials[PAIRS], run.about.card_kind(kind.kind).cards

    def name(partner: Partner) -> str:
        return texts[partner.key].name if partner.by == CARD else partner.key

    halves = [(one.key, other.key, one.by, other.by, name(one), name(other)) for one, other in kind.pairs]
    pairs = pl.DataFrame(halves, HALVES, orient="row").with_columns(arm=pl.int_range(pl.len()))
    sums = sum_by_deal(extras(trial, kind.pairs), ["arm"], {measure: pl.col(measure) for measure in MEASURES})
    return (
        pairs.join(card_intervals(sums, ["arm"], MEASURES), on="arm", how="left", maintain_order="left")
        .with_columns(pl.col("positions").fill_null(0))
        .sort(-pl.col("value").round(9), nulls_last=True, maintain_order=True)
        .select(
            pl.lit(kind.kind).alias("kind"),
            *HALVES[:2],
            pl.col("value").alias("extra"),
            "low",
            "high",
            judge_value("value", kind.tolerance, TOGETHER).alias("verdict"),
            "positions",
            pl.lit(trial.strategy).alias("strategy"),
            "win",
            "win_low",
            "win_high",
            *HALVES[2:],
            pl.lit(kind.tolerance, pl.Float64).alias("tolerance"),
        )
    )
