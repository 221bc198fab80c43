"""Declares the keys of a config, with their types and limits."""

import re
from typing import Annotated, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from analysis.shell import quoted
from sim.core.components.validation import as_name, as_written, shown
from sim.run.config.comma_lists import split_names, split_strategies

MAX_GAMES = 1_000_000_000
MAX_SEED = 2**63 - 1
FINEST_PRECISION = 0.05
MAX_TITLE, MAX_NOTES = 200, 5000
EVERY_COUNT = "all"
EXAMPLES = {"game": 'game = "dogpark"', "players": 'players = ["heuristic", "heuristic", "random"]'}


def _comma_list(value: object) -> object:
    return split_names(value) if isinstance(value, str) else value


def _strategies(value: object) -> object:
    return split_strategies(value) if isinstance(value, str) else value


def _as_text(value: object) -> object:
    """Turn numbers into text, since some ids are numbers."""
    if isinstance(value, list):
        return [_as_text(item) for item in value]
    return str(value) if type(value) is int else value


def _game(value: object) -> object:
    """Return a game's name in its standard spelling. A file or a module stays as it is written."""
    return value.strip() if isinstance(value, str) and re.search("[:.]", value) else as_name(value)


def _line_up(value: object) -> object:
    if isinstance(value, int):
        raise ValueError(f"name a strategy for each seat, as in {EXAMPLES['players']}.")
    if isinstance(value, str) and re.fullmatch(r"[0-9 ]+(,[0-9 ]+)+", value):
        raise ValueError(f"a run has one number of players. To try each: sim sweep CONFIG {quoted(f'players={value}')}")
    return _strategies(value)


def _counts(value: object) -> object:
    """Return a list of player counts, however it is written, or the word for all of them."""
    if as_name(value) == EVERY_COUNT:
        return EVERY_COUNT
    items = _comma_list(value)
    words = [str(as_written(item)).strip() for item in (items if isinstance(items, list) else [items])]
    if not words or not all(word.isascii() and word.isdigit() and len(word) < 10 for word in words):
        raise ValueError(f'{shown(value)} is not allowed. List numbers of players, as in [2, 4], or write "all".')
    return list(map(int, words))


def _text_of(most: int) -> BeforeValidator:
    """Return a check on text of at most this length. A list is taken for paragraphs."""

    def check(value: object) -> object:
        value = _as_text(value)
        if isinstance(value, list) and all(isinstance(item, str) for item in value):
            value = "\n\n".join(value)
        if isinstance(value, str) and len(value := value.strip()) > most:
            raise ValueError(f"that is {len(value):,} characters. Shorten it to {most:,}.")
        return value

    return BeforeValidator(check)


Name = Annotated[str, BeforeValidator(as_name)]
Names = Annotated[list[Name], BeforeValidator(_comma_list)]
Games = Annotated[int, Field(ge=1, le=MAX_GAMES), BeforeValidator(as_written)]
Precision = Annotated[float, Field(ge=FINEST_PRECISION, allow_inf_nan=False), BeforeValidator(as_written)]


class Section(BaseModel):
    """A section of a config, which is read-only and refuses unknown keys."""

    model_config = ConfigDict(frozen=True, extra="forbid")


class Settings(Section):
    """Holds the keys of a config that are outside any section."""

    game: Annotated[str, BeforeValidator(_game)]
    players: Annotated[list[str], BeforeValidator(_line_up)]
    games: Games = 1000
    seed: Annotated[int, Field(ge=0, le=MAX_SEED), BeforeValidator(as_written)] = 1
    variants: Names = []
    solo_objective: Name = "all"
    log: Annotated[Literal["games", "moves"], BeforeValidator(as_name)] = "games"


class LadderSettings(Section):
    """Holds the `[ladder]` section. As in the other sections, the study's plan fills in what is left out."""

    strategies: Annotated[list[str], BeforeValidator(_strategies)] | None = None
    games: Games | None = None


class CardsSettings(Section):
    """Holds the `[cards]` section."""

    strategy: str | None = None
    recheck: str | None = None
    precision: Precision | None = None
    games: Games | None = None
    kinds: Annotated[Names, BeforeValidator(_as_text)] | None = None
    only: Annotated[Names, BeforeValidator(_as_text)] | None = None
    pairs: bool = False


class SkillSettings(Section):
    """Holds the `[skill]` section."""

    games: Games | None = None
    strategy: str | None = None


class ReportSettings(Section):
    """Holds the `[report]` section, which changes no game."""

    title: Annotated[str, _text_of(MAX_TITLE)] = ""
    author: Annotated[str, _text_of(MAX_TITLE)] = ""
    notes: Annotated[str, _text_of(MAX_NOTES)] = ""


class ProbeSettings(Section):
    """Holds the `[probe]` section."""

    games: Games | None = None
    strategy: str | None = None
    styles: Names | None = None
    never: Names | None = None
    player_counts: Annotated[list[int] | str, BeforeValidator(_counts)] | None = None
