"""The course of a game: which moves answer each question, what each move does, and what comes next."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves, add_move
from sim.games.dogpark.model.moves import Do, first_of, kind_of, move_of, second_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.state import Ask, State, Step, ask, begin
from sim.games.dogpark.model.vocabulary import When
from sim.games.dogpark.rules import abilities, actions, gains, recruitment, selection, setup, walking
from sim.games.dogpark.rules.home_time import bring_dogs_home, home_time


@compiled
def set_up(state: State, tables: PackedTables, seed: int, deal: int) -> None:
    setup.lay_table(state, tables, seed, deal)
    advance(state, tables)


@compiled
def list_moves(state: State, tables: PackedTables, moves: Moves) -> None:
    moves.count = 0
    question = state.ask
    if question == Ask.MOVEMENT:
        walking.list_movements(state, tables, moves)
    elif question == Ask.OFFER:
        recruitment.list_offers(state, tables, moves)
    elif question == Ask.LEAD:
        selection.list_lead_choices(state, tables, moves)
    elif question == Ask.LEFTOVER:
        recruitment.list_leftovers(state, tables, moves)
    elif question == Ask.PAYMENT:
        selection.list_payments(state, moves)
    elif question == Ask.SCOUTED:
        actions.list_replacements(tables, moves)
    elif question == Ask.RESOURCE:
        gains.list_resources(moves)
    elif question == Ask.PARK_BONUS:
        gains.list_park_bonuses(state, tables, moves)
    elif question == Ask.BRANCH:
        walking.list_branches(state, tables, moves)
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
        actions.list_actions(state, tables, moves)


@compiled
def apply(state: State, tables: PackedTables, move: int) -> None:
    kind, first, second = kind_of(move), first_of(move), second_of(move)
    leaving_bonus = actions.leaving_bonus_at_stake(state)
    state.ask = Ask.NOTHING
    if kind == Do.WALK:
        walking.walk_to(state, tables, first)
    elif kind == Do.OFFER:
        recruitment.make_offer(state, first, second)
    elif kind == Do.PLACE:
        selection.place_dog(state, tables, first)
    elif kind == Do.TAKE:
        recruitment.take_leftover(state, tables, first)
    elif kind == Do.SET_OUT:
        selection.set_out(state)
    elif kind == Do.PAY:
        selection.pay_resource(state, tables, first)
    elif kind == Do.USE_ABILITY:
        abilities.buy_ability(state, tables)
        selection.collect_payment(state, tables)
    elif kind == Do.PAY_TO_LAND:
        walking.pay_to_land(state, tables)
    elif kind == Do.LEAVE:
        walking.leave_park(state, tables, first)
    elif kind == Do.STEER:
        walking.move_auto_walker(state, first)
    elif kind == Do.SCOUT:
        actions.scout(state, tables)
    elif kind == Do.REPLACE:
        state.field[first] = state.scouted[second]
        actions.end_scout(state)
    elif kind == Do.KEEP_FIELD:
        actions.end_scout(state)
    elif kind == Do.SWAP:
        actions.swap(state, tables, first, second, leaving_bonus)
    elif kind == Do.SKIP_SWAP:
        actions.skip_swap(state, tables, leaving_bonus)
    elif kind == Do.GAIN:
        gains.gain_chosen_resource(state, first)
    elif kind == Do.TAKE_BONUS:
        gains.take_park_bonus(state, first)
    elif kind == Do.KEEP:
        state.walkers[state.actor].kept = first
    advance(state, tables)


@compiled
def advance(state: State, tables: PackedTables) -> None:
    """Play on until someone must decide. What the actor is owed comes first, and gains before actions."""
    while state.ask == Ask.NOTHING:
        if state.owed.cues != 0:
            abilities.answer_cues(state, tables)
        elif state.owed.resources > 0:
            ask(state, Ask.RESOURCE, state.actor)
        elif state.owed.park_bonuses > 0:
            ask(state, Ask.PARK_BONUS, state.actor)
        elif state.owed.offers != 0:
            abilities.offer_ability(state, tables)
        elif state.owed.scouts > 0 or state.owed.swaps > 0:
            ask(state, Ask.ACTION, state.actor)
        else:
            take_step(state, tables)


@compiled
def take_step(state: State, tables: PackedTables) -> None:
    if state.step == Step.WALKING:
        walking.walk_on(state, tables)
    elif state.step == Step.OFFERS:
        recruitment.collect_offers(state, tables)
    elif state.step == Step.LEFTOVERS:
        recruitment.share_leftovers(state, tables)
    elif state.step == Step.RECRUITMENT_GAINS:
        recruitment.close_auction(state, tables)
    elif state.step == Step.SELECTION_GAINS:
        selection.open_selection(state, tables)
    elif state.step == Step.SELECTION:
        selection.select(state, tables)
    elif state.step == Step.HOME_TIME:
        home_time(state, tables)
    elif state.step == Step.RECRUITMENT_ABILITIES:
        recruitment.welcome_recruits(state, tables)
    elif state.step == Step.HOME_TIME_ABILITIES:
        bring_dogs_home(state, tables)
    elif state.step == Step.SETTING_OUT:
        if not abilities.cue_next_player(state, When.SET_OUT):
            walking.enter_park(state, tables)
    elif state.step == Step.SELECTION_ABILITIES:
        if not abilities.cue_next_player(state, When.SELECTION):
            begin(state, Step.SELECTION)
    elif state.step == Step.ROUND_START:
        if not abilities.cue_next_player(state, When.ROUND_START):
            begin(state, Step.OFFERS)
    else:
        setup.choose_objectives(state)
