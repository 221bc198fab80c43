"""A ladder's strategies, and its rungs: who meets whom, in how many games."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, sqrt

from sim.run.config.loading import ARGUMENTS
from sim.run.plan import Plan, spec_for
from sim.studies.matches import with_line_up
from strategies.catalog import parse_strategy
from strategies.spec import Spec

KEY = "ladder.strategies"
MAX_STRATEGIES = 20
STANDARD = ("random", "heuristic", "mcts:rollouts=64")

GAMES_AT_UNIT_EFFORT = 5000
"""A rung's games fall with the root of their effort, which buys the most precision for a given total."""
MOST_GAMES = 2000
FEWEST_DEALS = 2
LEAP_SHARE = 1 / 3
"""For a dear challenger against any but the next one down, as a one-sided rung tells little."""
SOLO_SHARE = 2
"""A solo ladder has a rung for each strategy and not for each pair, so it can afford more."""


@dataclass(frozen=True)
class Rung:
    challenger: str
    opponent: str | None
    """It holds all the other seats. None in solo."""
    plan: Plan

    @property
    def name(self) -> str:
        return f"{self.challenger} against {self.opponent}" if self.opponent else self.challenger

    @property
    def effort(self) -> int:
        """Of one game."""
        return sum(self.plan.specs[text].effort for text in self.plan.line_up)


@dataclass(frozen=True)
class LadderPlan:
    plan: Plan
    specs: Mapping[str, Spec]
    games: int | None
    """For every rung, if the config says."""
    rungs: list[Rung]
    """In the order of play: cheap ones first, and each challenger's nearest opponent first."""

    @property
    def total_games(self) -> int:
        return sum(rung.plan.games for rung in self.rungs)

    @property
    def total_effort(self) -> int:
        return sum(rung.plan.games * rung.effort for rung in self.rungs)


def plan_ladder(plan: Plan) -> LadderPlan:
    """The config's ladder or, if it has none, the default one. Every fault is found before any game is played."""
    section = plan.config.ladder
    specs = _default_specs(plan) if section is None or section.strategies is None else _specs(plan, section.strategies)
    return schedule(plan, specs, section.games if section else None)


def schedule(plan: Plan, specs: Mapping[str, Spec], games: int | None) -> LadderPlan:
    """Every pair meets once. The dearer one is the lone challenger; of two as dear, the later in the list."""
    seats, order = len(plan.line_up), sorted(specs, key=lambda text: specs[text].effort)

    def rung(challenger: str, opponent: str | None, share: float) -> Rung:
        line_up = [challenger, *[opponent] * (seats - 1)] if opponent else [challenger]
        count = games or _default_games(plan, sum(specs[text].effort for text in line_up), share)
        return Rung(challenger, opponent, with_line_up(plan, line_up, specs, count))

    if seats == 1:
        return LadderPlan(plan, specs, games, [rung(text, None, SOLO_SHARE) for text in order])
    rungs = [
        rung(challenger, opponent, LEAP_SHARE if gap and specs[opponent].effort < specs[challenger].effort else 1)
        for place, challenger in enumerate(order)
        for gap, opponent in enumerate(reversed(order[:place]))
    ]
    return LadderPlan(plan, specs, games, rungs)


def _default_games(plan: Plan, effort: int, share: float) -> int:
    """Whole deals; in solo, whole turns through the Solo Objectives, so that every strategy meets the same mix."""
    seats = len(plan.line_up)
    unit = seats if seats > 1 else max(1, len(plan.game.solo_objectives(plan.components)))
    games = min(MOST_GAMES, share * GAMES_AT_UNIT_EFFORT / sqrt(effort))
    return unit * max(FEWEST_DEALS, ceil(games / unit))


def _specs(plan: Plan, written: list[str]) -> dict[str, Spec]:
    config, texts = plan.config, [text.strip() for text in written]
    if len(texts) < 2:
        example = "random heuristic" if config.source_of(KEY) == ARGUMENTS else '["random", "heuristic"]'
        config.refuse(KEY, f"a ladder compares strategies, so it needs at least 2. List them, as in {example}.")
    if len(texts) > MAX_STRATEGIES:
        config.refuse(
            KEY, f"a ladder takes at most {MAX_STRATEGIES} strategies, not {len(texts)}. Split it into smaller ones."
        )
    for text in texts:
        if texts.count(text) > 1:
            config.refuse(KEY, f'"{text}" is listed twice. Keep one.')
    return {text: spec_for(config, plan.heuristics, KEY, text) for text in texts}


def _default_specs(plan: Plan) -> dict[str, Spec]:
    """The line-up's strategies; if it has only one, that one among the standard ones."""
    own = {text: plan.specs[text] for text in plan.line_up}
    if len(own) > 1:
        return own
    ((text, spec),) = own.items()
    standard = {name: parse_strategy(name) for name in STANDARD}
    return {text if other == spec else name: other for name, other in standard.items()} | own
