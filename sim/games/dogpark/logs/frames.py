"""Names the columns of the logs `games`, `players` and `cards`, and fills them from the log record."""

import numpy as np
import polars as pl

from sim.core.components import Components
from sim.core.components.seats import with_seat_part
from sim.core.contract.columns import named, named_lists, numbers, optional, rows_of
from sim.core.datatypes.bits import has
from sim.games.dogpark.logs.export import Log
from sim.games.dogpark.model.packed_tables import NO_FORECAST
from sim.games.dogpark.model.tally import SCORE_PARTS
from sim.games.dogpark.model.vocabulary import REQUIREMENTS, RESOURCES, STAR_SCALES, CardType, HowAcquired, Requirement
from sim.games.dogpark.tables import in_play, rows

MISSED_BY_SET = [[need.name.lower() for need in Requirement if has(missed, need)] for missed in range(2**REQUIREMENTS)]


def flush_log(components: Components, log: Log) -> dict[str, pl.DataFrame]:
    """Empty the log record, and return a frame for each of the three logs."""
    objectives = [row.id for row in in_play.objectives(components) or in_play.solo_objectives(components)]
    frames = {
        "games": _games(components, log),
        "players": _players(components, log, objectives),
        "cards": _cards(components, log, objectives),
    }
    log.game_count = log.card_count = 0
    return frames


def _games(components: Components, log: Log) -> pl.DataFrame:
    games = rows_of(log.games, log.game_count)
    breeds, rounds = components.ids(rows.BreedRow), components.rules(rows.RulesRow).rounds
    forecasts = [row.id for row in in_play.forecasts(components)]
    dealt = games["forecasts"][:, :rounds]
    return pl.DataFrame(
        {
            "awards": named_lists(breeds, games["awards"][:, : len(breeds)]),
            "forecasts": named_lists(forecasts, dealt[:, (dealt != NO_FORECAST).all(axis=0)]),
            "location_bonuses": named_lists(in_play.location_deck(components), games["location_cards"][:, :rounds]),
        }
    )


def _players(components: Components, log: Log, objectives: list[str]) -> pl.DataFrame:
    players = rows_of(log.players, log.game_count * components.players)
    missed = pl.Series(MISSED_BY_SET if components.players == 1 else [None], dtype=pl.List(pl.String))
    stars = {scale: optional(players["stars"][:, index]) for index, scale in enumerate(STAR_SCALES)}
    return pl.DataFrame(
        {
            "halfway_score": numbers(players["halfway_score"]),
            **{f"points_{part}": numbers(players["tally"][part]) for part in with_seat_part(SCORE_PARTS, components)},
            **{kind: numbers(players["held"][:, index]) for index, kind in enumerate(RESOURCES)},
            "objective": named(objectives, players["objective"]),
            "stars": stars[components.rules(rows.RulesRow).star_scale],
            **{f"stars_{scale}": ratings for scale, ratings in stars.items()},
            "missed": missed.gather(players["tally"]["missed"]),
        }
    )


def _cards(components: Components, log: Log, objectives: list[str]) -> pl.DataFrame:
    cards = rows_of(log.cards, log.card_count)
    dogs = [row.id for row in in_play.dogs(components)]
    return pl.DataFrame(
        {
            "game": numbers(cards["game"]),
            "seat": numbers(cards["seat"]),
            "kind": named([kind.name.lower() for kind in CardType], cards["kind"]),
            "card": named(
                dogs + objectives, cards["card"] + (cards["kind"] != CardType.DOG.value) * np.int16(len(dogs))
            ),
            "round": numbers(cards["round"]),
            "how": named([how.name.lower() for how in HowAcquired], cards["how"]),
            "price": optional(cards["price"]),
            "kept": pl.Series(cards["kept"] != 0),
            "points": optional(cards["points"]),
            "walked": optional(cards["walked"]),
            "met": optional(cards["met"], pl.Boolean),
        }
    )
