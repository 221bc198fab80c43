"""Reads a file of playtests, and says how it was read and what was left out."""

from collections.abc import Sequence
from pathlib import Path

from analysis.playtests.sheet import ScoreSheet
from sim.core.components.cells import fold, singulars
from sim.core.components.printed import NotRead
from sim.core.errors import InputError
from sim.run.config.sheet_files import short_path
from sim.run.sheets import grids
from sim.run.sheets.grids import NumberedRow
from sim.run.sheets.header import column_label
from sim.run.sheets.reading import first_words
from sim.run.sheets.scores.columns import HOW_TO_HEAD, ScoreColumns, find_header, read_columns, score_in
from sim.run.sheets.scores.games import Game, gather_games, score_rows

WORKSHEET_NAMES = ("playtest", "score")


def read_scores(path: Path, seats: int) -> ScoreSheet:
    """Return the games of so many players that a CSV file or a workbook holds. Raise InputError if it has none."""
    source, not_read = short_path(path), NotRead(path.name)
    data = grids.read_bytes(path, source)
    if data.startswith(grids.WORKBOOK_SIGNATURES):
        source, lines = _worksheet(data, source, not_read)
    else:
        text = grids.CsvFile(data, source)
        lines = text.lines(max(grids.DELIMITERS, key=lambda mark: find_header(text.top(mark))[0]))
    width = max((len(cells) for _, cells in lines), default=0)
    lines = [(number, cells + [""] * (width - len(cells))) for number, cells in lines]
    fit, header = find_header([line for line in lines if not _is_comment(line[1])])
    if not fit:
        problem = "no row near the top is a header with scores below it" if lines else "the sheet is empty"
        raise InputError(f"{source}: {problem}. {HOW_TO_HEAD}")
    body = [line for line in lines if line[0] > header[0] and not _is_comment(line[1])]
    columns = read_columns(header, body, source)
    rows = list(score_rows(body, columns))
    games = gather_games(rows, columns, seats, source)
    problems = [game.problem(seats) for game in games]
    if all(problems):
        raise _no_game(source, columns, games, seats)
    read = {header[0], *(number for number, _ in rows)}
    used = {*columns.scores, *columns.keys, columns.player, columns.player_count}
    filled = [at for at in range(width) if at not in used and any(cells[at].strip() for _, cells in rows)]
    not_read.columns = [column_label(at, columns.headings[at]) for at in filled]
    not_read.rows = {number: first_words(cells) for number, cells in lines if number not in read}
    judged = list(zip(games, problems, strict=True))
    return ScoreSheet(
        place=not_read.place,
        layout=_layout(columns),
        games={game.rows[0]: [score_in(cell) or 0 for cell in game.cells] for game, problem in judged if not problem},
        left_out={game.rows[0]: problem for game, problem in judged if problem},
        not_read=not_read.parts,
    )


def _worksheet(data: bytes, source: str, not_read: NotRead) -> tuple[str, list[NumberedRow]]:
    """Return the worksheet that is named for playtests or scores, or else the only visible one with numbers."""
    from sim.run.sheets.workbook import Workbook  # which imports the libraries that only workbooks need

    book = Workbook(data, source)
    every = book.visible or book.hidden
    if len(every) == 1:
        return source, book.lines(every[0])
    fitting = [title for title in every if find_header(book.top(title))[0]]
    titles = [title for name in WORKSHEET_NAMES for title in every if name in singulars(fold(title))][:1] or fitting
    if len(titles) != 1:
        found = f"the worksheets {', '.join(titles)} could each hold" if titles else "no worksheet seems to hold"
        raise InputError(f'{source}: {found} the scores. Name the right one "Playtests".')
    not_read.worksheet, not_read.worksheets = titles[0], [title for title in fitting if title != titles[0]]
    return f'{source}, worksheet "{titles[0]}"', book.lines(titles[0])


def _is_comment(cells: Sequence[str]) -> bool:
    """Return whether a row starts with "# ". A game may be "#1", and a header may start with "# of players"."""
    return cells[0].lstrip().startswith("# ") and fold(cells[0]) not in ("players", "ofplayers")


def _layout(columns: ScoreColumns) -> str:
    scores = columns.named(columns.scores)
    if len(columns.scores) > 1:
        return f"Each row is a game, with scores in the columns {scores}."
    games = f", and games are told apart by {columns.named(columns.keys)}" if columns.keys else ""
    return f"Each row is one player's result, with the score in the column {scores}{games}."


def _no_game(source: str, columns: ScoreColumns, games: Sequence[Game], seats: int) -> InputError:
    size = "solo game" if seats == 1 else f"game of {seats} players"
    first = f" In the game at row {games[0].rows[0]}, {games[0].problem(seats)}." if games else ""
    cure = "Use a run with the sheet's number of players, or mend the sheet: put # before a heading to skip its column."
    return InputError(f"{source}: there is no whole {size}, as this run has. {_layout(columns)}{first} {cure}")
