"""The course of a game: which moves answer each question, what each move does, and what comes next."""

from sim.core.compiler import compiled
from sim.core.engine import Moves, add_move
from sim.games.dogpark import abilities, actions, gains, recruitment, selection, setup, walking
from sim.games.dogpark.home_time import bring_dogs_home, home_time
from sim.games.dogpark.moves import Do, first_of, kind_of, move_of, second_of
from sim.games.dogpark.parts import Parts
from sim.games.dogpark.state import Ask, State, Step, ask, begin
from sim.games.dogpark.words import When


@compiled
def set_up(state: State, parts: Parts, seed: int, deal: int) -> None:
    setup.lay_table(state, parts, seed, deal)
    advance(state, parts)


@compiled
def list_moves(state: State, parts: Parts, moves: Moves) -> None:
    moves.count = 0
    question = state.ask
    if question == Ask.MOVEMENT:
        walking.list_movements(state, parts, moves)
    elif question == Ask.OFFER:
        recruitment.list_offers(state, parts, moves)
    elif question == Ask.LEAD:
        selection.list_lead_choices(state, parts, moves)
    elif question == Ask.LEFTOVER:
        recruitment.list_leftovers(state, parts, moves)
    elif question == Ask.PAYMENT:
        selection.list_payments(state, moves)
    elif question == Ask.SCOUTED:
        actions.list_replacements(parts, moves)
    elif question == Ask.RESOURCE:
        gains.list_resources(moves)
    elif question == Ask.PARK_BONUS:
        gains.list_park_bonuses(state, parts, moves)
    elif question == Ask.BRANCH:
        walking.list_branches(state, parts, moves)
    elif question == Ask.OBJECTIVE:
        setup.list_objectives(moves)
    elif question == Ask.OCCUPIED:
        add_move(moves, move_of(Do.PAY_TO_LAND, 0, 0))
        add_move(moves, move_of(Do.PASS_BY, 0, 0))
    elif question == Ask.ABILITY:
        add_move(moves, move_of(Do.USE_ABILITY, 0, 0))
        add_move(moves, move_of(Do.SKIP_ABILITY, 0, 0))
    elif question == Ask.PAUSE:
        add_move(moves, move_of(Do.PASS_BY, 0, 0))
    elif question != Ask.GAME_OVER:
        actions.list_actions(state, parts, moves)


@compiled
def apply(state: State, parts: Parts, move: int) -> None:
    kind, first, second = kind_of(move), first_of(move), second_of(move)
    leaving_bonus = actions.leaving_bonus_at_stake(state)
    state.ask = Ask.NOTHING
    if kind == Do.WALK:
        walking.walk_to(state, parts, first)
    elif kind == Do.OFFER:
        recruitment.make_offer(state, first, second)
    elif kind == Do.PLACE:
        selection.place_dog(state, parts, first)
    elif kind == Do.TAKE:
        recruitment.take_leftover(state, parts, first)
    elif kind == Do.SET_OUT:
        selection.set_out(state)
    elif kind == Do.PAY:
        selection.pay_resource(state, parts, first)
    elif kind == Do.USE_ABILITY:
        abilities.buy_ability(state, parts)
        selection.collect_payment(state, parts)
    elif kind == Do.PAY_TO_LAND:
        walking.pay_to_land(state, parts)
    elif kind == Do.LEAVE:
        walking.leave_park(state, parts, first)
    elif kind == Do.STEER:
        walking.move_auto_walker(state, first)
    elif kind == Do.SCOUT:
        actions.scout(state, parts)
    elif kind == Do.REPLACE:
        state.field[first] = state.scouted[second]
        actions.end_scout(state)
    elif kind == Do.KEEP_FIELD:
        actions.end_scout(state)
    elif kind == Do.SWAP:
        actions.swap(state, parts, first, second, leaving_bonus)
    elif kind == Do.SKIP_SWAP:
        actions.skip_swap(state, parts, leaving_bonus)
    elif kind == Do.GAIN:
        gains.gain_chosen_resource(state, first)
    elif kind == Do.TAKE_BONUS:
        gains.take_park_bonus(state, first)
    elif kind == Do.KEEP:
        state.walkers[state.actor].kept = first
    advance(state, parts)


@compiled
def advance(state: State, parts: Parts) -> None:
    """Play on until someone must decide. What the actor is owed comes first, and gains before actions."""
    while state.ask == Ask.NOTHING:
        if state.owed.cues != 0:
            abilities.answer_cues(state, parts)
        elif state.owed.resources > 0:
            ask(state, Ask.RESOURCE, state.actor)
        elif state.owed.park_bonuses > 0:
            ask(state, Ask.PARK_BONUS, state.actor)
        elif state.owed.offers != 0:
            abilities.offer_ability(state, parts)
        elif state.owed.scouts > 0 or state.owed.swaps > 0:
            ask(state, Ask.ACTION, state.actor)
        else:
            take_step(state, parts)


@compiled
def take_step(state: State, parts: Parts) -> None:
    if state.step == Step.WALKING:
        walking.walk_on(state, parts)
    elif state.step == Step.OFFERS:
        recruitment.collect_offers(state, parts)
    elif state.step == Step.LEFTOVERS:
        recruitment.share_leftovers(state, parts)
    elif state.step == Step.RECRUITMENT_GAINS:
        recruitment.close_auction(state, parts)
    elif state.step == Step.SELECTION_GAINS:
        selection.open_selection(state, parts)
    elif state.step == Step.SELECTION:
        selection.select(state, parts)
    elif state.step == Step.HOME_TIME:
        home_time(state, parts)
    elif state.step == Step.RECRUITMENT_ABILITIES:
        recruitment.welcome_recruits(state, parts)
    elif state.step == Step.HOME_TIME_ABILITIES:
        bring_dogs_home(state, parts)
    elif state.step == Step.SETTING_OUT:
        if not abilities.cue_next_player(state, When.SET_OUT):
            walking.enter_park(state, parts)
    elif state.step == Step.SELECTION_ABILITIES:
        if not abilities.cue_next_player(state, When.SELECTION):
            begin(state, Step.SELECTION)
    elif state.step == Step.ROUND_START:
        if not abilities.cue_next_player(state, When.ROUND_START):
            begin(state, Step.OFFERS)
    else:
        setup.choose_objectives(state)
