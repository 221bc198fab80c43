"""What a search for head starts found. The repaired seats' figures come from deals that had no say in the choice."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from analysis.format.logs import ByDeal, windows
from analysis.format.run import Run
from analysis.format.suggest import BEFORE, CHECK, CLOSE, CONFIRM, REFINED, UNITS, HeadStartsLogs, SeatTrialLogs
from analysis.line_up.outcomes import SEAT_TOLERANCE
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate, judge_shares
from analysis.stats.intervals import Floats
from analysis.stats.paired import PairedSums, judge_changes
from analysis.stats.verdicts import ROUNDING_ERROR, STRENGTH, UNFAIR
from analysis.suggest.tables import FIXED, NOT_FIXED, NOT_SHOWN_UNFAIR, UNCONFIRMED, UNFINISHED

FAIR, NO_SMALL_HEAD_START = "fair", "no small head start"
"""These are the outcomes that seats can have besides those of cards. See `outcome_of`."""
WINS: dict[str, Any] = {**dict.fromkeys(("win", "low", "high"), pl.Float64), "verdict": pl.String, "games": pl.Int64}
CHANGE = ("change", "change_low", "change_high")
AS_BEFORE = {name: "before" if name == "win" else f"before_{name}" for name in WINS}
REPAIR: dict[str, Any] = {
    "seat": pl.Int64,
    "outcome": pl.String,
    "suggested": pl.Boolean,
    **dict.fromkeys(("head_start", "set", "check_verdict"), pl.String),
    **{AS_BEFORE[name]: kind for name, kind in WINS.items()},
    **WINS,
    **dict.fromkeys((*CHANGE, "tolerance"), pl.Float64),
    "strategy": pl.String,
}
TRIED: dict[str, Any] = {"trial": pl.Int64, "stage": pl.String, "seat": pl.Int64, "head_start": pl.String, **WINS}

Row = dict[str, Any]


def seat_wins(trial: SeatTrialLogs) -> pl.DataFrame:
    """Return each seat's win rate in a trial, with an interval and a verdict that hold for all the seats at once."""
    sums = sum_by_deal(trial.players("seat", "win"), ["seat"], {"win": pl.col("win")})
    equal = 1 / len(sums)
    verdicts = judge_shares(sums, equal, STRENGTH, SEAT_TOLERANCE * equal)
    wins = estimate(sums, ["win"], len(sums)).rename({"value": "win"})
    return wins.select("seat", pl.col("win", "low", "high").round(9), verdict=verdicts, games="deals")


def head_starts(run: Run) -> dict[str, pl.DataFrame]:
    """Return the tables of the seats' repair and of every trial, or nothing if the run made no such search."""
    if not (logs := run.head_starts):
        return {}
    tried = [
        {"trial": trial.number, "stage": trial.stage, "head_start": _in_words(run, trial.amounts[row["seat"]]), **row}
        for trial in logs.of_stage(CHECK, UNITS, CLOSE, REFINED)
        for row in seat_wins(trial).to_dicts()
    ]
    rows = _repair(run, logs) if logs.of_stage(CHECK) else []
    return {"head_starts": pl.DataFrame(rows, REPAIR), "head_starts_tried": pl.DataFrame(tried, TRIED)}


def outcome_of(rows: list[Row]) -> str:
    """Return what became of the seats, from their rows of `head_starts`. Only a confirmation gives them a `change`.

    They are fixed only if some were shown to be unfair, each of those is shown to have moved the right way, and every
    seat is shown to be fair afterwards.
    """
    unfair = [row for row in rows if row["check_verdict"] in UNFAIR]
    if not unfair:
        return FAIR if all(row["check_verdict"] == FAIR for row in rows) else NOT_SHOWN_UNFAIR
    if "change" not in rows[0]:
        return NO_SMALL_HEAD_START
    if any(abs(row["win"] - 1 / len(rows)) > row["tolerance"] + ROUNDING_ERROR for row in rows):
        return NOT_FIXED
    return FIXED if all(row["verdict"] == FAIR for row in rows) and all(map(_has_moved, unfair)) else UNCONFIRMED


def _has_moved(row: Row) -> bool:
    if row["change_low"] is None:
        return False
    was_ahead = row["check_verdict"] == STRENGTH.above
    return bool(row["change_high"] < -ROUNDING_ERROR if was_ahead else row["change_low"] > ROUNDING_ERROR)


def _repair(run: Run, logs: HeadStartsLogs) -> list[Row]:
    """Return a row for each seat. With no confirmation, the figures are of the check and of the nearest head starts."""
    check, seats = logs.of_stage(CHECK)[0], len(run.line_up)
    pair = logs.of_stage(BEFORE, CONFIRM) if logs.finished else []
    nearest = min(logs.of_stage(CLOSE, REFINED) if logs.finished else [], key=_widest_gap, default=None)
    before, after = pair or (check, nearest)
    table = seat_wins(before).rename(AS_BEFORE).with_columns(check_verdict=seat_wins(check)["verdict"])
    if after:
        table = table.hstack(seat_wins(after).drop("seat")).with_columns(
            head_start=pl.Series([_in_words(run, own) for own in after.amounts]),
            set=pl.lit("; ".join(f"{key}={value}" for key, value in after.set.items())),
        )
    if pair:
        table = table.hstack(_paired_changes(pair[0], pair[1], seats))
    rows = table.with_columns(tolerance=SEAT_TOLERANCE / seats, strategy=pl.lit(logs.strategy)).to_dicts()
    outcome = outcome_of(rows) if logs.finished else UNFINISHED
    return [row | {"outcome": outcome, "suggested": outcome == FIXED} for row in rows]


def _widest_gap(trial: SeatTrialLogs) -> float:
    wins = seat_wins(trial)["win"].to_numpy()
    return float(abs(wins - 1 / len(wins)).max())


def _paired_changes(before: SeatTrialLogs, after: SeatTrialLogs, seats: int) -> pl.DataFrame:
    """Return the change in each seat's win rate on the same deals. The intervals hold for all the seats at once."""

    def wins(trial: ByDeal[SeatTrialLogs], deals: range) -> Floats:
        rows = pl.concat(trial.around(deals).players("seat", "win"))
        own = rows.filter(pl.col("deal").is_between(deals.start, deals.stop, "left")).sort("deal", "seat")
        return own["win"].cast(pl.Float64).to_numpy().reshape(-1, seats)

    pair, old, new = PairedSums(seats), ByDeal(before), ByDeal(after)
    for deals in windows(min(old.stop, new.stop)):
        pair.add(wins(old, deals), wins(new, deals))
    changes = judge_changes(pair.changes(same=False).with_columns(tolerance=pl.lit(None, pl.Float64), share=True))
    return changes.select("change", change_low="joint_low", change_high="joint_high")


def _in_words(run: Run, amounts: Mapping[str, int]) -> str:
    """Return one seat's extras as in "1 sun and 2 points"."""
    words = [
        f"{amount} {extra.singular if abs(amount) == 1 else extra.plural}"
        for extra in run.about.head_starts
        if (amount := amounts.get(extra.column))
    ]
    return " and ".join(words) or "nothing"
