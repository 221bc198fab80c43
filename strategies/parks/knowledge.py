"""All that strategies know of PARKS."""

from pathlib import Path

from sim.core.bits import only
from sim.core.compiler import compiled
from sim.games.parks.game import GAME
from sim.games.parks.moves import Do, kind_of
from sim.games.parks.parts import Parts
from strategies.contract import Knowledge
from strategies.parks.appraisal import appraise
from strategies.parks.rate import rate
from strategies.parks.study import study
from strategies.parks.weights import Weights

DATA = Path(__file__).with_name("data")


@compiled
def kinds_of(parts: Parts, move: int) -> int:
    return only(kind_of(move))


KNOWLEDGE = Knowledge(
    game=GAME,
    weights_type=Weights,
    weights_file=lambda _parts: DATA / "trained.toml",
    untrained_file=DATA / "untrained.toml",
    habits_file=DATA / "habits.toml",
    study=study,
    rate=rate,
    kinds={kind.name.lower(): only(kind) for kind in Do} | {"gear": only(Do.BUY) | only(Do.TAKE_GEAR)},
    kinds_of=kinds_of,
    appraise=appraise,
    horizon=lambda _parts: 1,
    prior_rollouts=10,
    rival_noise=0.1,
)
