"""Gaining and paying, and the abilities that gains set off. All of it happens to the actor."""

from sim.core.bits import has, only, without_lowest
from sim.core.compiler import compiled
from sim.core.engine import Moves, add_move
from sim.core.primitives import lowest_bit
from sim.games.dogpark.kennel import count_breeds
from sim.games.dogpark.moves import Do, move_of
from sim.games.dogpark.parts import Forecast, Parts
from sim.games.dogpark.state import State, Step, Walker, dog_in, forecast_now, park_now
from sim.games.dogpark.words import RESOURCE_KINDS, Effect, Gain, Per


@compiled
def lose_reputation(player: Walker, amount: int) -> None:
    """The track stops at 0."""
    player.reputation = max(0, player.reputation - amount)


@compiled
def count_resources(player: Walker) -> int:
    total = 0
    for kind in range(RESOURCE_KINDS):
        total += player.resources[kind]
    return total


@compiled
def give(state: State, what: int, amount: int) -> int:
    """Hand over a gain, or owe it if it takes a decision. Returns the set of resources gained."""
    player = state.walkers[state.actor]
    if what < RESOURCE_KINDS:
        player.resources[what] += amount
        return only(what) if amount > 0 else 0
    if what == Gain.REPUTATION:
        player.reputation += amount
    elif what == Gain.SCOUT:
        state.owed.scouts += amount
    elif what == Gain.SWAP:
        state.owed.swaps += amount
    elif what == Gain.ANY:
        state.owed.resources += amount
    return 0


@compiled
def ability_yield(player: Walker, parts: Parts, slot: int) -> int:
    """How much a dog's ability gives now. Resources assigned at the end are counted in scoring."""
    dog = dog_in(player, parts, slot)
    count = 0
    if dog.ability.per == Per.ONCE:
        count = 1
    elif dog.ability.per == Per.OWN_BREED:
        count = player.breeds[dog.breed]
    elif dog.ability.per == Per.BREEDS:
        count = count_breeds(player, parts)
    elif dog.ability.per == Per.WALKED:
        count = player.walked[slot]
    return min(dog.ability.amount * count, dog.ability.cap)


@compiled
def use_ability(state: State, parts: Parts, slot: int) -> int:
    """Returns the set of resources gained."""
    player = state.walkers[state.actor]
    return give(state, dog_in(player, parts, slot).ability.gives, ability_yield(player, parts, slot))


@compiled
def set_off_dogs(state: State, parts: Parts, gains: int) -> None:
    """Dogs on the Lead answer a set of gains, and then each other's. Each acts at most once in a movement."""
    player = state.walkers[state.actor]
    while gains != 0:
        further = 0
        waiting = player.lead & ~state.fired
        while waiting != 0:
            slot = lowest_bit(waiting)
            waiting = without_lowest(waiting)
            if dog_in(player, parts, slot).ability.set_off_by & gains != 0:
                state.fired |= only(slot)
                further |= use_ability(state, parts, slot)
        gains = further


@compiled
def favours(forecast: Forecast, effect: int, breed: int) -> bool:
    return forecast.effect == effect and forecast.breed == breed


@compiled
def pay_forecast(state: State, forecast: Forecast, dogs: int) -> None:
    give(state, Gain.REPUTATION, forecast.reputation * dogs)
    give(state, Gain.ANY, forecast.resources * dogs)


@compiled
def welcome_dog(state: State, parts: Parts, slot: int) -> None:
    """Pay the Forecast, if there is one, that rewards a dog's entering the Kennel."""
    forecast = forecast_now(state, parts)
    if favours(forecast, Effect.ACQUIRED, dog_in(state.walkers[state.actor], parts, slot).breed):
        pay_forecast(state, forecast, 1)


@compiled
def list_resources(moves: Moves) -> None:
    for kind in range(RESOURCE_KINDS):
        add_move(moves, move_of(Do.GAIN, kind, 0))


@compiled
def gain_chosen_resource(state: State, parts: Parts, kind: int) -> None:
    state.owed.resources -= 1
    gains = give(state, kind, 1)
    if state.step == Step.WALKING:
        set_off_dogs(state, parts, gains)


@compiled
def list_park_bonuses(state: State, parts: Parts, moves: Moves) -> None:
    for what in range(Gain.REPUTATION + 1):
        if has(park_now(state, parts).takeable, what):
            add_move(moves, move_of(Do.TAKE_BONUS, what, 0))


@compiled
def take_park_bonus(state: State, what: int) -> None:
    state.owed.park_bonuses -= 1
    give(state, what, 1)
