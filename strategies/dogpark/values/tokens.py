"""Computes what the mover can expect of the Selections to come, and from that the worth of a Walked token."""

from sim.core.compiler import compiled
from sim.games.dogpark.model.counts import count_dogs_walked, count_walked_tokens
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import NONE, State, Step, Walker, forecast_now, is_solo
from sim.games.dogpark.model.vocabulary import Counts, Requirement
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.values.goals import set_goal, worth_of_change
from strategies.dogpark.values.outlook import Outlook


@compiled
def add_walk_outlook(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook) -> None:
    """Fill the fields of an outlook that a decision about dogs needs."""
    player, rules, penalty, places = state.walkers[state.mover], tables.rules, 0, 0
    for round_ in range(rules.rounds - outlook.selections, rules.rounds):
        forecast = tables.forecasts[state.forecasts[round_]]
        penalty += forecast.unwalked_penalty
        places += min(forecast.lead_size, (round_ + 1) * rules.auctions)
    outlook.penalty_now = (state.step >= Step.SELECTION) * forecast_now(state, tables).unwalked_penalty
    outlook.penalty_later, outlook.lead_places = penalty, places
    if is_solo(state):
        need = tables.solo_objectives[state.solo_objective].needs[Requirement.WALKED]
        expected = count_walked_tokens(player) + lookups.weights.lead_use * places
        set_goal(outlook.tokens, lookups.weights.solo_walked_stake, expected, need, walk_spread(lookups, outlook))
    elif player.kept != NONE:
        set_walk_goal(player, tables, lookups, player.objectives[player.kept], outlook)


@compiled
def walk_spread(lookups: Lookups, outlook: Outlook) -> float:
    return lookups.weights.goal_doubt + lookups.weights.walk_doubt * outlook.selections


@compiled
def set_walk_goal(player: Walker, tables: PackedTables, lookups: Lookups, card: int, outlook: Outlook) -> None:
    """Set the goal of an Objective that counts Walked tokens."""
    objective, weights = tables.objectives[card], lookups.weights
    stake = weights.objective * objective.points
    to_come = weights.lead_use * outlook.lead_places
    if objective.counts == Counts.WALKED:
        set_goal(
            outlook.tokens, stake, count_walked_tokens(player) + to_come, objective.need, walk_spread(lookups, outlook)
        )
    elif objective.counts == Counts.WALKED_DOGS:
        outlook.tokens_each = objective.each
        useful = weights.fresh_walks if objective.each == 1 else weights.second_walks
        expected = count_useful_tokens(player, objective.need, outlook) + useful * to_come
        set_goal(outlook.walked_dogs, stake, expected, objective.each * objective.need, walk_spread(lookups, outlook))


@compiled
def count_useful_tokens(player: Walker, dogs: int, outlook: Outlook) -> int:
    """Count the tokens that go towards having `tokens_each` on each of so many of the most walked dogs."""
    useful, outlook.tokens_spare = 0, 0
    for level in range(1, outlook.tokens_each):
        above = count_dogs_walked(player, level)
        useful += min(above, dogs)
        outlook.tokens_spare += above >= dogs
    return useful + count_dogs_walked(player, outlook.tokens_each)


@compiled
def tokens_worth(outlook: Outlook, before: int, after: int) -> float:
    """Return what the goals gain when one dog's Walked tokens go from one count to another."""
    spare, each = outlook.tokens_spare, outlook.tokens_each
    useful = max(spare, min(after, each)) - max(spare, min(before, each))
    return worth_of_change(outlook.tokens, after - before) + worth_of_change(outlook.walked_dogs, useful)
