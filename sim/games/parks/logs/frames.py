"""Names the columns of the logs `games`, `players` and `cards`, and fills them from the log record."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.components import Components
from sim.core.components.seats import with_seat_part
from sim.core.contract.columns import (
    columns_of,
    named,
    named_lists,
    number_lists,
    numbers,
    only_where,
    optional,
    ragged_lists,
    view_of,
)
from sim.games.parks.logs.export import Log
from sim.games.parks.model.tally import SCORE_PARTS
from sim.games.parks.model.vocabulary import NONE, TOKENS, CardType, HowAcquired, Pay
from sim.games.parks.tables import in_play, rows


def flush_log(components: Components, log: Log) -> dict[str, pl.DataFrame]:
    """Empty the log record, and return a frame for each of the three logs."""
    parks = [row.id for row in in_play.parks(components)]
    ids = {
        CardType.PARK: parks,
        CardType.RESERVED: parks,
        CardType.GEAR: [row.id for row in in_play.gear(components)],
        CardType.CANTEEN: [row.id for row in in_play.canteens(components)],
        CardType.YEAR: [row.id for row in in_play.years(components)],
    }
    frames = {
        "games": _games(components, log, parks + ids[CardType.GEAR]),
        "players": _players(components, log),
        "cards": _cards(log, [ids[kind] for kind in CardType]),
    }
    log.game_count = log.card_count = log.shown_count = log.place_count = 0
    return frames


def _games(components: Components, log: Log, shown_ids: list[str]) -> pl.DataFrame:
    games = view_of(log.games, log.game_count)
    seasons = games["seasons"][:, : in_play.rules(components).seasons]
    advanced = games["advanced_sites"][:, : games["advanced_count"].max(initial=0)]
    sites, campsites = (len(components.ids(kind)) for kind in (rows.SiteRow, rows.CampsiteRow))
    places = view_of(log.places, log.place_count).reshape(-1, sites + campsites)
    return pl.DataFrame(
        {
            "seasons": named_lists([row.id for row in in_play.seasons(components)], seasons),
            "advanced_sites": named_lists(components.ids(rows.SiteRow), advanced),
            "campsites": _campsites(components, games["tiles"][:, : sum(in_play.tile_counts(components))]),
            "shown": ragged_lists(shown_ids, view_of(log.shown, log.shown_count), games["shown_count"]),
            "turns": numbers(games["turns"]),
            **_places("site", places[:, :sites]),
            **(_places("campsite", places[:, sites:]) if in_play.rules(components).camping else {}),
        }
    )


def _places(kind: str, places: NDArray[Any]) -> dict[str, pl.Series]:
    """Return the columns on these places. Each has a list for every game, with an item for every place."""
    counts = {"seasons": places["seasons"], "uses": places["uses"]["count"]}
    counts |= {pay.name.lower(): places["uses"]["pay"][:, :, pay] for pay in Pay}
    return {f"{kind}_{name}": number_lists(values) for name, values in counts.items()}


def _campsites(components: Components, tiles: NDArray[Any]) -> pl.Series:
    """Return a column that lists every side of each game's tiles."""
    by_tile = list(in_play.tiles(components).values())
    ids = [side.id for tile in by_tile for side in tile]
    sides = np.full((len(by_tile), max(map(len, by_tile), default=0)), NONE)
    for number, tile in enumerate(by_tile):
        sides[number, : len(tile)] = [ids.index(side.id) for side in tile]
    drawn = sides[tiles]
    return ragged_lists(ids, drawn[drawn != NONE], (drawn != NONE).sum(axis=(1, 2)))


def _players(components: Components, log: Log) -> pl.DataFrame:
    players = view_of(log.players, log.game_count * components.players)
    seasons = in_play.rules(components).seasons
    return pl.DataFrame(
        {
            "halfway_score": numbers(players["round_scores"][:, (seasons - 1) // 2]),
            "round_scores": number_lists(players["round_scores"][:, :seasons]),
            **{f"points_{part}": numbers(players["tally"][part]) for part in with_seat_part(SCORE_PARTS, components)},
            **{token: numbers(players["held"][:, index]) for index, token in enumerate(TOKENS)},
            "parks": numbers(players["parks"]),
            "photos": numbers(players["photos"]),
        }
    )


def _cards(log: Log, ids: list[list[str]]) -> pl.DataFrame:
    cards, starts = columns_of(log.cards, log.card_count), np.cumsum([0, *map(len, ids)], dtype=np.int16)
    is_scoring_year = pl.Series((cards["kind"] == CardType.YEAR.value) & cards["kept"])
    return pl.DataFrame(
        {
            "game": numbers(cards["game"]),
            "seat": numbers(cards["seat"]),
            "kind": named([kind.name.lower() for kind in CardType], cards["kind"]),
            "card": named([card for kind in ids for card in kind], starts.take(cards["kind"]) + cards["card"]),
            "round": numbers(cards["round"]),
            "how": named([how.name.lower() for how in HowAcquired], cards["how"]),
            "price": optional(cards["price"]),
            "kept": pl.Series(cards["kept"].copy()),
            "points": optional(cards["points"]),
            "fills": optional(cards["fills"]),
            "met": only_where(pl.Series(cards["points"] > 0), is_scoring_year),
            "uses": optional(cards["uses"]),
            **{f"gained_{pay.name.lower()}": numbers(view_of(log.card_pay[pay], log.card_count)) for pay in Pay},
        }
    )
