"""Copies a finished game into the log record, in compiled code. `frames.py` turns that record into columns."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.records import I8, I16, I32, Array, Record
from sim.core.datatypes.uses import Uses
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.packed_tables import PackedTables, Resources
from sim.games.dogpark.model.state import NONE, State, is_solo
from sim.games.dogpark.model.tally import Tally
from sim.games.dogpark.model.vocabulary import OBJECTIVES_DEALT, STAR_SCALES, CardType, HowAcquired
from sim.games.dogpark.rules.scoring import solo_rating, tally_up

GAME_ROOM = 4096
MOST_CARDS_A_GAME = limits.MAX_HISTORY + OBJECTIVES_DEALT * limits.MAX_WALKERS
CARD_ROOM = 64 * GAME_ROOM + MOST_CARDS_A_GAME
SCALES = len(STAR_SCALES)


class GameRow(Record):
    """What the `games` log keeps of one game."""

    turns: I32
    walks: I32
    awards: Annotated[Array[I8], limits.MAX_BREEDS]
    forecasts: Annotated[Array[I8], limits.MAX_ROUNDS]
    location_cards: Annotated[Array[I16], limits.MAX_ROUNDS]


class PlayerRow(Record):
    """What the `players` log keeps of one seat in one game."""

    tally: Tally
    round_scores: Annotated[Array[I32], limits.MAX_ROUNDS]
    held: Resources
    objective: I8
    stars: Annotated[Array[I8], SCALES]


class CardRow(Record):
    """What the `cards` log keeps of one card that a seat held. NONE stands for a value that does not apply."""

    game: I32
    points: I32
    uses: Uses
    card: I16
    seat: I8
    kind: I8
    round: I8
    how: I8
    price: I8
    kept: I8
    walked: I8
    met: I8


class Log(Record):
    """The rows of the games that have finished since the log was last flushed."""

    game_count: I32
    card_count: I32
    games: Annotated[Array[GameRow], GAME_ROOM]
    players: Annotated[Array[PlayerRow], GAME_ROOM * limits.MAX_WALKERS]
    cards: Annotated[Array[CardRow], CARD_ROOM]
    spaces: Annotated[Array[Uses], GAME_ROOM * limits.MAX_SPACES]
    """Each game has a row for every space of the Park."""


@compiled
def export(state: State, tables: PackedTables, log: Log) -> bool:
    """Add a finished game to the log, and say whether it has room for another."""
    game = log.games[log.game_count]
    for breed in range(tables.breed_count):
        game.awards[state.award_rank[breed]] = breed
    game.forecasts = state.forecasts
    game.location_cards = state.location_cards
    game.turns, game.walks = state.history.turns, state.history.walks
    for space in range(tables.space_count):
        log.spaces[log.game_count * tables.space_count + space] = state.history.spaces[space]
    for seat in range(state.seats):
        player = log.players[log.game_count * state.seats + seat]
        export_player(state, tables, seat, player)
        export_objectives(state, seat, player.tally, log)
    export_dogs(state, tables, log)
    log.game_count += 1
    return log.game_count < GAME_ROOM and log.card_count + MOST_CARDS_A_GAME <= CARD_ROOM


@compiled
def export_player(state: State, tables: PackedTables, seat: int, row: PlayerRow) -> None:
    player = state.walkers[seat]
    tally_up(state, tables, seat, row.tally)
    row.round_scores = state.history.round_scores[seat]
    row.held = player.resources
    row.objective = state.solo_objective if is_solo(state) else player.objectives[player.kept]
    rated = is_solo(state) and row.tally.objective_met
    for scale in range(SCALES):
        row.stars[scale] = solo_rating(state, tables, row.tally.total, scale) if rated else NONE


@compiled
def add_card(log: Log, seat: int, kind: int, card: int) -> CardRow:
    row = log.cards[log.card_count]
    log.card_count += 1
    row.game, row.seat, row.kind, row.card = log.game_count, seat, kind, card
    row.round, row.how, row.kept = 0, HowAcquired.DEALT, False
    row.price, row.walked, row.points, row.met = NONE, NONE, NONE, NONE
    row.uses = Uses()
    return row


@compiled
def export_objectives(state: State, seat: int, tally: Tally, log: Log) -> None:
    player = state.walkers[seat]
    solo = is_solo(state)
    for which in range(1 if solo else OBJECTIVES_DEALT):
        row = add_card(log, seat, CardType.OBJECTIVE, state.solo_objective if solo else player.objectives[which])
        if solo or which == player.kept:
            row.kept, row.met, row.points = True, tally.objective_met, tally.objective


@compiled
def export_dogs(state: State, tables: PackedTables, log: Log) -> None:
    history = state.history
    first_row = log.card_count
    for index in range(history.count):
        acquisition = history.acquisitions[index]
        row = add_card(log, acquisition.seat, CardType.DOG, acquisition.dog)
        row.round, row.how, row.price, row.walked = (
            acquisition.round + 1,
            acquisition.how,
            acquisition.price,
            acquisition.walked,
        )
        row.uses = acquisition.uses
    for seat in range(tables.walkers):
        walker = state.walkers[seat]
        for slot in range(walker.dog_count):
            row = log.cards[first_row + history.row_of[seat][slot]]
            row.kept, row.walked = True, walker.walked[slot]
            if seat < state.seats:
                row.points = log.players[log.game_count * state.seats + seat].tally.by_dog[slot]
                row.uses.count += row.points > 0  # scoring at the end counts as one use
