"""Copies a finished game into the log record, in compiled code. `frames.py` turns that record into columns."""

from typing import Annotated

from sim.core.compiler import compiled
from sim.core.datatypes.records import I8, I16, I32, Array, Flag, Record
from sim.core.datatypes.uses import PAY_KINDS
from sim.games.parks.model import limits
from sim.games.parks.model.packed_tables import PackedTables, Tokens
from sim.games.parks.model.state import Acquisition, PlaceUses, Player, State
from sim.games.parks.model.tally import Tally
from sim.games.parks.model.usage import campsite_place
from sim.games.parks.model.vocabulary import NONE, CardType
from sim.games.parks.rules.scoring import is_second_copy, tally_up, year_points

GAME_ROOM = 8192
CARD_ROOM = 80 * GAME_ROOM + limits.MAX_HISTORY
PLACE_ROOM = 32 * GAME_ROOM + limits.MAX_PLACES


class GameRow(Record):
    """What the `games` log keeps of one game."""

    turns: I32
    shown_count: I16
    tiles: Annotated[Array[I16], limits.MAX_TILES]
    seasons: Annotated[Array[I8], limits.MAX_SEASONS]
    advanced_count: I8
    advanced_sites: Annotated[Array[I8], limits.MAX_TRAIL]


class PlayerRow(Record):
    """What the `players` log keeps of one seat in one game."""

    tally: Tally
    round_scores: Annotated[Array[I32], limits.MAX_SEASONS]
    held: Tokens
    parks: I16
    photos: I16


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
    price: Annotated[Array[I16], CARD_ROOM]
    kept: Annotated[Array[Flag], CARD_ROOM]
    points: Annotated[Array[I32], CARD_ROOM]
    fills: Annotated[Array[I16], CARD_ROOM]
    uses: Annotated[Array[I32], CARD_ROOM]


class Log(Record):
    """The rows of the games that have finished since the log was last flushed."""

    game_count: I32
    card_count: I32
    shown_count: I32
    place_count: I32
    games: Annotated[Array[GameRow], GAME_ROOM]
    players: Annotated[Array[PlayerRow], GAME_ROOM * limits.MAX_PLAYERS]
    cards: CardColumns
    card_pay: Annotated[Array[Annotated[Array[I32], CARD_ROOM]], PAY_KINDS]
    shown: Annotated[Array[I16], CARD_ROOM]
    places: Annotated[Array[PlaceUses], PLACE_ROOM]
    """Each game has a row for every site, and then for every campsite."""


@compiled
def export(state: State, tables: PackedTables, log: Log) -> bool:
    """Add a finished game to the log, and say whether it has room for another."""
    history, game = state.history, log.games[log.game_count]
    game.shown_count, game.tiles, game.seasons = history.shown_count, state.tiles, history.seasons
    game.advanced_count, game.advanced_sites = state.advanced_count, state.advanced_sites
    for index in range(history.shown_count):
        log.shown[log.shown_count + index] = history.shown[index]
    log.shown_count += history.shown_count
    game.turns = history.turns
    export_places(state, tables, log)

    for seat in range(state.seats):
        player, row = state.players[seat], log.players[log.game_count * state.seats + seat]
        tally_up(state, tables, seat, row.tally)
        row.round_scores, row.held = history.round_scores[seat], player.tokens
        row.parks, row.photos = player.visited.count, player.photos
    for index in range(history.count):
        export_card(state, tables, history.acquisitions[index], log, log.card_count + index)
    log.card_count += history.count
    log.game_count += 1
    has_room = log.game_count < GAME_ROOM and log.place_count + limits.MAX_PLACES <= PLACE_ROOM
    return has_room and max(log.card_count, log.shown_count) + limits.MAX_HISTORY <= CARD_ROOM


@compiled
def export_places(state: State, tables: PackedTables, log: Log) -> None:
    for site in range(tables.site_count):
        log.places[log.place_count + site] = state.history.places[site]
    log.place_count += tables.site_count
    for campsite in range(tables.campsite_count):
        log.places[log.place_count + campsite] = state.history.places[campsite_place(campsite)]
    log.place_count += tables.campsite_count


@compiled
def export_card(state: State, tables: PackedTables, acquisition: Acquisition, log: Log, row: int) -> None:
    cards = log.cards
    cards.game[row], cards.seat[row] = log.game_count, acquisition.seat
    cards.kind[row], cards.card[row] = acquisition.kind, acquisition.card
    cards.round[row], cards.how[row], cards.price[row] = acquisition.season, acquisition.how, acquisition.price
    cards.kept[row], cards.fills[row] = acquisition.kept, acquisition.fills
    cards.points[row] = card_points(state.players[acquisition.seat], tables, acquisition)
    cards.uses[row] = acquisition.uses.count if acquisition.kind == CardType.GEAR else NONE
    for pay in range(PAY_KINDS):
        log.card_pay[pay][row] = acquisition.uses.pay[pay]


@compiled
def card_points(player: Player, tables: PackedTables, acquisition: Acquisition) -> int:
    if acquisition.kind == CardType.PARK:
        return tables.parks[acquisition.card].points
    if acquisition.kind != CardType.YEAR or not acquisition.kept:
        return NONE
    return (
        0 if is_second_copy(player, tables, acquisition.card) else year_points(tables.years[acquisition.card], player)
    )
