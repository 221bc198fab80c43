"""The strategy contract, and what a game supplies so that the built-in strategies can play it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from sim.core.contract.engine import Engine, Moves, Position
from sim.core.contract.game import Game
from sim.core.datatypes.records import Link, Record
from sim.core.datatypes.streams import Stream
from sim.core.errors import InputError
from strategies.expert_inputs import FeatureSet
from strategies.presets import WeightPresets, read_presets
from strategies.weights import Values, WeightsFile, shipped_values, weights_record


class Strategy(Record):
    """A strategy is a compiled function that chooses a move, and its memory. It is not thread-safe."""

    choose: Callable[[Record, Engine, Position, Moves, Stream], int]
    """Return one of two or more legal moves, given `memory` and the seat's own stream.

    The choice depends on what the mover can see and on the stream, and on nothing else: neither on a secret in the
    position nor on an earlier call, though a plug-in may remember its own game. The position and the moves are left as
    they are.
    """
    memory: Link[Record]
    """The strategy's settings and scratch space."""


def strategy_of(choose: Callable[..., int], memory: Record) -> Strategy:
    """Return the strategy that calls `choose` with this memory."""
    strategy = Strategy()
    strategy.choose, strategy.memory = choose, memory
    return strategy


@dataclass(frozen=True)
class ExpertFeatures:
    """What a game supplies so that `expert` can play it, and learn to."""

    of_position: type[FeatureSet]
    of_moves: type[FeatureSet]
    describe: Callable[..., None]
    """The compiled function that `Expert.describe` describes."""
    margin: Callable[[Any], float]
    """Returns `Expert.margin` for these packed tables. A wider one costs time."""
    logits_per_point: float
    """The value of `Expert.logits_per_point`."""
    trace_decay: float
    """The lambda of the advantages in training. It is nearer to 1 for a game with more decisions."""
    network_file: Callable[[Any], Path]
    """Returns the file of the shipped network to use with these packed tables."""


@dataclass(frozen=True)
class Tuning:
    """What a game supplies so that its heuristic has weights, styles and an expert. A custom game has none of this."""

    weights_type: type[Record]
    """The record that holds the heuristic's weights."""
    weights_file: Callable[[Any], Path]
    """Returns the file of trained weights to use with these packed tables."""
    untrained_file: Path
    presets_file: Path
    precompute: Callable[..., Record]
    """Takes the packed tables and the weights, and returns the heuristic's lookup tables."""
    kinds_of: Callable[..., int]
    """The compiled function that `Restriction.kinds_of` describes."""
    evaluate: Callable[..., float]
    """The compiled function that `Search.evaluate` describes. A game without it has no checkpoints."""
    expert: ExpertFeatures


@dataclass(frozen=True, kw_only=True)
class GameHeuristics:
    """A game, with the heuristic and the settings that the built-in strategies use to play it."""

    game: Game
    rate: Callable[..., None]
    """The function that `Heuristic.rate` describes."""
    kinds: Mapping[str, int] = field(default_factory=dict)
    """Each name that `never` takes, with the bits by which `kinds_of` marks such a move."""
    horizon: Callable[[Any], int] = lambda _tables: 1
    """Returns the default of `Search.horizon` for these packed tables."""
    prior_rollouts: float
    """The value of `Search.prior_rollouts`."""
    rival_noise: float
    """The default noise of rivals in rollouts. More makes the search rely less on them, but adds variance."""
    rival_visits: int = 256
    """The value of `Search.rival_visits`."""
    tuning: Tuning | None = None
    unrated: str = ""
    """If `rate` rates all moves alike, these words follow "needs" and say what the game lacks."""

    def tuned(self, user: str = "this") -> Tuning:
        """Return the game's tuning, or raise InputError to say that the user of it is not for this game."""
        if not self.tuning:
            cure = (
                "A game of your own has the strategies random, mcts and uct, and with `rate` also heuristic and casual."
            )
            raise InputError(f"{user} is only for Dog Park and PARKS. {cure}")
        return self.tuning

    @property
    def expert(self) -> ExpertFeatures:
        """What the expert needs to play the game."""
        return self.tuned("the expert").expert

    @property
    def presets(self) -> WeightPresets:
        """Return the game's styles, and the kinds of move that are worth giving up."""
        return read_presets(self.tuning.presets_file) if self.tuning else WeightPresets({}, {})

    def weights(self, tables: Record, file: WeightsFile | None = None) -> Values:
        """Return the weights in the file, and the shipped ones for any that it leaves out."""
        own = file.values_for(self.game.name, self.tuned().weights_type) if file else {}
        return {**shipped_values(self.tuning.weights_file(tables)), **own} if self.tuning else {}

    def lookups(self, tables: Record, weights: Values | None = None) -> Record:
        """Return the heuristic's lookup tables for these weights, or for the shipped ones."""
        if not self.tuning:
            return Record()
        return self.tuning.precompute(tables, weights_record(self.tuning.weights_type, weights or self.weights(tables)))
