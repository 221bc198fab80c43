"""Users' text, made safe to print."""

import re

CONTROL_CODES = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")


def printable(text: str) -> str:
    """A terminal would obey control codes, so each shows as a question mark."""
    return CONTROL_CODES.sub("?", text)
