"""Assemble the chapter on conditions, and lay out its tables for reading."""

from collections.abc import Iterator

from analysis.format.run import Run
from analysis.topics import Tables
from reports.conditions.effects import Effect, effects
from reports.conditions.findings import TOPIC, findings, method, playtests, verdicts
from reports.render import formatting
from reports.render.chapter import Chapter, ReportTable, lazy_chart
from reports.render.formatting import MISSING, Cell, signed, signed_per_hundred, with_interval

VERDICTS = {"unresolved": "cannot tell"}
FIRST = 'Where every card of a deck is in every game, "first" compares the games in which it comes first, or on top.'


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on conditions, which is empty if the run has none."""
    if "conditions" not in tables:
        return Chapter("conditions", TOPIC)
    found = effects(run, tables)
    measured = [card for card in found if card.measured]
    shown = list(report_tables(run, found)) if measured else []
    return Chapter(
        "conditions",
        TOPIC,
        verdicts=verdicts(run, found),
        playtests=playtests(run, found),
        findings=list(findings(run, found)),
        tables=shown,
        charts={table.name: lazy_chart(__name__, table.name, run, measured) for table in shown},
        method=[method(run)] if shown else [],
    )


def report_tables(run: Run, found: list[Effect]) -> Iterator[ReportTable]:
    """Yield the tables of what each card does to scores and to wins."""
    sample = found[0].score
    games = formatting.counted(sample["games"] + sample["games_without"], "game")
    note = f"Games with a card against games without it, over {games} of {sample['strategy']}."
    if any(card.by_order for card in found):
        note += f" {FIRST}"
    note += " The intervals hold for a whole deck at once."
    rows = [
        [
            Cell(card.label, f"{card.deck}. {card.text}".strip()),
            formatting.count_cell(card.score["games"]),
            with_interval(card.score, "score", signed),
            _verdict(card, card.score["score_verdict"]),
        ]
        for card in found
    ]
    columns = ["Card", "Games", "Change in mean score", "Verdict"]
    yield ReportTable("conditions", "What each does to scores", note, columns, rows, folded=True)
    yield _wins(run, found)


def _verdict(card: Effect, verdict: str) -> Cell:
    return Cell(MISSING if card.score["score"] is None else VERDICTS.get(verdict, verdict))


def _wins(run: Run, found: list[Effect]) -> ReportTable:
    seats = len(run.line_up)
    rows = [
        [Cell(card.label, card.deck), *(with_interval(row, "change", signed_per_hundred) for row in card.seats)]
        for card in found
    ]
    if seats == 1:
        title, columns = "What each does to solo wins", ["Card", "Change in Solo Objectives met", "Verdict"]
        rows = [[*row, _verdict(card, card.seats[0]["verdict"])] for row, card in zip(rows, found, strict=True)]
    else:
        title, columns = "What each does to the seats", ["Card", *map(formatting.seat_name, range(seats))]
    note = "The change in the win rate, in percentage points, from games without a card to games with it."
    return ReportTable("condition_wins", title, note, columns, rows, folded=True)
