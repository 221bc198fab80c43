"""One logged game: its rows, its moves, and the telling of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

import polars as pl

from analysis.checks import check_logs, log_tables
from analysis.logs import Logs, RunError, damaged, find_chunks
from reports.figures import seat_name
from sim.core.engine import OVER, Signal
from sim.core.telling import Line, Teller
from sim.core.telling_end import ending
from sim.run.config import Config
from sim.run.plan import Plan
from sim.run.sheets.files import SHEET_SECTIONS
from sim.run.sitting import stoppable
from sim.run.worker import Worker
from sim.studies.replay.saved import MANIFEST, SavedRun, reading
from sim.studies.replay.series import PROBE, Series
from strategies.plugins.spec import PluginSpec


@dataclass(frozen=True)
class Telling:
    lines: list[Line]
    fault: str | None
    """How it differs from the log."""


class LoggedGame:
    def __init__(self, run: SavedRun, series: Series, number: int | None) -> None:
        self.run, self.series, self.knowledge = run, series, run.knowledge()
        self._chunk, self.number = series.chunk_of(number), number or 0
        with reading(series.folder / "games" / self._chunk):
            ((self.deal, self.decisions),) = self._rows("games", deal=int, decisions=int)
            if self.deal < 0:
                raise ValueError
        seats = sorted(self._rows("players", seat=int, strategy=str, score=int))
        if len(seats) not in self.knowledge.game.player_counts:
            raise damaged(series.folder / "players" / self._chunk)
        self.strategies: list[str] = [strategy for _, strategy, _ in seats]
        self.scores: list[int] = [score for _, _, score in seats]
        self.settings = run.settings(self.strategies)
        self.components, self.parts = run.tables(self.knowledge, self.settings)
        with reading(run.path / MANIFEST):
            config = run.manifest["config"]
            self.has_moves: bool = config["log"] == "moves"
            self.changes = [f"a sheet of {table}" for key in SHEET_SECTIONS for table in config.get(key, ())]
            self.changes += [f"{key} = {value}" for key, value in config["set"].items()]
        chunks = find_chunks(series.folder, series.played, series.prefix)
        tables = log_tables(self.has_moves, with_cards=series.study != PROBE)
        for table in tables:
            run.inside(series.folder / table / self._chunk)
        check_logs(Logs(series.folder, chunks), tables, [self._chunk])

    def logged_moves(self) -> list[tuple[int, int]]:
        """The seat and the move of each decision."""
        return [(seat, code) for _, seat, code in sorted(self._rows("moves", decision=int, seat=int, code=int))]

    def moves_played_again(self, allow_plugins: bool) -> list[tuple[int, int]]:
        """By the loop that played the run."""
        specs = {text: self.run.spec(text) for text in self.strategies}
        files = [spec.origin.name for spec in specs.values() if isinstance(spec, PluginSpec)]
        if files and not allow_plugins:
            raise RunError(
                f"{self.run.path}: this game has no logged moves, so replaying it would run the plug-in stored in "
                f"{' and '.join(dict.fromkeys(files))}, with all your rights. "
                "If you trust that code, add --allow-plugins."
            )
        for spec in specs.values():
            spec.check(self.knowledge)
        config = Config(self.run.path.name, self.settings, [], None, {})
        seated = Plan(
            config, self.knowledge, self.strategies, specs, [], self.components, self.parts, self.series.replays
        )
        turn = self.number % seated.rotations % len(self.strategies)
        plan = replace(seated, line_up=self.strategies[turn:] + self.strategies[:turn])
        signal = Signal()
        worker = Worker(plan, signal)
        frames = stoppable(lambda: worker.play(range(self.number, self.number + 1)), signal)
        return frames["moves"].select("seat", "code").rows() if frames else []

    def tell(self, moves: Sequence[tuple[int, int]]) -> Telling:
        game, names = self.knowledge.game, [seat_name(seat) for seat in range(len(self.strategies))]
        teller = game.teller_type(game, self.parts, names, self.strategies)
        lines, made = teller.set_up(self.settings.seed, self.deal), 0
        while teller.state.mover != OVER:
            legal = teller.legal()
            if len(legal) == 1:
                lines += teller.make(legal[0], forced=True)
                continue
            if made == len(moves):
                return Telling(lines, f"its {made} decisions do not reach the end of the game")
            seat, move = moves[made]
            if seat != teller.state.mover or move not in legal:
                return Telling(lines, f"decision {made} is not a legal move at this point")
            lines += teller.make(move)
            made += 1
        return Telling(lines + ending(teller), self._fault(teller, made))

    def _fault(self, teller: Teller, decisions: int) -> str | None:
        scores = list(teller.result().score)[: len(self.scores)]
        if scores != self.scores:
            return f"it ends with the scores {listing(scores)}, and the log has {listing(self.scores)}"
        if decisions != self.decisions:
            return f"the scores are the same, but it takes {decisions} decisions and the log has {self.decisions}"
        return None

    def _rows(self, table: str, **columns: type) -> list[tuple[Any, ...]]:
        path = self.run.inside(self.series.folder / table / self._chunk)
        frame = Logs(self.series.folder, {}).read(table, [self._chunk], ["game", *columns])
        rows = (
            frame.filter(pl.col("game") == self.number).drop("game").rows() if frame["game"].dtype.is_integer() else []
        )
        if any(type(cell) is not kind for row in rows for cell, kind in zip(row, columns.values(), strict=True)):
            raise damaged(path)
        return rows


def listing(scores: Sequence[int]) -> str:
    return ", ".join(map(str, scores))
