"""Choosing the numbers of players at which the styles meet."""

from dataclasses import dataclass, replace

from sim.core.errors import InputError
from sim.run.config.settings import EVERY_COUNT
from sim.run.plan import Plan, make_plan
from sim.studies.matches import with_settings

KEY = "probe.player_counts"


@dataclass(frozen=True)
class PlayerCounts:
    """The numbers of players at which the styles meet."""

    plans: dict[int, Plan]
    """This has the config's game at each number, with its own number first."""
    skipped: list[int]
    """A variant or a change rules out these numbers."""


def choose_counts(plan: Plan, written: list[int] | str | None, every_count: bool) -> PlayerCounts:
    """Return the numbers of players to probe. `--players` wins over the config's key, as any option does."""
    config, own = plan.config, len(plan.line_up)
    if config.seats and not config.source_of(KEY).startswith("--"):
        written = [own]
    elif written is None:
        written = EVERY_COUNT if every_count else [own]
    possible = [count for count in plan.game.player_counts if (count == 1) == (own == 1)]
    plans, skipped = {}, []
    for count in sorted(set(possible if isinstance(written, str) else written), key=lambda n: (n != own, n)):
        if count not in possible:
            config.refuse(KEY, _impossible(plan, count))
        try:
            plans[count] = plan if count == own else _resized(plan, count)
        except InputError as error:
            if written != EVERY_COUNT:
                config.refuse(KEY, f"this game cannot be played by {count}, so take that number out. ({error})")
            skipped.append(count)
    return PlayerCounts(plans, skipped)


def _impossible(plan: Plan, count: int) -> str:
    counts = plan.game.player_counts
    if count not in counts:
        return f"{plan.game.title} takes {plan.game.player_counts_text} players, not {count}. Take that number out."
    return f"solo is probed apart from other counts. Take {count} out, and probe again with --players {count}."


def _resized(plan: Plan, count: int) -> Plan:
    config = replace(with_settings(plan, players=["random"] * count).config, seats=None)
    return make_plan(config, allow_empty_seats=True)
