"""A training evolves the weights, keeps what helps, fits the search's evaluation and measures the gain."""

from collections.abc import Callable, Sequence
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from analysis.format.written import WrittenFiles
from sim.run.plan import Plan
from sim.studies.training.arena import Arena, check_plans, measure_gain
from sim.studies.training.checkpoint import Checkpoint
from sim.studies.training.evaluation import fit_evaluation
from sim.studies.training.evolution import POPULATION, evolve, line_search, schedule
from strategies.built_in import HeuristicSpec
from strategies.weights import Values, WeightsFile, rounded, weights_text

# Each stage has deals of its own, and no batch is long enough to reach any of them.
EVOLUTION_DEALS, EVALUATION_DEALS, GAIN_DEALS, LINE_SEARCH_DEALS = (stage << 40 for stage in range(1, 5))
MOST_EVALUATION_GAMES = 12_000
MOST_MATCH_GAMES = 20_000
SIDE_SHARE = 50
"""Below those limits, the evaluation and each later match take one in so many of the evolution's games."""
FEWEST_MATCH_DEALS = 40


@dataclass
class TrainingState:
    """The results of a training's stages so far. The optimiser's state follows from the seed and the rewards."""

    rewards: list[list[float]] = field(default_factory=list)
    """The reward of each candidate, in each generation so far."""
    weights: Values | None = None
    """The trained weights, once they are final."""
    gain: list[dict[str, Any]] | None = None


class Training:
    """One training. The caller takes its stages in order: `open`, `compile`, `evolve`, `finish`, `save`, `gain`."""

    def __init__(self, plans: Sequence[Plan], start: WeightsFile | None, games: int) -> None:
        """Check the plans, so that bad input is found before anything is compiled or played."""
        self.plans, self.first, self.games = plans, plans[0], games
        check_plans(plans)
        self.start = self.weights = self.first.heuristics.weights(self.first.tables, start)
        self.checkpoint = Checkpoint(plans, HeuristicSpec, dict(self.start), games, {"--expert": False})

    def read(self, folder: Path) -> TrainingState:
        """Return the state that is saved in the folder, or a new one. Raise InputError if it holds another training."""

        def parse(saved: dict[str, Any]) -> TrainingState:
            rewards = [[float(rewards[number]) for number in range(POPULATION)] for rewards in saved["rewards"]]
            weights = saved["weights"] and {name: float(saved["weights"][name]) for name in self.start}
            return TrainingState(rewards, weights, saved["gain"] and list(map(dict, saved["gain"])))

        return self.checkpoint.read(folder, parse) or TrainingState()

    def open(self, folder: Path) -> None:
        """Start in a locked folder, or resume the training that is there."""
        self._folder, self._state = folder, self.read(folder)
        self._save_state()

    @property
    def is_finished(self) -> bool:
        """Return whether the final weights are known."""
        return self._state.weights is not None

    def compile(self, jobs: int | None) -> None:
        """Compile the game, and plan the generations."""
        self.arenas = [Arena(plan, jobs) for plan in self.plans]
        self.generations = schedule(self.arenas, self.games, EVOLUTION_DEALS)
        fit_evaluation(self.plans, self.start, range(0))

    @property
    def total_games(self) -> int:
        """Return the games of the whole evolution."""
        return sum(generation.games for generation in self.generations)

    def evolve(self, on_progress: Callable[[int], None]) -> None:
        """Play the generations. Whenever this stops, `weights` holds the best so far."""
        played, known = 0, len(self._state.rewards)
        estimates = evolve(self.generations, self.start, self.first.config.settings.seed, self._state.rewards)
        for number, (generation, weights) in enumerate(zip(self.generations, estimates, strict=True)):
            self.weights, played = weights, played + generation.games
            if number >= known:
                self._save_state()
            on_progress(played)

    def finish(self) -> None:
        """Choose how much of the change to keep, and fit the evaluation."""
        if self._state.weights is None:
            weights = rounded(line_search(self._match_deals(LINE_SEARCH_DEALS), self.start, rounded(self.weights)))
            games = min(MOST_EVALUATION_GAMES, self.games // SIDE_SHARE) // len(self.plans)
            deals = range(EVALUATION_DEALS, EVALUATION_DEALS + games)
            self._state.weights = rounded(fit_evaluation(self.plans, weights, deals))
            self._save_state()
        self.weights = self._state.weights

    def save(self, path: Path, heading: list[str]) -> None:
        """Write the present weights, under these lines of comment."""
        model = self.first.heuristics.tuned().weights_file(self.first.tables)
        WrittenFiles(path.parent).save({path.name: weights_text(model, heading, self.weights).encode()})

    def gain(self) -> pl.DataFrame:
        """Return the table of gain.csv, and measure it first if that has not been done."""
        if self._state.gain is None:
            matches = self._match_deals(GAIN_DEALS)
            gains = (measure_gain(arena, self.start, self.weights, deals) for arena, deals in matches)
            self._state.gain = [row for rows in gains for row in rows]
            self._save_state()
        return pl.DataFrame(self._state.gain)

    def _save_state(self) -> None:
        self.checkpoint.write(self._folder, asdict(self._state))

    def _match_deals(self, first: int) -> list[tuple[Arena, range]]:
        games = min(MOST_MATCH_GAMES, self.games // SIDE_SHARE)
        return [(arena, range(first, first + max(FEWEST_MATCH_DEALS, games // arena.seats))) for arena in self.arenas]
