"""Assemble the chapter on the probe."""

from collections.abc import Iterator, Sequence

from analysis.format.matches import ProbeLogs
from analysis.format.run import Run
from analysis.topics import Tables
from reports.probe import finishes, luck, restrictions, styles
from reports.render.chapter import Chapter, Playtest, ReportTable, lazy_chart
from reports.render.formatting import counted

FEW_GAMES = 200


def chapter(run: Run, tables: Tables) -> Chapter:
    """Return the probe's chapter. With no probe, it tells only how the line-up's games end."""
    verdicts = [] if run.about.custom else [styles.style_verdict(run, tables), luck.luck_verdict(run, tables)]
    playtests: list[Playtest] = []
    findings: list[str] = []
    report_tables: list[ReportTable] = []
    if logs := run.probe:
        verdicts += restrictions.restriction_verdicts(run, logs, tables)
        playtests += [*styles.style_playtests(logs, tables), *restrictions.restriction_playtests(run, logs, tables)]
        findings += [*styles.style_findings(logs, tables), *restrictions.restriction_findings(logs, tables)]
        report_tables += [*styles.style_tables(run, logs, tables), *restrictions.restriction_tables(run, logs, tables)]
    report_tables += [*luck.luck_tables(run, tables), *finishes.finish_tables(run, tables)]
    return Chapter(
        "probe",
        "Styles, mechanics and luck" if logs else "Comebacks, margins and ties",
        verdicts=verdicts + finishes.runaway_verdicts(run, tables),
        playtests=[*playtests, *luck.luck_playtests(run, tables), *finishes.runaway_playtests(run, tables)],
        facts={"Probe": _sample(run, logs)} if logs and logs.games else {},
        warnings=list(_warnings(run)) if logs and logs.games else [],
        findings=[*findings, *luck.luck_findings(run, tables), *finishes.finish_findings(tables)],
        tables=report_tables,
        charts={name: lazy_chart(__name__, name, run, tables) for name in _charted(report_tables)},
        method=[_method(run)] if logs and logs.games else [],
    )


def _sample(run: Run, logs: ProbeLogs) -> str:
    matches = sum(match.games > 0 for match in logs.matches)
    sample = f"{counted(logs.games, 'game')} in {matches} {'match' if matches == 1 else 'matches'}"
    sample += f", by versions of {logs.strategy}"
    return sample if run.planned else f"{sample}, seed {run.config.seed}"


def _warnings(run: Run) -> Iterator[str]:
    if run.config.probe and (games := run.config.probe.games) < FEW_GAMES:
        yield f"With only {counted(games, 'game')} asked of each match, the probe's figures are rough."


def _charted(report_tables: Sequence[ReportTable]) -> list[str]:
    """Return the names of the tables that get a chart. Only the first grid of styles does."""
    names = [table.name for table in report_tables if table.name != "probe_skill"]
    grids = [name for name in names if name.startswith("probe_style_pairs")]
    return [name for name in names if name not in grids[1:]]


def _method(run: Run) -> str:
    meeting = (
        "every version plays the same deals alone"
        if len(run.line_up) == 1
        else "each deal is played with every version in every seat, and at an odd table two styles have the spare seat"
        " in turn"
    )
    return (
        f"In the probe, a style or a restriction is one strategy with changed priorities, and {meeting}. Each kind of"
        " comparison has intervals that hold for all of its rows at once (Bonferroni). Only the named styles are tried,"
        " so people may still find a stronger one. A move may matter more to a player who uses it better, or has it"
        " more often. To split the variance, each deal is replayed with different small slips. Larger slips would give"
        " play a larger share. Those intervals come from resampling the deals."
    )
