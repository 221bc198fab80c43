"""The errors that users are meant to see."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

LONGEST_LIST = 20
FAULTS_SHOWN = 30


class InputError(Exception):
    """Bad input. The message names the place and the cure, and is shown without a traceback."""


class PlayError(Exception):
    """A user's strategy failed in a game. The message names the place, the game and the seat, and has no traceback."""


def refuse_any(faults: Sequence[str]) -> None:
    """One message for them all, so that they can be mended in one go."""
    if len(faults) == 1:
        raise InputError(faults[0])
    if faults:
        rest = [f"and {len(faults) - FAULTS_SHOWN:,} more."] if len(faults) > FAULTS_SHOWN else []
        raise InputError("\n  ".join([f"{len(faults):,} faults to mend.", *faults[:FAULTS_SHOWN], *rest]))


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
