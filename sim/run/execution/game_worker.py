"""One thread's share of the work: it plays a range of games and returns their rows."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.compiler import native
from sim.core.components import Components
from sim.core.contract.columns import named, numbers, rows_of
from sim.core.contract.engine import StopFlag
from sim.core.datatypes.records import fill
from sim.core.errors import PlayError
from sim.run.loops.games import END_OF_GAME, CommonLog, PlayContext, play_games
from sim.run.plan import Plan
from sim.run.storage.chunks import Frames
from strategies.plugins.faults import PluginError

MoveName = tuple[str, str]


@lru_cache(maxsize=1 << 16)
def _name_move(name: Callable[[Components, int], MoveName], components: Components, detailed: int) -> MoveName:
    """Naming a move takes a hundred times as long as making it."""
    return name(components, detailed)


class GameWorker:
    def __init__(self, plan: Plan, signal: StopFlag) -> None:
        """Compiles the game and its strategies, or loads them from the cache."""
        self.plan, self.signal = plan, signal
        self.context = table = PlayContext()
        table.engine = plan.game.engine(plan.tables, signal)
        table.position, table.log, table.common_log = plan.game.state_type(), plan.game.log_type(), CommonLog()
        self._strategies = {text: plan.specs[text].make(plan.heuristics, plan.tables) for text in set(plan.line_up)}
        fill(table.line_up, (self._strategies[text] for text in plan.line_up))
        table.seed, table.rotations = plan.config.settings.seed, plan.rotations
        table.varies_play = plan.replays > 1
        table.logs_moves = plan.config.settings.log == "moves"
        self._play_games = native(play_games)
        self._finished = range(0)
        self._pieces: list[Frames] = []

    @property
    def games_played(self) -> int:
        """Read by the progress bar, from another thread."""
        return self.context.games_played

    def play(self, games: range) -> Frames | None:
        """The rows of every log table for these games, or None if play was stopped first."""
        self._finished, self._pieces = games[:0], []
        while (first := self._finished.stop) < games.stop:
            self.context.common_log.game_count = 0
            try:
                self.run_loop(first, games.stop - first)
            finally:
                if played := self.context.common_log.game_count:
                    self._pieces.append(self._frames(first, played))
                    self._finished = range(games.start, first + played)
            if self.signal.stop:
                return None
        return self._take_rows()

    def finished_deals(self) -> tuple[range, Frames]:
        """After `play` was stopped or failed: the games of the whole deals that it had finished, and their rows."""
        games = self._finished[: len(self._finished) // self.plan.rotations * self.plan.rotations]
        rows = self._take_rows() if games else {}
        return games, {name: frame.filter(pl.col("game") < games.stop) for name, frame in rows.items()}

    def run_loop(self, first: int, count: int) -> None:
        """Play games from this number on, into the table's ledger and log: fewer if those fill up or play stops."""
        try:
            self._play_games(self.context, first, count)
        except PluginError as error:
            raise self._failure(first, error) from None

    def close(self) -> None:
        """Give back what only play needs."""

    def _failure(self, first: int, error: PluginError) -> PlayError:
        game, seat = first + self.context.common_log.game_count, self.context.position.mover
        return PlayError(f"{error.place}: in game {game}, seat {seat}, {error.problem}")

    def _take_rows(self) -> Frames:
        pieces, self._pieces = self._pieces, []
        return {name: pl.concat([piece[name] for piece in pieces]) for name in pieces[0]}

    def _frames(self, first: int, count: int) -> Frames:
        plan, common_log, seats = self.plan, self.context.common_log, len(self.plan.line_up)
        own = plan.game.flush_log(plan.components, self.context.log)
        game = np.arange(first, first + count, dtype=np.int64)
        rows = rows_of(common_log.seats, count * seats)
        games = {
            "game": game,
            "deal": game // plan.rotations,
            "decisions": numbers(rows_of(common_log.decisions, count)),
        }
        players = {
            "game": game.repeat(seats),
            "deal": game.repeat(seats) // plan.rotations,
            "seat": numbers(np.tile(np.arange(seats), count)),
            "strategy": named(plan.line_up, rows["entry"]),
            "score": numbers(rows["score"]),
            "rank": numbers(rows["rank"]),
            "win": np.ascontiguousarray(rows["win"]),
        }
        frames = {
            "games": pl.DataFrame(games).hstack(own["games"].head(count)).with_columns(choices=self._choices(count)),
            "players": pl.DataFrame(players).hstack(own["players"].head(count * seats)),
            "cards": own["cards"].with_columns(pl.col("game") + first),
        }
        if self.context.logs_moves:
            frames["moves"] = self._moves(first, rows_of(common_log.moves, common_log.move_count))
        return frames

    def _choices(self, count: int) -> pl.Series:
        text = (
            rows_of(self.context.common_log.choices, self.context.common_log.choice_count).tobytes().decode("utf-16-le")
        )
        return pl.Series(text.split(chr(END_OF_GAME))[:count], dtype=pl.String)

    def _moves(self, first: int, rows: NDArray[Any]) -> pl.DataFrame:
        detailed = numbers(self.plan.game.canonical_moves(rows["detailed"]))
        distinct = detailed.unique()
        names = [_name_move(self.plan.game.name_move, self.plan.components, move) for move in distinct.to_list()]
        index = detailed.replace_strict(distinct, pl.int_range(len(distinct), eager=True), return_dtype=pl.UInt32)
        return pl.DataFrame(
            {
                "game": numbers(rows["game"]) + first,
                "decision": numbers(rows["decision"]),
                "seat": numbers(rows["seat"]),
                "kind": pl.Series([kind for kind, _ in names], dtype=pl.String).gather(index),
                "move": pl.Series([text for _, text in names], dtype=pl.String).gather(index),
                "code": numbers(rows["move"]),
            }
        )
