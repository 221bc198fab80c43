"""The worker of a batch. It runs the play loop, and turns the loop's logs into table rows."""

from collections.abc import Callable
from functools import lru_cache
from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.compiler import native
from sim.core.components import Components
from sim.core.contract.columns import named, numbers, view_of
from sim.core.contract.engine import OVER, StopFlag
from sim.core.datatypes.records import Record, fill
from sim.core.errors import PlayError
from sim.run.execution.worker import LoopWorker, RunLoop
from sim.run.loops.games import END_OF_GAME, CommonLog, PlayContext, entry_in, play_games
from sim.run.plan import Plan
from sim.run.storage.chunks import Frames
from strategies.plugins.faults import PluginError
from strategies.plugins.spec import PluginSpec

MoveName = tuple[str, str]


@lru_cache(maxsize=1 << 16)
def _name_move(name: Callable[[Components, int], MoveName], components: Components, detailed: int) -> MoveName:
    """Return a move's kind and text. This is cached, since it takes a hundred times as long as making the move."""
    return name(components, detailed)


def new_context(plan: Plan, stop_flag: StopFlag) -> PlayContext:
    """Return one thread's records for the plan's game, as yet without strategies or the game's own log."""
    context = PlayContext()
    context.engine = plan.game.engine(plan.tables, stop_flag)
    context.position, context.common_log = plan.game.state_type(), CommonLog()
    context.seed, context.rotations = plan.config.settings.seed, plan.rotations
    return context


class GameWorker(LoopWorker):
    """Plays ranges of a plan's games, and returns the rows of every log table."""

    def __init__(self, plan: Plan, stop_flag: StopFlag) -> None:
        """Compile the game and its strategies, or load them from the cache."""
        self.plan, self.stop_flag = plan, stop_flag
        self.context = context = new_context(plan, stop_flag)
        context.log = plan.game.log_type()
        self._strategies = {text: plan.specs[text].make(plan.heuristics, plan.tables) for text in set(plan.line_up)}
        fill(context.line_up, (self._strategies[text] for text in plan.line_up))
        context.varies_play = plan.replays > 1
        context.logs_moves = plan.config.settings.log == "moves"
        self._play_games = native(play_games)
        self._finished = range(0)
        self._pieces: list[Frames] = []

    @property
    def games_played(self) -> int:
        return self.context.common_log.games_played

    @property
    def shared_types(self) -> list[type[Record]]:
        return [self.plan.game.state_type, self.plan.game.log_type, CommonLog]

    def use_records(self, *records: Any) -> None:
        self.context.position, self.context.log, self.context.common_log = records

    def play(self, games: range, run_loop: RunLoop | None = None) -> Frames | None:
        self._finished, self._pieces = games[:0], []
        while (first := self._finished.stop) < games.stop:
            self.context.common_log.game_count = 0
            try:
                (run_loop or self.run_loop)(first, games.stop - first)
            finally:
                if played := self.context.common_log.game_count:
                    self._pieces.append(self._frames(first, played))
                    self._finished = range(games.start, first + played)
            if self.stop_flag.stop:
                return None
        return self._take_rows()

    def finished_deals(self) -> tuple[range, Frames]:
        games = self._finished[: len(self._finished) // self.plan.rotations * self.plan.rotations]
        rows = self._take_rows() if games else {}
        return games, {name: frame.filter(pl.col("game") < games.stop) for name, frame in rows.items()}

    def run_loop(self, first: int, count: int) -> None:
        """Play games from this number on into the context's logs: fewer if those fill up or play is stopped."""
        try:
            self._play_games(self.context, first, count)
        except PluginError as error:
            raise self._failure(first, error) from None

    def explain_death(self, first: int, how: str) -> PlayError:
        """The position that the subprocess left behind tells whose turn it was."""
        plan, position, game = self.plan, self.context.position, first + self.context.common_log.game_count
        if position.seats and position.mover != OVER:
            spec = plan.specs[plan.line_up[entry_in(self.context, game, position.mover)]]
            if isinstance(spec, PluginSpec):
                return self._failure(first, spec.crash_error(how))
        return PlayError(f"in game {game}, a process that was playing {how}. If memory ran out, use fewer --jobs.")

    def _failure(self, first: int, error: PluginError) -> PlayError:
        game, seat = first + self.context.common_log.game_count, self.context.position.mover
        who = "" if seat == OVER else f"seat {seat}, "
        return PlayError(f"{error.place}: in game {game}, {who}{error.problem}")

    def _take_rows(self) -> Frames:
        pieces, self._pieces = self._pieces, []
        return {name: pl.concat([piece[name] for piece in pieces], how="vertical_relaxed") for name in pieces[0]}

    def _frames(self, first: int, count: int) -> Frames:
        plan, common_log, seats = self.plan, self.context.common_log, len(self.plan.line_up)
        own = plan.game.flush_log(plan.components, self.context.log)
        game = np.arange(first, first + count, dtype=np.int32 if first + count < 2**31 else np.int64)
        rows = view_of(common_log.seats, count * seats)
        decisions = numbers(view_of(common_log.decisions, count))
        games = {"game": game, "deal": game // plan.rotations, "decisions": decisions}
        players = {
            "game": game.repeat(seats),
            "deal": game.repeat(seats) // plan.rotations,
            "seat": numbers(np.tile(np.arange(seats), count)),
            "strategy": named(plan.line_up, rows["entry"]),
            "score": numbers(rows["score"]),
            "rank": numbers(rows["rank"]),
            "win": rows["win"].copy(),
        }
        frames = {
            "games": pl.DataFrame(games).hstack([*own["games"].head(count), self._choices(count)]),
            "players": pl.DataFrame(players).hstack(own["players"].head(count * seats)),
            "cards": pl.DataFrame(own["cards"].to_dict() | {"game": own["cards"]["game"].to_numpy() + game[0]}),
        }
        if self.context.logs_moves:
            frames["moves"] = self._moves(first, view_of(common_log.moves, common_log.move_count), own.get("moves"))
        return frames

    def _choices(self, count: int) -> pl.Series:
        log = self.context.common_log
        text = str(view_of(log.choices, log.choice_count).data, "utf-16-le")
        return pl.Series("choices", text.split(chr(END_OF_GAME))[:count], dtype=pl.String)

    def _moves(self, first: int, rows: NDArray[Any], names: pl.DataFrame | None) -> pl.DataFrame:
        """Return the move log. A custom game names its own moves, though not those of a game that was cut short."""
        names = self._names_of(rows["detailed"]) if names is None else names
        rows = rows[: len(names)]
        place = {"game": numbers(rows["game"] + np.int64(first))}
        place |= {name: numbers(rows[name]) for name in ("decision", "seat")}
        return pl.DataFrame(place).hstack(names).with_columns(code=numbers(rows["move"]))

    def _names_of(self, moves: NDArray[Any]) -> pl.DataFrame:
        detailed = numbers(self.plan.game.canonical_moves(moves))
        distinct = detailed.unique()
        names = [_name_move(self.plan.game.name_move, self.plan.components, move) for move in distinct.to_list()]
        index = detailed.replace_strict(distinct, pl.int_range(len(distinct), eager=True), return_dtype=pl.UInt32)
        return pl.DataFrame(names, {"kind": pl.String, "move": pl.String}, orient="row")[index]
