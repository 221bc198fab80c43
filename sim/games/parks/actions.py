"""Carrying out the action of a site, a canteen, a campsite or an instant."""

from sim.core.bits import has
from sim.core.compiler import compiled
from sim.games.parks import canteens, gear, visits, years
from sim.games.parks.means import Means, take_stock
from sim.games.parks.parts import Parts
from sim.games.parks.possible import can_do
from sim.games.parks.prices import bill_action
from sim.games.parks.state import Ask, Job, State, mover_of, season_now, site_at
from sim.games.parks.tasks import add_task, queue_action, queue_effect, queue_repeat
from sim.games.parks.tokens import gain, hand_in, swap_token
from sim.games.parks.words import Effect, How, Token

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


@compiled
def do_next_task(state: State, parts: Parts) -> None:
    state.task_count -= 1
    task = state.tasks[state.task_count]
    state.action = task.action
    if task.job == Job.START:
        start_action(state, parts)
    elif task.job == Job.REWARD:
        give_reward(state, parts)
    elif task.job == Job.VISIT:
        visits.finish_visit(state, parts, task.card)
    else:
        gear.take_gear(state, parts, task.card, How.BOUGHT)


@compiled
def start_action(state: State, parts: Parts) -> None:
    """An action that is not possible lapses."""
    means = Means()
    take_stock(state, parts, means)
    if not can_do(state, parts, means, state.action):
        return
    if state.action.optional or not has(WITHOUT_OPTIONS, state.action.effect):
        state.ask = Ask.ACTION
    else:
        use_action(state, parts)


@compiled
def use_action(state: State, parts: Parts) -> None:
    queue_repeat(state, state.action)
    if state.action.pay_count == 0:
        give_reward(state, parts)
    else:
        bill_action(state, parts, state.action, state.bill)
        add_task(state, Job.REWARD, state.action, 0)


@compiled
def give_reward(state: State, parts: Parts) -> None:
    effect, player = state.action.effect, mover_of(state)
    if effect == Effect.PHOTO or effect == Effect.CANTEEN_OR_PHOTO:
        state.photos_left -= 1
        player.photos += 1
        if effect == Effect.CANTEEN_OR_PHOTO:
            state.camera = state.mover
    elif effect == Effect.CANTEEN:
        canteens.draw_canteen(state, parts, How.DRAWN)
    elif effect == Effect.EMPTY_CANTEENS:
        player.tokens[Token.WATER] += canteens.empty_canteens(player)  # not fresh, so it refills none
    elif effect == Effect.RESERVE_RELIGHT:
        player.campfire = True
        queue_effect(state, Effect.RESERVE, False)
    elif effect == Effect.YEAR_DRAW:
        years.draw_years(state, parts.rules.years_drawn, How.DRAWN)
        state.ask = Ask.RETURN_YEAR
    elif effect == Effect.GEAR_REFRESH:
        gear.refresh_gear(state, parts)
        queue_effect(state, Effect.GEAR, True)
    gain(state, parts, state.action)


@compiled
def exchange(state: State, parts: Parts, given: int, taken: int) -> None:
    swap_token(mover_of(state).tokens, state.bank, season_now(state, parts), given, taken)
    queue_repeat(state, state.action)


@compiled
def copy_site(state: State, parts: Parts, place: int, wildlife: int) -> None:
    held = mover_of(state).tokens
    hand_in(held, state.bank, state.action.pay, state.action.pay_count - wildlife)
    hand_in(held, state.bank, Token.WILDLIFE, wildlife)
    queue_action(state, site_at(state, parts, place))


@compiled
def camp(state: State, parts: Parts, campsite: int, tile: int) -> None:
    state.campers[tile] += 1
    queue_action(state, parts.campsites[campsite].action)
