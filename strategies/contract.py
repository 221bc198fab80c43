"""The strategy contract."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from sim.core.contract.engine import Engine, Moves, Position
from sim.core.contract.game import Game
from sim.core.datatypes.records import Link, Record
from sim.core.datatypes.streams import Stream
from strategies.presets import WeightPresets, read_presets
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
class GameHeuristics:
    """A game, with all that strategies know about playing it well."""

    game: Game
    weights_type: type[Record]
    weights_file: Callable[[Any], Path]
    """The trained weights to use with these parts."""
    untrained_file: Path
    presets_file: Path
    precompute: Callable[..., Record]
    """Takes the parts and the weights, and returns the heuristic's `mind`: those, and tables worked out from them."""
    rate: Callable[..., None]
    """Compiled; described on `Heuristic`."""
    kinds: Mapping[str, int]
    """Each name that `never` takes, with its set of the bits that `kinds_of` gives."""
    kinds_of: Callable[..., int]
    """Compiled; described on `Quirks`."""
    evaluate: Callable[..., float]
    """Compiled; described on `Search`."""
    horizon: Callable[[Any], int]
    """The default for these parts."""
    prior_rollouts: float
    """Both are described on `Search`."""
    rival_noise: float
    """The default in a search's rollouts. More keeps it from counting on the rivals, and adds luck."""

    @property
    def presets(self) -> WeightPresets:
        return read_presets(self.presets_file)

    def weights(self, tables: Record, file: WeightsFile | None = None) -> Values:
        """Those of the file, and the shipped ones where it is silent."""
        own = file.values_for(self.game.name, self.weights_type) if file else {}
        return {**shipped_values(self.weights_file(tables)), **own}

    def lookups(self, tables: Record, weights: Values | None = None) -> Record:
        return self.precompute(tables, weights_record(self.weights_type, weights or self.weights(tables)))
