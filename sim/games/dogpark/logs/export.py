"""Copies a finished game into the log record, in compiled code. `frames.py` turns that record into columns."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.records import I8, I16, I32, Array, Flag, Record
from sim.core.datatypes.uses import PAY_KINDS, Uses
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.packed_tables import PackedTables, Resources
from sim.games.dogpark.model.state import NONE, State, is_solo
from sim.games.dogpark.model.tally import Tally
from sim.games.dogpark.model.vocabulary import OBJECTIVES_DEALT, STAR_SCALES, CardType, HowAcquired
from sim.games.dogpark.rules.scoring import solo_rating, tally_up

GAME_ROOM = 8192
MOST_CARDS_A_GAME = limits.MAX_HISTORY + OBJECTIVES_DEALT * limits.MAX_WALKERS
CARD_ROOM = 64 * GAME_ROOM + MOST_CARDS_A_GAME
SPACE_ROOM = 20 * GAME_ROOM + limits.MAX_SPACES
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


class CardColumns(Record):
    """What the `cards` log keeps of each card that a seat held. NONE stands for a value that does not apply.

    This log has most of the rows, so it is held by column, as it is saved.
    """

    game: Annotated[Array[I16], CARD_ROOM]
    seat: Annotated[Array[I8], CARD_ROOM]
    kind: Annotated[Array[I8], CARD_ROOM]
    card: Annotated[Array[I16], CARD_ROOM]
    round: Annotated[Array[I8], CARD_ROOM]
    how: Annotated[Array[I8], CARD_ROOM]
    price: Annotated[Array[I8], CARD_ROOM]
    kept: Annotated[Array[Flag], CARD_ROOM]
    points: Annotated[Array[I32], CARD_ROOM]
    walked: Annotated[Array[I8], CARD_ROOM]
    met: Annotated[Array[I8], CARD_ROOM]
    uses: Annotated[Array[I32], CARD_ROOM]


class Log(Record):
    """The rows of the games that have finished since the log was last flushed."""

    game_count: I32
    card_count: I32
    games: Annotated[Array[GameRow], GAME_ROOM]
    players: Annotated[Array[PlayerRow], GAME_ROOM * limits.MAX_WALKERS]
    cards: CardColumns
    card_pay: Annotated[Array[Annotated[Array[I32], CARD_ROOM]], PAY_KINDS]
    spaces: Annotated[Array[Uses], SPACE_ROOM]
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
    has_room = log.game_count < GAME_ROOM and (log.game_count + 1) * tables.space_count <= SPACE_ROOM
    return has_room and log.card_count + MOST_CARDS_A_GAME <= CARD_ROOM


@compiled
def export_player(state: State, tables: PackedTables, seat: int, row: PlayerRow) -> None:
    player = state.walkers[seat]
    tally_up(state, tables, seat, row.tally)
    row.round_scores = state.history.round_scores[seat]
    row.round_scores[tables.rules.rounds - 1] = row.tally.total
    row.held = player.resources
    row.objective = state.solo_objective if is_solo(state) else player.objectives[player.kept]
    rated = is_solo(state) and row.tally.objective_met
    for scale in range(SCALES):
        row.stars[scale] = solo_rating(state, tables, row.tally.total, scale) if rated else NONE


@compiled
def add_card(log: Log, seat: int, kind: int, card: int) -> int:
    """Add a row for a card that was dealt and never used, and return its number."""
    cards, row = log.cards, log.card_count
    log.card_count += 1
    cards.game[row], cards.seat[row], cards.kind[row], cards.card[row] = log.game_count, seat, kind, card
    cards.round[row], cards.how[row], cards.kept[row] = 0, HowAcquired.DEALT, False
    cards.price[row], cards.walked[row], cards.points[row] = NONE, NONE, NONE
    cards.met[row], cards.uses[row] = NONE, NONE
    for pay in range(PAY_KINDS):
        log.card_pay[pay][row] = 0
    return row


@compiled
def export_objectives(state: State, seat: int, tally: Tally, log: Log) -> None:
    player, cards = state.walkers[seat], log.cards
    solo = is_solo(state)
    for which in range(1 if solo else OBJECTIVES_DEALT):
        row = add_card(log, seat, CardType.OBJECTIVE, state.solo_objective if solo else player.objectives[which])
        if solo or which == player.kept:
            cards.kept[row], cards.met[row], cards.points[row] = True, tally.objective_met, tally.objective


@compiled
def export_dogs(state: State, tables: PackedTables, log: Log) -> None:
    history, cards = state.history, log.cards
    first_row = log.card_count
    for index in range(history.count):
        acquisition = history.acquisitions[index]
        row = add_card(log, acquisition.seat, CardType.DOG, acquisition.dog)
        cards.round[row], cards.how[row] = acquisition.round + 1, acquisition.how
        cards.price[row], cards.walked[row] = acquisition.price, acquisition.walked
        cards.uses[row] = acquisition.uses.count if acquisition.seat < state.seats else NONE
        for pay in range(PAY_KINDS):
            log.card_pay[pay][row] = acquisition.uses.pay[pay]
    for seat in range(tables.walkers):
        walker = state.walkers[seat]
        for slot in range(walker.dog_count):
            row = first_row + history.row_of[seat][slot]
            cards.kept[row], cards.walked[row] = True, walker.walked[slot]
            if seat < state.seats:
                cards.points[row] = log.players[log.game_count * state.seats + seat].tally.by_dog[slot]
                cards.uses[row] += cards.points[row] > 0  # scoring at the end counts as one use
