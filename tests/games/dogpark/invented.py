"""Abilities that the printed game lacks, for the dogs of a built position."""

import csv
import re

from tests.support import PROJECT

MANUAL = (PROJECT / "docs/designers/abilities.md").read_text(encoding="utf-8")
REFERENCE = (PROJECT / "docs/reference/abilities.md").read_text(encoding="utf-8")
SMALL_SHEET, LARGER_SHEET = re.findall(r"```csv\n(.*?)```", MANUAL, re.DOTALL)
EXAMPLES = {row["id"]: row for row in csv.DictReader(SMALL_SHEET.splitlines())}
EXPANSIONS = ("european-dogs", "famous-dogs", "dogs-of-the-world")


def gift(when, gives="reputation", amount=1, **columns):
    return {"when": when, "gives": gives, "amount": amount, **columns}


def invent(edits=None, **by_dog):
    """The settings of a table at which these dogs have these abilities: rows, lists of rows, or examples' ids.

    A Beagle costs 2 Treats, a Whippet and a Borzoi 2 Balls, and a Greyhound a Treat and a Toy. All are Hounds.
    """
    rows = []
    for dog, ability in by_dog.items():
        first, *parts = ability if isinstance(ability, list) else [ability]
        rows.append({"name": dog, **(EXAMPLES[first] if isinstance(first, str) else first), "id": f"of_{dog}"})
        rows += [{"name": dog, **row, "id": f"of_{dog}_{n}", "part_of": f"of_{dog}"} for n, row in enumerate(parts)]
    return {"abilities": rows, "edits": {f"dogs.{dog}.ability": f"of_{dog}" for dog in by_dog} | (edits or {})}
