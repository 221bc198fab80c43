"""Describing what an unfinished run lacks. The files are counted, since the manifests lag behind them after a kill."""

from collections.abc import Iterator

from analysis.format.cards import TrialLogs
from analysis.format.errors import RESUME
from analysis.format.run import CompareLogs, Run


def partial_notice(run: Run) -> str | None:
    """Return a sentence on each unfinished part of the run, and then the cure, or None if the run is whole."""
    found = list(_shortfalls(run))
    return " ".join([*found, f"To finish it, {RESUME.format(run='RUN')}."]) if found else None


def _shortfalls(run: Run) -> Iterator[str]:
    parts = {"This run": run, "The skill study": run.skill, "The ladder": run.ladder, "The probe": run.probe}
    for title, logs in parts.items():
        if logs and logs.games < logs.planned:
            yield f"{title} is partial: it holds {logs.games:,} of the {logs.planned:,} games planned."
    if run.cards and not run.cards.finished:
        yield f"The card study is partial: {_forked(run.cards.trials)}."
    if run.suggest and not run.suggest.finished:
        yield f"The search for edits is partial: {_forked(run.suggest.all_trials)}."
    if run.head_starts and not run.head_starts.finished:
        yield f"The search for head starts is partial: it holds {run.head_starts.games:,} of its games."
    if run.compare and not run.compare.finished:
        yield _of_comparison(run.compare)


def _of_comparison(compare: CompareLogs) -> str:
    runs = [side.run for side in compare.sides if side.run]
    games, planned = sum(run.games for run in runs), sum(side.planned for side in compare.sides)
    if games < planned:
        return (
            f"This run is partial: its sides hold {games:,} of the {planned:,} games planned, "
            "and only the deals that both have are paired."
        )
    trials = [trial for run in runs if run.cards for trial in run.cards.trials]
    when = f"before all its cards were valued, and {_forked(trials)}" if trials else "just before its end"
    return f"This run is partial: its sides hold all {games:,} games, but it was stopped {when}."


def _forked(trials: list[TrialLogs]) -> str:
    """Say how far the trials got. Each stage is sized by the one before, so the total is not known until the end."""
    games, planned = sum(trial.games for trial in trials), sum(max(trial.games, trial.planned) for trial in trials)
    if games < planned:
        return f"it holds {games:,} of the {planned:,} forked games planned so far"
    if not games:
        return "it holds no forked game yet"
    return f"it holds {games:,} forked game{'' if games == 1 else 's'}, of a number not yet settled"
