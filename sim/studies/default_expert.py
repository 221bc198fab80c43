"""The strategies that a study uses when the user names none for it."""

import re

from analysis.format.matches import HEURISTIC
from sim.run.plan import Plan
from strategies.built_in import ExpertSpec, HeuristicSpec, SearchSpec
from strategies.parameters import split_parameters
from strategies.spec import Spec

NamedSpec = tuple[str, Spec]
"""A strategy as a config would write it, and its spec."""


def quick_strategy(*plans: Plan) -> NamedSpec:
    """Return `heuristic` or, for a custom game that rates no moves, the first strategy of its line-up."""
    unrated = next((plan for plan in plans if plan.heuristics.unrated), None)
    return (unrated.line_up[0], unrated.specs[unrated.line_up[0]]) if unrated else (HEURISTIC, HeuristicSpec())


def default_expert(*plans: Plan) -> NamedSpec:
    """Return `expert` with the first network of the designer's own in these line-ups, or else with the shipped one.

    A custom game has no expert, and gets its quick strategy.
    """
    if any(plan.custom for plan in plans):
        return quick_strategy(*plans)
    for text, spec in ((text, plan.specs[text]) for plan in plans for text in plan.line_up):
        if isinstance(spec, ExpertSpec | SearchSpec) and spec.net:
            plain = ExpertSpec().model_copy(update={"net": spec.net})
            written = {
                key.lower(): value for key, value in split_parameters(re.split("[:,]", text, maxsplit=1)[1]).items()
            }
            return text if spec == plain else f"expert:net={written['net']}", plain
    return "expert", ExpertSpec()
