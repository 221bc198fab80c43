"""Writes commands so that zsh, bash and PowerShell all read the same words from them.

The three shells share no escape character, but they agree on plain text in single and in double quotes.
"""

import re
from os import PathLike
from pathlib import PurePath

Word = str | PathLike[str]

OPTION = re.compile(r"--[a-z][a-z-]*")
BARE = re.compile(r"(?:[\w./]|-(?=[0-9]+$))[\w./:=+-]*(?:,[\w./][\w./:=+-]*)*")
"""zsh expands a leading `=`. PowerShell cuts `-x.toml` in two, and reads a comma at either end as part of a list."""
SINGLE_QUOTES = "'\u2018\u2019\u201a\u201b"
"""PowerShell takes curly quotes for straight ones."""
ACTIVE_IN_DOUBLE_QUOTES = re.compile(r'[$`!"\u201c\u201d\u201e]|\\(?![^\\\n])')


def command(name: str, *words: Word) -> str:
    """Return a `sim` command to paste. The words before the first option are its arguments, such as files."""
    first_option = next((at for at, word in enumerate(words) if OPTION.fullmatch(str(word))), len(words))
    arguments = [_not_an_option(word) if isinstance(word, str) else word for word in words[:first_option]]
    return " ".join(["sim", name, *map(quoted, [*arguments, *words[first_option:]])])


def quoted(word: Word) -> str:
    """Return one word of a command, in quotes if it needs them. A path is written with forward slashes."""
    text = word if isinstance(word, str) else _not_an_option(PurePath(word).as_posix())
    if BARE.fullmatch(text) or OPTION.fullmatch(text):
        return text
    if not ACTIVE_IN_DOUBLE_QUOTES.search(text):
        return f'"{text}"'
    if not set(text) & set(SINGLE_QUOTES):
        return f"'{text}'"
    return _in_both_quotes(text)


def _not_an_option(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


def _in_both_quotes(text: str) -> str:
    """Put each apostrophe in double quotes and the rest in single ones.

    PowerShell joins such pieces into one word only if the word does not start with a quote. Keys and names start
    with a letter or a digit, so a word that starts with a sign is a relative path, and may be given a leading `./`.
    """
    start = re.match(r"[\w/]|\.+/", text)
    pieces = filter(None, re.split(f"([{SINGLE_QUOTES}]+)", text[start.end() :] if start else text))
    return (start[0] if start else "./") + "".join(
        f'"{piece}"' if piece[0] in SINGLE_QUOTES else f"'{piece}'" for piece in pieces
    )
