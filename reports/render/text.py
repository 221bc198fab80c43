"""Users' text, made safe to print and fit to wrap."""

import re

CONTROL_CODES = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
BREAK = re.compile(r"(?<=[\s:,/_\u2026])(?=[^\s\d])|(?<=\s)(?=\d)")
INTERVAL = re.compile(r"(\([<>+-]?[\d.,]+%? (?:to [<>+-]?[\d.,]+%?|or more|or less)\))")
COMMAND = re.compile(r"(.*?: )(sim [a-z]+ .*)")


def printable(text: str) -> str:
    """Return the text with a question mark for each control code, which a terminal would obey."""
    return CONTROL_CODES.sub("?", text)


def pieces(text: str) -> list[str]:
    """Split text wherever a line may break, which includes between the parts of a strategy's name."""
    return BREAK.split(text)


def before_command(sentence: str) -> tuple[str, str]:
    """Split a sentence into its words and any `sim` command that ends it, after a colon."""
    found = COMMAND.fullmatch(sentence)
    return (found[1], found[2]) if found else (sentence, "")


def around_intervals(sentence: str) -> list[str]:
    """Split a sentence into words and bracketed intervals by turns, starting with words."""
    return INTERVAL.split(sentence)
