"""Gathers all that the built-in strategies know about Dog Park."""

from pathlib import Path

from sim.core.compiler import compiled
from sim.core.datatypes.bits import only
from sim.games.dogpark.game import GAME
from sim.games.dogpark.model.moves import MoveKind, kind_of, second_of
from sim.games.dogpark.model.packed_tables import PackedTables
from strategies.contract import ExpertFeatures, GameHeuristics, Tuning
from strategies.dogpark.evaluation import evaluate
from strategies.dogpark.expert_features import OfMove, OfPosition, describe
from strategies.dogpark.lookups import precompute
from strategies.dogpark.rate import rate
from strategies.dogpark.weights import Weights

DATA = Path(__file__).with_name("data")
RAISE = len(MoveKind)
"""This extra kind of move is any Offer above the lowest."""


@compiled
def kinds_of(tables: PackedTables, move: int) -> int:
    is_raise = kind_of(move) == MoveKind.OFFER and second_of(move) > tables.rules.min_offer
    return only(kind_of(move)) | is_raise * only(RAISE)


HEURISTICS = GameHeuristics(
    game=GAME,
    rate=rate,
    kinds={kind.name.lower(): only(kind) for kind in MoveKind}
    | {"raise": only(RAISE), "use_ability": only(MoveKind.USE_ABILITY) | only(MoveKind.TAKE_SPACE)},
    horizon=lambda tables: 2 if tables.players == 1 else 1,
    prior_rollouts=3,
    rival_noise=0.25,
    tuning=Tuning(
        weights_type=Weights,
        weights_file=lambda tables: DATA / ("solo.toml" if tables.players == 1 else "trained.toml"),
        untrained_file=DATA / "start.toml",
        presets_file=DATA / "presets.toml",
        precompute=precompute,
        kinds_of=kinds_of,
        evaluate=evaluate,
        expert=ExpertFeatures(
            OfPosition,
            OfMove,
            describe,
            margin=lambda tables: 8.0 if tables.players == 1 else 3.0,
            logits_per_point=3.0,
            trace_decay=0.92,
            network_file=lambda tables: DATA / ("expert_solo.npz" if tables.players == 1 else "expert.npz"),
        ),
    ),
)
