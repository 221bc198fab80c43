"""`sim analyze`."""

from collections.abc import Sequence
from pathlib import Path

from analysis import topics as analyses
from analysis.format.layout import REPORT_FILE
from analysis.format.partial import partial_notice
from analysis.format.run import Run
from analysis.format.written import WrittenFiles
from analysis.solo.bands import Bands
from analysis.solo.tables import solo
from analysis.solo.tally import sources
from analysis.topics import Tables, rounded
from sim.commands.report import Analysis, checked_run, save_report
from sim.core.errors import InputError, unknown


def analyze(run: Path, topics: Sequence[str] = (), *, bands: str | None = None, spread: str | None = None) -> Analysis:
    """Compute and save the tables of these topics, or of all that apply. `bands` and `spread` are for solo games."""
    wanted = [topic.lower().replace("_", "-") for topic in topics]
    if (bands, spread) != (None, None):
        wanted.append("solo")
    for topic in wanted:
        if topic not in analyses.TOPICS:
            raise InputError(unknown("topic", topic, analyses.TOPICS))
    with checked_run(run) as logs:
        for topic in wanted:
            if logs.about.custom and not analyses.TOPICS[topic].is_for_custom:
                raise InputError(f'{run}: a game of your own has no tables for "{topic}". Leave that topic out.')
        tables: Tables = {}
        chosen = list(dict.fromkeys(wanted or analyses.TOPICS))
        by_topic = analyses.by_topic(logs, [topic for topic in chosen if topic != "solo"])
        for topic in chosen:
            found = _solo(logs, bands, spread) if topic == "solo" else by_topic[topic]
            if wanted and not found and logs.games and (lacking := analyses.TOPICS[topic].lacking):
                raise InputError(f"{run}: this run {lacking}. Play it again with `{analyses.TOPICS[topic].command}`.")
            if wanted and not found:
                cure = f"Play some with `{analyses.TOPICS[topic].command}`"
                cure += f", or give the folder of one side, in {logs.compare.path}" if logs.compare else ""
                notice = partial_notice(logs)
                cure = f"{notice} If it planned none: {cure[0].lower()}{cure[1:]}" if notice else cure
                raise InputError(f'{run}: this run has no games for "{topic}". {cure}.')
            tables |= found
        page = _save(logs, tables, [topic for topic in analyses.TOPICS if wanted and topic not in wanted])
    return Analysis(logs, tables, page)


def _save(run: Run, tables: Tables, other_topics: list[str]) -> Path | None:
    """Save the tables. If that changes one which a report shows, write the whole report again, and return its path."""
    written, files = WrittenFiles(run.path), analyses.table_files(tables)
    if not written.holds(files) and any(name == REPORT_FILE or name.startswith("charts/") for name in written.own()):
        return save_report(run, analyses.analyze(run, other_topics) | tables)
    written.save(files)
    return None


def _solo(run: Run, bands: str | None, spread: str | None) -> Tables:
    if not (levels := sources(run)):
        return {}
    if spread is not None and spread not in levels:
        raise InputError(f"--spread: {unknown('skill level', spread, levels)}")
    try:
        wanted = None if bands is None else Bands.read(bands, Bands.played(run.solo))
    except ValueError as error:
        raise InputError(f"--bands: {error}") from None
    return rounded(solo(run, wanted, spread))
