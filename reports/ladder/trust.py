"""How far to trust the report: how search does against the strategies that measured it."""

import re

from analysis.format.run import Run
from analysis.topics import Tables, rows_of
from reports.ladder.tables import gain_of, table_of
from reports.render.chapter import Standing, Verdict
from reports.render.formatting import Row, command, counted, listed, percent, signed, with_interval

TOPIC = "Trust"
JOBS = {"probe": "played the probe", "cards": "valued the cards"}
"""The sections of a config that may name a strategy of their own."""
USUAL_ROLLOUTS = 64
FAR, NEAR = 0.5, 0.2
"""Search plays far better above the first edge, and little better below the second.

An edge runs from -1 to 1. These two mean 3 and 1.5 times the odds of a win among equals.
"""
SOLO_FAR, SOLO_NEAR = 0.25, 0.1
"""In solo, the edge is the gain in the share of Solo Objectives met."""


def trust(run: Run, tables: Tables) -> list[Verdict]:
    """Return a verdict on each strategy behind the report's figures."""
    ranking = rows_of(tables, "ladder")
    pairs = tables["ladder_pairs"].to_dicts() if ranking else []
    verdicts, untested = [], []
    for strategy, role in _measurers(run, ranking).items():
        if rung := _rung_with_search(strategy, ranking, pairs):
            verdicts.append(_verdict(run, strategy, role, rung))
        else:
            untested.append(strategy)
    return verdicts + ([_untested(run, untested)] if untested else [])


def trust_method(run: Run) -> str:
    """Return the paragraph on what those verdicts mean."""
    far, near = (
        (f"gain more than {100 * SOLO_FAR:.0f} wins in 100", f"fewer than {100 * SOLO_NEAR:.0f}")
        if run.about.solo
        else (f"win more than {_win_rate(run, FAR):.0%} of games", f"under {_win_rate(run, NEAR):.0%}")
    )
    return (
        "Search (mcts) tries out many possible futures before each move, so it is slow, and serves to test a quicker"
        f' strategy. It plays "far better" when it is shown to {far}, and "little better" when that is {near}.'
    )


def _measurers(run: Run, ranking: list[Row]) -> dict[str, str]:
    """Return each strategy behind the figures, and what to call it. The best of a mixed line-up stands for it."""
    ranked = [row["strategy"] for row in ranking if row["strategy"] in run.strategies]
    studies = {section.strategy: job for name, job in JOBS.items() if (section := getattr(run.config, name))}
    if studies and not run.planned:
        return {strategy: strategy for strategy in studies}
    role = " (one of the line-up)" if len(run.strategies) > 1 else ""
    line_up = {strategy: f"{strategy}{role}" for strategy in ranked[:1] or run.strategies}
    return line_up | {other: f"{other} (which {job})" for other, job in studies.items() if other not in line_up}


def _rung_with_search(strategy: str, ranking: list[Row], pairs: list[Row]) -> Row | None:
    """Return a strategy's rung with the strongest search that it met. A search needs one with at least its budget."""
    own = next((row["rollouts"] for row in ranking if row["strategy"] == strategy), None) or 1
    searches = [row["strategy"] for row in ranking if (row["rollouts"] or 0) >= own]
    met = {frozenset((row["challenger"], row["opponent"])): row for row in pairs}
    return next((met[pair] for search in searches if (pair := frozenset((search, strategy))) in met), None)


def _verdict(run: Run, strategy: str, role: str, rung: Row) -> Verdict:
    solo = bool(run.about.solo)
    far, near = (SOLO_FAR, SOLO_NEAR) if solo else (FAR, NEAR)
    low, high = (rung[end] if solo else _edge(run, rung[end]) for end in ("low", "high"))
    if rung["challenger"] == strategy:
        low, high = -high, -low
    standing: Standing
    if low > far:
        standing, headline = "flagged", f"Search plays far better than {role}"
        meaning = "So these figures describe ordinary play, and may not hold for skilled players."
    elif high < near:
        standing, headline = "sound", f"Search plays {'little' if high > 0 else 'no'} better than {role}"
        meaning = "This search finds little to exploit, though a larger one, or an expert, still might."
    elif low > 0:
        standing, headline = "open", f"Search plays better than {role}"
        meaning = "Lean on the large effects: a small one may be a habit of the strategy, and not a fault of the game."
    else:
        standing, headline = "open", f"Too few games to tell whether search plays better than {role}"
        meaning = "Play more with --set ladder.games=N."
    return Verdict(TOPIC, standing, headline, f"{_solo_result(rung) if solo else _result(run, rung)} {meaning}")


def _edge(run: Run, win_rate: float) -> float:
    """Return wins less losses, weighted so that an equal share gives 0 at any size of table."""
    wins, losses = win_rate * (len(run.line_up) - 1), 1 - win_rate
    return (wins - losses) / (wins + losses)


def _win_rate(run: Run, edge: float) -> float:
    odds = (1 + edge) / (1 - edge)
    return odds / (odds + len(run.line_up) - 1)


def _result(run: Run, rung: Row) -> str:
    return (
        f"Against {table_of(run, rung)}, {rung['challenger']} wins {with_interval(rung, 'win', percent)} of"
        f" {counted(rung['games'], 'game')}, where {percent(1 / len(run.line_up))} would be an equal share."
    )


def _solo_result(rung: Row) -> str:
    return (
        f"On the same {counted(rung['games'], 'deal')}, {rung['challenger']} gains {gain_of(rung)} wins in 100 over"
        f" {rung['opponent']}, and {with_interval(rung, 'lead', signed)} points."
    )


def _untested(run: Run, strategies: list[str]) -> Verdict:
    evidence = (
        f"This run does not show how often a stronger search beats {listed(strategies)}, so a finding may be a habit"
        " of the strategy, and not a fault of the game."
    )
    rollouts = max(USUAL_ROLLOUTS, *(4 * _rollouts(strategy) for strategy in strategies))
    ladder = command("ladder", *run.arguments, *strategies, f"mcts:rollouts={rollouts}")
    return Verdict(TOPIC, "untested", "Not tested", evidence, ladder)


def _rollouts(strategy: str) -> int:
    """Return the rollouts that a strategy's name gives. Without a ladder, a run says no more about a strategy."""
    if strategy.partition(":")[0] != "mcts":
        return 0
    named = re.search(r"rollouts\s*=\s*(\d+)", strategy)
    return int(named[1]) if named else USUAL_ROLLOUTS
