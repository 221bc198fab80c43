"""The built-in strategies and their parameters."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, InstanceOf, ValidationError, ValidationInfo

from sim.core.components.validation import as_name, explain
from sim.core.datatypes.records import Record
from sim.core.errors import InputError, unknown
from strategies.contract import GameHeuristics, Strategy, strategy_of
from strategies.heuristic import make_heuristic, new_heuristic
from strategies.noisy import make_noisy
from strategies.parameters import find_file, split_parameters
from strategies.search.memory import new_search
from strategies.search.rollout import td_lambda_for
from strategies.search.root import choose_by_search
from strategies.search.uct import make_uct
from strategies.spec import Spec
from strategies.uniform import make_random
from strategies.weights import Values, WeightsFile, shipped_values

MAX_ROLLOUTS = 1_000_000
MAX_HORIZON = 100
CASUAL_NOISE = 0.25
"""The chance that `casual` plays a near-best move in place of the best."""


def _weights_file(written: str, info: ValidationInfo) -> WeightsFile:
    return WeightsFile.read(find_file(written, info.context or [Path()]))


def _kinds(written: str) -> list[str]:
    return [re.sub(r"[\s-]+", "_", kind.strip()) for kind in re.split("[+,]", written.lower())]


class RandomSpec(Spec):
    """The spec of `random`."""

    summary = "Picks any legal move. The floor that other strategies are measured from."

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        return make_random()


class WeightedSpec(Spec):
    """The base of the specs whose strategies use the heuristic's weights."""

    weights: Annotated[
        InstanceOf[WeightsFile] | None,
        BeforeValidator(_weights_file),
        Field(description="A file from `sim train`, in place of the shipped weights"),
    ] = None

    def check(self, heuristics: GameHeuristics) -> None:
        if self.weights:
            self.weights.values_for(heuristics.game.name, heuristics.weights_type)

    def weights_in_force(self, heuristics: GameHeuristics, tables: Record) -> Values:
        return heuristics.weights(tables, self.weights)

    @property
    def files(self) -> Mapping[str, bytes]:
        return {self.weights.toml.path.name: self.weights.content} if self.weights else {}


class HeuristicSpec(WeightedSpec):
    """The spec of `heuristic`, with any noise, style and forbidden kinds of move."""

    summary = "Weighs each move by rules of thumb, without playing ahead. Fast enough for large batches."

    noise: Annotated[
        float, Field(ge=0, le=1, allow_inf_nan=False, description="The chance of a near-best move in place of the best")
    ] = 0.0
    style: Annotated[str | None, BeforeValidator(as_name), Field(description="A way to play, from the lists below")] = (
        None
    )
    never: Annotated[
        frozenset[str], BeforeValidator(_kinds), Field(description="Kinds of move to give up, joined by +")
    ] = frozenset()

    def check(self, heuristics: GameHeuristics) -> None:
        super().check(heuristics)
        if self.style is not None and self.style not in heuristics.presets.styles:
            raise InputError(unknown(f"{heuristics.game.title} style", self.style, heuristics.presets.styles))
        for kind in sorted(self.never - set(heuristics.kinds)):
            raise InputError(
                unknown(f"kind of {heuristics.game.title} move", kind, heuristics.kinds, "`sim strategies`")
            )

    def weights_in_force(self, heuristics: GameHeuristics, tables: Record) -> Values:
        weights, presets = super().weights_in_force(heuristics, tables), heuristics.presets
        if self.style:
            weights = presets.styles[self.style].applied_to(weights)
        for kind in sorted(self.never):
            weights = presets.never[kind].applied_to(weights) if kind in presets.never else weights
        return weights

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        never = 0
        for kind in self.never:
            never |= heuristics.kinds[kind]
        lookups = heuristics.lookups(tables, self.weights_in_force(heuristics, tables))
        return (
            make_noisy(heuristics, lookups, self.noise, never)
            if self.noise or never
            else make_heuristic(heuristics, lookups)
        )


class CasualSpec(HeuristicSpec):
    """The spec of `casual`, which is the heuristic with noise."""

    summary = f"Knows the game, but often settles for a move that is nearly the best: heuristic:noise={CASUAL_NOISE}."

    noise: Annotated[float, HeuristicSpec.model_fields["noise"]] = CASUAL_NOISE


class UntrainedSpec(Spec):
    """The spec of `untrained`, which is the heuristic with hand-set weights."""

    summary = "The heuristic with weights that were reasoned from the rules, not fitted by play. A second opinion."

    def weights_in_force(self, heuristics: GameHeuristics, tables: Record) -> Values:
        return {**heuristics.weights(tables), **shipped_values(heuristics.untrained_file)}

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        return make_heuristic(heuristics, heuristics.lookups(tables, self.weights_in_force(heuristics, tables)))


Rollouts = Annotated[int, Field(ge=1, le=MAX_ROLLOUTS, description="The budget of play-outs for a decision")]
Exploration = Annotated[
    float, Field(ge=0, le=1000, allow_inf_nan=False, description="The pull of less tried moves in the tree, in points")
]


class SearchSpec(WeightedSpec):
    """The spec of `mcts`."""

    summary = "Plays each move out, on guesses at the hidden cards. The strongest, and far slower."

    rollouts: Rollouts = 64
    policy: Annotated[
        Literal["heuristic", "random"],
        BeforeValidator(str.lower),
        Field(description="Who plays the play-outs: heuristic or random"),
    ] = "heuristic"
    exploration: Exploration = 4.0
    horizon: Annotated[
        int | None, Field(ge=1, le=MAX_HORIZON, description="Rounds or seasons in a play-out; each game has a default")
    ] = None
    rival_noise: Annotated[
        float | None,
        Field(
            ge=0, le=1, allow_inf_nan=False, description="The noise of rivals in a play-out; each game has a default"
        ),
    ] = None

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        lookups = heuristics.lookups(tables, self.weights_in_force(heuristics, tables))
        search = new_search(heuristics, self.rollouts, self.exploration)
        search.heuristic, search.evaluate = new_heuristic(heuristics, lookups), heuristics.evaluate
        search.prior_rollouts = heuristics.prior_rollouts
        search.horizon, search.td_lambda = self.horizon or heuristics.horizon(tables), td_lambda_for(self.rollouts)
        if self.policy == "random":
            search.policy = search.rival_policy = make_random()
        else:
            search.policy = make_heuristic(heuristics, lookups)
            noise = heuristics.rival_noise if self.rival_noise is None else self.rival_noise
            search.rival_policy = make_noisy(heuristics, lookups, noise, 0)
        return strategy_of(choose_by_search, search)

    @property
    def effort(self) -> int:
        return 25 * self.rollouts

    @property
    def budget(self) -> tuple[str, int]:
        return _family("mcts", self), self.rollouts


class UctSpec(Spec):
    """The spec of `uct`."""

    summary = "Textbook tree search with random play-outs, and no knowledge of good play. A baseline for mcts."

    rollouts: Rollouts = 256
    exploration: Exploration = 10.0

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        return make_uct(heuristics, self.rollouts, self.exploration)

    @property
    def effort(self) -> int:
        return 10 * self.rollouts

    @property
    def budget(self) -> tuple[str, int]:
        return _family("uct", self), self.rollouts


def _family(name: str, spec: Spec) -> str:
    changed = {key: value for key, value in spec if key != "rollouts" and value != type(spec).model_fields[key].default}
    return ":".join([name, *(f"{key}={value}" for key, value in changed.items())])


STRATEGIES: dict[str, type[Spec]] = {
    "random": RandomSpec,
    "casual": CasualSpec,
    "untrained": UntrainedSpec,
    "heuristic": HeuristicSpec,
    "mcts": SearchSpec,
    "uct": UctSpec,
}
"""The spec class of each built-in strategy, by the name that a config uses."""


def parse_built_in(name: str, parameters: str, folders: Sequence[Path]) -> Spec:
    """Return the spec of a built-in strategy. Any file that it names is looked for in the folders."""
    kind = STRATEGIES[name]
    values = {key.lower(): value for key, value in split_parameters(parameters).items()}
    for key in values:
        if key not in kind.model_fields:
            raise InputError(unknown(f"parameter of {name}", key, kind.model_fields))
    try:
        return kind.model_validate(values, context=folders)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['loc'][0]}: {explain(fault)}") from None
