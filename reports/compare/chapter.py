"""Assemble the one chapter of a comparison or a sweep, and lay out its tables. The changed cards come first."""

from collections.abc import Callable, Iterator
from functools import partial

from analysis.compare.measures import SEATS, STAR_TOLERANCE
from analysis.conditions.tables import SCORE_TOLERANCE
from analysis.format.run import CompareLogs, Run
from analysis.solo.ratings import WIN_TOLERANCE
from analysis.stats.paired import SAME
from analysis.topics import Tables
from reports.compare.cards import card_verdict
from reports.compare.verdicts import answer, fairness_verdicts, group_verdict
from reports.compare.words import by_measure, change, label, level, mark, paired, sweep_label
from reports.game_changes import not_read
from reports.line_up.findings import few_deals_warning, seat_counts
from reports.render.chapter import Chapter, Question, ReportTable, Verdict, lazy_chart
from reports.render.formatting import MISSING, Cell, Row, counted

MOST_LISTED = 8
PAIRED_METHOD = (
    "Every side played the same deals, and each change is measured deal by deal, so the luck that the sides share"
    " cancels. A rare change may show in no deal. So unless two sides are the very same game, the variance is given"
    " that of two more deals in which they have nothing in common."
)
UNPAIRED_METHOD = (
    "The sides played different deals, so a change is the difference between two separate samples, and its interval"
    " holds the luck of both. Runs with one seed are paired, which needs fewer games."
)
VERDICT_METHOD = (
    "A verdict goes by an interval that holds for all the changes at once. A measure is higher or lower if that leaves"
    " out 0, and slightly so if it also lies within a tolerance. It is level if it takes in 0 and lies within the"
    f" tolerance, and otherwise unresolved. The tolerance is {SCORE_TOLERANCE:g} point for scores, a tenth of an equal"
    f" share for win rates, {100 * WIN_TOLERANCE:g} percentage points for solo wins, {STAR_TOLERANCE} for stars, and"
    " the fair range for a card. A solo loss counts as no stars."
)
SEAT_METHOD = (
    "Each side's seats are judged as in any other run. They are fair if every seat's win rate is shown to lie within a"
    " tenth of an equal share, and unfair if one is shown to lie beyond that: such a seat is strong or weak. This"
    " allows for judging all of a side's seats at once, so it is stricter than the intervals shown."
)
CARD_METHOD = (
    "A changed card is put into forks of the same deals on every side. Its value there is what it adds to its holder's"
    " final lead, over a printed card. It is strong or weak if its whole interval lies beyond the fair range, and fair"
    " if it lies within. These intervals hold for all of a side's cards of one kind at once."
)
HINT = "To try a change, add --change KEY=VALUE or a second config. --set changes both sides."
CHANGES = "sweep_changes"
ON_CHANGES = (
    "A change in a rate is in percentage points. The verdicts allow for judging all rows at once, so they ask for more"
    " than these intervals do."
)
ON_VALUES = "What a card adds to its holder's final lead, or to the score in solo, against the printed deck."
ON_LEVELS = "Every value played the same deals, so the changes below can be surer than these intervals suggest."
SIDES = ("before", "after")

summary = partial(ReportTable, in_summary=True)


def chapter(run: Run, logs: CompareLogs, tables: Tables) -> Chapter:
    """Return the chapter of a comparison or a sweep."""
    rows = tables[logs.name].to_dicts()
    groups, cards = _verdicts(run, logs, rows)
    seats = fairness_verdicts(logs, rows)
    notes = [*logs.notes, *([HINT] if logs.command and not any(side.differences for side in logs.others) else [])]
    shown = list((sweep_tables if logs.key else compare_tables)(logs, rows))
    headline = f"{run.about.title}: {f'a sweep of {logs.key}' if logs.key else 'what the change did'}"
    return Chapter(
        logs.name,
        "The figures",
        question=Question(headline, answer(logs, groups, cards, seats), _what_differs(logs), notes),
        verdicts=[*cards, *groups, *seats],
        facts=_facts(run, logs, rows),
        warnings=[] if all(side.same for side in logs.sides) else few_deals_warning(rows[0]["deals"]),
        tables=[*shown, *differences(logs)],
        charts={table.name: lazy_chart(__name__, table.name, rows) for table in shown if table.name != CHANGES},
        method=[
            PAIRED_METHOD if logs.paired else UNPAIRED_METHOD,
            VERDICT_METHOD,
            *([SEAT_METHOD] if seats else []),
            *([CARD_METHOD] if cards else []),
        ],
    )


def _verdicts(run: Run, logs: CompareLogs, rows: list[Row]) -> tuple[list[Verdict], list[Verdict]]:
    """Return the verdicts on groups of measures, and those on kinds of card. The very same game gets no groups."""
    groups: dict[str, list[Row]] = {}
    kinds: dict[str, list[Row]] = {}
    exact = all(side.same for side in logs.sides) and all(row["verdict"] == SAME for row in paired(rows))
    for row in (row for steps in by_measure(rows) for row in steps):
        if row["kind"]:
            kinds.setdefault(row["kind"], []).append(row)
        elif not exact:
            groups.setdefault(row["group"].title(), []).append(row)
    nouns = {card.kind: card.noun for card in logs.cards}
    return (
        [group_verdict(topic, logs, own) for topic, own in groups.items()],
        [card_verdict(run.about.card_kind(kind).title, nouns[kind], logs, own) for kind, own in kinds.items()],
    )


def _what_differs(logs: CompareLogs) -> list[str]:
    if logs.key:
        return [f"{logs.key}: {', '.join(side.label for side in logs.sides)}"]
    lines = [
        f"{what}: {after}" if after in ("added", "removed") else f"{what}: from {before} to {after}"
        for what, before, after in logs.others[0].differences
    ]
    if len(lines) > MOST_LISTED + 1:
        return [*lines[:MOST_LISTED], f"and {len(lines) - MOST_LISTED:,} more, which the report lists"]
    return lines


def _facts(run: Run, logs: CompareLogs, rows: list[Row]) -> dict[str, str]:
    """Return the facts that are true of every side."""
    runs = [side.run for side in logs.sides if side.run]
    deals = {row["deals"] for row in rows if row["measure"] == "score"}
    played = f"{'up to ' if len(deals) > 1 else ''}{counted(max(deals), 'deal')}"
    facts = {"Played": f"{played} on each side, seed {run.config.seed}"}
    if not logs.paired:
        facts["Played"] = " and ".join(f"{counted(own.deals, 'deal')} of seed {own.config.seed}" for own in runs)
    if all(other.line_up == run.line_up for other in runs):
        facts["Line-up"] = seat_counts(run) if len(run.line_up) > 1 else f"{run.line_up[0]}, solo"
    if run.about.variants and all(other.about.variants == run.about.variants for other in runs):
        facts["Variants"] = ", ".join(run.about.variants)
    shared = [
        f"{key} = {value or 'blank'}"
        for key, value in run.config.set.items()
        if all(other.config.set.get(key) == value for other in runs)
    ]
    if shared:
        facts["On every side"] = "; ".join(shared) if len(shared) <= MOST_LISTED else counted(len(shared), "change")
    studied = [other for other in runs if other.cards and other.cards.games]
    if studied and (section := studied[0].config.cards):
        games = max(other.cards.games for other in studied if other.cards)
        facts["Card values"] = f"{counted(games, 'game')} forked on a side, by {section.strategy}"
    if unread := dict.fromkeys(each for other in runs for each in not_read(other)):
        facts["Sheets"] = "; ".join(unread)
    return facts


def compare_tables(_logs: CompareLogs, rows: list[Row]) -> Iterator[ReportTable]:
    """Yield the tables of a comparison."""

    def cells(row: Row) -> list[Cell]:
        return [
            Cell(label(row), mark=mark([row])),
            *(_one_side(row, side) for side in SIDES),
            change(row),
            _verdict(row),
        ]

    columns = ["Before", "After", "Change", "Verdict"]
    if cards := [cells(row) for row in rows if row["kind"]]:
        yield summary("compare_cards", "Values of the changed cards", ON_VALUES, ["Card", *columns], cards)
    games = [cells(row) for row in rows if not row["kind"]]
    yield summary("compare", "Before and after", ON_CHANGES, ["Measure", *columns], games, beside=True)


def sweep_tables(logs: CompareLogs, rows: list[Row]) -> Iterator[ReportTable]:
    """Yield the tables of a sweep."""
    values = list(dict.fromkeys(row["value"] for row in rows))
    if cards := [row for row in rows if row["kind"]]:
        cells = _across(cards, values, _at_one_value)
        yield summary("sweep_cards", "Card values", ON_VALUES, ["Card", *values], cells)
    cells = _across([row for row in rows if not row["kind"]], values, _at_one_value)
    fits = len(values) <= 4 and not any(row["group"] == SEATS for row in rows)
    yield summary("sweep", f"At each value of {logs.key}", ON_LEVELS, ["Measure", *values], cells, beside=fits)
    others = [value for value in values if value != logs.reference.label]
    cells = _across(paired(rows), others, lambda row: _with_word(change(row), row["verdict"]))
    yield summary(CHANGES, f"Changes from {logs.reference.label}", ON_CHANGES, ["Measure", *others], cells)


def differences(logs: CompareLogs) -> Iterator[ReportTable]:
    """Yield the table of everything that differs between the sides, if anything does."""
    found = [(side.label, *difference) for side in logs.others for difference in side.differences]
    columns = ["At", "What", f"At {logs.reference.label}", "Here"] if logs.key else ["What", "Before", "After"]
    if found:
        rows = [list(map(Cell, row[-len(columns) :])) for row in found]
        yield ReportTable("differences", "All that differs", "From the tables as played.", columns, rows, folded=True)


def _across(rows: list[Row], values: list[str], cell: Callable[[Row], Cell]) -> list[list[Cell]]:
    """Return a row for each measure, with a column for each value."""
    found = [
        (Cell(sweep_label(steps), mark=mark(steps)), {row["value"]: cell(row) for row in steps})
        for steps in by_measure(rows)
    ]
    return [[name, *(cells.get(value, Cell(MISSING)) for value in values)] for name, cells in found]


def _at_one_value(row: Row) -> Cell:
    return _with_word(level(row, "mean"), row["mean_verdict"])


def _one_side(row: Row, side: str) -> Cell:
    """Return one side's figure. Beside a change it has no interval, which would be read as the change's."""
    cell = level(row, side)
    word = row[f"{side}_verdict"]
    if row["change"] is not None:  # a seat's verdict takes the interval's place, so the table fits beside its chart
        cell = Cell(cell.text, "" if row["kind"] else word or "", cell.order)
    return _with_word(cell, word) if row["kind"] else cell


def _verdict(row: Row) -> Cell:
    for side, word in zip(SIDES, ("new", "gone"), strict=True):
        if row[side] is None and row[f"{side}_verdict"] is None:
            return Cell(word)
    return Cell(row["verdict"], f"needs {row['games_needed']:,} games" if row["games_needed"] else "")


def _with_word(cell: Cell, word: str | None) -> Cell:
    return Cell(f"{cell.text} {word}", cell.aside, cell.order) if word and cell.text != MISSING else cell
