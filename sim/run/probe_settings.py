"""The `[probe]` section of a config. docs/probe.md explains its keys."""

from typing import Annotated

from pydantic import BeforeValidator

from sim.core.validation import as_name, as_written, shown
from sim.run.settings import Games, Names, Section, comma_list

EVERY_COUNT = "all"


def _counts(value: object) -> object:
    """A list of numbers, however it is written, or the word for all of them."""
    if as_name(value) == EVERY_COUNT:
        return EVERY_COUNT
    items = comma_list(value)
    words = [str(as_written(item)).strip() for item in (items if isinstance(items, list) else [items])]
    if not words or not all(word.isascii() and word.isdigit() and len(word) < 10 for word in words):
        raise ValueError(f'{shown(value)} is not allowed. List numbers of players, as in [2, 4], or write "all".')
    return list(map(int, words))


class ProbeSettings(Section):
    games: Games | None = None
    strategy: str | None = None
    styles: Names | None = None
    never: Names | None = None
    player_counts: Annotated[list[int] | str, BeforeValidator(_counts)] | None = None
