"""Phase 4, Home Time, and the turn of the round."""

from sim.core.compiler import compiled
from sim.core.compiler.primitives import count_bits
from sim.core.contract.engine import OVER
from sim.games.dogpark.model.counts import count_dogs_walked
from sim.games.dogpark.model.packed_tables import ENTRANCE, Forecast, PackedTables, Rules
from sim.games.dogpark.model.state import Decision, State, Step, Walker, begin_step, forecast_now, in_turn, next_in_turn
from sim.games.dogpark.model.tally import Tally
from sim.games.dogpark.model.vocabulary import Effect, When
from sim.games.dogpark.rules.abilities import trigger_next_player
from sim.games.dogpark.rules.gains import lose_reputation, pay_forecast
from sim.games.dogpark.rules.scoring import tally_up


@compiled
def home_time(state: State, tables: PackedTables) -> None:
    """Forecast gains come first, for each player in turn."""
    forecast = forecast_now(state, tables)
    if forecast.effect == Effect.HOME_TIME and state.turn < state.seats:
        player = state.walkers[next_in_turn(state)]
        pay_forecast(state, forecast, player.breeds[forecast.breed])
    else:
        begin_step(state, Step.HOME_TIME_ABILITIES)


@compiled
def bring_dogs_home(state: State, tables: PackedTables) -> None:
    """The dogs act while the Leads are still full."""
    if trigger_next_player(state, When.HOME_TIME):
        return
    forecast = forecast_now(state, tables)
    for seat in range(state.seats):
        go_home(state.walkers[seat], forecast, tables.rules)
    for seat in range(tables.walkers):
        state.walkers[seat].place = ENTRANCE
    end_round(state, tables)


@compiled
def go_home(player: Walker, forecast: Forecast, rules: Rules) -> None:
    """The Lead earns Reputation, then dogs that were never walked cost some."""
    player.reputation += rules.reputation_per_walk * count_bits(player.lead)
    lose_reputation(player, forecast.unwalked_penalty * (player.dog_count - count_dogs_walked(player, 1)))
    player.lead, player.left_first, player.left_last = 0, False, False


@compiled
def end_round(state: State, tables: PackedTables) -> None:
    if state.keeps_history and state.round == (tables.rules.rounds - 1) // 2:
        tally = Tally()
        for seat in range(state.seats):
            tally_up(state, tables, seat, tally)
            state.history.halfway_scores[seat] = tally.total
    if state.round + 1 == tables.rules.rounds:
        state.ask = Decision.GAME_OVER
        state.mover = OVER
        return
    state.round += 1
    state.checkpoints += 1
    state.auction = 0
    state.first = in_turn(state, 1 % state.seats)
    begin_step(state, Step.ROUND_START)
