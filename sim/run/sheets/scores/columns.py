"""Finds the header of a sheet of playtests, and tells the columns of scores from all the others."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto
from statistics import median

from sim.core.components.cells import Column, Spellings, clean_spaces, slug
from sim.core.errors import InputError
from sim.run.sheets.grids import NumberedRow, column_letter
from sim.run.sheets.header import AS_NOTES, NOTES, column_label
from sim.run.sheets.limits import MAX_TITLE_ROWS
from sim.run.sheets.row_kinds import TOTAL_LABELS

SCORE = re.compile(r"(.+?) ?(?:\*+|pts?\.?|points|vps?|\([^\d()]*\))?", re.IGNORECASE)
"""A score may have a unit or a remark after it, as in "54 pts" and "54 (won)"."""
NUMBERS = Column("number", Spellings([]), "")
NUMBERING = {"no", "nr", "num", "number", "id", "of"}
GAME_WORDS = {"game", "play", "playtest", "test", "match"}
OCCASION_WORDS = {"date", "day", "played", "on", "session", "night", "table", "group"}
PLAYER_WORDS = {"player", "players", "name", "who", "tester", "playtester", "person"}
SEAT_WORDS = {"seat", "colour", "color", "turn", "order"}
SCORE_WORDS = {"score", "scores", "points", "pts", "vp", "vps", "final", "total"}
OTHER_WORDS = set(TOTAL_LABELS) - {"total", "max", "min"}
OTHER_WORDS |= {"minutes", "mins", "time", "duration", "length", "hours", "rounds", "round", "turns", "version", "seed"}
OTHER_WORDS |= {"winning", "won", "win", "wins", "margin", "gap", "spread", "top", "best", "high", "highest", "low"}
OTHER_WORDS |= {"lowest", "place", "rank", "position", "rating", "stars", "objective", "age", "year", "start", "auto"}
"""A column whose heading has one of these words holds no player's score."""
NUMBERED = re.compile(r"(?:p|player|seat|place)?-?([1-9])(?:st|nd|rd|th)?(?:-(?:player|seat|place))?")
ALIKE = 3
"""Columns could hold the same kind of number if no median is more than this many times another."""
HOW_TO_HEAD = (
    'Head the columns "Game", "Player" and "Score", or give each game a row with "Score 1", "Score 2" and so on.'
)


class Role(Enum):
    """Says what a heading names."""

    GAME = auto()
    OCCASION = auto()
    """A date or a session, in which there may be several games."""
    PLAYER = auto()
    SEAT = auto()
    PLAYER_COUNT = auto()
    SCORE = auto()
    TOTAL = auto()
    """One player's total, or else that of the whole table."""
    ONE_SCORE = auto()
    """Some player's score, as in "Score 1" or "Anna's points"."""
    NUMBERED = auto()
    """A numbered player, as in "P1" or "2nd"."""
    WINNER = auto()
    ONE_GAME = auto()
    """A numbered game, as in "Game 1"."""
    OTHER = auto()
    UNKNOWN = auto()
    """Any other heading, which may be a player's name."""


@dataclass(frozen=True)
class ScoreColumns:
    """Gives the places in a row of the columns that are read."""

    headings: list[str]
    scores: list[int]
    """There is one if each player has a row, and there are several if each game has."""
    games: list[int]
    """These columns number or name the games."""
    occasions: list[int]
    player: int | None
    player_count: int | None

    @property
    def keys(self) -> list[int]:
        """The columns that together tell one game from another."""
        return sorted(self.games + self.occasions)

    def named(self, places: Sequence[int]) -> str:
        """Return these columns as a message names them."""
        return ", ".join(column_label(at, self.headings[at]) for at in places)


def score_in(cell: str) -> int | None:
    """Return the whole number in a cell, or None if it holds anything else."""
    found = SCORE.fullmatch(clean_spaces(cell[:100]))
    digits = NUMBERS.tidy(found[1].removeprefix("'")) if found else ""
    return int(digits) if re.fullmatch("-?[0-9]{1,9}", digits) else None


def role_of(heading: str) -> Role:
    """Return what a heading names."""
    name = slug(heading[:100].replace("#", " number "))
    words = set(name.split("-"))
    core = words - NUMBERING
    if core - {"count"} in ({"players"}, {"player"}) and ("count" in core or (core != words and "players" in core)):
        return Role.PLAYER_COUNT
    if name in ("table-size", "seats"):
        return Role.PLAYER_COUNT
    if name and not core:
        return Role.GAME
    if NOTES.match(heading):
        return Role.OTHER
    if NUMBERED.fullmatch(name):
        return Role.NUMBERED
    if re.fullmatch(rf"(g|{'|'.join(GAME_WORDS)})-?[0-9]+(-score)?", name):
        return Role.ONE_GAME
    for role, own in ((Role.GAME, GAME_WORDS), (Role.PLAYER, PLAYER_WORDS), (Role.SEAT, SEAT_WORDS | {"player"})):
        if core <= own:
            return role
    if core <= OCCASION_WORDS | GAME_WORDS:
        return Role.OCCASION
    if words & OTHER_WORDS or ("winner" in words and len(words) > 1) or (words & {"max", "min"} and len(words) > 1):
        return Role.OTHER
    if words <= SCORE_WORDS | {"victory", "end", "game", "player", "my"}:
        return Role.TOTAL if words & SCORE_WORDS == {"total"} else Role.SCORE
    return Role.ONE_SCORE if words & SCORE_WORDS else Role.WINNER if name == "winner" else Role.UNKNOWN


def find_header(lines: Sequence[NumberedRow]) -> tuple[int, NumberedRow]:
    """Return how much the likeliest row is like a header, and that row.

    A header has no scores, and its cells are known headings or stand above numbers.
    """
    top, best = lines[: 2 * MAX_TITLE_ROWS], (0, (0, list[str]()))
    numbers = [{at for at, cell in enumerate(cells) if score_in(cell) is not None} for _, cells in top]
    for index, (number, cells) in enumerate(top[: MAX_TITLE_ROWS + 1]):
        own = [score_in(cells[at]) for at in sorted(numbers[index])]
        if own and (len(own) == 1 or own != list(range(1, len(own) + 1))):
            continue
        below = set().union(*numbers[index + 1 :])
        filled = [at for at, cell in enumerate(cells) if cell.strip()]
        fit = sum((at in below) + (role_of(cells[at]) not in (Role.UNKNOWN, Role.OTHER)) for at in filled)
        if below.intersection(filled) and fit > best[0]:
            best = fit, (number, cells)
    return best


def read_columns(header: NumberedRow, body: Sequence[NumberedRow], source: str) -> ScoreColumns:
    """Return the columns to read, or raise InputError if they could be misread. All rows must be as wide."""
    return _Header(header, body, source).columns()


class _Header:
    def __init__(self, header: NumberedRow, body: Sequence[NumberedRow], source: str) -> None:
        self.place, self.headings = f"{source}, row {header[0]}", [clean_spaces(cell) for cell in header[1]]
        self.rows = [list(map(score_in, cells)) for _, cells in body]
        self.medians: dict[int, float] = {}
        """The median of each column that holds numbers more than words."""
        for at in range(len(self.headings)):
            found = [score for row in self.rows if (score := row[at]) is not None]
            words = sum(len(cells[at].strip()) > 3 for _, cells in body if score_in(cells[at]) is None)
            if found and len(found) >= words:
                self.medians[at] = median([score for score in found if score] or [0])
        self.roles = [role_of(heading) if heading else Role.UNKNOWN for heading in self.headings]
        for at, heading in enumerate(self.headings):
            if slug(heading) == "players" and at in self.medians:
                self.roles[at] = Role.PLAYER_COUNT

    def columns(self) -> ScoreColumns:
        if games := self._numeric(Role.ONE_GAME):
            raise self._fault(games[0], f"each game needs a row, or a row for each player. {HOW_TO_HEAD}")
        players = self._with(Role.PLAYER) or self._with(Role.SEAT)
        plain = self._numeric(Role.SCORE, Role.TOTAL)
        several = len(self._numeric(Role.NUMBERED)) > 1 or any(
            self.headings.count(self.headings[at]) > 1 for at in plain
        )
        if plain and not several and (players or (self._numeric(Role.SCORE) and len(self._named_scores()) < 2)):
            scores = [self._final_score(plain)]
        elif self._with(Role.PLAYER) and not several and len(self._named_scores()) < 2:
            raise InputError(f'{self.place}: there is no column of final scores. Head it "Score".')
        else:
            scores = self._column_for_each_player()
        count = next(iter(self._numeric(Role.PLAYER_COUNT)), None)
        player = players[0] if players and len(scores) == 1 else None
        return ScoreColumns(self.headings, scores, self._with(Role.GAME), self._with(Role.OCCASION), player, count)

    def _final_score(self, plain: list[int]) -> int:
        final = [at for at in plain if "final" in slug(self.headings[at])] or plain
        if len(final) > 1:
            problem = f"column {column_letter(final[0])} could be the final score too."
            raise self._fault(final[1], f'{problem} Head the right one "Final score".')
        return final[0]

    def _named_scores(self) -> list[int]:
        return self._numeric(Role.ONE_SCORE)

    def _column_for_each_player(self) -> list[int]:
        """Return the columns that are headed as scores, or else as numbered players, or else with any name."""
        headed = [at for at in self._numeric(Role.ONE_SCORE, Role.SCORE) if not self._is_derived(at)]
        numbered = self._numeric(Role.NUMBERED, Role.WINNER)
        unknown = [at for at in self._numeric(Role.UNKNOWN) if not self._is_derived(at)]
        is_complete = any(re.search("1|winner", slug(self.headings[at])) for at in numbered)
        if len(headed) > 1 or (len(numbered) > 1 and is_complete):
            scores = headed if len(headed) > 1 else numbered
            if len(headed) < 2 and any("1" in self.headings[at] for at in numbered):
                scores = self._numeric(Role.NUMBERED)
            usual = median(self.medians[at] for at in scores)
            for at in unknown:
                if _are_alike(self.medians[at], usual) and not (
                    scores is headed and re.search(r"\d", self.headings[at])
                ):
                    raise self._fault(
                        at, f"this could be another player's score. If so, head it like the rest. {AS_NOTES}"
                    )
        else:
            scores = sorted(headed + unknown + self._numeric(Role.NUMBERED))
            if len(scores) == 1 and not headed and (totals := self._numeric(Role.TOTAL)):
                raise self._fault(totals[0], 'this could be the final score. Head the right column "Score".')
            scores = scores or self._numeric(Role.TOTAL)[:1]
        if not scores:
            raise InputError(f"{self.place}: no column holds scores. {HOW_TO_HEAD}")
        usual = sorted(self.medians[at] for at in scores)[len(scores) // 2]
        for at in scores:
            is_headed = self.roles[at] is Role.NUMBERED or re.search(r"score|\d", slug(self.headings[at]))
            if not self.headings[at] or not (is_headed or _are_alike(self.medians[at], usual)):
                cure = f'If they are a player\'s scores, put "Score" in its heading. {AS_NOTES}'
                raise self._fault(at, f"these numbers may not be scores. {cure}")
        return scores

    def _is_derived(self, at: int) -> bool:
        """Return whether a column always repeats the highest or the lowest score beside it, or holds their sum."""
        others = self._numeric(Role.ONE_SCORE, Role.SCORE, Role.NUMBERED, Role.UNKNOWN)
        filled = [row for row in self.rows if row[at] is not None]
        beside = [[score for place in others if place != at and (score := row[place]) is not None] for row in filled]
        if sum(len(scores) > 1 for scores in beside) < 3:
            return False
        pairs = [(row[at], scores) for row, scores in zip(filled, beside, strict=True) if len(scores) > 1]
        return any(all(own == summary(scores) for own, scores in pairs) for summary in (max, min, sum))

    def _with(self, *roles: Role) -> list[int]:
        return [at for at, role in enumerate(self.roles) if role in roles]

    def _numeric(self, *roles: Role) -> list[int]:
        return [at for at in self._with(*roles) if at in self.medians]

    def _fault(self, at: int, problem: str) -> InputError:
        return InputError(f"{self.place}, column {column_label(at, self.headings[at])}: {problem}")


def _are_alike(one: float, other: float) -> bool:
    return max(one, other) <= ALIKE * min(one, other)
