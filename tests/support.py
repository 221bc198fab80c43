"""Plans, games and commands, as tests of any game want them."""

import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

import polars as pl
from click.testing import CliRunner

from sim.cli.main import sim as command
from sim.core.compiler import native
from sim.core.components import Change
from sim.core.contract.engine import Moves, Result, StopFlag, copy_position, find_choice, win_share
from sim.core.datatypes.streams import Stream, below, start_stream
from sim.core.text.narrator import describe
from sim.run.config.loading import Config
from sim.run.config.settings import Settings
from sim.run.execution.game_worker import GameWorker
from sim.run.plan import make_plan
from sim.run.storage.parquet import as_logged, log_bytes

PROJECT = Path(__file__).parents[1]
CONFIGS = PROJECT / "configs"
PLAIN = PROJECT / "tests" / "configs"
"""These ask for no study, as the shipped ones do."""
FOUR_PLAYERS = PLAIN / "dogpark4p.toml"
SOLO = PLAIN / "dogpark_solo.toml"
PARKS = PLAIN / "parks4p.toml"
NIGHTFALL = PLAIN / "parks_nightfall4p.toml"
HEURISTIC_FORKS = ("--set", "cards.strategy=heuristic")
"""The options that keep a study of cards quick, and its results apart from the expert's network."""

machine_code = cache(native)


def plan_for(players, game="dogpark", edits=None, **settings):
    changes = [Change(key, value, "test") for key, value in (edits or {}).items()]
    return make_plan(Config("test", Settings(game=game, players=players, **settings), changes, None, {}))


def play(plan, games=None):
    """The log tables of a plan's games, or of a range of them."""
    frames = GameWorker(plan, StopFlag()).play(games or range(plan.games))
    return {table: as_logged(frame) for table, frame in frames.items()}


def stream_for(key):
    stream = Stream()
    start_stream(stream, key, 0, 0)
    return stream


class Scoreboard:
    """For a built position, which has `game`, `state`, `parts` and `players`."""

    @property
    def result(self):
        result = Result()
        machine_code(self.game.score)(self.state, self.tables, result)
        return result

    @property
    def scores(self):
        return self.result.score[: len(self.players)]

    @property
    def wins(self):
        """Each player's share of the victory."""
        return [win_share(self.result, len(self.players), number) for number in range(len(self.players))]


class Playthrough:
    """One game, stepped from Python. Iterating stops at each decision, and makes a random move unless one was made."""

    def __init__(self, plan, deal=0):
        self.plan, self.game, self.engine = plan, plan.game, plan.game.engine(plan.tables)
        self.state, self.moves, self.stream = plan.game.state_type(), Moves(), stream_for(deal)
        self.moved = False
        native(self.game.set_up)(self.state, plan.tables, plan.config.settings.seed, deal)

    def __iter__(self):
        while native(find_choice)(self.engine, self.state, self.moves):
            self.moved = False
            yield self.legal
            if not self.moved:
                self.apply(self.random_move())

    @property
    def legal(self):
        return self.moves.items[: self.moves.count]

    def random_move(self):
        return self.legal[below(self.stream, self.moves.count)]

    def apply(self, move):
        native(self.game.apply)(self.state, self.plan.tables, move)
        self.moved = True

    def name(self, move):
        return self.game.name_move(self.plan.components, self.game.detail(self.state, self.plan.tables, move))[1]

    def describe(self, state=None):
        return describe(self.game, self.plan.tables, state or self.state)

    def resampled(self, key):
        copy = self.game.state_type()
        copy_position(copy, self.state)
        native(self.game.resample)(copy, self.plan.tables, stream_for(key))
        return copy

    def choice_of(self, strategy, state=None, key=0):
        return native(strategy.choose)(strategy.memory, self.engine, state or self.state, self.moves, stream_for(key))


def sim(*arguments):
    """Run a command in this process. A traceback fails the test."""
    return CliRunner().invoke(command, list(map(str, arguments)), catch_exceptions=False)


def start_sim(*arguments, **options):
    """Start a command in a fresh process. It hears Ctrl-C, even if a shell started the tests in the background."""
    hearing = "import signal; signal.signal(signal.SIGINT, signal.default_int_handler)"
    line = [sys.executable, "-c", f"{hearing}; from sim.cli.main import main; main()", *map(str, arguments)]
    return subprocess.Popen(line, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, **options)


def logged(run, table):
    return pl.read_parquet(Path(run) / table)


def save_log(frame, path):
    """Write rows as the log file at this path, with its checksum."""
    path.write_bytes(log_bytes(frame, path))


def own_network():
    """Save a copy of a shipped network as a designer's own, and return its name."""
    plan = plan_for(["random"] * 4)
    shutil.copy(plan.heuristics.expert.network_file(plan.tables), "own.npz")
    return "own.npz"
