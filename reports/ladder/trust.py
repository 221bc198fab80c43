"""How far to trust the report: how stronger players do against the strategies that measured it."""

import re

from analysis.format.matches import HEURISTIC
from analysis.format.run import Run
from analysis.topics import Tables, rows_of
from reports.advice import is_expert
from reports.ladder.lead import lead_match, lead_verdict
from reports.ladder.rungs import FAR, NEAR, SOLO_FAR, SOLO_NEAR, TOPIC, edge, longer_match, result, win_rate
from reports.render.chapter import Standing, Verdict
from reports.render.formatting import Row, command, listed

JOBS = {"probe": "played the probe", "cards": "valued the cards"}
"""The sections of a config that may name a strategy of their own."""
USUAL_ROLLOUTS = 64


def trust(run: Run, tables: Tables) -> list[Verdict]:
    """Return a verdict on the expert's lead over the heuristic, and one on each strategy behind the figures."""
    ranking = rows_of(tables, "ladder")
    pairs = tables["ladder_pairs"].to_dicts() if ranking else []
    lead = lead_match(tables)
    verdicts, untested = [lead_verdict(run, lead)] if lead else [], []
    for strategy, role in _measurers(run, ranking).items():
        if rung := _rung_with_search(strategy, ranking, pairs):
            verdicts.append(_verdict(run, strategy, role, rung))
        elif not (lead and strategy in (lead["challenger"], lead["opponent"])):
            untested.append(strategy)
    return verdicts + ([_untested(run, untested)] if untested else [])


def trust_method(run: Run) -> str:
    """Return the paragraph on what those verdicts mean."""
    far, near = (
        (f"gain more than {100 * SOLO_FAR:.0f} wins in 100", f"fewer than {100 * SOLO_NEAR:.0f}")
        if run.about.solo
        else (f"win more than {win_rate(run, FAR):.0%} of games", f"under {win_rate(run, NEAR):.0%}")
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
    low, high = (rung[end] if solo else edge(run, rung[end]) for end in ("low", "high"))
    if rung["challenger"] == strategy:
        low, high = -high, -low
    standing: Standing
    if low > far:
        standing, headline = "flagged", f"Search plays far better than {role}"
        meaning = "So these figures describe ordinary play, and may not hold for skilled players."
    elif high < near:
        standing, headline = "sound", f"Search plays {'little' if high > 0 else 'no'} better than {role}"
        meaning = "This search finds little to exploit, though a larger one, or a person, still might."
    elif low > 0:
        standing, headline = "open", f"Search plays better than {role}"
        meaning = "Lean on the large effects: a small one may be a habit of the strategy, and not a fault of the game."
    else:
        headline = f"Too few games to tell whether search plays better than {role}"
        return Verdict(TOPIC, "open", headline, result(run, rung), longer_match(run, rung))
    return Verdict(TOPIC, standing, headline, f"{result(run, rung)} {meaning}")


def _untested(run: Run, strategies: list[str]) -> Verdict:
    if experts := list(filter(is_expert, strategies)):
        evidence = f"This run does not show whether {listed(experts)} plays better than {HEURISTIC} in this game."
        ladder = command("ladder", *run.arguments, *dict.fromkeys([HEURISTIC, *strategies]))
        return Verdict(TOPIC, "untested", "Not tested", evidence, ladder)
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
