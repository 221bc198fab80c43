"""Gathers a designer's class and tables into the `Game` and the `GameHeuristics` that the rest of Parkbench plays."""

import hashlib
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Any

from sim.core.compiler.callbacks import Callback
from sim.core.components import RULES, Components
from sim.core.components.copies import each_copy
from sim.core.contract.custom_state import CustomState, list_moves
from sim.core.contract.engine import MAX_SEATS
from sim.core.contract.forks import Forks
from sim.core.contract.game import Game, components_of
from sim.core.datatypes.records import U64, Record, address_of
from sim.core.errors import InputError, unknown
from sim.core.text.catalog import Catalog
from sim.run.config.loading import Config
from sim.run.custom import engine, logs
from sim.run.custom.cards import card_kind
from sim.run.custom.code import GameClass, GameCode, find_code
from sim.run.custom.columns import read_tables
from sim.run.custom.tables import CustomTables, Table, game_row, game_tables
from sim.run.custom.text import CustomNarrator
from sim.run.custom.view import CustomView
from strategies.contract import GameHeuristics

MAX_CARDS = 20_000
"""The most cards in one table, counting every copy."""
EXTRA_CARDS = 256
"""An experiment has room for so many cards after those in play."""
DEFAULT_TOLERANCE = 1.0
PRIOR_ROLLOUTS, RIVAL_NOISE = 3, 0.25


class Digest(Record):
    """Stands in for a packed card, or for all the packed tables. Two are equal if they are made from the same."""

    bits: U64


class CustomPacked(Digest):
    """The packed tables. Compiled code only passes on their address, which leads Python back to the setup."""

    def __reduce__(self) -> tuple[Any, ...]:
        return _pack_again, (*vars(self)["source"], components_of(self))


@dataclass(frozen=True, kw_only=True, eq=False)
class CustomHeuristics(GameHeuristics):
    """A custom game, with all that another process needs to make it again."""

    code: GameCode
    tables: tuple[Table, ...]
    rules: GameClass

    def __reduce__(self) -> tuple[Any, ...]:
        return custom_game, (self.code, self.tables)


def load_custom_game(config: Config) -> CustomHeuristics:
    """Run the game's file, and read the sheets that define its tables."""
    try:
        code = find_code(config.settings.game, config.folders_for("game"))
    except InputError as error:
        config.refuse("game", str(error))
    return custom_game(code, read_tables(config, GameClass(code).names_in("text_columns")))


@lru_cache(maxsize=64)
def custom_game(code: GameCode, tables: tuple[Table, ...]) -> CustomHeuristics:
    """Return the game that this class plays with these tables."""
    rules = GameClass(code)
    decks = _decks(rules, [table.name for table in tables if table.name != RULES])
    game = Game(
        name=code.name,
        title=rules.title,
        rules_version=1,
        player_counts=rules.player_counts,
        unsupported_player_counts=dict.fromkeys([1, MAX_SEATS + 1], f"A game of your own has 2 to {MAX_SEATS} seats."),
        printed_tables=CustomTables(tables),
        build_tables=partial(_build_tables, code, tables, rules, decks),
        state_type=CustomState,
        log_type=engine.CustomLog,
        set_up=Callback(engine.set_up),
        list_moves=list_moves,
        apply=Callback(engine.apply),
        score=Callback(engine.score),
        resample=Callback(engine.resample),
        copy=Callback(engine.copy),
        detail=Callback(engine.detail),
        export=Callback(engine.export),
        catalog=Catalog.of_components,
        narrator_type=CustomNarrator,
        view_type=CustomView,
        flush_log=partial(logs.flush_log, rules),
        about=partial(logs.about, rules),
        forks=_forks(rules, decks),
    )
    is_rated = "rate" in rules.methods
    return CustomHeuristics(
        game=game,
        rate=Callback(engine.rate),
        prior_rollouts=PRIOR_ROLLOUTS if is_rated else 0,
        rival_noise=RIVAL_NOISE,
        rival_visits=0,
        unrated="" if is_rated else rules.lacks("rate"),
        code=code,
        tables=tables,
        rules=rules,
    )


def _decks(rules: GameClass, tables: list[str]) -> list[str]:
    """Return the tables whose cards `put_card` takes."""
    named = rules.names_in("decks")
    for name in (name for name in named if name not in tables):
        raise InputError(f"{rules.place_of()}: in `decks`, {unknown('table', name, tables)}")
    return named or (["cards"] if "cards" in tables else tables)


def _forks(rules: GameClass, decks: list[str]) -> Forks | None:
    if "put_card" not in rules.methods:
        return None
    tolerance = getattr(rules.type, "tolerance", DEFAULT_TOLERANCE)
    if not isinstance(tolerance, int | float) or not tolerance > 0:
        raise InputError(f"{rules.place_of()}: `tolerance` must be a number of points above 0, such as 0.5.")
    kinds = [card_kind(table, code, tolerance) for code, table in enumerate(decks)]
    return Forks(kinds, "round", Callback(engine.fork_round), Callback(engine.insert_card))


def _build_tables(
    code: GameCode, definition: tuple[Table, ...], rules: GameClass, decks: list[str], components: Components
) -> Record:
    tables = game_tables(components)
    for name in (name for name, rows in tables.items() if len(rows) > MAX_CARDS):
        components.refuse(f"a table holds at most {MAX_CARDS:,} cards, with their copies. Use fewer.", name)
    extras = [game_row(extra.row) for extra in components.extra_cards]
    setup = engine.Setup(rules, components.players, tables, [tables[deck] + extras for deck in decks])
    packed = CustomPacked()
    packed.bits = _digest(code.content, components.players, [list(map(dict, rows)) for rows in tables.values()]).bits
    records = {
        deck: [_digest(dict(game_row(row))) for row in each_copy(components.rows_of(deck))] + [Digest()] * EXTRA_CARDS
        for deck in decks
    }
    vars(packed).update(setup=setup, records=records, source=(code, definition))
    engine.SETUPS[address_of(packed)] = setup
    return packed


def _digest(*content: object) -> Digest:
    digest = Digest()
    digest.bits = int.from_bytes(hashlib.sha256(repr(content).encode()).digest()[:8])
    return digest


def _pack_again(code: GameCode, tables: tuple[Table, ...], components: Components) -> Record:
    return custom_game(code, tables).game.pack_tables(components)
