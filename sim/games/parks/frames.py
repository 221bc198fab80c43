"""The log record as named columns. docs/runs.md says what each means."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.columns import named, named_lists, numbers, optional, ragged_lists, rows_of
from sim.core.components import Components
from sim.games.parks import in_play, rows
from sim.games.parks.export import Log
from sim.games.parks.words import TOKENS, How, Kind

SCORE_PARTS = {"parks": "Parks", "years": "Year cards", "photos": "Photos", "first": "First player token"}


def drain_log(components: Components, log: Log) -> dict[str, pl.DataFrame]:
    parks = [row.id for row in in_play.parks(components)]
    ids = {
        Kind.PARK: parks,
        Kind.RESERVED: parks,
        Kind.GEAR: [row.id for row in in_play.gear(components)],
        Kind.CANTEEN: [row.id for row in in_play.canteens(components)],
        Kind.YEAR: [row.id for row in in_play.years(components)],
    }
    frames = {
        "games": _games(components, log, parks + ids[Kind.GEAR]),
        "players": _players(components, log),
        "cards": _cards(log, [ids[kind] for kind in Kind]),
    }
    log.game_count = log.card_count = log.shown_count = 0
    return frames


def _games(components: Components, log: Log, shown_ids: list[str]) -> pl.DataFrame:
    games = rows_of(log.games, log.game_count)
    seasons = games["seasons"][:, : in_play.rules(components).seasons]
    advanced = games["advanced_sites"][:, : games["advanced_count"].max(initial=0)]
    return pl.DataFrame(
        {
            "seasons": named_lists([row.id for row in in_play.seasons(components)], seasons),
            "advanced_sites": named_lists(components.ids(rows.SiteRow), advanced),
            "campsites": _campsites(components, games["tiles"][:, : sum(in_play.tile_counts(components))]),
            "shown": ragged_lists(shown_ids, rows_of(log.shown, log.shown_count), games["shown_count"]),
        }
    )


def _campsites(components: Components, tiles: NDArray[Any]) -> pl.Series:
    """Every side of each game's tiles."""
    sides = [[side.id for side in tile] for tile in in_play.tiles(components).values()]
    draws, index = np.unique(tiles, axis=0, return_inverse=True)
    lists = [[side for tile in draw for side in sides[tile]] for draw in draws]
    return pl.Series(lists, dtype=pl.List(pl.String)).gather(index.ravel())


def _players(components: Components, log: Log) -> pl.DataFrame:
    players = rows_of(log.players, log.game_count * components.players)
    return pl.DataFrame(
        {
            "halfway_score": numbers(players["halfway_score"]),
            **{f"points_{part}": numbers(players["tally"][part]) for part in SCORE_PARTS},
            **{token: numbers(players["held"][:, index]) for index, token in enumerate(TOKENS)},
            "parks": numbers(players["parks"]),
            "photos": numbers(players["photos"]),
        }
    )


def _cards(log: Log, ids: list[list[str]]) -> pl.DataFrame:
    cards = rows_of(log.cards, log.card_count)
    stays, starts = cards["stay"], np.cumsum([0, *map(len, ids)])
    scoring_year = (stays["kind"] == Kind.YEAR) & stays["kept"]
    return pl.DataFrame(
        {
            "game": numbers(cards["game"]),
            "seat": numbers(stays["seat"]),
            "kind": named([kind.name.lower() for kind in Kind], stays["kind"]),
            "card": named([card for kind in ids for card in kind], starts[stays["kind"]] + stays["card"]),
            "round": numbers(stays["season"]),
            "how": named([how.name.lower() for how in How], stays["how"]),
            "price": optional(stays["price"]),
            "kept": pl.Series(stays["kept"] != 0),
            "points": optional(cards["points"]),
            "fills": optional(stays["fills"]),
            "met": optional(np.where(scoring_year, cards["points"] > 0, -1)).cast(pl.Boolean),
        }
    )
