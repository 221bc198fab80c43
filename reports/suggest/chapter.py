"""The chapter on suggested edits."""

from collections.abc import Iterator
from functools import partial
from itertools import groupby
from typing import TYPE_CHECKING

from analysis.run import Run
from analysis.suggest import ALSO_CHANGED, FIXED, LIKELY_FIXED, NOT_FIXED
from analysis.suggest_logs import LEFT_ALONE, NO_SMALL_EDIT
from analysis.topics import Tables
from reports.chapter import Chapter, Sheet, Standing, Verdict
from reports.figures import MISSING, Cell, Row, command, counted, figure, listed, signed, some_of

if TYPE_CHECKING:
    from matplotlib.figure import Figure

TITLE = "Suggested edits"
TALLY = {
    FIXED: "fixed",
    LIKELY_FIXED: "likely fixed",
    NOT_FIXED: "not fixed",
    NO_SMALL_EDIT: "beyond any small edit",
    LEFT_ALONE: "left alone",
}
METHOD = (
    "Each card that was furthest from fair had its numbers changed, one by a few steps or two by one, and each edit was"
    " valued as a card is. The best were valued more closely, with any other cards that they change. The smallest that"
    " was shown to work, and took no other card further beyond its tolerance, was chosen. Then all were made at once,"
    " and valued on deals that had no say in the choice. Those last intervals hold for all of a kind's cards at once."
)


def chapter(run: Run, tables: Tables) -> Chapter:
    if "suggestions" not in tables or not run.suggest:
        return Chapter("suggest", TITLE)
    rows, tried = tables["suggestions"].to_dicts(), tables["suggest_tried"].to_dicts()
    partial_run = not run.suggest.finished
    shown = [row for row in rows if row["before"] is not None and row["outcome"] != ALSO_CHANGED]
    return Chapter(
        "suggest",
        TITLE,
        verdicts=[] if partial_run else [_verdict(run, rows, tables)],
        facts={"Edits tried": f"{len(tried):,}, in {counted(run.suggest.games, 'more forked game')}"} if tried else {},
        warnings=["The search for edits is partial: it was stopped before its end."] * partial_run,
        findings=[] if partial_run else list(_findings(run, rows)),
        sheets=[sheet for sheet in (*_sheets(run, rows), _tried(tried)) if sheet.rows],
        charts={"suggestions": partial(_draw, shown)} if shown else {},
        method=[METHOD] if rows else [],
    )


def _verdict(run: Run, rows: list[Row], tables: Tables) -> Verdict:
    outcomes = [row["outcome"] for row in rows if row["outcome"] != ALSO_CHANGED]
    if not outcomes:
        are_fair = "card_values" in tables and (tables["card_values"]["verdict"] == "fair").all()
        why = "Every card that was valued is fair." if are_fair else "No card is shown to need one."
        return Verdict(TITLE, "sound" if are_fair else "open", "None", why)
    tally = listed([f"{outcomes.count(outcome)} {words}" for outcome, words in TALLY.items() if outcome in outcomes])
    standing: Standing = "sound" if set(outcomes) <= {FIXED} else "open"
    standing = "flagged" if {NOT_FIXED, NO_SMALL_EDIT} & set(outcomes) else standing
    headline = f"Of {counted(len(outcomes), 'card')} far from fair, {tally}"
    lines = dict.fromkeys(line for row in rows if row["suggested"] for line in row["set"].split("; "))
    if not lines:
        return Verdict(TITLE, standing, headline)
    test = command("compare", *run.arguments, *(word for line in lines for word in ("--change", line)))
    return Verdict(TITLE, standing, headline, "See what the edits do to the whole game.", test)


def _findings(run: Run, rows: list[Row]) -> Iterator[str]:
    assert run.suggest
    told: set[str] = set()
    aimed_at = [row for row in rows if row["outcome"] != ALSO_CHANGED]
    for _, group in groupby(aimed_at, key=lambda row: (row["set"], row["before"], row["outcome"])):
        row, *twins = group
        others = sum(each["set"] == row["set"] for each in rows) - 1 - len(twins)
        names = some_of([each["name"] for each in (row, *twins)])
        yield f"{names}: {_finding(row, _when(run, row), others, row['set'] in told)}"
        told.add(row["set"])
    if (left := run.suggest.unfair - len(run.suggest.targets)) > 0:
        yield (
            f"{counted(left, 'more card')} seemed beyond the tolerance before these edits, counting twins once. Ask"
            " again once the edits are made, or take more at a time with --top."
        )


def _finding(row: Row, when: str, others: int, is_told: bool) -> str:
    was, now = figure(row, "before", signed), figure(row, "value", signed)
    if row["outcome"] == LEFT_ALONE:
        return f"no edit. On fresh deals it is worth {was} points{when}, and so is not shown to need one."
    if row["outcome"] == NO_SMALL_EDIT:
        harms = row["value"] is not None and abs(row["value"]) <= row["tolerance"]
        leaves = f"would give {now}, but makes another card less fair" if harms else f"leaves {now}"
        nearest = f" The nearest, {row['edit']}, {leaves}." if row["edit"] else ""
        return f"no small edit works. It is worth {was} points{when}.{nearest}"
    doubt = {
        LIKELY_FIXED: " The interval reaches past the tolerance, so that is not certain.",
        NOT_FIXED: " That is not within the tolerance" + ("." if row["suggested"] else ", so the edit is left out."),
    }.get(row["outcome"], "")
    result = f"takes it from {was} to {now} points{when}.{doubt}"
    if is_told:
        return f"the same change of {row['edit']} {result}"
    also = f" It also changes {counted(others, 'other card')}." if others else ""
    return f'changing {row["edit"]} {result}{also} The card would read: "{row["new_text"]}"'


def _when(run: Run, row: Row) -> str:
    return f" in {run.forks.round_name} {row['round']}" if run.forks and row["round"] else ""


def _sheets(run: Run, rows: list[Row]) -> Iterator[Sheet]:
    def cells(row: Row, last: str) -> list[Cell]:
        before = {"value": row["before"], "low": row["before_low"], "high": row["before_high"]}
        figures = [figure(each, "value", signed) for each in (before, row)]
        return [Cell(row["name"] + _when(run, row)), Cell(row["edit"] or MISSING), *figures, Cell(row[last] or MISSING)]

    note = (
        "Values in points, before and after. A card is fixed if its whole interval then lies within its tolerance,"
        " and likely fixed if only its value does. Where no small edit works, the nearest is shown."
    )
    columns = ["Card", "Edit", "Before", "After"]
    own = [cells(row, "outcome") for row in rows if row["outcome"] != ALSO_CHANGED]
    yield Sheet("suggestions", "The edits", note, [*columns, "Outcome"], own, in_summary=True)
    others = [cells(row, "verdict") for row in rows if row["outcome"] == ALSO_CHANGED]
    note = "These share an edited number with a card above."
    yield Sheet("suggest_others", "Other cards that the edits change", note, [*columns, "Verdict"], others, folded=True)


def _tried(rows: list[Row]) -> Sheet:
    note = "A rough value of each card after each edit. Each interval holds by itself, so about one in twenty misses."
    cells = [
        [Cell(row["name"]), Cell(row["edit"]), Cell(str(row["size"]), order=row["size"]), figure(row, "value", signed)]
        for row in rows
    ]
    return Sheet("suggest_tried", "Every edit tried", note, ["Card", "Edit", "Steps", "Value"], cells, folded=True)


def _draw(rows: list[Row]) -> "Figure":
    from reports.suggest.chart import draw  # matplotlib is slow to import, and the terminal needs none of it

    return draw(rows)
