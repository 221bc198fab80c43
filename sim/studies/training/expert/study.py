"""A training of the expert: self-play in stretches, a measurement after each, and a checkpoint to resume from."""

import io
import time
import zipfile
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import polars as pl

from analysis.format.files import write_bytes
from analysis.format.layout import LEARNER_FILE
from analysis.format.written import WrittenFiles
from sim.core.errors import InputError
from sim.run.execution.threads import run_stoppable
from sim.run.plan import Plan
from sim.studies.training.arena import Arena, check_plans, interval_over_deals, measure_change, measure_gain
from sim.studies.training.checkpoint import Checkpoint
from sim.studies.training.expert.editions import random_edition
from sim.studies.training.expert.learner import Learner, Method, blank_network
from strategies.built_in import ExpertSpec
from strategies.learning.network import Network
from strategies.learning.network_file import NetworkFile, aligned, network_bytes, numbers_of

# Each stage has deals of its own, and no batch is long enough to reach any of them.
LEARNING_DEALS, CURVE_DEALS, GAIN_DEALS = (stage << 40 for stage in range(5, 8))
CURVE_POINTS = 10
CURVE_SHARE, MOST_CURVE_GAMES = 100, 4000
GAIN_SHARE, MOST_GAIN_GAMES = 25, 10_000
"""A point of the curve, and a match for the gain, take one in so many of the training's games, up to those limits."""
FEWEST_DEALS = 40
GAMES_PER_EDITION, MOST_EDITIONS = 2000, 150
SAVE_SECONDS = 60.0


class ExpertTraining:
    """One training. The caller takes its stages in order: `open`, `compile`, `learn`, `save`, `gain`."""

    def __init__(self, plans: Sequence[Plan], start: NetworkFile | None, games: int, varied: float) -> None:
        """Without `start`, it begins from nothing. The share `varied` of its games are in random editions."""
        check_plans(plans)
        self.plans, self.first, self._games, self._varied = plans, plans[0], games, varied
        heuristics, seed = self.first.heuristics, self.first.config.settings.seed
        self._start = start.network_for(heuristics) if start else blank_network(heuristics, seed)
        self.method = Method.for_games(self.first, games, start is None)
        options = {"--expert": True, "--varied": varied}
        self.checkpoint = Checkpoint(plans, ExpertSpec, start and start.digest, games, options)
        self._curve: list[dict[str, Any]] = []

    @property
    def total_games(self) -> int:
        """The games that are learned from."""
        return self.method.steps * self.method.batch_games

    def open(self, folder: Path) -> None:
        """Start in a locked folder, or resume the training that is there."""
        self._folder = folder
        self._gain = self.checkpoint.read(folder, lambda saved: saved["gain"] and list(map(dict, saved["gain"])))
        self.checkpoint.write(folder, {"gain": self._gain})

    def compile(self, jobs: int | None) -> None:
        """Compile the game, make the editions, and take up any saved state."""
        network: Network = aligned(Network)
        numbers_of(network)[:] = numbers_of(self._start)
        self._learner = Learner(network, self._editions(), self.method, jobs)
        self._arenas = [Arena(plan, jobs) for plan in self.plans]
        self._arenas[0].player(network)()
        if (self._folder / LEARNER_FILE).exists():
            self._read_state(self._folder / LEARNER_FILE)

    def _editions(self) -> list[Plan]:
        """Return the editions to draw from. The configs are repeated, so that they get their share of the games."""
        plans, seed = self.plans, self.first.config.settings.seed
        count = min(MOST_EDITIONS, 1 + int(self._varied * self._games / GAMES_PER_EDITION)) if self._varied else 0
        varied = [random_edition(plans[number % len(plans)], f"{seed} {number}") for number in range(count)]
        if not 0 < self._varied < 1:
            return varied or list(plans)
        return varied * len(plans) * 10 + list(plans) * round(10 * count * (1 - self._varied) / self._varied)

    def learn(self, on_progress: Callable[[int], None]) -> None:
        """Play the games that are left. Whenever this stops, the state so far is saved."""
        learner, steps = self._learner, self.method.steps
        for point, last_step in enumerate(sorted({steps * point // CURVE_POINTS for point in range(CURVE_POINTS + 1)})):
            while learner.steps_done < last_step:
                run_stoppable(
                    lambda: self._learn_and_save(last_step),  # noqa: B023 (it is called at once)
                    learner.stop_flag,
                    lambda: on_progress(learner.steps_done * self.method.batch_games),
                    must_end=True,
                )
            if point == len(self._curve):
                self._curve.append(self._measure_point())
                self._write_state()

    def _learn_and_save(self, last_step: int) -> None:
        due = time.monotonic() + SAVE_SECONDS
        self._learner.learn(last_step, LEARNING_DEALS, lambda: time.monotonic() > due)
        self._write_state()

    def _measure_point(self) -> dict[str, Any]:
        """Return how often the network now beats heuristics in the first config, on the same deals at each point."""
        arena = self._arenas[0]
        deals = self._deals(arena, CURVE_DEALS, min(MOST_CURVE_GAMES, self._games // CURVE_SHARE))
        results = arena.match([self._learner.network, *self._heuristics(arena)], deals)[:, 0]
        win, low, high = interval_over_deals(results["win"], arena.seats)
        games = self._learner.steps_done * self.method.batch_games
        return {
            "games": games,
            "win": win,
            "low": max(0.0, low),
            "high": min(1.0, high),
            "score": results["score"].mean(),
        }

    @property
    def curve(self) -> pl.DataFrame:
        """The table of learning_curve.csv."""
        return pl.DataFrame(self._curve).with_columns(pl.col("games").cast(pl.Int64), players=len(self.first.line_up))

    def save(self, path: Path, command: str) -> None:
        """Write the present network, with the command that made it."""
        content = network_bytes(self._learner.network, self.first.heuristics, command)
        WrittenFiles(path.parent).save({path.name: content})

    def gain(self, path: Path) -> pl.DataFrame:
        """Return the table of gain.csv for the saved network, and measure it first if that has not been done."""
        if self._gain is None:
            new = NetworkFile.read(path).network_for(self.first.heuristics)
            rows: list[dict[str, Any]] = []
            for arena in self._arenas:
                deals = self._deals(arena, GAIN_DEALS, min(MOST_GAIN_GAMES, self._games // GAIN_SHARE))
                rows += measure_gain(arena, self._start, new, deals)
                if rivals := self._heuristics(arena):
                    before, after = (arena.match([each, *rivals], deals)["win"][:, 0] for each in (self._start, new))
                    rows.append(measure_change(arena, "win_against_heuristic", before, after))
            self._gain = rows
            self.checkpoint.write(self._folder, {"gain": rows})
        return pl.DataFrame(self._gain)

    @staticmethod
    def _heuristics(arena: Arena) -> list[Any]:
        return [arena.plan.heuristics.weights(arena.plan.tables)] * (arena.seats - 1)

    @staticmethod
    def _deals(arena: Arena, first: int, games: int) -> range:
        return range(first, first + max(FEWEST_DEALS, games // arena.seats))

    def _write_state(self) -> None:
        content, curve = io.BytesIO(), np.array([list(row.values()) for row in self._curve], float)
        np.savez(content, *self._learner.adam.state, steps=self._learner.steps_done, curve=curve)
        write_bytes(content.getvalue(), self._folder / LEARNER_FILE)

    def _read_state(self, path: Path) -> None:
        try:
            with np.load(path, allow_pickle=False) as saved:
                for number, array in enumerate(self._learner.adam.state):
                    array[:] = saved[f"arr_{number}"].reshape(array.shape)
                self._learner.steps_done = int(saved["steps"])
                self._curve = [
                    dict(zip(("games", "win", "low", "high", "score"), row, strict=True)) for row in saved["curve"]
                ]
        except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile):
            raise InputError(f"{path}: this file is damaged. Move it away to start the training again.") from None
