"""The names of the files and folders in a run folder. docs/reference/run-folder.md describes their content.

Games are saved in chunks. A chunk is a range of games, with a Parquet file of the same name in each log table's folder.
"""

import re
from pathlib import Path

FORMAT_VERSION = 5
"""This is the format that runs are written in."""
FIRST_FORMAT = 4
"""This is the format of the first release, and the oldest that can be read."""

MANIFEST_FILE, ABOUT_FILE, STUDY_FILE = "run.json", "about.json", "study.json"
LEARNER_FILE = "learner.npz"
"""`sim train --expert` resumes from this file."""
CHECKPOINT_FILE = "training.json"
"""`sim train` writes this file in place of a run.json."""
STARTING_FILE = "starting.json"
"""This file lists what a run writes ahead of its run.json, and is removed once that is there."""
WRITTEN_FILE = "written.json"
"""This file lists all that was worked out from the logs: tables, charts, the report, suggested configs and weights."""
REPORT_FILE, LOCK_FILE = "report.html", ".lock"
BRIEF_FILE = "brief.html"
BEFORE_CONFIG, SUGGESTED_CONFIG = "before.toml", "suggested.toml"
"""`sim suggest` saves the config under these names, without its edits and with them."""

STUDIES_FOLDER, COMPONENTS_FOLDER, STRATEGIES_FOLDER = "studies", "components", "strategies"
SET_ASIDE_FOLDER = "set-aside"
"""A resumed run moves here any file that has the name of a log, but is not as Parkbench wrote it."""

LADDER, PROBE, CARDS, COMPARE, SWEEP, SUGGEST = "ladder", "probe", "cards", "compare", "sweep", "suggest"
HEAD_STARTS, SKILL = "head_starts", "skill"
"""These are the studies' names, which are also those of their folders."""

GAMES_TABLE, FORKS_TABLE = "games", "forks"
"""A chunk's file in one of these tables is written last, so a chunk that is listed there is complete."""
LOG_TABLES = (GAMES_TABLE, "players", "cards", "moves", FORKS_TABLE)

_NUMBER = "([0-9]{10}|[1-9][0-9]{10,17})"
_CHUNK_NAME = re.compile(rf"([^.].*-|){_NUMBER}-{_NUMBER}\.parquet")


def study_folder(run: Path, name: str) -> Path:
    """Return the folder that holds a study's study.json and its logs."""
    return run / STUDIES_FOLDER / name


def components_file(run: Path, table: str) -> Path:
    """Return the path of the run's copy of a table of components."""
    return run / COMPONENTS_FOLDER / f"{table}.csv"


def chunk_name(prefix: str, games: range) -> str:
    """Return the name of the files that hold these games of the series with this prefix."""
    return f"{prefix}{games.start:010}-{games.stop - 1:010}.parquet"


def parse_chunk_name(name: str) -> tuple[str, range] | None:
    """Return the prefix and the games that a file's name stands for, or None if it is not the name of a chunk."""
    found = _CHUNK_NAME.fullmatch(name)
    return (found[1], range(int(found[2]), int(found[3]) + 1)) if found else None
