"""The chapter, put together."""

from analysis.run import Run
from analysis.topics import Tables
from reports.chapter import Chapter


def chapter(run: Run, tables: Tables) -> Chapter:
    return Chapter("solo", "Solo")
