"""Carrying out the action of a site, a canteen, a campsite or an instant."""

from sim.core.compiler import compiled
from sim.core.datatypes.bits import has
from sim.core.datatypes.events import report_end, report_start
from sim.games.parks.model.events import Event
from sim.games.parks.model.holdings import Holdings, read_holdings
from sim.games.parks.model.packed_tables import PackedTables
from sim.games.parks.model.state import Decision, State, Step, TaskKind, mover_of, season_now, site_at
from sim.games.parks.model.tasks import add_task, queue_action, queue_effect, queue_repeat
from sim.games.parks.model.usage import campsite_place, note_gear_used, note_place_used
from sim.games.parks.model.vocabulary import Effect, HowAcquired, Token
from sim.games.parks.rules import canteens, gear, visits, years
from sim.games.parks.rules.possible import can_do
from sim.games.parks.rules.prices import bill_action
from sim.games.parks.rules.tokens import gain, hand_in, swap_token

WITHOUT_OPTIONS = sum(
    1 << effect
    for effect in (
        Effect.GAIN,
        Effect.TRADE,
        Effect.PHOTO,
        Effect.CANTEEN,
        Effect.EMPTY_CANTEENS,
        Effect.RESERVE_RELIGHT,
        Effect.YEAR_DRAW,
        Effect.GEAR_REFRESH,
    )
)
"""The set of effects that need no decision, unless they are optional."""


@compiled
def do_next_task(state: State, tables: PackedTables) -> None:
    """Take the next waiting task, and do it."""
    report_start(Event.TASK)
    state.task_count -= 1
    task = state.tasks[state.task_count]
    state.action = task.action
    if task.kind == TaskKind.START:
        start_action(state, tables)
    elif task.kind == TaskKind.REWARD:
        give_reward(state, tables)
    elif task.kind == TaskKind.VISIT:
        visits.finish_visit(state, tables, task.card)
    else:
        gear.take_gear(state, tables, task.card, HowAcquired.BOUGHT)
    report_end(Event.TASK)


@compiled
def start_action(state: State, tables: PackedTables) -> None:
    """Carry out the current action, or ask how to. An action that is not possible lapses."""
    holdings = Holdings()
    read_holdings(state, tables, holdings)
    if not can_do(state, tables, holdings, state.action):
        return
    if state.action.optional or not has(WITHOUT_OPTIONS, state.action.effect):
        state.ask = Decision.ACTION
    else:
        use_action(state, tables)


@compiled
def use_action(state: State, tables: PackedTables) -> None:
    """Give the current action's reward, or first bill its price."""
    if state.step == Step.LENSES:
        note_gear_used(state, tables, state.last_site_gear)
    queue_repeat(state, state.action)
    if state.action.pay_count == 0:
        give_reward(state, tables)
    else:
        bill_action(state, tables, state.action, state.bill)
        add_task(state, TaskKind.REWARD, state.action, 0)


@compiled
def give_reward(state: State, tables: PackedTables) -> None:
    """Give the mover all that the current action gives."""
    effect, player = state.action.effect, mover_of(state)
    if effect == Effect.PHOTO or effect == Effect.CANTEEN_OR_PHOTO:
        state.photos_left -= 1
        player.photos += 1
        if effect == Effect.CANTEEN_OR_PHOTO:
            state.camera = state.mover
    elif effect == Effect.CANTEEN:
        canteens.draw_canteen(state, tables, HowAcquired.DRAWN)
    elif effect == Effect.EMPTY_CANTEENS:
        player.tokens[Token.WATER] += canteens.empty_canteens(player)  # not fresh, so it refills none
    elif effect == Effect.RESERVE_RELIGHT:
        player.campfire = True
        queue_effect(state, Effect.RESERVE, False)
    elif effect == Effect.YEAR_DRAW:
        years.draw_years(state, tables.rules.years_drawn, HowAcquired.DRAWN)
        state.ask = Decision.RETURN_YEAR
    elif effect == Effect.GEAR_REFRESH:
        gear.refresh_gear(state, tables)
        queue_effect(state, Effect.GEAR, True)
    gain(state, tables, state.action)


@compiled
def exchange(state: State, tables: PackedTables, given: int, taken: int) -> None:
    """Exchange one token for another."""
    swap_token(mover_of(state).tokens, state.supply, season_now(state, tables), given, taken)
    queue_repeat(state, state.action)


@compiled
def copy_site(state: State, tables: PackedTables, place: int, wildlife: int) -> None:
    """Pay to copy a site, with so much of the price in wildlife."""
    held = mover_of(state).tokens
    hand_in(held, state.supply, state.action.pay, state.action.pay_count - wildlife)
    hand_in(held, state.supply, Token.WILDLIFE, wildlife)
    queue_action(state, site_at(state, tables, place))


@compiled
def camp(state: State, tables: PackedTables, campsite: int, tile: int) -> None:
    """Put the hiker on a campsite, and use its action."""
    state.campers[tile] += 1
    note_place_used(state, tables, campsite_place(campsite))
    queue_action(state, tables.campsites[campsite].action)
