"""What a search for edits found. A repaired card's figure comes from deals that had no say in the choice of edit."""

from collections.abc import Iterator, Mapping
from typing import Any

import polars as pl

from analysis.cards.differences import differences
from analysis.cards.intervals import FEWEST_POSITIONS, judge_value
from analysis.format.about import MARK
from analysis.format.cards import KindLogs, TrialLogs
from analysis.format.run import Run
from analysis.format.suggest import (
    BEFORE,
    CLOSE,
    CONFIRM,
    EDIT,
    FURTHER,
    LEFT_ALONE,
    NO_SMALL_EDIT,
    ROUGH,
    SHARED,
    EditEntry,
    TargetEntry,
)
from analysis.stats.deal_sums import sum_by_deal
from analysis.stats.estimates import estimate
from analysis.stats.verdicts import ROUNDING_ERROR, UNFAIR
from analysis.suggest.changes import paired_changes

FIXED, UNCONFIRMED, NOT_FIXED, NOT_SHOWN_UNFAIR = "fixed", "unconfirmed", "not fixed", "not shown unfair"
"""What can become of a card that the search aimed at. See `outcome_of`."""
ALSO_CHANGED, UNFINISHED = "also changed", "unfinished"
"""The outcomes for a card that another card's edit changes, and for a search that was stopped."""
JOINT_STAGES = (BEFORE, CONFIRM)
"""The trials that decide whether a card is fixed. Their intervals hold for all of their cards at once."""
FIGURES = ("value", "low", "high")
ESTIMATE: dict[str, Any] = {**dict.fromkeys(FIGURES, pl.Float64), "positions": pl.Int64}
EDIT_COLUMNS: dict[str, Any] = {"edit": pl.String, "set": pl.String, "size": pl.Int64}
SUGGESTIONS: dict[str, Any] = {
    **dict.fromkeys(("kind", "card", "name", "outcome"), pl.String),
    "suggested": pl.Boolean,
    **EDIT_COLUMNS,
    **dict.fromkeys(("before", "before_low", "before_high"), pl.Float64),
    **ESTIMATE,
    "verdict": pl.String,
    "round": pl.Int64,
    "tolerance": pl.Float64,
    **dict.fromkeys(("strategy", "text", "new_text", "before_verdict"), pl.String),
    **dict.fromkeys(("change", "change_low", "change_high"), pl.Float64),
    MARK: pl.String,
}
TRIED: dict[str, Any] = {
    **dict.fromkeys(("kind", "card", "name"), pl.String),
    **EDIT_COLUMNS,
    **ESTIMATE,
    "strategy": pl.String,
    MARK: pl.String,
}

Row = dict[str, Any]


def unfair_cards(tables: Mapping[str, pl.DataFrame], against: Mapping[str, str]) -> pl.DataFrame:
    """Return the rows of `card_values` that seem beyond the tolerance and are shown not to be 0, the furthest first.

    Nobody buys a card in the last round. So one that seems a poor buy is judged `early`, by the first round alone.
    """
    bought = [kind for kind, zero in against.items() if zero == "other action"]
    values = tables["card_values"].with_columns(early=pl.col("kind").is_in(bought) & (pl.col("value") < 0))
    judged = values.filter(~pl.col("early"))
    if "card_rounds" in tables:
        first = tables["card_rounds"].filter(pl.col("round") == 1, pl.col("value") < 0)
        poor = values.filter("early").select("kind", "card", "same_as", "tolerance", "early")
        judged = pl.concat([judged, poor.join(first, on=["kind", "card"], maintain_order="left")], how="diagonal")
    beyond = (pl.col("value").abs() - pl.col("tolerance")).round(9)
    return judged.filter(beyond > 0, pl.col("verdict") != "unresolved").sort(-beyond, maintain_order=True)


def arm_values(trial: TrialLogs | None, together: bool = False) -> pl.DataFrame:
    """Return each measured arm's value. With `together`, the intervals hold for all the arms at once."""
    if not (trial and trial.games):
        return pl.DataFrame(schema={"arm": pl.String, **ESTIMATE})
    sums = sum_by_deal(differences(trial, []), ["arm"], {"value": pl.col("value")})
    values = estimate(sums, [], len(trial.arms) if together else 1, signed=["value"])
    return values.select("arm", pl.col(FIGURES).round(9), positions="deals")


def suggest(run: Run) -> dict[str, pl.DataFrame]:
    """Return the tables of the suggested edits and of every edit tried, or nothing if the run made no search."""
    if not (run.suggest and run.cards):
        return {}
    targets = [target for target in run.suggest.targets if target.group in run.suggest.trials]
    alike = {target.group: run.cards.kinds[target.kind] for target in targets}
    groups = {name: _Group(run, name, logs) for name, logs in alike.items()}
    aimed_at = {(target.kind, card) for target in targets for card in target.cards}
    rows = [row for target in targets for row in groups[target.group].suggestions(target, aimed_at)]
    kept = {row["set"] for row in rows if row["outcome"] == FIXED}
    rows = [row | {"suggested": row.pop("edited") and row.get("set") in kept} for row in rows]
    tried = [row for target in targets for row in groups[target.group].tried(target)]
    return {"suggestions": pl.DataFrame(rows, SUGGESTIONS), "suggest_tried": pl.DataFrame(tried, TRIED)}


def outcome_of(decision: str, row: Row) -> str:
    """Return what became of a target, from the search's decision on it and its figures in `suggestions`.

    It is fixed only if it is shown to be unfair before the edit, to have moved towards 0, and to be fair afterwards.
    """
    if decision == LEFT_ALONE:
        return LEFT_ALONE
    if row.get("before_verdict") not in UNFAIR:
        return NOT_SHOWN_UNFAIR
    if decision == NO_SMALL_EDIT:
        return NO_SMALL_EDIT
    if row.get("positions", 0) < FEWEST_POSITIONS:
        return UNCONFIRMED
    if abs(row["value"]) > row["tolerance"] + ROUNDING_ERROR:
        return NOT_FIXED
    moved = row["change_high"] < -ROUNDING_ERROR if row["before"] > 0 else row["change_low"] > ROUNDING_ERROR
    return FIXED if moved and row["verdict"] == "fair" else UNCONFIRMED


class _Group:
    """The figures of the targets that share their trials."""

    def __init__(self, run: Run, name: str, logs: KindLogs) -> None:
        assert run.suggest
        self.logs, self.finished = logs, run.suggest.finished
        self.about = run.about.card_kind(logs.kind).cards
        trials = run.suggest.trials[name]
        self.strategy = trials[CLOSE].strategy if CLOSE in trials else logs.main.strategy
        """This strategy chose and confirmed the edits. The card study's own measured the rough values."""
        self.arm_before: dict[str, str] = dict(logs.cards.select("card", "arm").rows())
        self.arm_after = run.suggest.confirmed_as.get(name, {})
        self.figures: dict[str, dict[str, Row]] = {}
        for stage in (ROUGH, FURTHER, CLOSE, BEFORE, CONFIRM):
            values = arm_values(trials.get(stage), together=stage in JOINT_STAGES)
            judged = values.with_columns(verdict=judge_value("value", logs.tolerance))
            self.figures[stage] = {row.pop("arm"): row for row in judged.to_dicts()}
        self.changes: dict[tuple[str, str], Row] = {}
        """Each changed card's paired change, by its arms before and after."""
        arms = [
            (before, after)
            for before, after in dict.fromkeys((self.arm_before[card], arm) for card, arm in self.arm_after.items())
            if before in self.figures[BEFORE] and after in self.figures[CONFIRM]
        ]
        if arms:
            changes = paired_changes(trials[BEFORE], trials[CONFIRM], arms)
            self.changes = dict(zip(arms, changes.to_dicts(), strict=True))

    def tried(self, target: TargetEntry) -> Iterator[Row]:
        """Yield a row for each edit that was tried on a target."""
        rough = self.figures[FURTHER] | self.figures[ROUGH]
        for edit in target.tried:
            yield (
                self._card(target.cards[0])
                | _edit(edit)
                | rough.get(edit.arm, {})
                | {"strategy": self.logs.main.strategy}
            )

    def suggestions(self, target: TargetEntry, aimed_at: set[tuple[str, str]]) -> Iterator[Row]:
        """Yield a row for each of a target's cards, and then for each other card that its edit changes."""
        edit = target.edit
        texts = edit.texts if edit and edit.texts else {}
        others = [card for card in texts if target.decision == EDIT and (target.kind, card) not in aimed_at]
        for card in [*target.cards, *others]:
            before = self.figures[BEFORE].get(self.arm_before[card], {})
            if edited := target.decision in (EDIT, SHARED):
                arm = self.arm_after.get(card, "")
                after = self.figures[CONFIRM].get(arm, {}) | self.changes.get((self.arm_before[card], arm), {})
            else:
                after = self.figures[CLOSE].get(edit.arm if edit else self.arm_before[card], {})
            row = {
                **self._card(card),
                **(_edit(edit) if edit else {}),
                **dict(zip(("before", "before_low", "before_high"), map(before.get, FIGURES), strict=True)),
                **after,
                "before_verdict": before.get("verdict"),
                "edited": edited,
                "round": 1 if target.early else None,
                "tolerance": self.logs.tolerance,
                "strategy": self.strategy,
                "text": self.about[card].text,
                "new_text": texts.get(card),
            }
            if card in others:
                yield row | {"outcome": ALSO_CHANGED}
            elif self.finished and target.decision:
                yield row | {"outcome": outcome_of(target.decision, row)}
            else:
                yield row | {"outcome": UNFINISHED}

    def _card(self, card: str) -> Row:
        return {"kind": self.logs.kind, "card": card, "name": self.about[card].name, MARK: self.about[card].mark}


def _edit(edit: EditEntry) -> Row:
    return {"edit": edit.text, "set": "; ".join(f"{key}={value}" for key, value in edit.set.items()), "size": edit.size}
