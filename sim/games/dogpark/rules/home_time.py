"""Phase 4, Home Time, and the turn of the round."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits
from sim.core.contract.engine import OVER
from sim.core.datatypes.events import report_end, report_start
from sim.games.dogpark.model.counts import count_dogs_walked
from sim.games.dogpark.model.events import Event
from sim.games.dogpark.model.packed_tables import ENTRANCE, Forecast, PackedTables, Rules
from sim.games.dogpark.model.state import (
    Decision,
    State,
    Step,
    begin_step,
    forecast_now,
    in_turn,
    next_in_turn,
)
from sim.games.dogpark.model.tally import Tally
from sim.games.dogpark.model.vocabulary import Effect, When
from sim.games.dogpark.rules.abilities import trigger_next_player
from sim.games.dogpark.rules.gains import lose_reputation, pay_forecast
from sim.games.dogpark.rules.scoring import tally_up


@compiled
def home_time(state: State, tables: PackedTables) -> None:
    """Pay the next player's Forecast gains, which come first. After the last player, go on to the abilities."""
    forecast = forecast_now(state, tables)
    if forecast.effect == Effect.HOME_TIME and state.turn < state.seats:
        player = state.walkers[next_in_turn(state)]
        pay_forecast(state, forecast, player.breeds[forecast.breed])
    else:
        begin_step(state, Step.HOME_TIME_ABILITIES)


@compiled
def bring_dogs_home(state: State, tables: PackedTables) -> None:
    """Let the dogs act while the Leads are still full, then send everyone home and end the round."""
    if trigger_next_player(state, When.HOME_TIME):
        return
    forecast = forecast_now(state, tables)
    for seat in range(state.seats):
        go_home(state, seat, forecast, tables.rules)
    for seat in range(tables.walkers):
        state.walkers[seat].place = ENTRANCE
    end_round(state, tables)


@compiled
def go_home(state: State, seat: int, forecast: Forecast, rules: Rules) -> None:
    """Pay the player Reputation for the dogs on the Lead, then take some for each dog that was never walked."""
    player = state.walkers[seat]
    report_start(Event.DOGS_COME_HOME)
    player.reputation += rules.reputation_per_walk * count_bits(player.lead)
    report_end(Event.DOGS_COME_HOME)
    penalty = forecast.unwalked_penalty * (player.dog_count - count_dogs_walked(player, 1))
    report_start(Event.UNWALKED_PENALTY, seat, penalty)
    lose_reputation(player, penalty)
    report_end(Event.UNWALKED_PENALTY)
    player.lead, player.left_first, player.left_last = 0, False, False


@compiled
def end_round(state: State, tables: PackedTables) -> None:
    """End the game after the last round. Otherwise pass the First Walker token on and start the next."""
    if state.round + 1 == tables.rules.rounds:
        state.ask = Decision.GAME_OVER
        state.mover = OVER
        return
    if state.keeps_history:
        tally = Tally()
        for seat in range(state.seats):
            tally_up(state, tables, seat, tally)
            state.history.round_scores[seat][state.round] = tally.total
    state.round += 1
    state.checkpoints += 1
    state.auction = 0
    state.first = in_turn(state, 1 % state.seats)
    begin_step(state, Step.ROUND_START)
