"""Reads one logged game from a run folder, and narrates it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import polars as pl

from analysis.format.errors import RunError, damaged
from analysis.format.logs import Logs, check_logs
from analysis.format.series import Series, SeriesLogs
from reports.render.formatting import seat_name
from sim.core.contract.engine import OVER, StopFlag
from sim.core.text.ending import ending
from sim.core.text.narrator import Line, Narrator
from sim.run.config.loading import Config
from sim.run.execution.game_worker import GameWorker
from sim.run.loops.games import FIRST_CHOICE
from sim.run.plan import Plan
from sim.studies.replay.saved import SavedRun, reading
from sim.studies.replay.series import chunk_of
from sim.studies.replay.session import run_interruptibly
from strategies.plugins.spec import PluginSpec

CHOICES_FORMAT = 5
"""The first run format that logs the choices of every game."""
LoggedDecision = Callable[[int, Sequence[int]], int | None]
"""Takes the mover and the legal moves, and returns the move that was made, or None if it is not among them."""


@dataclass(frozen=True)
class Narration:
    """A game in words."""

    lines: list[Line]
    fault: str | None
    """How the narrated game differs from its log, or None if they agree."""


class LoggedGame:
    """One game of a saved run: its deal, its line-up and its scores."""

    def __init__(self, run: SavedRun, series: Series, number: int | None, allow_plugins: bool = False) -> None:
        self.run, self.series, self.heuristics = run, series, run.heuristics(allow_plugins)
        self._chunk, self.number = chunk_of(series, number), number or 0
        with reading(series.folder / "games" / self._chunk):
            ((self.deal, self.decisions),) = self._rows("games", deal=int, decisions=int)
            if self.deal < 0:
                raise ValueError
        seats = sorted(self._rows("players", seat=int, strategy=str, score=int))
        if len(seats) not in self.heuristics.game.player_counts:
            raise damaged(series.folder / "players" / self._chunk)
        self.strategies: list[str] = [strategy for _, strategy, _ in seats]
        self.scores: list[int] = [score for _, _, score in seats]
        self.settings = run.settings(self.strategies)
        self.components, self.tables = run.tables(self.heuristics, self.settings)
        self.has_moves = run.manifest.config.log == "moves"
        self.has_choices = run.manifest.format_version >= CHOICES_FORMAT
        tables = series.tables(self.has_moves)
        for table in tables:
            run.inside(series.folder / table / self._chunk)
        check_logs(SeriesLogs(series), tables, [self._chunk])

    @property
    def needs_strategies(self) -> bool:
        """Say whether the game can only be found by playing it again, as in a format 4 run without a move log."""
        return not (self.has_choices or self.has_moves)

    def find_decisions(self, allow_plugins: bool) -> list[LoggedDecision]:
        """Return the game's decisions in order, from its logs where they hold them."""
        if self.has_choices:
            with reading(self.series.folder / "games" / self._chunk):
                ((choices,),) = self._rows("games", choices=str)
        elif self.has_moves:
            moves = sorted(self._rows("moves", decision=int, seat=int, code=int))
            return [partial(_logged_move, seat, code) for _, seat, code in moves]
        else:
            choices = self._choices_played_again(allow_plugins)
        return [partial(_logged_choice, ord(choice) - FIRST_CHOICE) for choice in choices]

    def _choices_played_again(self, allow_plugins: bool) -> str:
        specs = {text: self.run.spec(text) for text in self.strategies}
        files = [spec.origin.name for spec in specs.values() if isinstance(spec, PluginSpec)]
        if files and not allow_plugins:
            raise RunError(
                f"{self.run.path}: this game has no logged moves, so replaying it would run the plug-in stored in "
                f"{' and '.join(dict.fromkeys(files))}, with all your rights. "
                "If you trust that code, add --allow-plugins."
            )
        for spec in specs.values():
            spec.check(self.heuristics)
        config = Config(self.run.path.name, self.settings, [], None, {})
        seated = Plan(
            config, self.heuristics, self.strategies, specs, [], self.components, self.tables, self.series.replays
        )
        turn = self.number % seated.rotations % len(self.strategies)
        plan = replace(seated, line_up=self.strategies[turn:] + self.strategies[:turn])
        signal = StopFlag()
        worker = GameWorker(plan, signal)
        frames = run_interruptibly(lambda: worker.play(range(self.number, self.number + 1)), signal)
        return str(frames["games"]["choices"].item()) if frames else ""

    def tell(self, decisions: Sequence[LoggedDecision]) -> Narration:
        """Play the decisions through the rules, and return the narration."""
        game, names = self.heuristics.game, [seat_name(seat) for seat in range(len(self.strategies))]
        narrator = game.narrator_type(game, self.tables, names, self.strategies)
        lines, made = narrator.set_up(self.settings.seed, self.deal), 0
        while narrator.state.mover != OVER:
            legal = narrator.legal()
            if len(legal) == 1:
                lines += narrator.make(legal[0], forced=True)
                continue
            if made == len(decisions):
                return Narration(lines, f"its {made} decisions do not reach the end of the game")
            if (move := decisions[made](narrator.state.mover, legal)) is None:
                return Narration(lines, f"decision {made} is not a legal move at this point")
            lines += narrator.make(move)
            made += 1
        return Narration(lines + ending(narrator), self._fault(narrator, made))

    def _fault(self, narrator: Narrator, decisions: int) -> str | None:
        scores = list(narrator.result().score)[: len(self.scores)]
        if scores != self.scores:
            return f"it ends with the scores {listing(scores)}, and the log has {listing(self.scores)}"
        if decisions != self.decisions:
            return f"the scores are the same, but it takes {decisions} decisions and the log has {self.decisions}"
        return None

    def _rows(self, table: str, **columns: type) -> list[tuple[Any, ...]]:
        path = self.run.inside(self.series.folder / table / self._chunk)
        frame = Logs(self.series.folder, {}).read(table, [self._chunk], ["game", *columns])
        is_numbered = frame["game"].dtype.is_integer()
        rows = frame.filter(pl.col("game") == self.number).drop("game").rows() if is_numbered else []
        if any(type(cell) is not kind for row in rows for cell, kind in zip(row, columns.values(), strict=True)):
            raise damaged(path)
        return rows


def _logged_choice(rank: int, _mover: int, legal: Sequence[int]) -> int | None:
    return sorted(legal)[rank] if 0 <= rank < len(legal) else None


def _logged_move(seat: int, code: int, mover: int, legal: Sequence[int]) -> int | None:
    return code if seat == mover and code in legal else None


def listing(scores: Sequence[int]) -> str:
    """Return scores as a list in words."""
    return ", ".join(map(str, scores))
