"""The chapters of a run, in reading order."""

from analysis.format.run import Run
from analysis.topics import Tables
from reports.cards import chapter as cards
from reports.compare import chapter as compare
from reports.conditions import chapter as conditions
from reports.ladder import chapter as ladder
from reports.line_up import cards_in_play
from reports.line_up import chapter as line_up
from reports.pairs import chapter as pairs
from reports.playtests import chapter as playtests
from reports.probe import chapter as probe
from reports.render.chapter import Chapter
from reports.shape import chapter as shape
from reports.skill import chapter as skill
from reports.solo import chapter as solo
from reports.suggest import chapter as suggest
from reports.usage import chapter as usage
from reports.why import chapter as why


def chapters(run: Run, tables: Tables) -> list[Chapter]:
    """Return the run's chapters. A comparison, a sweep and a search for edits each have their own."""
    if run.compare:
        return [compare.chapter(run, run.compare, tables)]
    if "suggestions" in tables or "head_starts" in tables:
        return suggest.chapters(run, tables)
    topics = (
        playtests,
        solo,
        line_up,
        skill,
        why,
        cards,
        pairs,
        shape,
        usage,
        probe,
        conditions,
        ladder,
        cards_in_play,
    )
    return [topic.chapter(run, tables) for topic in topics]
