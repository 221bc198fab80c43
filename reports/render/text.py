"""Users' text, made safe to print and fit to wrap."""

import re

CONTROL_CODES = re.compile(r"[\x00-\x09\x0b-\x1f\x7f-\x9f]")
BREAK = re.compile(r"(?<=[\s:,/_\u2026])(?=[^\s\d])|(?<=\s)(?=\d)")
INTERVAL = re.compile(r"(\([<>+-]?[\d.,]+%? (?:to [<>+-]?[\d.,]+%?|or more|or less)\))")
COMMAND = re.compile(r"(.*?: )(sim [a-z]+ .*)")


def printable(text: str) -> str:
    """A terminal would obey control codes, so each shows as a question mark."""
    return CONTROL_CODES.sub("?", text)


def pieces(text: str) -> list[str]:
    """Cut where a line may break: a strategy's name has no spaces, but it has parts."""
    return BREAK.split(text)


def before_command(sentence: str) -> tuple[str, str]:
    """Its words, and any `sim` command that ends it, after a colon."""
    found = COMMAND.fullmatch(sentence)
    return (found[1], found[2]) if found else (sentence, "")


def around_intervals(sentence: str) -> list[str]:
    """Words and bracketed intervals by turns, starting with words."""
    return INTERVAL.split(sentence)
