"""Tells a custom game in words, for `sim replay` and `sim play`."""

from collections.abc import Iterable, Mapping
from typing import Any

from sim.core.text.narrator import Handlers, Line, Narrator, Style, detail, fact
from sim.run.custom.engine import position_of
from sim.run.custom.position import text_of


class CustomNarrator(Narrator):
    """Tells the moves, and whatever the game's `describe` says. A replay also has each change of the scores."""

    _scores: list[int] | None = None

    @property
    def tie_break(self) -> str:  # type: ignore[override]
        return "the game's tie-break" if "tiebreaks" in position_of(self.state).rules.methods else ""

    def name(self, move: int) -> str:
        return text_of(position_of(self.state).moves[move])

    def table(self, whole: bool) -> Iterable[Line]:
        return map(fact, position_of(self.state).describe(self.state.mover if self.viewer is None else self.viewer))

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
        position = position_of(self.state)
        before, self._scores = self._scores, position.scores()
        for seat, name in enumerate(self.names):
            if before is None and (seen := position.describe(seat)):
                self.recap([fact(f"The {name} sees:"), *map(detail, seen)])
            elif before and before[seat] != self._scores[seat]:
                change = f"{name}: {self._scores[seat] - before[seat]:+} (now {self._scores[seat]})."
                self.recap([Line(Style.DETAIL, change)])
