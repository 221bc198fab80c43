"""Rates the moves of any decision in Dog Park."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import clear_bytes, record_in, uninitialized
from sim.core.contract.engine import Moves
from sim.core.datatypes.records import Record
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import Decision, State, Step
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS
from strategies.dogpark.lookups import Lookups
from strategies.dogpark.moves import lead, offers, prices, route, swaps
from strategies.dogpark.moves.stops import Route, price_gains
from strategies.dogpark.values.abilities import add_ability_values
from strategies.dogpark.values.breeds import BreedWorth, value_breeds
from strategies.dogpark.values.goals import expected_points
from strategies.dogpark.values.outlook import OUTLOOK_BYTES, Outlook, compute_outlook
from strategies.dogpark.values.tokens import add_walk_outlook, set_walk_goal
from strategies.heuristic import Ratings


class Workings(Record):
    """What the heuristic leaves in its notes. A movement may lack the fields that `add_walk_outlook` fills."""

    outlook: Outlook
    planners_outlook: Outlook
    """A copy for Selection, whose planner changes it."""
    auction: offers.Auction


@compiled
def rate(state: State, tables: PackedTables, lookups: Lookups, moves: Moves, ratings: Ratings) -> None:
    """Rate each listed move in points."""
    workings, question = record_in(Workings, ratings.notes), state.ask
    outlook = workings.outlook
    clear_bytes(outlook, OUTLOOK_BYTES)
    compute_outlook(state, tables, lookups, outlook)
    if question != Decision.MOVEMENT or outlook.unusual != 0:
        add_walk_outlook(state, tables, lookups, outlook)
    if outlook.unusual != 0:
        add_ability_values(state, tables, lookups, outlook)
    if state.step == Step.SELECTION:
        workings.planners_outlook = outlook
        outlook = workings.planners_outlook
    if question == Decision.MOVEMENT:
        route.rate_movements(state, tables, lookups, outlook, moves, ratings)
    elif question == Decision.OFFER:
        offers.rate_offers(state, tables, lookups, outlook, workings.auction, moves, ratings)
    elif question == Decision.LEAD:
        lead.rate_lead(state, tables, lookups, outlook, moves, ratings)
    elif question == Decision.LEFTOVER:
        offers.rate_leftovers(state, tables, lookups, outlook, moves, ratings)
    elif question == Decision.OCCUPIED:
        route.rate_landing(state, tables, lookups, outlook, moves, ratings)
    elif question == Decision.BRANCH:
        route.rate_branches(state, tables, lookups, outlook, moves, ratings)
    elif question == Decision.SCOUTED:
        swaps.rate_scouted(state, tables, lookups, outlook, moves, ratings)
    elif question in (Decision.ACTION, Decision.LEAVING_SWAP):
        swaps.rate_actions(state, tables, lookups, outlook, moves, ratings)
    elif question == Decision.OTHER_SPACE:
        route.rate_other_spaces(state, tables, lookups, outlook, moves, ratings)
    elif state.step == Step.SELECTION:
        lead.rate_supplies(state, tables, lookups, outlook, moves, ratings)
    elif question in (Decision.ABILITY, Decision.PAYMENT):
        prices.rate_prices(state, tables, lookups, outlook, moves, ratings)
    else:
        for index in range(moves.count):
            ratings.of[index] = rate_small_choice(state, tables, lookups, outlook, moves.items[index])


@compiled
def rate_small_choice(state: State, tables: PackedTables, lookups: Lookups, outlook: Outlook, move: int) -> float:
    """Rate a choice of Objective or of a gain."""
    player, kind, which = state.walkers[state.mover], kind_of(move), first_of(move)
    if kind == MoveKind.KEEP:
        return objective_worth(state, tables, lookups, player.objectives[which])
    if which < RESOURCE_KINDS and state.step == Step.WALKING:
        priced = uninitialized(Route)
        price_gains(state, tables, lookups, outlook, priced, lookups.weights.swap_option)
        return outlook.gain_worth[which] + priced.ability_bonus[which]
    return outlook.gain_worth[which]


@compiled
def objective_worth(state: State, tables: PackedTables, lookups: Lookups, card: int) -> float:
    outlook, breeds = Outlook(), uninitialized(BreedWorth)
    compute_outlook(state, tables, lookups, outlook)
    add_walk_outlook(state, tables, lookups, outlook)
    set_walk_goal(state.walkers[state.mover], tables, lookups, card, outlook)
    value_breeds(state, tables, lookups, outlook, card, breeds)
    by_walks = expected_points(outlook.tokens) + expected_points(outlook.walked_dogs)
    return by_walks + expected_points(breeds.awards) + expected_points(breeds.pack) + expected_points(breeds.variety)
