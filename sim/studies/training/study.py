"""A training evolves the weights, keeps what helps, fits the search's evaluation and measures the gain."""

from collections.abc import Callable, Sequence
from pathlib import Path

import polars as pl

from analysis.format.written import WrittenFiles
from sim.core.errors import InputError
from sim.run.plan import Plan
from sim.studies.training.arena import Arena, measure_gain
from sim.studies.training.checkpoint import Checkpoint
from sim.studies.training.evaluation import fit_evaluation
from sim.studies.training.evolution import evolve, line_search, schedule
from strategies.weights import WeightsFile, rounded, weights_text

# Each stage has deals of its own, and no batch is long enough to reach any of them.
EVOLUTION_DEALS, EVALUATION_DEALS, GAIN_DEALS, LINE_SEARCH_DEALS = (stage << 40 for stage in range(1, 5))
MOST_EVALUATION_GAMES = 12_000
MOST_MATCH_GAMES = 20_000
SIDE_SHARE = 50
"""Below those limits, the evaluation and each later match take one in so many of the evolution's games."""
FEWEST_MATCH_DEALS = 40


class Training:
    """One training. The caller takes its stages in order: `open`, `compile`, `evolve`, `finish`, `save`, `gain`."""

    def __init__(self, plans: Sequence[Plan], start: WeightsFile | None, games: int) -> None:
        """Check the plans, so that bad input is found before anything is compiled or played."""
        self.plans, self.first, self.games = plans, plans[0], games
        for plan in plans:
            if plan.game is not self.first.game:
                plan.config.refuse("game", f"the first config is of {self.first.game.title}. Train one game at a time.")
            if (len(plan.line_up) == 1) != (len(self.first.line_up) == 1):
                plan.config.refuse("players", "solo play has weights of its own. Train it by itself.")
        if len({plan.config.name for plan in plans}) < len(plans):
            raise InputError(
                "Two of the configs have the same file name, so their results would be confused. Rename one."
            )
        self.start = self.weights = self.first.heuristics.weights(self.first.tables, start)
        self.checkpoint = Checkpoint(plans, self.start, games)

    def open(self, folder: Path) -> None:
        """Start in a locked folder, or resume the training that is there."""
        self._folder, self._state = folder, self.checkpoint.read(folder)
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
        model = self.first.heuristics.weights_file(self.first.tables)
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
        self.checkpoint.write(self._folder, self._state)

    def _match_deals(self, first: int) -> list[tuple[Arena, range]]:
        games = min(MOST_MATCH_GAMES, self.games // SIDE_SHARE)
        return [(arena, range(first, first + max(FEWEST_MATCH_DEALS, games // arena.seats))) for arena in self.arenas]
