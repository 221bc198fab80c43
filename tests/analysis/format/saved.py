"""Copies of the saved runs in the folder "run", to harm."""

import json
import shutil
from pathlib import Path

from tests.support import PROJECT

FIXTURES = PROJECT / "tests" / "fixtures"
LINE_UP, LADDER, STUDIES = "format-4/dogpark3p", "format-4/dogpark_ladder", "format-4/dogpark_studies"
COMPARE, SUGGEST = "format-4/dogpark_compare", "format-4/dogpark_suggest"


def copy_of(name):
    return Path(shutil.copytree(FIXTURES / name, "run"))


def edit(path, keys, value):
    """Set one value in a JSON file. `keys` is the way to it, with dots between."""
    content = inner = json.loads(path.read_bytes())
    *way, last = (int(key) if key.isdigit() else key for key in keys.split("."))
    for key in way:
        inner = inner[key]
    inner[last] = value
    path.write_text(json.dumps(content))
