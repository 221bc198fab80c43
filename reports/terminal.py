"""Print a report in the terminal. Users' text is never read as markup or as control codes."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import zip_longest

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from analysis.format.run import Run
from analysis.topics import Tables
from reports.contents import chapters
from reports.overview import STANDINGS, overview
from reports.render.chapter import Chapter, Lead, Playtest, Question, ReportTable, Standing, Verdict
from reports.render.formatting import Cell, marked
from reports.render.text import before_command, printable

PIPED_WIDTH = 200
COLUMN_GAP = 2
NAME_SHARE = 0.4
"""The share of the width beyond which names in the first column wrap, where that saves splitting a table."""
SUMMARY_ROWS = 21
"""A table with more rows is left to the report and to `sim analyze`."""
COLOURS: dict[Standing, str] = {"flagged": "bold red", "sound": "blue", "open": "yellow", "untested": "dim"}


def plain(text: str, style: str = "") -> Text:
    """Return text that is safe to print, in this style."""
    return Text(printable(text), style=style)


def new_console() -> Console:
    """Return a console that reads no markup, and that is wide when its output is piped."""
    console = Console(markup=False, emoji=False, highlight=False)
    if not console.is_terminal:
        console.width = PIPED_WIDTH
    return console


def print_summary(console: Console, run: Run, tables: Tables) -> None:
    """Print the report's first screen, and the tables that are marked `in_summary`."""
    contents = chapters(run, tables)
    first = overview(run, contents)
    if question := contents[0].question:
        _print_answer(console, contents[0], question, first.warnings)
        print_tables(console, [table for chapter in contents for table in chapter.tables if table.in_summary])
        return
    _print_facts(console, first.headline, first.facts, first.warnings)
    for lead in first.leads:
        _print_lead(console, lead)
    shown = [table for chapter in contents for table in _summary_tables(chapter)]
    print_tables(console, [table for table in shown if len(table.rows) <= SUMMARY_ROWS], notes=False)
    if not run.planned:  # a study that was played alone has the room to say more
        _print_sentences(console, [finding for chapter in contents for finding in chapter.findings])
    _print_rows(console, "How far to trust it", [[_verdict_text(verdict)] for verdict in first.trust], first.trust)
    _print_verdicts(console, first.verdicts)
    for heading, playtests in first.playtest_lists.items():
        rows = [
            [plain(f"{place}."), plain(playtest.advice) + plain("\n" + playtest.example.removesuffix("."), "dim")]
            for place, playtest in enumerate(playtests, start=1)
        ]
        _print_rows(console, heading, rows, playtests)
    _print_sentences(console, [sentence for sentence in (first.to_watch, first.shortfall) if sentence])


def print_analysis(console: Console, run: Run, tables: Tables) -> None:
    """Print all that the chapters make of these tables, which need not be all of the run's."""
    contents = chapters(run, tables)
    first = overview(run, contents)
    if question := contents[0].question:
        _print_answer(console, contents[0], question, first.warnings)
    else:
        _print_facts(console, first.headline, first.facts, first.warnings)
        _print_verdicts(console, [verdict for verdict in first.verdicts if verdict.standing != "untested"])
    _print_sentences(console, [finding for chapter in contents for finding in chapter.findings])
    print_tables(console, [table for chapter in contents for table in chapter.tables])


def _summary_tables(chapter: Chapter) -> list[ReportTable]:
    return [*chapter.summary_tables, *(table for table in chapter.tables if table.in_summary)]


def _print_lead(console: Console, lead: Lead) -> None:
    if not lead.tables:
        console.print()
        console.print(plain(lead.title, "bold"))
    for table in lead.tables:
        _print_table(console, table, with_note=True)
    if lead.note:
        _print_sentence(console, lead.note)


def _print_answer(console: Console, chapter: Chapter, question: Question, warnings: Sequence[str]) -> None:
    _print_facts(console, question.headline, chapter.facts, warnings)
    for note in question.notes:
        _print_sentence(console, note)
    _print_rows(console, "What differs", [[plain(line)] for line in question.differences])
    console.print()
    console.print(plain(question.answer, "bold"))
    _print_verdicts(console, chapter.verdicts)


def _print_facts(console: Console, headline: str, facts: Mapping[str, str], warnings: Sequence[str]) -> None:
    console.print(plain(headline, "bold"))
    for label, fact in facts.items():
        if fact != "none":
            console.print(plain(f"{label}: {fact}"))
    for warning in warnings:
        console.print(plain(warning, "yellow"))


def _print_verdicts(console: Console, verdicts: Sequence[Verdict]) -> None:
    rows = [
        [
            plain(verdict.topic),
            plain(verdict.badge or STANDINGS[verdict.standing], COLOURS[verdict.standing]),
            _verdict_text(verdict, True),
        ]
        for verdict in verdicts
    ]
    _print_rows(console, "Verdicts", rows, verdicts)


def _verdict_text(verdict: Verdict, beside_standing: bool = False) -> Text:
    headline = "" if beside_standing and verdict.headline == STANDINGS[verdict.standing] else f"{verdict.headline}."
    return plain(f"{headline} {before_command(verdict.evidence)[0]}".strip())


def _print_rows(
    console: Console, title: str, rows: Sequence[Sequence[Text]], subjects: Sequence[Verdict | Playtest] = ()
) -> None:
    """Print rows whose last column wraps. The commands of each row's subject, if it has one, go under that column."""
    if not rows:
        return
    widths = [max(cell.cell_len for cell in column) + COLUMN_GAP for column in zip(*rows, strict=True)][:-1]
    console.print()
    console.print(plain(title, "bold"))
    for row, subject in zip_longest(rows, subjects):
        table = Table.grid()
        for width in widths:
            table.add_column(width=width, no_wrap=True)
        table.add_column(overflow="fold")
        table.add_row(*row)
        lines = [
            Text.assemble(*((segment.text, segment.style or "") for segment in segments))
            for segments in console.render_lines(table, pad=False)
        ]
        commands = [before_command(subject.evidence)[1]] if isinstance(subject, Verdict) else []
        commands += [subject.command or ""] if subject else []
        for place, command in enumerate(filter(None, commands)):
            start = lines.pop() if place == 0 and not row[-1] else Text()
            start.truncate(sum(widths), overflow="crop", pad=True)
            lines.append(start + plain(command, "cyan"))
        for line in lines:
            line.rstrip()
            _print_unbroken(console, line)


def _print_unbroken(console: Console, line: Text) -> None:
    """Leave any wrapping to the terminal, since a line break of ours in a command would be pasted with it."""
    console.print(line, soft_wrap=True)


def _print_sentence(console: Console, sentence: str) -> None:
    words, command = before_command(sentence)
    console.print(plain(words.rstrip()))
    if command:
        _print_unbroken(console, plain(" " * COLUMN_GAP + command, "cyan"))


def print_tables(console: Console, shown: Iterable[ReportTable], notes: bool = True) -> None:
    """Print each table under its title and, with `notes`, its note."""
    for table in shown:
        _print_table(console, table, notes)
    console.print("\nBrackets hold 95% intervals.", style="dim")


def _print_table(console: Console, table: ReportTable, with_note: bool) -> None:
    console.print()
    console.print(plain(table.title, "bold"))
    if with_note:
        _print_sentence(console, table.note)
    for index, part in enumerate(_split_to_fit(table, console.width)):
        if index:
            console.print()
        console.print(part)


def _split_to_fit(table: ReportTable, width: int) -> Iterator[Table]:
    """Yield the table in parts that fit the terminal's width, each with the first column."""
    columns = [[plain(table.columns[0]), *(plain(marked(row[0].text, row[0].mark)) for row in table.rows)]]
    columns += [[plain(title), *(_cell(row[i]) for row in table.rows)] for i, title in enumerate(table.columns) if i]
    widths = [max(cell.cell_len for cell in column) + COLUMN_GAP for column in columns]
    widths[0] = min(widths[0], int(NAME_SHARE * width))
    groups = [[0]]
    for index in range(1, len(columns)):
        if len(groups[-1]) > 1 and sum(widths[i] for i in [*groups[-1], index]) > width + COLUMN_GAP:
            groups.append([0])
        groups[-1].append(index)
    for group in groups:
        part = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
        titles, *rows = zip(*(columns[index] for index in group), strict=True)
        for index, title in enumerate(titles):
            part.add_column(title, justify="right" if index else "left", overflow="fold", no_wrap=index > 0)
        for row in rows:
            part.add_row(*row)
        yield part


def _print_sentences(console: Console, sentences: Sequence[str]) -> None:
    if sentences:
        console.print()
    for sentence in sentences:
        _print_sentence(console, sentence)


def _cell(cell: Cell) -> Text:
    return plain(cell.text) + plain(f" ({_compact(cell.aside)})" if cell.aside else "", "dim")


def _compact(interval: str) -> str:
    """Write an interval with a dash, unless a sign follows, where a dash would be misread."""
    return re.sub(r" to (?=\d)", "-", interval)
