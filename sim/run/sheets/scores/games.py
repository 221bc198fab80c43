"""Gathers the rows of a sheet of playtests into games, and tells them from notes and totals."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from statistics import mean

from sim.core.components.cells import NOTHING, TICKS, clean_spaces, fold, normalize_number, slug
from sim.core.errors import InputError
from sim.run.sheets.grids import NumberedRow
from sim.run.sheets.row_kinds import TOTAL_LABELS, TOTALS
from sim.run.sheets.scores.columns import ScoreColumns, score_in

SUMMARIES = TOTAL_LABELS | {"best", "worst", "highest", "lowest", "wins", "games", "gamesplayed", "overall"}
"""A row that opens with one of these words sums up other rows."""
SUMMARY_WORDS = TOTALS | {"mean", "median"}
"""So does a row whose label has one of these words in it."""
NAMES = {"max", "min"}
"""These summaries are also people's names."""
NUMBER_THE_GAMES = 'Give each game a number of its own, in a column headed "Game".'


@dataclass
class Game:
    """Holds what a sheet says of one game."""

    rows: list[int] = field(default_factory=list)
    cells: list[str] = field(default_factory=list)
    """This holds the cell of each player's score."""
    players: list[str] = field(default_factory=list)
    player_count: int | None = None
    """This is the number of players that the sheet states, if it does."""

    def problem(self, seats: int) -> str:
        """Return why the game cannot be compared with those of so many players, or an empty text if it can."""
        scores = list(map(score_in, self.cells))
        if None in scores:
            cell = clean_spaces(self.cells[scores.index(None)])
            return f'"{cell[:30]}" is no whole number' if cell else "a score is missing"
        if 0 in scores:
            return "a score of 0 may stand for no score"
        if self.player_count not in (None, len(scores)):
            return f"the number of players is {self.player_count}, but that of scores is {len(scores)}"
        return "" if len(scores) == seats else f"the number of scores is {len(scores)}, and not {seats}"


def score_rows(body: Sequence[NumberedRow], columns: ScoreColumns) -> Iterator[NumberedRow]:
    """Yield the rows that belong to games."""
    above: list[list[str]] = []
    since_total, are_labelled = 0, True
    for number, cells in body:
        labels = [(at, cell) for at, cell in enumerate(cells) if cell.strip() and at not in columns.scores]
        if _is_summary(labels, columns) or (not labels and _adds_up(cells, above, since_total, columns, are_labelled)):
            since_total = len(above)
        elif _is_of_a_game(cells, columns):
            above.append(cells)
            are_labelled = are_labelled and bool(labels)
            yield number, cells


def _is_of_a_game(cells: Sequence[str], columns: ScoreColumns) -> bool:
    """Return whether a row has a score, or shows that one is missing. A note or a repeated header does neither."""
    if all(fold(cells[at]) == fold(columns.headings[at]) for at in columns.scores):
        return False
    if any(score_in(cells[at]) is not None for at in columns.scores):
        return True
    filled = [at for at, cell in enumerate(cells) if cell.strip()]
    is_name = filled == [columns.player] and bool(filled[0]) and len(cells[filled[0]].split()) < 3
    return is_name or (len(filled) > 1 and columns.player in (*filled, None))


def _is_summary(labels: Sequence[tuple[int, str]], columns: ScoreColumns) -> bool:
    """Return whether a row is labelled as a total or an average."""
    for place, (at, label) in enumerate(labels):
        names_it = at == columns.player or at in columns.keys or (place == 0 and at < columns.scores[0])
        if names_it and not SUMMARY_WORDS.isdisjoint(slug(label).split("-")):
            return True
        if place == 0 and fold(label) in SUMMARIES - (
            set() if at in columns.keys or not columns.headings[at] else NAMES
        ):
            return True
    return False


def _adds_up(
    cells: Sequence[str], above: Sequence[Sequence[str]], since_total: int, columns: ScoreColumns, are_labelled: bool
) -> bool:
    """Return whether a row with no label holds the sums of the rows above it or, if those have labels, their means."""
    own = {at: score for at in columns.scores if (score := score_in(cells[at])) is not None}
    if not own or (not are_labelled and all(score <= 2 * _last_score(above, at) for at, score in own.items())):
        return False  # this spares a long list of bare scores from being added up again at every row
    for rows in (above, above[since_total:]):
        found = {at: [score for row in rows if (score := score_in(row[at])) is not None] for at in own}
        if len(rows) > 1 and all(found.values()):
            is_mean = are_labelled and all(abs(own[at] - mean(found[at])) <= 0.5 for at in own)
            if is_mean or all(own[at] == sum(found[at]) for at in own):
                return True
    return False


def _last_score(rows: Sequence[Sequence[str]], at: int) -> int:
    return (score_in(rows[-1][at]) or 0) if rows else 0


def gather_games(rows: Sequence[NumberedRow], columns: ScoreColumns, seats: int, source: str) -> list[Game]:
    """Return the games that these rows make, or raise InputError if it is unclear where one ends."""
    has_row_per_game = len(columns.scores) > 1
    if not (has_row_per_game or columns.keys or seats == 1):
        raise InputError(f"{source}: nothing says which scores are of the same game. {NUMBER_THE_GAMES}")
    groups: dict[tuple[str, ...], list[NumberedRow]] = {}
    key = dict.fromkeys(columns.keys, "")
    for number, cells in rows:  # A game's number or date is often written in its first row alone.
        key |= {at: fold(normalize_number(cells[at].strip())) for at in key if cells[at].strip()}
        groups.setdefault(tuple(key.values()) or (str(number),), []).append((number, cells))
    games = []
    for group in groups.values():
        whole = _game(group, columns)
        numbered = [number for number, cells in group if any(score_in(cells[at]) is not None for at in columns.games)]
        if has_row_per_game and len(numbered) > 1:
            problem = f"row {numbered[0]} has this game's number too, but each row seems to be a whole game."
            raise InputError(f'{source}, row {numbered[1]}: {problem} Renumber it, or head the final scores "Score".')
        is_alone = whole.player_count == 1 or (len(set(whole.players)) < 2 and len(numbered) < 2)
        if has_row_per_game or (seats == 1 and is_alone):
            games += [_game([row], columns) for row in group]
            continue
        seen: dict[str, int] = {}
        for number, player in zip(whole.rows, whole.players, strict=False):
            if player and seen.setdefault(player, number) != number:
                problem = f"this player is in row {seen[player]} too, and both rows seem to be of one game."
                raise InputError(
                    f"{source}, row {number}: {problem} {NUMBER_THE_GAMES} If it has one, correct the name."
                )
        games.append(whole)
    return sorted(games, key=lambda game: game.rows[0])


def _game(rows: Sequence[NumberedRow], columns: ScoreColumns) -> Game:
    game = Game()
    for number, cells in rows:
        written = [cells[at] for at in columns.scores]
        game.rows.append(number)
        if len(written) > 1:
            written = [cell for cell in written if not _is_empty_seat(cell)] or [""]
        game.cells += written
        if columns.player is not None:
            game.players.append(fold(cells[columns.player].strip()))
        if columns.player_count is not None:
            game.player_count = score_in(cells[columns.player_count]) or game.player_count
    return game


def _is_empty_seat(cell: str) -> bool:
    return not clean_spaces(cell) or (fold(cell.strip()) in (*NOTHING, *TICKS) and not cell.startswith("#"))
