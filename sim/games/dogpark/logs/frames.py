"""Names the columns of the logs `games`, `players` and `cards`, and fills them from the log record."""

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.components import Components
from sim.core.components.seats import with_seat_part
from sim.core.contract.columns import columns_of, named, named_lists, number_lists, numbers, optional, view_of
from sim.core.datatypes.bits import has
from sim.games.dogpark.logs.export import Log
from sim.games.dogpark.model.packed_tables import NO_FORECAST
from sim.games.dogpark.model.tally import SCORE_PARTS
from sim.games.dogpark.model.vocabulary import RESOURCES, STAR_SCALES, CardType, HowAcquired, Pay, Requirement
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.text.condition_text import solo_conditions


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
    games = view_of(log.games, log.game_count)
    breeds, rounds = components.ids(rows.BreedRow), components.rules(rows.RulesRow).rounds
    forecasts = [row.id for row in in_play.forecasts(components)]
    dealt = games["forecasts"][:, :rounds]
    count = len(components.ids(rows.SpaceRow))
    spaces = view_of(log.spaces, log.game_count * count).reshape(-1, count)
    return pl.DataFrame(
        {
            "awards": named_lists(breeds, games["awards"][:, : len(breeds)]),
            "forecasts": named_lists(forecasts, dealt[:, (dealt != NO_FORECAST).all(axis=0)]),
            "location_bonuses": named_lists(in_play.location_deck(components), games["location_cards"][:, :rounds]),
            "turns": numbers(games["turns"]),
            "walks": numbers(games["walks"]),
            "space_uses": number_lists(spaces["count"]),
            **{f"space_{pay.name.lower()}": number_lists(spaces["pay"][:, :, pay]) for pay in Pay if pay != Pay.WALKED},
        }
    )


def _players(components: Components, log: Log, objectives: list[str]) -> pl.DataFrame:
    players = view_of(log.players, log.game_count * components.players)
    stars = {scale: optional(players["stars"][:, index]) for index, scale in enumerate(STAR_SCALES)}
    rounds = components.rules(rows.RulesRow).rounds
    return pl.DataFrame(
        {
            "halfway_score": numbers(players["round_scores"][:, (rounds - 1) // 2]),
            "round_scores": number_lists(players["round_scores"][:, :rounds]),
            **{f"points_{part}": numbers(players["tally"][part]) for part in with_seat_part(SCORE_PARTS, components)},
            **{kind: numbers(players["held"][:, index]) for index, kind in enumerate(RESOURCES)},
            "objective": named(objectives, players["objective"]),
            "stars": stars[components.rules(rows.RulesRow).star_scale],
            **{f"stars_{scale}": ratings for scale, ratings in stars.items()},
            "missed": _missed(components, players["objective"], players["tally"]["missed"]),
        }
    )


def _missed(components: Components, objectives: NDArray[np.int8], missed: NDArray[np.int32]) -> pl.Series:
    """Name what each player missed of the Solo Objective. That is null in a game of several players."""
    if components.players > 1:
        return pl.Series([None], dtype=pl.List(pl.String)).new_from_index(0, len(missed))
    breeds = {row.id: row.name for row in components.rows(rows.BreedRow)}
    names = [
        [*(need.name.lower() for need in Requirement), *(name for name, _ in solo_conditions(row, breeds))]
        for row in in_play.solo_objectives(components)
    ]
    cases, case_of_row = np.unique(missed * len(names) + objectives, return_inverse=True)
    lists = [
        [name for number, name in enumerate(names[objective]) if has(failed, number)]
        for failed, objective in (divmod(case, len(names)) for case in cases.tolist())
    ]
    return pl.Series(lists, dtype=pl.List(pl.String)).gather(case_of_row)


def _cards(components: Components, log: Log, objectives: list[str]) -> pl.DataFrame:
    cards = columns_of(log.cards, log.card_count)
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
            "kept": pl.Series(cards["kept"].copy()),
            "points": optional(cards["points"]),
            "walked": optional(cards["walked"]),
            "met": optional(cards["met"]) > 0,
            "uses": optional(cards["uses"]),
            **{f"gained_{pay.name.lower()}": numbers(view_of(log.card_pay[pay], log.card_count)) for pay in Pay},
        }
    )
