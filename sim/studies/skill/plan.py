"""Planning a skill study: its three levels, and the matches that the line-up's own games leave to be played."""

from dataclasses import dataclass

from analysis.format.matches import CASUAL, HEURISTIC
from sim.core.errors import InputError
from sim.run.config.settings import SkillSettings
from sim.run.plan import Plan, spec_for
from sim.studies.default_expert import NamedSpec, default_expert
from sim.studies.matches import with_line_up
from strategies.built_in import CasualSpec, HeuristicSpec, SearchSpec
from strategies.spec import Spec

KEY = "skill.strategy"
MOST_LEAD_GAMES = 4000
"""This many games put the strongest level's win rate within about 1.5 percentage points, which is enough."""


@dataclass(frozen=True)
class SkillPlan:
    """The levels and the matches of a skill study."""

    levels: dict[str, Spec]
    """The weakest comes first."""
    games: int
    matches: list[Plan]
    """These are in the order of play: the strongest level against the heuristic, and then the levels from the top."""

    @property
    def keys(self) -> dict[str, object]:
        """Return every key of `[skill]`, with the defaults filled in."""
        return {"games": self.games, "strategy": list(self.levels)[-1]}


def plan_skill(plan: Plan) -> SkillPlan:
    """Return the config's skill study. A level that fills the line-up has its games already, and gets no match."""
    if plan.heuristics.unrated:
        raise InputError(f"[skill] needs {plan.heuristics.unrated}. Or remove that section.")
    section, seats = plan.config.skill or SkillSettings(), len(plan.line_up)
    wanted = [(CASUAL, CasualSpec()), (HEURISTIC, HeuristicSpec()), _strongest(plan, section.strategy)]
    seated = plan.line_up[0] if len(set(plan.line_up)) == 1 else None
    levels = {seated if seated and plan.specs[seated] == spec else name: spec for name, spec in wanted}
    _, heuristic, strongest = levels
    games = section.games or plan.config.settings.games
    matches = [with_line_up(plan, [name] * seats, levels, games) for name in reversed(levels) if name != seated]
    if seats > 1:
        matches.insert(
            0, with_line_up(plan, [strongest, *[heuristic] * (seats - 1)], levels, min(games, MOST_LEAD_GAMES))
        )
    return SkillPlan(levels, games, matches)


def _strongest(plan: Plan, written: str | None) -> NamedSpec:
    if written is None:
        return ("mcts", SearchSpec()) if plan.custom else default_expert(plan)
    spec = spec_for(plan.config, plan.heuristics, KEY, written)
    if spec in (CasualSpec(), HeuristicSpec()):
        plan.config.refuse(
            KEY, f'"{written}" is one of the lower levels already. Name a stronger strategy, or remove it.'
        )
    return written.strip(), spec
