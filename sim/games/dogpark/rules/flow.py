"""The course of a game: which moves answer each question, what each move does, and what comes next."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves, add_move
from sim.games.dogpark.model.history import note_turn
from sim.games.dogpark.model.moves import MoveKind, first_of, kind_of, move_of, second_of
from sim.games.dogpark.model.packed_tables import PackedTables
from sim.games.dogpark.model.places import is_shared
from sim.games.dogpark.model.state import Decision, State, Step, ask, begin_step
from sim.games.dogpark.model.vocabulary import When
from sim.games.dogpark.rules import abilities, actions, gains, other_spaces, recruitment, selection, setup, walking
from sim.games.dogpark.rules.home_time import bring_dogs_home, home_time


@compiled
def set_up(state: State, tables: PackedTables, seed: int, deal: int) -> None:
    """Start a game, and play on to its first decision.

    `advance` would take the same steps, but nearly all the rules would then be compiled a second time.
    """
    setup.lay_table(state, tables, seed, deal)
    setup.choose_objectives(state, tables)
    if state.ask == Decision.NOTHING:  # solo has no Objective to choose
        recruitment.collect_offers(state, tables)
    if state.ask == Decision.NOTHING:  # the player has too little Reputation for an Offer
        recruitment.share_leftovers(state, tables)


@compiled
def list_moves(state: State, tables: PackedTables, moves: Moves) -> None:
    """List the moves that answer the mover's decision."""
    moves.count = 0
    question = state.ask
    if question == Decision.MOVEMENT:
        walking.list_movements(state, tables, moves)
    elif question == Decision.OFFER:
        recruitment.list_offers(state, tables, moves)
    elif question == Decision.LEAD:
        selection.list_lead_choices(state, tables, moves)
    elif question == Decision.LEFTOVER:
        recruitment.list_leftovers(state, tables, moves)
    elif question == Decision.PAYMENT:
        selection.list_payments(state, moves)
    elif question == Decision.SCOUTED:
        actions.list_replacements(tables, moves)
    elif question == Decision.RESOURCE:
        gains.list_resources(moves)
    elif question == Decision.PARK_BONUS:
        gains.list_park_bonuses(state, tables, moves)
    elif question == Decision.BRANCH:
        walking.list_branches(state, tables, moves)
    elif question == Decision.OBJECTIVE:
        setup.list_objectives(moves)
    elif question == Decision.OCCUPIED:
        add_move(moves, move_of(MoveKind.PAY_TO_LAND, 0, 0))
        add_move(moves, move_of(MoveKind.PASS_BY, 0, 0))
    elif question == Decision.ABILITY:
        add_move(moves, move_of(MoveKind.USE_ABILITY, 0, 0))
        add_move(moves, move_of(MoveKind.SKIP_ABILITY, 0, 0))
    elif question == Decision.OTHER_SPACE:
        other_spaces.list_other_spaces(state, tables, moves)
    elif question == Decision.PAUSE:
        add_move(moves, move_of(MoveKind.PASS_BY, 0, 0))
    elif question != Decision.GAME_OVER:
        actions.list_actions(state, tables, moves)


@compiled
def apply(state: State, tables: PackedTables, move: int) -> None:
    """Make a legal move, and play on to the next decision or the end."""
    kind, first, second = kind_of(move), first_of(move), second_of(move)
    question, leaving_bonus = state.ask, actions.leaving_bonus_at_stake(state)
    state.ask = Decision.NOTHING
    if kind == MoveKind.WALK:
        walking.walk_to(state, tables, first)
    elif kind == MoveKind.OFFER:
        note_turn(state)
        recruitment.make_offer(state, first, second)
    elif kind == MoveKind.PLACE:
        selection.place_dog(state, tables, first)
    elif kind == MoveKind.TAKE:
        recruitment.take_leftover(state, tables, first)
    elif kind == MoveKind.SET_OUT:
        selection.set_out(state)
    elif kind == MoveKind.PAY:
        selection.pay_resource(state, tables, first)
    elif kind == MoveKind.USE_ABILITY:
        abilities.buy_ability(state, tables)
        selection.collect_payment(state, tables)
    elif kind == MoveKind.PAY_TO_LAND:
        walking.pay_to_land(state, tables)
    elif kind == MoveKind.LEAVE:
        walking.leave_park(state, tables, first)
    elif kind == MoveKind.STEER:
        walking.move_auto_walker(state, first)
    elif kind == MoveKind.SCOUT:
        actions.scout(state, tables)
    elif kind == MoveKind.REPLACE:
        state.field[first] = state.scouted[second]
        actions.end_scout(state)
    elif kind == MoveKind.KEEP_FIELD:
        actions.end_scout(state)
    elif kind == MoveKind.SWAP:
        actions.swap(state, tables, first, second, leaving_bonus)
    elif kind == MoveKind.SKIP_SWAP:
        actions.skip_swap(state, tables, leaving_bonus)
    elif kind == MoveKind.GAIN:
        gains.gain_chosen_resource(state, first)
    elif kind == MoveKind.TAKE_BONUS:
        gains.take_park_bonus(state, first)
    elif kind == MoveKind.KEEP:
        state.walkers[state.actor].kept = first
    elif kind == MoveKind.TAKE_SPACE:
        other_spaces.take_other_space(state, tables, first, second)
    elif question == Decision.OTHER_SPACE:
        walking.use_own_space(state, tables, is_shared(state, tables, state.walkers[state.actor].place))
    advance(state, tables)


@compiled
def advance(state: State, tables: PackedTables) -> None:
    """Play on until someone must decide. What the actor is owed comes first, and gains before actions."""
    while state.ask == Decision.NOTHING:
        if state.owed.triggers != 0:
            abilities.resolve_triggers(state, tables)
        elif state.owed.resources > 0:
            ask(state, Decision.RESOURCE, state.actor)
        elif state.owed.park_bonuses > 0:
            ask(state, Decision.PARK_BONUS, state.actor)
        elif state.owed.offers != 0:
            abilities.offer_ability(state, tables)
        elif state.owed.scouts > 0 or state.owed.swaps > 0:
            ask(state, Decision.ACTION, state.actor)
        else:
            take_step(state, tables)


@compiled
def take_step(state: State, tables: PackedTables) -> None:
    """Carry out the next part of the round's current step."""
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
        recruitment.trigger_recruits(state, tables)
    elif state.step == Step.HOME_TIME_ABILITIES:
        bring_dogs_home(state, tables)
    elif state.step == Step.SETTING_OUT:
        if not abilities.trigger_next_player(state, When.SET_OUT):
            walking.enter_park(state, tables)
    elif state.step == Step.SELECTION_ABILITIES:
        if not abilities.trigger_next_player(state, When.SELECTION):
            begin_step(state, Step.SELECTION)
    elif state.step == Step.ROUND_START:
        if not abilities.trigger_next_player(state, When.ROUND_START):
            begin_step(state, Step.OFFERS)
    else:
        setup.choose_objectives(state, tables)
