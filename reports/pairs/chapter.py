"""Assemble the chapter on pairs of cards. A run that valued none has no such chapter, and no line on it."""

from collections import Counter
from dataclasses import dataclass

from analysis.cards.intervals import FEWEST_POSITIONS
from analysis.format.cards import CARD, KindLogs
from analysis.format.run import Run
from analysis.stats.verdicts import TOGETHER, UNRESOLVED
from analysis.topics import Tables, rows_of
from reports.render.chapter import Chapter, ReportTable, Verdict, lazy_chart
from reports.render.formatting import Cell, Row, counted, fine_signed, listed, signed_per_hundred, with_interval

MOST_BEST, MOST_WORST = 8, 4
"""Of many pairs, the chart and the terminal show so many from each end."""
CLEAR = (TOGETHER.above, TOGETHER.below)
SMALL = (TOGETHER.slightly_above, TOGETHER.level, TOGETHER.slightly_below)
METHOD = (
    "A pair's extra value comes from four forks of one position: with both cards, with each alone, and with neither. It"
    " is the first, less the next two, plus the last. Where a card is left out, a printed card drawn for that position"
    " takes its place, unless its kind is valued against another action. A pool gives one of its cards, drawn for each"
    " position. The two cards change places in every other game.",
    "The intervals hold for all the pairs of one kind at once. A pair is better or worse together if its whole interval"
    " lies beyond the tolerance for its kind of card, and slightly so if it lies within and leaves out 0. If it lies"
    " within and takes in 0, the extra value is negligible. Otherwise the pair leans better or worse if the interval"
    " leaves out 0, and is unresolved if not.",
)


@dataclass(frozen=True)
class KindPairs:
    """One kind of card's pairs, from the best to the worst."""

    logs: KindLogs
    title: str
    outcome: str
    rows: list[Row]

    @property
    def measured(self) -> list[Row]:
        return [row for row in self.rows if row["extra"] is not None]

    @property
    def ends(self) -> list[Row]:
        """The best and the worst of many pairs, or all of a few."""
        rows = self.measured
        return rows if len(rows) <= MOST_BEST + MOST_WORST else [*rows[:MOST_BEST], *rows[-MOST_WORST:]]

    @property
    def sample(self) -> str:
        return f"{counted(self.rows[0]['positions'], 'position')}, played by {self.rows[0]['strategy']}"


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the chapter on pairs."""
    rows, outcome = rows_of(tables, "card_pairs"), "score" if len(run.line_up) == 1 else "lead"
    kinds = [
        KindPairs(logs, run.about.card_kind(kind).title, outcome, own)
        for kind, logs in (run.cards.kinds.items() if run.cards else [])
        if (own := [row for row in rows if row["kind"] == kind])
    ]
    shown = [pairs for pairs in kinds if pairs.measured]
    return Chapter(
        "pairs",
        "Pairs of cards",
        verdicts=[_verdict(kinds)] if kinds else [],
        findings=list(map(_finding, kinds)),
        tables=[table for pairs in shown for table in _tables(pairs)],
        charts={f"pairs-{pairs.logs.kind}": lazy_chart(__name__, pairs) for pairs in shown},
        method=METHOD if kinds else (),
    )


def half_name(row: Row, half: str) -> str:
    """Return the name of a pair's "first" or "second" half. A pool's says what it is grouped by."""
    by, name = row[f"{half}_by"], str(row[f"{half}_name"])
    return name if by == CARD else f"{name} ({by})"


def _name(row: Row) -> str:
    if row["first_by"] == row["second_by"]:
        return f"{row['first_name']} with {half_name(row, 'second')}"
    return f"{half_name(row, 'first')} with {half_name(row, 'second')}"


def _figure(row: Row) -> str:
    return f"{_name(row)}, at {with_interval(row, 'extra', fine_signed)}"


def _tally(rows: list[Row]) -> str:
    counts = Counter(row["verdict"] for row in rows)
    verdicts = [each for each in (*TOGETHER, UNRESOLVED) if counts[each]]
    return listed([f"{counts[each]} {each.replace('leans', 'leaning')}" for each in verdicts])


def _verdict(kinds: list[KindPairs]) -> Verdict:
    """Return the one line of the first screen, which covers every kind."""
    rows, topic = [row for pairs in kinds for row in pairs.rows], "Pairs"
    if not (judged := [row for row in rows if row["positions"] >= FEWEST_POSITIONS]):
        why = f"With under {FEWEST_POSITIONS} positions there is no verdict. Play more games."
        return Verdict(topic, "open", "Too few positions to tell", why)
    clear = [row for row in judged if row["verdict"] in CLEAR]
    furthest = max(clear or judged, key=lambda row: abs(row["extra"]))
    evidence = f"To {furthest['strategy']}, the furthest from 0 is {_figure(furthest)} points."
    if clear:
        return Verdict(topic, "flagged", f"{_tally(clear)}, of {counted(len(rows), 'pair')}", evidence)
    if all(row["verdict"] in SMALL for row in rows):
        return Verdict(topic, "sound", f"No extra value that matters, in {counted(len(rows), 'pair')}", evidence)
    return Verdict(topic, "open", f"{_tally(rows)}, of {counted(len(rows), 'pair')}", evidence)


def _finding(pairs: KindPairs) -> str:
    if not pairs.measured:
        return f"{pairs.title}: no game came to a moment to put in a pair."
    said = [f"{pairs.title}, {counted(len(pairs.rows), 'pair')}: {_tally(pairs.rows)}."]
    if (best := pairs.measured[0])["verdict"] in TOGETHER.positive:
        said.append(f"The most is gained by {_figure(best)} points beyond their separate values.")
    if (worst := pairs.measured[-1])["verdict"] in TOGETHER.negative:
        said.append(f"The most is lost by {_figure(worst)} points.")
    return " ".join(said)


def _tables(pairs: KindPairs) -> list[ReportTable]:
    def cells(row: Row) -> list[Cell]:
        figures = with_interval(row, "extra", fine_signed), with_interval(row, "win", signed_per_hundred)
        return [Cell(_name(row)), figures[0], Cell(row["verdict"]), figures[1]]

    name, columns = f"pairs-{pairs.logs.kind}", ["Pair", "Extra value", "Verdict", "Extra wins in 100"]
    note = (
        f"Points of {pairs.outcome} that the two are worth together, beyond their separate values. The two cards"
        f" {pairs.logs.pair_moment}. From {pairs.sample}."
    )
    is_whole = len(pairs.ends) == len(pairs.rows)
    title = f"{pairs.title} in pairs" if is_whole else f"{pairs.title}: the best and worst of {len(pairs.rows)} pairs"
    ends = ReportTable(name, title, note, columns, list(map(cells, pairs.ends)), in_summary=True)
    whole = ReportTable(
        f"{name}-all", f"{pairs.title}: every pair", note, columns, list(map(cells, pairs.rows)), folded=True
    )
    return [ends] if is_whole else [ends, whole]
