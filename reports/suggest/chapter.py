"""The chapter on suggested edits."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby

from analysis.cards.intervals import FEWEST_POSITIONS
from analysis.format.about import MARK
from analysis.format.run import Run
from analysis.format.suggest import LEFT_ALONE, NO_SMALL_EDIT
from analysis.stats.verdicts import UNFAIR
from analysis.suggest.tables import ALSO_CHANGED, FIXED, NOT_FIXED, NOT_SHOWN_UNFAIR, UNCONFIRMED
from analysis.topics import Tables
from reports.cards import chapter as cards
from reports.overview import overview
from reports.render.chapter import Chapter, Question, ReportTable, Standing, Verdict, lazy_chart
from reports.render.formatting import MISSING, Cell, Row, counted, fine_signed, listed, signed, some_of, with_interval
from reports.suggest.seats import with_head_starts

TITLE = "Suggested edits"
TALLY = {
    FIXED: "fixed",
    UNCONFIRMED: "with an edit that is unconfirmed",
    NOT_FIXED: "not fixed",
    NO_SMALL_EDIT: "with no small edit found",
    NOT_SHOWN_UNFAIR: "not shown to be unfair",
    LEFT_ALONE: "left alone",
}
STANDINGS: dict[str, Standing] = {FIXED: "sound", NOT_FIXED: "flagged", NO_SMALL_EDIT: "flagged"}
METHOD = (
    "Each card that was furthest from fair had one or two of its numbers changed by a few steps, and each edit was"
    " valued as a card is. The best were valued more closely, with any other cards that they change. The smallest that"
    " was safely within the tolerance, and took no other card further beyond it, was chosen. Then all were made at"
    " once, and valued on deals that had no say in the choice. The cards were valued without the edits on those deals"
    " too. An edit is suggested only if its card is then shown to be unfair before, to have changed, and to be fair"
    " after. Those last intervals hold for all of a kind's cards at once."
)


def chapters(run: Run, tables: Tables) -> list[Chapter]:
    """Return the chapter on the edits and head starts, and then the rough card study, which gives no verdict."""
    if "suggestions" not in tables:
        return [with_head_starts(run, tables, _without_cards(run))]
    rough = cards.chapter(run, tables)
    reference = replace(rough, title="Rough values before the edits", verdicts=[], playtests=[], findings=[])
    reference = replace(reference, tables=[replace(table, in_summary=False) for table in rough.tables])
    return [with_head_starts(run, tables, _edits(run, tables, rough)), reference]


def _without_cards(run: Run) -> Chapter:
    first = overview(run, [])
    return Chapter("suggest", TITLE, question=Question(f"{TITLE}: {first.headline}", "", [], []), facts=first.facts)


def _edits(run: Run, tables: Tables, rough: Chapter) -> Chapter:
    assert run.suggest
    rows, tried = tables["suggestions"].to_dicts(), tables["suggest_tried"].to_dicts()
    aimed_at = [row for row in rows if row["outcome"] != ALSO_CHANGED]
    shown = [row for row in aimed_at if row["before"] is not None]
    first, is_partial = overview(run, [rough]), not run.suggest.finished
    lines = list(dict.fromkeys(line for row in rows if row["suggested"] for line in row["set"].split("; ")))
    judged = f", and judged by {rows[0]['strategy']}" if rows else ""
    answer = "No edit is suggested until the search has ended." if is_partial else _answer(rows)
    return Chapter(
        "suggest",
        TITLE,
        question=Question(
            f"{TITLE}: {first.headline}", answer, lines, [] if is_partial else list(_notes(run, rows, lines))
        ),
        verdicts=[] if is_partial else list(_verdicts(run, rows)),
        facts=first.facts
        | {"Edits tried": f"{len(tried):,}, in {counted(run.suggest.games, 'more forked game')}{judged}"},
        tables=[table for table in (*_report_tables(run, rows), _tried(tried)) if table.rows],
        charts={"suggestions": lazy_chart(__name__, "suggestions", shown)} if shown else {},
        method=[METHOD] if rows else [],
    )


def _answer(rows: list[Row]) -> str:
    outcomes = [row["outcome"] for row in rows if row["outcome"] != ALSO_CHANGED]
    if not outcomes:
        return "No card is shown to need an edit."
    tally = listed([f"{outcomes.count(outcome)} {words}" for outcome, words in TALLY.items() if outcome in outcomes])
    return f"Of {counted(len(outcomes), 'card')} that seemed far from fair: {tally}."


def _notes(run: Run, rows: list[Row], lines: list[str]) -> Iterator[str]:
    assert run.suggest
    if lines:
        strategy = rows[0]["strategy"]
        yield f"The edits are in suggested.toml. They suit the way that {strategy} plays, so try them with people."
    if lines and any(row["change"] is not None and not row["suggested"] for row in rows):
        yield "The new values were measured with every edit made, even those left out. Check them with sim compare."
    if not run.suggest.targets:
        yield "That first look is a rough one. A smaller --precision would find smaller faults."
    if (left := run.suggest.unfair - len(run.suggest.targets)) > 0:
        yield (
            f"{counted(left, 'more card')} seemed beyond the tolerance before these edits, counting twins once. Ask"
            " again once the edits are made, or take more at a time with --top."
        )


def _verdicts(run: Run, rows: list[Row]) -> Iterator[Verdict]:
    aimed_at = [row for row in rows if row["outcome"] != ALSO_CHANGED]
    for _, group in groupby(aimed_at, key=lambda row: (row["set"], row["before"], row["outcome"])):
        row, *twins = group
        others = [each for each in rows if each["set"] == row["set"] and each not in (row, *twins)]
        names, outcome = some_of([each["name"] for each in (row, *twins)]), row["outcome"]
        headline, evidence = _verdict_text(row, _when(run, row), others)
        badge = {NO_SMALL_EDIT: "No fix", NOT_SHOWN_UNFAIR: "Undecided"}.get(outcome, outcome.capitalize())
        yield Verdict(names, STANDINGS.get(outcome, "open"), headline, evidence, badge=badge)


def _verdict_text(row: Row, when: str, others: list[Row]) -> tuple[str, str]:
    was, now = _figures(row)
    if row["outcome"] == LEFT_ALONE:
        return "No edit", f"On a closer look, with any other edits made, it is worth {now} points{when}."
    if row["outcome"] == NOT_SHOWN_UNFAIR:
        tolerance = f"the tolerance of {row['tolerance']:g}"
        if row["before_verdict"] == "fair":
            why = f"That is within {tolerance}."
        else:
            why = f"That is not shown to be beyond {tolerance}: a smaller --precision may tell."
        edit = "It is changed by the edit for another card." if row["suggested"] else "No edit is suggested."
        return "Not shown to be unfair", f"On fresh deals it is worth {was} points{when}. {why} {edit}"
    if row["outcome"] == NO_SMALL_EDIT:
        harms = row["edit"] and row["value"] is not None and abs(row["value"]) <= row["tolerance"]
        leaves = f"would give {now}, but makes another card less fair" if harms else f"leaves {now}"
        nearest = f" The nearest, {row['edit']}, {leaves}." if row["edit"] else ""
        low, high, limit = row["low"], row["high"], row["tolerance"]
        if row["edit"] and low is not None and low <= limit and high >= -limit and not harms:
            doubt = "That may be within the tolerance: a smaller --precision would tell."
            return "No small edit is shown to work", f"It is worth {was} points{when}.{nearest} {doubt}"
        return "No small edit works", f"It is worth {was} points{when}.{nearest}"
    moved = f"Its value goes from {was} to {now} points{when}, a change of {_change(row)}."
    if row["outcome"] == FIXED:
        return f"Change {row['edit']}", f'{moved}{_also(others)} It would read: "{row["new_text"]}"'
    fate = "The edit is kept for another card's sake." if row["suggested"] else "The edit is left out."
    if row["outcome"] == NOT_FIXED:
        return f"Changing {row['edit']} falls short", f"{moved} That is not within the tolerance. {fate}"
    if row["verdict"] == "fair":
        doubt = "The change may be chance"
    elif row["verdict"] is None or row["positions"] < FEWEST_POSITIONS:
        doubt = "There were too few positions to judge it"
    else:
        doubt = f"The new interval reaches {fine_signed(max(row['low'], row['high'], key=abs))}, past the tolerance"
    return f"Changing {row['edit']} is not shown to work", f"{moved} {doubt}: a smaller --precision may tell. {fate}"


def _also(others: list[Row]) -> str:
    """Return a sentence on the other cards that an edit changes, if there are any."""
    unfair = sum(row["verdict"] in UNFAIR for row in others)
    left = f", and leaves {unfair} of them shown to be unfair" if unfair else ""
    return f" This also changes {counted(len(others), 'other card')}{left}." if others else ""


def _change(row: Row) -> Cell:
    return with_interval(row, "change", signed)


def _figures(row: Row) -> list[Cell]:
    """Return a card's values before and after its edit."""
    before = {"value": row["before"], "low": row["before_low"], "high": row["before_high"]}
    return [with_interval(each, "value", signed) for each in (before, row)]


def _when(run: Run, row: Row) -> str:
    return f" in {run.cards.round_name} {row['round']}" if run.cards and row["round"] else ""


def _report_tables(run: Run, rows: list[Row]) -> Iterator[ReportTable]:
    def cells(row: Row, last: str) -> list[Cell]:
        name, edit = row["name"] + _when(run, row), row["edit"] or MISSING
        return [Cell(name, mark=row[MARK] or ""), Cell(edit), *_figures(row), _change(row), Cell(row[last] or MISSING)]

    note = (
        "Values in points, before and after. A card is fixed if its whole interval lies beyond its tolerance before"
        " and within it after, and that of the change leaves out 0. Where no small edit works, the nearest is shown."
    )
    note += f" Played by {rows[0]['strategy']}." if rows else ""
    columns = ["Card", "Edit", "Before", "After", "Change"]
    own = [cells(row, "outcome") for row in rows if row["outcome"] != ALSO_CHANGED]
    yield ReportTable("suggestions", "The edits", note, [*columns, "Outcome"], own)
    others = [cells(row, "verdict") for row in rows if row["outcome"] == ALSO_CHANGED]
    note = "These share an edited number with a card above."
    yield ReportTable(
        "suggest_others", "Other cards that the edits change", note, [*columns, "Verdict"], others, folded=True
    )


def _tried(rows: list[Row]) -> ReportTable:
    note = "A rough value of each card after each edit. Each interval holds by itself, so about one in twenty misses."
    note += f" Played by {rows[0]['strategy']}." if rows else ""
    cells = [
        [
            Cell(row["name"], mark=row[MARK] or ""),
            Cell(row["edit"]),
            Cell(str(row["size"]), order=row["size"]),
            with_interval(row, "value", signed),
        ]
        for row in rows
    ]
    return ReportTable(
        "suggest_tried", "Every edit tried", note, ["Card", "Edit", "Steps", "Value"], cells, folded=True
    )
