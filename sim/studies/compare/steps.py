"""Reading a sweep's KEY=V1,V2,..."""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sim.core.components import Change
from sim.core.components.validation import as_name, shown
from sim.core.errors import InputError
from sim.run.config.loading import ARGUMENTS, parse_assignment

MAX_STEPS = 30
EXAMPLE = "rules.start_reputation=3,5,7"
RANGE = re.compile(r"(-?[0-9]{1,9}) *\.\.\.? *(-?[0-9]{1,9})")
PIECE = re.compile(r"""(?:\s*"[^"]*"|\s*'[^']*'|\s*\[[^\]]*\])?[^,]*""")
"""This matches up to the next comma that is outside quotes and brackets."""
PARAMETER = re.compile(r"\w+ *=")
QUOTES = "\"'"


def read_steps(words: Sequence[str]) -> tuple[str, list[str]]:
    """Return a sweep's key, and each value as it was written. A shell may have cut the argument at its spaces."""
    key, equals, text = " ".join(words).partition("=")
    key = key.strip().strip(QUOTES)
    if not (equals and key):
        raise InputError(f"sim sweep: write a key and its values as KEY=V1,V2,..., as in {EXAMPLE}")
    if any(re.match(r"[\w.-]+=", word) and not last.endswith(",") for last, word in pairwise(words)):
        raise InputError("sim sweep: a sweep is over one key. Give any other to every step, with --set.")
    values: list[str] = []
    for piece in _pieces(text):
        if ends := RANGE.fullmatch(piece):
            first, last = int(ends[1]), int(ends[2])
            numbers = range(first, last + 1) if first <= last else range(first, last - 1, -1)
            values += map(str, numbers[: MAX_STEPS + 1])
        else:
            values.append(piece)
    if len(values) > MAX_STEPS:
        raise InputError(f'sim sweep, "{key}": a sweep takes at most {MAX_STEPS} values. Take larger steps.')
    if len(values) < 2:
        cure = f"Put commas between them, as in {EXAMPLE}, or try one with `sim compare CONFIG --change KEY=VALUE`."
        raise InputError(f'sim sweep, "{key}": a sweep needs at least 2 values, not just {shown(text)}. {cure}')
    return key, values


def change_for(key: str, value: str, seats: int) -> Change:
    """Return the change that one value of a sweep makes.

    It is read as under `--set`, but a list needs no quotes, which a shell would take off, and one strategy takes every
    seat.
    """
    change = replace(parse_assignment(f"{key}={value}", "sim sweep"), source=ARGUMENTS)
    if value.startswith("[") and value.endswith("]"):
        return replace(change, value=[piece.strip(QUOTES) for piece in _pieces(value[1:-1]) if piece])
    if key == "players" and isinstance(change.value, str):
        return replace(change, value=[change.value] * seats)
    return replace(change, value=[]) if key == "variants" and as_name(change.value) == "none" else change


def _pieces(text: str) -> list[str]:
    """Split the values at commas, keeping a strategy with its parameters.

    A comma at the very end is ignored. Elsewhere, an empty piece is a blank value.
    """
    pieces: list[str] = []
    place = 0
    while place < len(text) and (found := PIECE.match(text, place)):
        piece, place = found[0].strip(), found.end() + 1
        is_parameter = pieces and ":" in pieces[-1] and PARAMETER.match(piece)
        pieces.append(f"{pieces.pop()},{piece}" if is_parameter else piece)
    return pieces
