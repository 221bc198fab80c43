"""Reads a list that is written as one piece of text with commas, as on the command line."""

import re
from collections.abc import Callable

ITEM = re.compile(r"""(?:(?:^|(?<=[,=\[]))\s*(?:"[^"]*"|'[^']*')|[^,])+""")
"""An item runs up to the next comma outside quotes. An apostrophe in the middle of a word opens no quotes."""
IN_QUOTES = re.compile(r""""([^"]*)"|'([^']*)'""")
PARAMETER = re.compile(r"\s*[\w-]+\s*=")
WEIGHTS_FILE_END = re.compile(r"[^=]*\.toml\s*(:.*)?", re.IGNORECASE)
UNFINISHED_PATH = re.compile(r"[^=]*[/\\][^=:/\\]*(?<!\.py)")
FILE_WITH_ENDING = re.compile(r""".*\.[a-z]{3,4}["']?\s*""", re.IGNORECASE | re.DOTALL)


def split_names(text: str) -> list[str]:
    """Return the names in a list such as `nightfall,wild-love`."""
    return _split(text, lambda _before, _item: False)


def split_strategies(text: str) -> list[str]:
    """Return the strategies in a list. Each keeps its parameters, and any comma in the path of its file."""

    def continues(before: str, item: str) -> bool:
        return bool(PARAMETER.match(item) or WEIGHTS_FILE_END.fullmatch(item) or UNFINISHED_PATH.fullmatch(before))

    return _split(text, continues)


def split_files(text: str) -> list[str]:
    """Return the files in a list. A name may hold commas, so only one that follows an ending such as `.csv` counts."""
    return _split(text, lambda before, _item: not FILE_WITH_ENDING.fullmatch(before))


def _split(text: str, continues: Callable[[str, str], bool]) -> list[str]:
    """Brackets round the list and quotes round an item are optional, since a shell may have taken them off."""
    text = text.strip()
    items: list[str] = []
    for item in ITEM.findall(text[1:-1] if text.startswith("[") and text.endswith("]") else text):
        if item.strip():
            items.append(f"{items.pop()},{item}" if items and continues(items[-1], item) else item)
    return [item[1:-1] if IN_QUOTES.fullmatch(item) else item for item in map(str.strip, items)]
