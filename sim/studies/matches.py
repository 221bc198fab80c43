"""Playing a list of matches into a study's folder, as the ladder and the probe do."""

from collections.abc import Mapping
from dataclasses import replace

from sim.run.plan import Plan
from strategies.spec import Spec


def with_line_up(plan: Plan, line_up: list[str], specs: Mapping[str, Spec], games: int) -> Plan:
    """The same game and deals, with other strategies."""
    settings = plan.config.settings.model_copy(update={"players": line_up, "games": games})
    own = {text: specs[text] for text in line_up}
    return replace(plan, config=replace(plan.config, settings=settings), line_up=line_up, specs=own)
