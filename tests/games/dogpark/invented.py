"""Abilities that the printed game lacks, for the dogs of a built position."""

import csv
import re

from tests.support import PROJECT

MANUAL = (PROJECT / "docs/designers/abilities.md").read_text(encoding="utf-8")
REFERENCE = (PROJECT / "docs/reference/abilities.md").read_text(encoding="utf-8")
EXAMPLES = {row["id"]: row for row in csv.DictReader(re.search(r"```csv\n(.*?)```", MANUAL, re.DOTALL)[1].splitlines())}


def gift(when, gives="reputation", amount=1, **columns):
    return {"when": when, "gives": gives, "amount": amount, **columns}


def invent(edits=None, **by_dog):
    """The settings of a table at which these dogs have these abilities: rows, or the ids of the manual's examples.

    A Beagle costs 2 Treats, a Whippet and a Borzoi 2 Balls, and a Greyhound a Treat and a Toy. All are Hounds.
    """
    rows = [
        {"name": dog, **(EXAMPLES[row] if isinstance(row, str) else row), "id": f"of_{dog}"}
        for dog, row in by_dog.items()
    ]
    return {"abilities": rows, "edits": {f"dogs.{dog}.ability": f"of_{dog}" for dog in by_dog} | (edits or {})}
