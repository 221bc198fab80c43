"""The strategy contract."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.core.engine import Engine, Moves, Position
from sim.core.game import Game
from sim.core.records import Link, Record
from sim.core.streams import Stream
from strategies.habits import Habits, read_habits
from strategies.weights import Values, WeightsFile, shipped_values, weights_record


class Strategy(Record):
    """A player, for use by one thread at a time."""

    choose: Callable[[Record, Engine, Position, Moves, Stream], int]
    """Return one of two or more legal moves, given `memory` and the seat's own stream.

    The choice depends on what the mover can see and on the stream, and on nothing else: neither on a secret in the
    position nor on an earlier call, though a plug-in may remember its own game. The position and the moves are left as
    they are.
    """
    memory: Link[Record]
    """The strategy's settings and scratch space."""


def strategy_of(choose: Callable[..., int], memory: Record) -> Strategy:
    strategy = Strategy()
    strategy.choose, strategy.memory = choose, memory
    return strategy


@dataclass(frozen=True)
class Knowledge:
    """A game, with all that strategies know about playing it well."""

    game: Game
    weights_type: type[Record]
    weights_file: Callable[[Any], Path]
    """The trained weights to use with these parts."""
    untrained_file: Path
    habits_file: Path
    study: Callable[..., Record]
    """Takes the parts and the weights, and returns the heuristic's `mind`: those, and tables worked out from them."""
    rate: Callable[..., None]
    """Compiled; described on `Heuristic`."""
    kinds: Mapping[str, int]
    """Each name that `never` takes, with its set of the bits that `kinds_of` gives."""
    kinds_of: Callable[..., int]
    """Compiled; described on `Quirks`."""
    appraise: Callable[..., float]
    """Compiled; described on `Search`."""
    horizon: Callable[[Any], int]
    """The default for these parts."""
    prior_rollouts: float
    """Both are described on `Search`."""
    rival_noise: float
    """The default in a search's rollouts. More keeps it from counting on the rivals, and adds luck."""

    @property
    def habits(self) -> Habits:
        return read_habits(self.habits_file)

    def weights(self, parts: Record, file: WeightsFile | None = None) -> Values:
        """Those of the file, and the shipped ones where it is silent."""
        own = file.values_for(self.game.name, self.weights_type) if file else {}
        return {**shipped_values(self.weights_file(parts)), **own}

    def mind(self, parts: Record, weights: Values | None = None) -> Record:
        return self.study(parts, weights_record(self.weights_type, weights or self.weights(parts)))
