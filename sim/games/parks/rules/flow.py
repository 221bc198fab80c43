"""The course of a game: which moves answer each question, what each move does, and what comes next."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves
from sim.games.parks.model.moves import MoveKind, first_of, kind_of, list_move, second_of
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Decision, State, Step, mover_of
from sim.games.parks.model.tasks import queue_effect
from sim.games.parks.model.usage import note_effect_used, note_gear_used, note_token_paid, note_uses_over
from sim.games.parks.model.vocabulary import Effect, GearEffect, HowAcquired
from sim.games.parks.rules import actions, canteens, fills, gear, hiking, payments, seasons, setup, turns, visits, years
from sim.games.parks.rules.options import list_options
from sim.games.parks.rules.tokens import gain, hand_in, list_discards


@compiled
def set_up(state: State, tables: PackedTables, seed: int, deal: int) -> None:
    """Start a game, and play on to its first decision."""
    setup.lay_table(state, tables, seed, deal)
    setup.choose_years(state, tables)


@compiled
def list_moves(state: State, tables: PackedTables, moves: Moves) -> None:
    """List the moves that answer the mover's decision."""
    moves.count = 0
    question = state.ask
    if question == Decision.HIKE:
        hiking.list_hikes(state, tables, moves)
    elif question == Decision.ACTION:
        list_options(state, tables, moves)
    elif question == Decision.PAYMENT:
        payments.list_payments(state, moves)
    elif question == Decision.FILL or question == Decision.BOTTLE:
        fills.list_fills(state, tables, moves)
    elif question == Decision.CAMP_OR_SITE:
        hiking.list_camp_or_site(state, tables, moves)
    elif question == Decision.SITE_SWAP:
        hiking.list_site_swaps(state, tables, moves)
    elif question == Decision.DISCARD:
        list_discards(state, moves)
    elif question == Decision.KEEP_YEAR:
        years.list_own_years(state, tables, MoveKind.KEEP_YEAR, moves)
    elif question == Decision.RETURN_YEAR:
        years.list_own_years(state, tables, MoveKind.RETURN_YEAR, moves)
    elif question == Decision.PAUSE:
        list_move(moves, MoveKind.SKIP, 0, 0)
        return
    if state.step == Step.EARLY_FILLS:
        fills.drop_moves_that_block_site(state, tables, moves)


@compiled
def apply(state: State, tables: PackedTables, move: int) -> None:
    """Make a legal move, and play on to the next decision or the end."""
    kind, first, second, question = kind_of(move), first_of(move), second_of(move), state.ask
    state.ask = Decision.NOTHING
    if kind == MoveKind.HIKE:
        hiking.hike(state, tables, first, second)
    elif kind == MoveKind.REVISIT:
        note_effect_used(state, tables, GearEffect.REVISIT)
        hiking.revisit(state, first)
    elif kind == MoveKind.USE_SITE:
        hiking.use_site(state, tables)
    elif kind == MoveKind.CAMP:
        if question == Decision.CAMP_OR_SITE:
            hiking.take_tent(state)
        actions.camp(state, tables, first, second)
    elif kind == MoveKind.FILL:
        if question == Decision.BOTTLE:
            note_gear_used(state, tables, state.last_site_gear)
        canteens.fill_canteen(state, tables, first, question == Decision.BOTTLE)
    elif kind == MoveKind.SKIP:
        state.step += question == Decision.FILL
    elif kind == MoveKind.PAY:
        note_token_paid(state, tables, first, second)
        payments.pay_token(mover_of(state).tokens, state.supply, state.bill, first, second)
    elif kind == MoveKind.PAY_ICONS:
        payments.pay_icons(mover_of(state).tokens, state.supply, state.bill)
    elif kind == MoveKind.DISCARD:
        hand_in(mover_of(state).tokens, state.supply, first, 1)
    elif kind == MoveKind.KEEP_YEAR:
        years.keep_year(state, first)
    elif kind == MoveKind.RETURN_YEAR:
        years.put_year_back(state, first)
    else:
        take_option(state, tables, kind, first, second)
    advance(state, tables)


@compiled
def take_option(state: State, tables: PackedTables, kind: int, first: int, second: int) -> None:
    """Make one of the moves that `state.action` offers."""
    if kind == MoveKind.RESERVE:
        visits.reserve(state, tables, first)
    elif kind == MoveKind.VISIT:
        visits.start_visit(state, tables, first)
    elif kind == MoveKind.BUY:
        gear.start_purchase(state, tables, first)
    elif kind == MoveKind.EXCHANGE:
        actions.exchange(state, tables, first, second)
    elif kind == MoveKind.CANTEEN:
        canteens.draw_canteen(state, tables, HowAcquired.DRAWN)
    elif kind == MoveKind.COPY:
        actions.copy_site(state, tables, first, second)
    elif kind == MoveKind.SITE_SWAP:
        note_gear_used(state, tables, first)
        gain(state, tables, tables.gear[first].action)
    elif kind == MoveKind.CAMERA:
        state.camera = state.mover
    elif kind == MoveKind.TAKE_GEAR:
        gear.take_gear(state, tables, first, HowAcquired.FREE)
    elif kind == MoveKind.TAKE_YEAR:
        years.draw_years(state, 1, HowAcquired.DRAWN)
    elif kind == MoveKind.GIVE_GEAR:
        gear.give_up_gear(state, tables, first)
        queue_effect(state, Effect.NEW_CARD, False)
    elif kind == MoveKind.GIVE_YEAR:
        years.put_year_back(state, first)
        queue_effect(state, Effect.NEW_CARD, False)
    else:
        actions.use_action(state, tables)


@compiled
def advance(state: State, tables: PackedTables) -> None:
    """Play on until someone must decide: first any payment, then the waiting tasks, then the next step."""
    while state.ask == Decision.NOTHING:
        if payments.is_due(state.bill):
            state.ask = Decision.PAYMENT
        elif state.task_count > 0:
            actions.do_next_task(state, tables)
        else:
            take_steps(state, tables)


@compiled
def take_steps(state: State, tables: PackedTables) -> None:
    """Go through the steps of a turn, until one leaves a question or a task."""
    if state.step == Step.EARLY_FILLS:
        turns.offer_fills(state)
    if state.step == Step.ACTION:
        turns.start_site_action(state, tables)
        if state.ask != Decision.NOTHING or state.task_count > 0:
            return
    note_uses_over(state, tables)
    if state.step == Step.BOTTLES or state.step == Step.LENSES:
        turns.offer_site_gear(state, tables)
    if state.step == Step.LATE_FILLS:
        turns.offer_fills(state)
    if state.step == Step.DISCARDS:
        turns.end_turn(state, tables)
    elif state.step == Step.SEASON_END:
        seasons.end_season(state, tables)
    elif state.step == Step.YEARS:
        setup.choose_years(state, tables)
