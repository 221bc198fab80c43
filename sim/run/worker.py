"""One thread's share of the work: it plays a range of games and returns their rows."""

from typing import Any

import numpy as np
import polars as pl
from numpy.typing import NDArray

from sim.core.columns import named, numbers, rows_of
from sim.core.compiler import native
from sim.core.engine import Signal
from sim.core.records import fill
from sim.run.loop import Ledger, Table, play_games
from sim.run.plan import Plan

Frames = dict[str, pl.DataFrame]


class Worker:
    def __init__(self, plan: Plan, signal: Signal) -> None:
        """Compiles the game and its strategies, or loads them from the cache."""
        self.plan, self.signal = plan, signal
        self.table = table = Table()
        table.engine = plan.game.engine(plan.parts, signal)
        table.position, table.log, table.ledger = plan.game.state_type(), plan.game.log_type(), Ledger()
        self._strategies = {text: plan.specs[text].make(plan.knowledge, plan.parts) for text in set(plan.line_up)}
        fill(table.line_up, (self._strategies[text] for text in plan.line_up))
        table.seed, table.rotations = plan.config.settings.seed, plan.rotations
        table.logs_moves = plan.config.settings.log == "moves"
        self._play_games = native(play_games)

    def play(self, games: range) -> Frames | None:
        """The rows of every log table for these games, or None if play was stopped first."""
        pieces: list[Frames] = []
        first = games.start
        while first < games.stop:
            played = self._play_games(self.table, first, games.stop - first)
            if self.signal.stop:
                return None
            pieces.append(self._frames(first, played))
            first += played
        return {name: pl.concat([piece[name] for piece in pieces]) for name in pieces[0]}

    def _frames(self, first: int, count: int) -> Frames:
        plan, ledger, seats = self.plan, self.table.ledger, len(self.plan.line_up)
        own = plan.game.drain_log(plan.components, self.table.log)
        game = np.arange(first, first + count, dtype=np.int64)
        rows = rows_of(ledger.seats, count * seats)
        games = {"game": game, "deal": game // plan.rotations, "decisions": numbers(rows_of(ledger.decisions, count))}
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
            "games": pl.DataFrame(games).hstack(own["games"]),
            "players": pl.DataFrame(players).hstack(own["players"]),
            "cards": own["cards"].with_columns(pl.col("game") + first),
        }
        if self.table.logs_moves:
            frames["moves"] = self._moves(first, rows_of(ledger.moves, ledger.move_count))
        return frames

    def _moves(self, first: int, rows: NDArray[Any]) -> pl.DataFrame:
        distinct, index = np.unique(rows["detailed"], return_inverse=True)
        names = [self.plan.game.name_move(self.plan.components, detailed) for detailed in distinct.tolist()]
        return pl.DataFrame(
            {
                "game": numbers(rows["game"]) + first,
                "decision": numbers(rows["decision"]),
                "seat": numbers(rows["seat"]),
                "kind": named([kind for kind, _ in names], index),
                "move": named([text for _, text in names], index),
                "code": numbers(rows["move"]),
            }
        )
