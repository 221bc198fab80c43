"""From the text that names a strategy to its spec."""

import re
from collections.abc import Sequence
from pathlib import Path

from sim.core.errors import InputError, unknown
from strategies.built_in import STRATEGIES, parse_built_in
from strategies.spec import Spec


def parse_strategy(text: str, folders: Sequence[Path] = (Path(),)) -> Spec:
    """Files that it names are looked for in the folders, in order."""
    name, parameters = (part.strip() for part in re.split("[:,]", f"{text}:", maxsplit=1))
    if name.lower() not in STRATEGIES:
        raise InputError(unknown("strategy", name, STRATEGIES))
    return parse_built_in(name.lower(), parameters, folders)
