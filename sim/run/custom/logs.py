"""What a run records of a custom game: its own log columns, and about.json."""

import ctypes
import json
import threading
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import polars as pl

from sim.core.components import Components
from sim.core.components.cells import slug
from sim.core.errors import InputError, PlayError
from sim.run.custom.cards import card_texts
from sim.run.custom.code import GameClass
from sim.run.custom.position import CustomPosition
from sim.run.custom.tables import game_tables
from strategies.plugins.faults import PluginError, guard_user_code

CARD_COLUMNS = {"game": pl.Int64, "seat": pl.Int64, "kind": pl.String, "card": pl.String}
_setting_up = threading.Lock()
"""Workers' threads take turns, since `guard_user_code` swaps and restores the standard output."""


@lru_cache(maxsize=64)
def part_columns(rules: GameClass, components: Components) -> dict[str, str]:
    """Return the label of each part of the score, by its column. A game that has just been set up names them."""
    if "score_parts" not in rules.methods:
        return {}
    try:
        with _setting_up, guard_user_code():
            labels = CustomPosition(rules, components.players, game_tables(components), 0).score_parts()
    except PluginError as error:
        raise InputError(str(error)) from None
    columns = {f"points_{slug(label).replace('-', '_')}": label for label in labels}
    if len(columns) < len(labels):
        raise InputError(f"{rules.place_of('score_parts')}: two parts have nearly the same name. Rename one.")
    return columns


def about(rules: GameClass, components: Components) -> dict[str, Any]:
    """Return the game's part of about.json."""
    printed = components.printed_tables
    return {
        "credit": "",
        "score_parts": part_columns(rules, components),
        "conditions": {},
        "condition_cards": {},
        "card_kinds": [card_texts(kind.table, components) for kind in printed.row_types],
        "solo": None,
        "custom": {
            "methods": sorted(rules.methods),
            "columns": {name: dict(table.columns) for name, table in vars(printed)["tables"].items()},
        },
    }


def flush_log(rules: GameClass, components: Components, log: Any) -> Mapping[str, pl.DataFrame]:
    """Empty the log record, and return the game's own columns of each log."""
    games = json.loads(b"[%s]" % ctypes.string_at(log.text, log.size).removesuffix(b","))
    log.games = log.size = 0
    columns = part_columns(rules, components)
    if any(parts.keys() != set(columns.values()) for _, parts, _, _ in games):
        problem = "`score_parts` must name the same parts all through every game. Give 0 for one that scores nothing."
        raise PlayError(f"{rules.place_of('score_parts')}: {problem}")
    points = {name: [each for _, parts, _, _ in games for each in parts[label]] for name, label in columns.items()}
    cards = pl.DataFrame([(game, *card) for game, _, taken, _ in games for card in taken], CARD_COLUMNS, orient="row")
    moves = pl.DataFrame({"move": [text for *_, texts in games for text in texts]}, {"move": pl.String})
    return {
        "games": pl.DataFrame(),
        "players": pl.DataFrame(points, dict.fromkeys(points, pl.Int64)),
        "cards": cards.with_columns(kept=True),
        "moves": moves.select(pl.lit("move").alias("kind"), "move"),
    }
