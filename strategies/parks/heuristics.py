"""Gathers all that the built-in strategies know about PARKS."""

from pathlib import Path

from sim.core.compiler import compiled
from sim.core.datatypes.bits import only
from sim.games.parks.game import GAME
from sim.games.parks.model.moves import MoveKind, kind_of
from sim.games.parks.model.packed_tables import PackedTables
from strategies.contract import ExpertFeatures, GameHeuristics, Tuning
from strategies.parks.evaluation import evaluate
from strategies.parks.expert_features import OfMove, OfPosition, describe
from strategies.parks.precompute import precompute
from strategies.parks.rate import rate
from strategies.parks.weights import Weights

DATA = Path(__file__).with_name("data")


@compiled
def kinds_of(tables: PackedTables, move: int) -> int:
    return only(kind_of(move))


HEURISTICS = GameHeuristics(
    game=GAME,
    rate=rate,
    kinds={kind.name.lower(): only(kind) for kind in MoveKind}
    | {"gear": only(MoveKind.BUY) | only(MoveKind.TAKE_GEAR)},
    horizon=lambda _tables: 1,
    prior_rollouts=10,
    rival_noise=0.1,
    tuning=Tuning(
        weights_type=Weights,
        weights_file=lambda _tables: DATA / "trained.toml",
        untrained_file=DATA / "untrained.toml",
        presets_file=DATA / "presets.toml",
        precompute=precompute,
        kinds_of=kinds_of,
        evaluate=evaluate,
        expert=ExpertFeatures(
            OfPosition,
            OfMove,
            describe,
            margin=lambda _tables: 2.0,
            logits_per_point=8.0,
            trace_decay=0.95,
            network_file=lambda _tables: DATA / "expert.npz",
        ),
    ),
)
