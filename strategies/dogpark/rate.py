"""Rates the moves of any decision in Dog Park."""

from sim.core.compiler import compiled
from sim.core.engine import Moves
from sim.core.scratch import unfilled
from sim.games.dogpark.moves import Do, first_of, kind_of
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import Ask, State, Step
from sim.games.dogpark.words import RESOURCE_KINDS
from strategies.dogpark import lead, offers, prices, route, swaps
from strategies.dogpark.breeds import BreedWorth, weigh_breeds
from strategies.dogpark.goals import expected_points
from strategies.dogpark.mind import Mind
from strategies.dogpark.outlook import Outlook, look_ahead
from strategies.dogpark.promise import heed_unusual_dogs
from strategies.dogpark.stops import Route, price_gains
from strategies.dogpark.tokens import aim_walks, foresee_walks
from strategies.heuristic import Ratings


@compiled
def rate(state: State, parts: Parts, mind: Mind, moves: Moves, ratings: Ratings) -> None:
    outlook = Outlook()
    look_ahead(state, parts, mind, outlook)
    question = state.ask
    if question != Ask.MOVEMENT or outlook.unusual != 0:
        foresee_walks(state, parts, mind, outlook)
    if outlook.unusual != 0:
        heed_unusual_dogs(state, parts, mind, outlook)
    if question == Ask.MOVEMENT:
        route.rate_movements(state, parts, mind, outlook, moves, ratings)
    elif question == Ask.OFFER:
        offers.rate_offers(state, parts, mind, outlook, moves, ratings)
    elif question == Ask.LEAD:
        lead.rate_lead(state, parts, mind, outlook, moves, ratings)
    elif question == Ask.LEFTOVER:
        offers.rate_leftovers(state, parts, mind, outlook, moves, ratings)
    elif question == Ask.OCCUPIED:
        route.rate_landing(state, parts, mind, outlook, moves, ratings)
    elif question == Ask.BRANCH:
        route.rate_branches(state, parts, mind, outlook, moves, ratings)
    elif question == Ask.SCOUTED:
        swaps.rate_scouted(state, parts, mind, outlook, moves, ratings)
    elif question in (Ask.ACTION, Ask.LEAVING_SWAP):
        swaps.rate_actions(state, parts, mind, outlook, moves, ratings)
    elif state.step == Step.SELECTION:
        lead.rate_supplies(state, parts, mind, outlook, moves, ratings)
    elif question in (Ask.ABILITY, Ask.PAYMENT):
        prices.rate_prices(state, parts, mind, outlook, moves, ratings)
    else:
        for index in range(moves.count):
            ratings.of[index] = rate_small_choice(state, parts, mind, outlook, moves.items[index])


@compiled
def rate_small_choice(state: State, parts: Parts, mind: Mind, outlook: Outlook, move: int) -> float:
    """A choice of Objective or of a gain."""
    player, kind, which = state.walkers[state.mover], kind_of(move), first_of(move)
    if kind == Do.KEEP:
        return objective_worth(state, parts, mind, player.objectives[which])
    if which < RESOURCE_KINDS and state.step == Step.WALKING:
        priced = unfilled(Route)
        price_gains(state, parts, mind, outlook, priced, mind.weights.swap_option)
        return outlook.gain_worth[which] + priced.answer[which]
    return outlook.gain_worth[which]


@compiled
def objective_worth(state: State, parts: Parts, mind: Mind, card: int) -> float:
    outlook, breeds = Outlook(), unfilled(BreedWorth)
    look_ahead(state, parts, mind, outlook)
    foresee_walks(state, parts, mind, outlook)
    aim_walks(state.walkers[state.mover], parts, mind, card, outlook)
    weigh_breeds(state, parts, mind, outlook, card, breeds)
    by_walks = expected_points(outlook.tokens) + expected_points(outlook.walked_dogs)
    return by_walks + expected_points(breeds.awards) + expected_points(breeds.pack) + expected_points(breeds.variety)
