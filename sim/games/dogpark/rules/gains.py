"""Gains and losses. All of them happen to the actor."""

from sim.core.compiler import compiled
from sim.core.contract.engine import Moves, add_move
from sim.core.datatypes.bits import has, only
from sim.core.datatypes.events import report_end, report_start
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.moves import MoveKind, move_of
from sim.games.dogpark.model.packed_tables import Forecast, PackedTables
from sim.games.dogpark.model.state import State, Step, Walker, dog_in, forecast_now, park_now
from sim.games.dogpark.model.vocabulary import RESOURCE_KINDS, Effect, Gain


@compiled
def lose_reputation(player: Walker, amount: int) -> None:
    """Take Reputation from a player. The track stops at 0."""
    player.reputation = max(0, player.reputation - amount)


@compiled
def trigger_abilities(state: State, moment: int) -> None:
    """Have the actor's dogs act on a moment, before the game goes on."""
    state.owed.triggers |= only(moment) & state.walkers[state.actor].triggers


@compiled
def trigger_while_walking(state: State, triggers: int) -> None:
    """Have the actor's dogs act on a set of triggers, but only during Walking."""
    state.owed.triggers |= (state.step == Step.WALKING) * triggers & state.walkers[state.actor].triggers


@compiled
def give(state: State, what: int, amount: int) -> None:
    """Hand over a gain, or owe it if it takes a decision."""
    player = state.walkers[state.actor]
    player.resources[what % RESOURCE_KINDS] += amount * (what < RESOURCE_KINDS)
    player.reputation += amount * (what == Gain.REPUTATION)
    state.owed.scouts += amount * (what == Gain.SCOUT)
    state.owed.swaps += amount * (what == Gain.SWAP)
    state.owed.resources += amount * (what == Gain.ANY)
    trigger_while_walking(state, only(what) * ((what <= Gain.REPUTATION) & (amount > 0)))


@compiled
def claim_space(state: State, tables: PackedTables, space: int) -> None:
    """Give the actor the location reward of a space, and any Location Bonus there."""
    reward = tables.rewards[space]
    bonus = park_now(state, tables).bonuses[space]
    give(state, reward.gives, reward.amount)
    give(state, bonus.gives, bonus.amount)


@compiled
def favours(forecast: Forecast, effect: int, breed: int) -> bool:
    """Say whether a Forecast has this effect for this breed."""
    return forecast.effect == effect and forecast.breed == breed


@compiled
def pay_forecast(state: State, forecast: Forecast, dogs: int) -> None:
    """Give the actor what the Forecast pays for so many dogs."""
    report_start(Event.FORECAST)
    give(state, Gain.REPUTATION, forecast.reputation * dogs)
    give(state, Gain.ANY, forecast.resources * dogs)
    report_end(Event.FORECAST)


@compiled
def pay_forecast_for_new_dog(state: State, tables: PackedTables, slot: int) -> None:
    """Pay the Forecast, if there is one, that rewards a dog's entering the Kennel."""
    forecast = forecast_now(state, tables)
    if favours(forecast, Effect.ACQUIRED, dog_in(state.walkers[state.actor], tables, slot).breed):
        pay_forecast(state, forecast, 1)


@compiled
def list_resources(moves: Moves) -> None:
    for kind in range(RESOURCE_KINDS):
        add_move(moves, move_of(MoveKind.GAIN, kind, 0))


@compiled
def gain_chosen_resource(state: State, kind: int) -> None:
    state.owed.resources -= 1
    give(state, kind, 1)


@compiled
def list_park_bonuses(state: State, tables: PackedTables, moves: Moves) -> None:
    for what in range(Gain.REPUTATION + 1):
        if has(park_now(state, tables).takeable, what):
            add_move(moves, move_of(MoveKind.TAKE_BONUS, what, 0))


@compiled
def take_park_bonus(state: State, what: int) -> None:
    state.owed.park_bonuses -= 1
    give(state, what, 1)
