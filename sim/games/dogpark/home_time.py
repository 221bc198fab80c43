"""Phase 4, Home Time, and the turn of the round."""

from sim.core.compiler import compiled
from sim.core.engine import OVER
from sim.core.primitives import count_bits
from sim.games.dogpark.abilities import cue_next_player
from sim.games.dogpark.gains import lose_reputation, pay_forecast
from sim.games.dogpark.kennel import count_dogs_walked
from sim.games.dogpark.parts import ENTRANCE, Forecast, Parts, Rules
from sim.games.dogpark.scoring import tally_up
from sim.games.dogpark.state import Ask, State, Step, Walker, begin, forecast_now, in_turn, next_in_turn
from sim.games.dogpark.tally import Tally
from sim.games.dogpark.words import Effect, When


@compiled
def home_time(state: State, parts: Parts) -> None:
    """Forecast gains come first, for each player in turn."""
    forecast = forecast_now(state, parts)
    if forecast.effect == Effect.HOME_TIME and state.turn < state.seats:
        player = state.walkers[next_in_turn(state)]
        pay_forecast(state, forecast, player.breeds[forecast.breed])
    else:
        begin(state, Step.HOME_TIME_ABILITIES)


@compiled
def bring_dogs_home(state: State, parts: Parts) -> None:
    """The dogs act while the Leads are still full."""
    if cue_next_player(state, When.HOME_TIME):
        return
    forecast = forecast_now(state, parts)
    for seat in range(state.seats):
        go_home(state.walkers[seat], forecast, parts.rules)
    for seat in range(parts.walkers):
        state.walkers[seat].place = ENTRANCE
    end_round(state, parts)


@compiled
def go_home(player: Walker, forecast: Forecast, rules: Rules) -> None:
    """The Lead earns Reputation, then dogs that were never walked cost some."""
    player.reputation += rules.reputation_per_walk * count_bits(player.lead)
    lose_reputation(player, forecast.unwalked_penalty * (player.dog_count - count_dogs_walked(player, 1)))
    player.lead, player.left_first, player.left_last = 0, False, False


@compiled
def end_round(state: State, parts: Parts) -> None:
    if state.keeps_history and state.round == (parts.rules.rounds - 1) // 2:
        tally = Tally()
        for seat in range(state.seats):
            tally_up(state, parts, seat, tally)
            state.history.halfway_scores[seat] = tally.total
    if state.round + 1 == parts.rules.rounds:
        state.ask = Ask.GAME_OVER
        state.mover = OVER
        return
    state.round += 1
    state.checkpoints += 1
    state.auction = 0
    state.first = in_turn(state, 1 % state.seats)
    begin(state, Step.ROUND_START)
