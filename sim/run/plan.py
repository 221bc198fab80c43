"""Checks a config against its game, so that every fault is found before any game is played."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import cycle, islice
from pathlib import Path

from sim.core.components import Change, Components
from sim.core.components.seats import check_seats_are_taken
from sim.core.contract.game import Game
from sim.core.datatypes.records import Record
from sim.core.errors import InputError, unknown
from sim.run.config.loading import Config, load_config, parse_overrides
from sim.run.custom.check import BRIEF_GAMES, check_game
from sim.run.custom.game import CustomHeuristics, load_custom_game
from sim.run.games import built_in_name, load_game
from sim.run.sheets.reading import read_sheets
from strategies.catalog import parse_strategy
from strategies.contract import GameHeuristics
from strategies.plugins.spec import PluginSpec
from strategies.spec import Spec


@dataclass(frozen=True)
class Plan:
    """Holds all that is needed to play a config: its game, its strategies and its tables."""

    config: Config
    heuristics: GameHeuristics
    line_up: list[str]
    """The strategy in each seat of the first game, as the config writes it."""
    specs: dict[str, Spec]
    variants: list[str]
    components: Components
    tables: Record
    replays: int = 1
    """How many times a deal is played in each rotation. The strategies draw new random numbers each time."""

    @property
    def game(self) -> Game:
        """The game that is played."""
        return self.heuristics.game

    @property
    def custom(self) -> CustomHeuristics | None:
        """The designer's own game, if it is one."""
        return self.heuristics if isinstance(self.heuristics, CustomHeuristics) else None

    @property
    def runs_python(self) -> bool:
        """Whether play runs a user's code. That needs a process for each core, and its speed cannot be foreseen."""
        return bool(self.custom) or any(isinstance(self.specs[text], PluginSpec) for text in self.line_up)

    @property
    def rotations(self) -> int:
        """The number of games in a deal: one for each replay of each distinct rotation of the line-up."""
        line_up = self.line_up
        turns = next(turn for turn in range(1, len(line_up) + 1) if line_up[turn:] + line_up[:turn] == line_up)
        return turns * self.replays

    @property
    def deals(self) -> int:
        """The number of deals that give at least the config's number of games."""
        return -(-self.config.settings.games // self.rotations)

    @property
    def games(self) -> int:
        """The config's number of games, rounded up to whole deals."""
        return self.deals * self.rotations


def load_plan(
    config: Path, assignments: Sequence[str], *changes: Change, checked_games: int = BRIEF_GAMES, **options: int | None
) -> Plan:
    """Return the plan of a config file, as overridden by `--set` texts, by options such as `seed`, and by changes."""
    return make_plan(
        load_config(config, [*parse_overrides(assignments, **options), *changes]), checked_games=checked_games
    )


def make_plan(config: Config, *, allow_empty_seats: bool = False, checked_games: int = BRIEF_GAMES) -> Plan:
    """Check a config against its game, read its sheets, and return its plan. A fault raises InputError.

    Extras for a seat that nobody has are a fault, unless a study that varies the number of players allows them.
    A custom game is also played at random a few times, to find mistakes in its code.
    """
    name = built_in_name(config.settings.game)
    heuristics = load_game(name) if name else load_custom_game(config)
    game = heuristics.game
    line_up = _line_up(config, game)
    specs = {text: spec_for(config, heuristics, "players", text) for text in config.settings.players}
    variants = _variants(config, game, len(line_up))
    changes = game.printed_tables.changes_of(variants)
    sheets = [*game.printed_tables.sheets_of(variants), *read_sheets(config, game.printed_tables)]
    components = Components(
        game.printed_tables, len(line_up), changes + config.changes, config.settings.solo_objective, sheets
    )
    _check_solo_objective(config, game, components)
    if not allow_empty_seats:
        check_seats_are_taken(components, len(line_up))
    plan = Plan(config, heuristics, line_up, specs, variants, components, game.pack_tables(components))
    if plan.custom:
        check_game(plan.tables, config.settings.seed, checked_games)
    return plan


def _line_up(config: Config, game: Game) -> list[str]:
    players, counts = config.settings.players, game.player_counts

    def problem(seats: int) -> str:
        takes = f"{game.title} takes {game.player_counts_text} players, not {seats}."
        return f"{takes} {game.unsupported_player_counts[seats]}" if seats in game.unsupported_player_counts else takes

    if config.seats is None or not players:
        if len(players) not in counts:
            config.refuse("players", f"{problem(len(players))} List {game.player_counts_text} strategies.")
        return players
    if config.seats.count not in counts:
        raise InputError(f"{config.seats.source}: {problem(config.seats.count)} Give a number in that range.")
    return list(islice(cycle(players), config.seats.count))


def spec_for(config: Config, heuristics: GameHeuristics, key: str, text: str) -> Spec:
    """Return a strategy that a key of the config names, parsed and checked against the game."""
    try:
        spec = parse_strategy(text, config.folders_for(key))
        spec.check(heuristics)
        return spec
    except InputError as error:
        config.refuse(key, f'in "{text}", {error}' if ":" in text else str(error))


def _variants(config: Config, game: Game, seats: int) -> list[str]:
    chosen = list(dict.fromkeys(config.settings.variants))
    for name in chosen:
        variant = game.printed_tables.variants.get(name)
        if variant is None:
            config.refuse("variants", unknown("variant", name, game.printed_tables.variants))
        if variant.players and seats not in variant.players:
            counts = " or ".join(map(str, variant.players))
            config.refuse("variants", f'"{name}" needs {counts} players, not {seats}. Seat {counts}, or remove it.')
        for other in variant.excludes:
            if other in chosen:
                config.refuse("variants", f'"{name}" and "{other}" cannot be played together. Remove one.')
        for other in variant.requires:
            if other not in chosen:
                config.refuse("variants", f'"{name}" is played only with "{other}". Add that variant, or remove it.')
    return chosen


def _check_solo_objective(config: Config, game: Game, components: Components) -> None:
    choice = config.settings.solo_objective
    if choice == "all":
        return
    if components.players > 1:
        config.refuse("solo_objective", "this is for one player only. Remove it, or seat one player.")
    if choice not in game.solo_objectives(components):
        config.refuse("solo_objective", unknown("Solo Objective", choice, ["all", *game.solo_objectives(components)]))
