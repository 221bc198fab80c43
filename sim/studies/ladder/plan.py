"""Planning a ladder: its strategies, who meets whom on each rung, and in how many games."""

from collections.abc import Mapping
from dataclasses import dataclass
from math import ceil, sqrt

from analysis.format.matches import HEURISTIC
from sim.run.config.loading import ARGUMENTS
from sim.run.plan import Plan, spec_for
from sim.studies.matches import with_line_up
from strategies.catalog import parse_strategy
from strategies.spec import Spec

KEY = "ladder.strategies"
MAX_STRATEGIES = 20
STANDARD = ("random", HEURISTIC, "mcts:rollouts=64")

GAMES_AT_UNIT_EFFORT = 5000
"""A rung's games fall with the square root of their effort, which buys the most precision for a given total."""
MOST_GAMES = 2000
FEWEST_DEALS = 2
LEAP_SHARE = 1 / 3
"""A slower challenger plays this share against any but the next strategy down, as a one-sided rung tells little."""
SOLO_SHARE = 2
"""A solo ladder has a rung for each strategy and not for each pair, so it can afford more."""


@dataclass(frozen=True)
class Rung:
    """One match of the ladder."""

    challenger: str
    opponent: str | None
    """The opponent holds all the other seats. It is None in solo."""
    plan: Plan

    @property
    def name(self) -> str:
        """Return the words that name the rung in a message."""
        return f"{self.challenger} against {self.opponent}" if self.opponent else self.challenger


@dataclass(frozen=True)
class LadderPlan:
    """The strategies and the rungs of a ladder."""

    plan: Plan
    specs: Mapping[str, Spec]
    games: int | None
    """Every rung has this many games, if the config gives a number."""
    rungs: list[Rung]
    """These are in the order of play: quick ones first, and each challenger's nearest opponent first."""


def plan_ladder(plan: Plan) -> LadderPlan:
    """Return the config's ladder, or the default one if it has none. Every fault is found before any game is played."""
    section = plan.config.ladder
    specs = _default_specs(plan) if section is None or section.strategies is None else _specs(plan, section.strategies)
    return schedule(plan, specs, section.games if section else None)


def schedule(plan: Plan, specs: Mapping[str, Spec], games: int | None) -> LadderPlan:
    """Return a ladder in which every pair meets once.

    The slower of the two is the lone challenger or, if they are equally slow, the later in the list.
    """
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
    """Return a number of games that makes whole deals.

    In solo it makes whole turns through the Solo Objectives, so that every strategy meets the same mix.
    """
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
        problem = f"a ladder takes at most {MAX_STRATEGIES} strategies, not {len(texts)}"
        config.refuse(KEY, f"{problem}. Split it into smaller ones.")
    for text in texts:
        if texts.count(text) > 1:
            config.refuse(KEY, f'"{text}" is listed twice. Keep one.')
    return {text: spec_for(config, plan.heuristics, KEY, text) for text in texts}


def _default_specs(plan: Plan) -> dict[str, Spec]:
    """Return the line-up's strategies or, if it has only one, that one and the standard ones."""
    own = {text: plan.specs[text] for text in plan.line_up}
    if len(own) > 1:
        return own
    ((text, spec),) = own.items()
    standard = {name: parse_strategy(name) for name in STANDARD if name != HEURISTIC or not plan.heuristics.unrated}
    return {text if other == spec else name: other for name, other in standard.items()} | own
