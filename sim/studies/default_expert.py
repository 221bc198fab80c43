"""The expert that a study uses when the user names no strategy for it."""

import re

from sim.run.plan import Plan
from strategies.built_in import ExpertSpec, SearchSpec
from strategies.parameters import split_parameters
from strategies.spec import Spec

NamedSpec = tuple[str, Spec]
"""A strategy as a config would write it, and its spec."""


def default_expert(*plans: Plan) -> NamedSpec:
    """Return `expert` with the first network of the designer's own in these line-ups, or else with the shipped one."""
    for text, spec in ((text, plan.specs[text]) for plan in plans for text in plan.line_up):
        if isinstance(spec, ExpertSpec | SearchSpec) and spec.net:
            plain = ExpertSpec().model_copy(update={"net": spec.net})
            written = {
                key.lower(): value for key, value in split_parameters(re.split("[:,]", text, maxsplit=1)[1]).items()
            }
            return text if spec == plain else f"expert:net={written['net']}", plain
    return "expert", ExpertSpec()
