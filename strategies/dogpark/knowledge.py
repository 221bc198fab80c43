"""All that strategies know of Dog Park."""

from pathlib import Path

from sim.core.bits import only
from sim.core.compiler import compiled
from sim.games.dogpark.game import GAME
from sim.games.dogpark.moves import Do, kind_of, second_of
from sim.games.dogpark.parts import Parts
from strategies.contract import Knowledge
from strategies.dogpark.appraisal import appraise
from strategies.dogpark.mind import study
from strategies.dogpark.rate import rate
from strategies.dogpark.weights import Weights

DATA = Path(__file__).with_name("data")
RAISE = len(Do)
"""Any Offer above the lowest."""


@compiled
def kinds_of(parts: Parts, move: int) -> int:
    is_raise = kind_of(move) == Do.OFFER and second_of(move) > parts.rules.min_offer
    return only(kind_of(move)) | is_raise * only(RAISE)


KNOWLEDGE = Knowledge(
    game=GAME,
    weights_type=Weights,
    weights_file=lambda parts: DATA / ("solo.toml" if parts.players == 1 else "trained.toml"),
    untrained_file=DATA / "start.toml",
    habits_file=DATA / "habits.toml",
    study=study,
    rate=rate,
    kinds={kind.name.lower(): only(kind) for kind in Do} | {"raise": only(RAISE)},
    kinds_of=kinds_of,
    appraise=appraise,
    horizon=lambda parts: 2 if parts.players == 1 else 1,
    prior_rollouts=3,
    rival_noise=0.25,
)
