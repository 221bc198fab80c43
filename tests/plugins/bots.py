"""Plug-ins for the tests to seat."""

import textwrap
from pathlib import Path

from tests.support import FOUR_PLAYERS, sim, start_sim

FIRST = """\
class Bot:
    def choose(self, view, moves):
        return moves[0]
"""


def save(code, path="bot.py"):
    """Returns the name of the file's class `Bot`."""
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    Path(path).write_text(textwrap.dedent(code), encoding="utf-8")
    return f"{path}:Bot"


def batch_arguments(players, *more, games=4, jobs=1, out="run"):
    line_up = ", ".join(f"'{text}'" for text in players)
    options = ["--games", games, "--jobs", jobs, "--out", out, "--no-report"]
    return ["batch", FOUR_PLAYERS, "--set", f"players=[{line_up}]", *options, *more]


def batch(*arguments, **options):
    return sim(*batch_arguments(*arguments, **options))


def start_batch(players, games, jobs=2, **options):
    return start_sim(*batch_arguments(players, games=games, jobs=jobs), **options)
