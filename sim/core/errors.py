"""The errors that users are meant to see."""

import re
from collections.abc import Callable, Iterable
from difflib import get_close_matches

LONGEST_LIST = 20
FAULTS_SHOWN = 30


class InputError(Exception):
    """Bad input. The message names the place and the cure, and is shown without a traceback."""


class PlayError(Exception):
    """A user's strategy failed in a game. The message names the place, the game and the seat, and has no traceback."""


class Faults:
    """Gathered for one message, so that they can be mended in one go."""

    def __init__(self) -> None:
        self.shown: list[str] = []
        self.count = 0

    def __bool__(self) -> bool:
        return self.count > 0

    def note(self, fault: str | Callable[[], str]) -> None:
        """A fault that is slow to put in words may be given as a function, which is called only if it is shown."""
        if self.count < FAULTS_SHOWN:
            text = fault if isinstance(fault, str) else fault()
            if text in self.shown:
                return
            self.shown.append(text)
        self.count += 1

    def refuse_any(self) -> None:
        if self.count == 1:
            raise InputError(self.shown[0])
        if self.count:
            rest = [f"... and {self.count - FAULTS_SHOWN:,} more."] if self.count > FAULTS_SHOWN else []
            heading = f"{self.count:,} faults to mend."
            raise InputError("\n  ".join([heading, *sorted(self.shown, key=_by_place), *rest]))


def _by_place(fault: str) -> list[str]:
    """In the order of files, and in each by row or line."""
    return [part.zfill(9) for part in re.split("([0-9]+)", fault)]


def unknown(what: str, name: object, known: Iterable[str], listed_by: str = "`sim rules CONFIG`") -> str:
    """Say that a name is not known, with the nearest one and the choices, or else what lists them."""
    choices = list(known)
    message = f'unknown {what} "{name}".'
    if nearest := get_close_matches(str(name).lower(), choices, n=1):
        message += f' Did you mean "{nearest[0]}"?'
    if not choices:
        return f"{message} There is none to choose from: remove it."
    if len(choices) <= LONGEST_LIST:
        return f"{message} Choose from: {', '.join(choices)}."
    return f"{message} {listed_by} lists them all."
