"""A strategy as a config names it, before it is made."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from sim.core.datatypes.records import Record
from strategies.contract import GameHeuristics, Strategy
from strategies.weights import Values


class Spec(BaseModel):
    """Two equal specs play alike. A spec can be pickled, and holds the content of any file that it names."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    summary: ClassVar[str]

    def check(self, heuristics: GameHeuristics) -> None:
        """Raise InputError if this cannot play that game."""

    @abstractmethod
    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy: ...

    def weights_in_force(self, heuristics: GameHeuristics, tables: Record) -> Values:
        """Return the heuristic's weights as this strategy plays by them. There are none if it ignores the heuristic."""
        return {}

    @property
    def effort(self) -> int:
        """Roughly how many quick games could be played in the time that this takes over one."""
        return 1

    @property
    def budget(self) -> tuple[str, int] | None:
        """For a search: the name that it shares with searches that differ only in their rollouts, and that number."""
        return None

    @property
    def files(self) -> Mapping[str, bytes]:
        """The user's files that it plays from, by their paths within their folder. A run keeps a copy of each."""
        return {}
