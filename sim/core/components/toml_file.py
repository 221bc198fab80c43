"""Reads a TOML file as people really save it, finds the lines of its keys, and writes single values."""

import math
import re
import tomllib
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import tomli_w
from charset_normalizer import from_bytes

from sim.core.errors import InputError

MAX_BYTES = 5_000_000
ENCODINGS = ["utf_8", "utf_16", "cp1252"]
CURLY_QUOTES = "\u201c\u201d\u2018\u2019\u201e"
COMMENT_OR_TEXT = re.compile(r"""#.*|'[^'\n]*'|"(?:[^"\\\n]|\\.)*"?""")
FILE = re.compile(r"""\.(csv|tsv|txt|xlsx?|ods|py|toml)\b""", re.IGNORECASE)
MEANT_ESCAPE = re.compile(r"""\\[\\"]|\\u[0-9a-fA-F]{4}""")


@dataclass(frozen=True)
class TomlFile:
    """Holds a TOML file's values, and the line on which each key is written."""

    path: Path
    line_of: dict[str, int]
    values: dict[str, Any]

    def place_of(self, key: str) -> str:
        """Return the file and, if it can be found, the line that sets a key or opens its section."""
        return f"{self.path}, line {self.line_of[key]}" if key in self.line_of else str(self.path)


def _index(lines: list[str]) -> dict[str, int]:
    """Return the first line of each key, of each dotted key's first part, and of each key as SECTION.KEY."""
    line_of: dict[str, int] = {}
    section = ""
    for number, line in enumerate(lines, start=1):
        key = re.sub(r"""[\s"'\[\]]""", "", re.split("[=#]", line)[0])
        line_of.setdefault(key, number)
        line_of.setdefault(key.partition(".")[0], number)
        if line.lstrip().startswith("["):
            section = key
        elif section:
            line_of.setdefault(f"{section}.{key}", number)
    return line_of


def read_toml(path: Path) -> TomlFile:
    """Read a user's TOML file. Any fault raises an InputError that names the line and the cure."""
    text = _read_text(path)
    lines = text.split("\n")
    try:
        return TomlFile(path, _index(lines), parse_toml(text))
    except tomllib.TOMLDecodeError as error:
        raise InputError(_explain_syntax(path, lines, str(error))) from None
    except (ValueError, RecursionError):
        raise InputError(f"{path}: a number is far too long, or a list is nested far too deep. Shorten it.") from None


def parse_toml(text: str) -> dict[str, Any]:
    r"""Parse TOML, but keep the backslashes of Windows paths such as "sheets\dogs.csv" and "sheets\new.csv"."""

    def as_meant(found: re.Match[str]) -> str:
        is_path = found[0].startswith('"') and FILE.search(found[0]) and "\\" in MEANT_ESCAPE.sub("", found[0])
        return re.sub(r'\\(?!")', r"\\\\", found[0]) if is_path else found[0]

    return tomllib.loads(COMMENT_OR_TEXT.sub(as_meant, text))


def toml_value(value: object) -> str:
    """Return a value as TOML on one line. An object that TOML has no type for, such as a path, is written as text."""
    if isinstance(value, list | tuple):  # tomli-w would give each item a line of its own.
        return f"[{', '.join(map(toml_value, value))}]"
    scalar = value if isinstance(value, bool | int | float) else str(value)
    return tomli_w.dumps({"value": scalar}).removeprefix("value = ").removesuffix("\n")


def _read_text(path: Path) -> str:
    try:
        with path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        reason = "it is a folder" if path.is_dir() else str(error.strerror).lower()
        raise InputError(f"{path}: cannot read this file ({reason}). Give the path of a .toml file.") from None
    if len(data) > MAX_BYTES:
        problem = f"a config or a weights file holds at most {MAX_BYTES // 10**6} MB"
        raise InputError(f"{path}: {problem}. Give the path of a .toml file.")
    return decode_text(data, str(path))


def decode_text(data: bytes, source: str) -> str:
    """Return the text of a file in UTF-8, UTF-16 or Windows-1252, with any line ends."""
    # With a sample of one byte and no threshold, the first encoding that is valid wins. Scoring the text would take
    # some UTF-8 for Windows-1252, and some sheets of few words and many commas for no text at all.
    found = from_bytes(
        data, steps=1, chunk_size=1, threshold=math.inf, cp_isolation=ENCODINGS, preemptive_behaviour=False
    ).best()
    if found is None or "\0" in (text := str(found)):
        raise InputError(f"{source}: this is not a text file in UTF-8, UTF-16 or Windows-1252. Save it in UTF-8.")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _explain_syntax(path: Path, lines: list[str], message: str) -> str:
    problem = message.partition(" (at ")[0]
    found = re.search(r"at line (\d+)", message)
    number = int(found[1]) if found else len("\n".join(lines).rstrip().split("\n"))
    line = lines[number - 1].strip()
    cure = 'Write each line as key = value, with text in "straight quotes" and lists in [square brackets].'
    if any(quote in line for quote in CURLY_QUOTES):
        cure = 'Replace the curly quotes with "straight" ones.'
    elif "\u00a0" in lines[number - 1]:
        cure = "The line holds a non-breaking space: type its spaces again."
    elif "\\" in line and ("escape" in problem or "hex" in problem):
        cure = "Write a path with / in place of each \\, or put it in 'single quotes'."
    elif "overwrite" in problem or "twice" in problem:
        cure = "This key or section is given twice: keep one."
    elif re.search(r"=\s*\d+,\d", line):
        cure = "Write numbers without commas, as 20000, 20_000 or 1.5."
    elif "nclosed" in problem:
        cure = "Check that each [ has its ], on this line or above, and that a list has commas between its items."
    return f"{path}, line {number}: this is not valid TOML ({problem.lower()}): {line[:80]}\n{cure}"
