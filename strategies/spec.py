"""A spec describes a strategy as a config names it, and makes that strategy."""

from abc import abstractmethod
from collections.abc import Mapping
from typing import ClassVar

from pydantic import BaseModel, ConfigDict

from sim.core.datatypes.records import Record
from strategies.contract import GameHeuristics, Strategy
from strategies.learning.network_file import NetworkFile
from strategies.weights import Values


class Spec(BaseModel):
    """The base of all specs. Equal specs play alike. A spec can be pickled, and holds any file that it names."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    summary: ClassVar[str]

    def check(self, heuristics: GameHeuristics) -> None:
        """Raise InputError if this cannot play that game."""

    @abstractmethod
    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        """Return a new strategy for this game and these packed tables. Each thread needs its own."""

    def weights_in_force(self, heuristics: GameHeuristics, tables: Record) -> Values:
        """Return the heuristic's weights as this strategy plays by them. There are none if it ignores the heuristic."""
        return {}

    def network_in_force(self, heuristics: GameHeuristics, tables: Record) -> NetworkFile | None:
        """Return the network that this strategy plays by, if it has one."""
        return None

    @property
    def effort(self) -> int:
        """Return roughly how many quick games could be played in the time that this strategy takes for one."""
        return 1

    @property
    def budget(self) -> tuple[str, int] | None:
        """Return a search's name without its rollouts, and their number. Other strategies return None."""
        return None

    @property
    def files(self) -> Mapping[str, bytes]:
        """Return the user's files that the strategy needs, by their relative paths. A run keeps a copy of each."""
        return {}
