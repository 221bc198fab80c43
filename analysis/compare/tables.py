"""The tables of a comparison and of a sweep: each side's figures, and their paired changes from the reference."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

import numpy as np
import polars as pl

from analysis.cards.intervals import judge_value
from analysis.compare.measures import CARDS, GROUPS, SEATS, CardFigures, LineUpFigures, strategy_names
from analysis.format.about import MARK
from analysis.format.layout import COMPARE, SWEEP
from analysis.format.logs import windows
from analysis.format.run import CompareLogs, Run
from analysis.line_up.outcomes import SEAT_TOLERANCE
from analysis.stats.estimates import in_order
from analysis.stats.intervals import DealSums, Floats, mean_interval, share_interval
from analysis.stats.paired import PairedSums, judge_changes
from analysis.stats.verdicts import STRENGTH, judge

Figures = Mapping[int, LineUpFigures] | Mapping[int, CardFigures]
"""The source of each side's figures, by the number of the side."""
JUDGED = ["change", "low", "high", "verdict", "deals", "joint_low", "joint_high", "tolerance", "games_needed"]
DESCRIBED = ["group", "kind", "subject", "unit"]


def compare(run: Run) -> dict[str, pl.DataFrame]:
    """Return the table of a comparison, with a row for each measure, or nothing if the run is not one."""
    if not (run.compare and run.compare.name == COMPARE):
        return {}
    rows = _rows(run.compare, run.compare.sides.index(run.compare.others[0]))
    ends = [f"{side}_{column}" for side in ("before", "after") for column in ("low", "high", "verdict")]
    return {COMPARE: rows.select("measure", "before", "after", *JUDGED, *ends, *DESCRIBED, "before_subject", MARK)}


def sweep(run: Run) -> dict[str, pl.DataFrame]:
    """Return the table of a sweep, with a row for each value and measure, or nothing if the run is not one."""
    if not (run.compare and run.compare.name == SWEEP):
        return {}
    logs = run.compare
    rows = _rows(logs, *range(len(logs.sides))).filter(pl.col("after").is_not_null())
    is_reference = pl.col("side") == logs.sides.index(logs.reference)
    table = rows.sort("side", maintain_order=True).select(
        pl.lit(logs.key).alias("key"),
        pl.col("side").replace_strict(dict(enumerate(side.label for side in logs.sides))).alias("value"),
        "measure",
        *(pl.col(f"after{end}").alias(f"mean{end}") for end in ("", "_low", "_high")),
        *JUDGED,
        pl.col("after_verdict").alias("mean_verdict"),
        is_reference.alias("reference"),
        "equal_share",
        *DESCRIBED,
        MARK,
    )
    return {SWEEP: table}


def _rows(logs: CompareLogs, *wanted: int) -> pl.DataFrame:
    """Return a row for each of these sides and each measure that it or the reference has."""
    reference = logs.sides.index(logs.reference)
    runs = {number: side.run for number, side in enumerate(logs.sides) if side.run}
    sides = list(runs.values())
    names = strategy_names(sides, runs[reference])
    line_ups = {number: LineUpFigures(run, own, sides) for (number, run), own in zip(runs.items(), names, strict=True)}
    played = [number for number in wanted if number in runs]
    tables = [table.with_columns(kind=pl.lit(None, pl.String)) for table in _paired(logs, line_ups, played)]
    for kind in dict.fromkeys(card.kind for card in logs.cards if card.valued):
        tables += [table.with_columns(kind=pl.lit(kind)) for table in _cards(logs, runs, kind, played)]
    rows = pl.concat(tables).filter(pl.any_horizontal(pl.col("^(before|after)(_verdict)?$").is_not_null()))
    own = pl.col("side") == reference  # its changes are 0, and add no chance of a false alarm
    rows = rows.with_row_index("place")
    rows = pl.concat([judge_changes(rows.filter(own)), judge_changes(rows.filter(~own))]).sort("place")
    rotations = pl.when(pl.col("group") == CARDS).then(1).otherwise(logs.rotations)
    games = pl.col("growth") * pl.col("shared") * rotations
    return in_order(rows, group=GROUPS).with_columns(
        games_needed=(games * 1.05).round_sig_figs(2).round().cast(pl.Int64),  # the 5% keeps it from rounding down
        deals=pl.when(pl.col("change").is_null())
        .then(pl.max_horizontal("before_deals", "after_deals"))
        .otherwise("deals"),
    )


def _cards(logs: CompareLogs, runs: Mapping[int, Run], kind: str, wanted: Sequence[int]) -> Iterator[pl.DataFrame]:
    """Yield one kind's rows. A side that stopped before its forks is left out, or its cards would seem to be gone."""
    cards = [card for card in logs.cards if card.valued and card.kind == kind]
    studied = {number: run.cards.kinds[kind] for number, run in runs.items() if run.cards and kind in run.cards.kinds}
    in_play = [set(studied[number].cards.filter("valued")["card"]) if number in studied else set() for number in runs]
    pooled = [card.card for card in cards if all(card.card in own for own in in_play)]
    figures = {
        number: CardFigures(own, cards, pooled, runs[number].about) for number, own in studied.items() if own.main.games
    }
    return _paired(logs, figures, [number for number in wanted if number in figures or number not in studied])


def _paired(logs: CompareLogs, figures: Figures, wanted: Sequence[int]) -> Iterator[pl.DataFrame]:
    """Yield each side's changes from the reference, over the deals that both have. One may have no logs at all.

    Sides that are not paired give all their deals.
    """
    reference = logs.sides.index(logs.reference)
    names = list(dict.fromkeys(name for own in figures.values() for name in own.measures))
    pairs = {number: PairedSums(len(names)) for number in wanted if figures.keys() & {number, reference}}

    def read(number: int, deals: range) -> Floats:
        own = figures.get(number)
        return own.figures(deals, names) if own else np.full((len(deals), len(names)), np.nan)

    for deals in windows(max((own.deals.stop for own in figures.values()), default=0)):
        before = read(reference, deals)
        for number, pair in pairs.items():
            played = [figures[side].deals.has(deals) for side in (reference, number) if side in figures]
            after, both = before if number == reference else read(number, deals), np.all(played, axis=0)
            if logs.paired:
                pair.add(before[both], after[both])
            else:
                pair.add_apart(before[played[0]], after[played[-1]])
    for number, pair in pairs.items():
        table = _described(names, figures.get(reference), figures.get(number))
        table = _with_levels(table, "before", pair.before, figures.get(reference))
        table = _with_levels(table, "after", pair.after, figures.get(number))
        yield table.hstack(pair.changes(logs.sides[number].same)).with_columns(
            pl.when("comparable").then(pl.col("change", "error")), side=pl.lit(number), shared=pl.lit(pair.deals)
        )


def _described(names: list[str], *ends: LineUpFigures | CardFigures | None) -> pl.DataFrame:
    """Return a row that describes each measure. It is blank for a measure that neither side has."""
    rows: list[dict[str, Any]] = []
    for name in names:
        found = [end.measures[name] for end in ends if end and name in end.measures]
        row = {"comparable": len({(measure.equal_share, measure.in_solo) for measure in found}) == 1}
        about = vars(found[-1]) | {"before_subject": found[0].subject} if found else {}
        about[MARK] = next((measure.mark for measure in reversed(found) if measure.mark), None)
        rows.append({"measure": name, **row, **about})
    texts = dict.fromkeys(["measure", "group", "subject", "before_subject", "unit", MARK], pl.String)
    schema = texts | {"tolerance": pl.Float64, "equal_share": pl.Float64, "comparable": pl.Boolean}
    return pl.DataFrame(rows, schema).with_columns(share=pl.col("unit") == "share")


def _with_levels(
    table: pl.DataFrame, end: str, sums: DealSums, own: LineUpFigures | CardFigures | None
) -> pl.DataFrame:
    """Add one side's own figures. Its cards are judged as in a card study, and its seats as in any other run."""
    seats = max(1, sum(measure.group == SEATS for measure in own.measures.values()) if own else 0)
    comparisons = len(own.arms) if isinstance(own, CardFigures) else 1
    with np.errstate(invalid="ignore", divide="ignore"):  # a measure that this side lacks has no mean
        low, high = np.where(table["share"].fill_null(False), share_interval(sums), mean_interval(sums, comparisons))
        columns = {end: sums.mean, f"{end}_low": low, f"{end}_high": high}
        gaps = [pl.lit(pl.Series(bound - 1 / seats, nan_to_null=True)) for bound in share_interval(sums, seats)]
    levels = pl.DataFrame(columns).fill_nan(None).with_columns(positions=pl.Series(sums.n).cast(pl.Int64))
    verdict = (
        pl.when(pl.col("group") == CARDS, pl.col("measure").is_in(list(own.measures) if own else []))
        .then(judge_value(end, pl.col("tolerance")))
        .when(pl.col("group") == SEATS, pl.col(end).is_not_null())
        .then(judge(gaps[0], gaps[1], STRENGTH, SEAT_TOLERANCE / seats))
    )
    return table.hstack(levels).with_columns(verdict.alias(f"{end}_verdict")).rename({"positions": f"{end}_deals"})
