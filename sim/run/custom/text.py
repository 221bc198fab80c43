"""Tells a custom game in words, for `sim replay` and `sim play`."""

from collections.abc import Iterable, Mapping
from typing import Any

from sim.core.text.narrator import Handlers, Line, Narrator, Style, detail, fact
from sim.run.custom.engine import position_of
from sim.run.custom.position import text_of


class CustomNarrator(Narrator):
    """Tells the moves. A replay also has each change of the scores, and each new line of what the mover sees."""

    _scores: list[int] | None = None

    def set_up(self, seed: int, deal: int) -> list[Line]:
        super().set_up(seed, deal)
        self._seen: dict[int, list[str]] = {}
        return [Line(Style.TITLE, "Play")]

    def make(self, move: int, forced: bool = False) -> list[Line]:
        mover = self.state.mover
        before, self._seen[mover] = self._seen.get(mover, []), position_of(self.state).describe(mover)
        if new := [line for line in self._seen[mover] if line not in before]:
            self.recap([fact(f"The {self.names[mover]} {'now ' if before else ''}sees:"), *map(detail, new)])
        return super().make(move, forced)

    @property
    def tie_break(self) -> str:  # type: ignore[override]
        return "the game's tie-break" if "tiebreaks" in position_of(self.state).rules.methods else ""

    def name(self, move: int) -> str:
        return text_of(position_of(self.state).moves[move])

    def table(self, whole: bool) -> Iterable[Line]:
        lines = position_of(self.state).describe(self.state.mover if self.viewer is None else self.viewer)
        return map(fact, lines or (["To see the table here, give the game a method `describe`."] if whole else []))

    def question(self) -> str:
        return "Which move?"

    def has_turn_order(self) -> bool:
        return True

    def note(self, move: int) -> str:
        return ""

    def score_pad(self, seat: int) -> Mapping[str, int]:
        return {label: points[seat] for label, points in position_of(self.state).score_parts().items()}

    def score_notes(self) -> Iterable[Line]:
        return ()

    def _event_handlers(self) -> Handlers:
        return {}

    def _public_name(self, move: int) -> str | None:
        return None

    def _tell_changes(self, old: Any) -> None:
        """A player is not told the scores, since they may count secret cards."""
        before, self._scores = self._scores, position_of(self.state).scores()
        for name, was, now in zip(self.names, before or (), self._scores, strict=False):
            if now != was:
                self.recap([detail(f"{name}: {now - was:+} (now {now}).")])
