"""`sim check`."""

from dataclasses import replace
from pathlib import Path

from sim.commands.shared.arguments import Assignments, File, as_assignments
from sim.run.config.loading import SeatCount
from sim.run.custom.check import FULL_GAMES, check_game
from sim.run.custom.code import signature_of
from sim.run.plan import load_plan, make_plan

GIVES = {
    "rate": "the strategies heuristic and casual",
    "put_card": "sim cards and sim suggest",
    "tiebreaks": "a tie-break",
    "score_parts": "the parts of the score in the report",
    "cards_taken": "the cards that were taken in the report",
    "describe": "the table in sim play and sim replay",
}


def check(config: File, *, players: int | None = None, set: Assignments | None = None) -> str:
    """Play a custom game at each of its table sizes, or at the one given. Raise InputError if it has a mistake."""
    plan = load_plan(Path(config), as_assignments(set), players=players, checked_games=0)
    if not plan.custom:
        return (
            f"The config and its sheets are sound. {plan.game.title} is built in, so it has no code of yours to check."
        )
    counts, rules = [players] if players else plan.game.player_counts, plan.custom.rules
    plans = (make_plan(replace(plan.config, seats=SeatCount(count, "sim check")), checked_games=0) for count in counts)
    resamples = [check_game(each.tables, plan.config.settings.seed, FULL_GAMES) for each in plans]
    sizes = f"{players} players" if players else f"each of its table sizes ({', '.join(map(str, counts))})"
    lines = [f"No mistake showed in {plan.game.title}, in {FULL_GAMES} random games at {sizes}."]
    if "resample" in rules.methods and not any(resamples):
        lines.append(
            f"{rules.place_of('resample')}: `resample` never changed anything. That is right only if no card is "
            "hidden, and otherwise lets a search cheat."
        )
    elif "resample" in rules.methods:
        lines.append(
            "This cannot tell whether `resample` deals again all that is hidden, so read that method once more."
        )
    if missing := [method for method in GIVES if method not in rules.methods]:
        lines += ["Optional methods would add more:", *(f"  {signature_of(name):<34}{GIVES[name]}" for name in missing)]
    return "\n".join(lines)
