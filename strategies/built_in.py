"""The built-in strategies and their parameters."""

import re
from collections.abc import Mapping, Sequence
from functools import reduce
from operator import or_
from pathlib import Path
from typing import Annotated, Any, Literal, cast

from pydantic import BeforeValidator, Field, InstanceOf, ValidationError, ValidationInfo

from sim.core.components.validation import as_name, explain
from sim.core.datatypes.records import Record
from sim.core.errors import InputError, unknown
from strategies.contract import GameHeuristics, Strategy, strategy_of
from strategies.heuristic import make_heuristic, new_heuristic
from strategies.learning.expert import Expert, as_heuristic, evaluate_by_network, new_expert, portable
from strategies.learning.network_file import NetworkFile, shipped_network
from strategies.noisy import make_player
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
EXPERT_EFFORT = 5
"""The expert takes about this many times as long as the heuristic."""
CASUAL_NOISE = 0.25
"""The chance that `casual` plays a near-best move in place of the best."""


def _weights_file(written: str, info: ValidationInfo) -> WeightsFile:
    return WeightsFile.read(find_file(written, info.context or [Path()]))


def _network_file(written: str, info: ValidationInfo) -> NetworkFile:
    return NetworkFile.read(find_file(written, info.context or [Path()]))


def _kinds(written: str) -> list[str]:
    return [re.sub(r"[\s-]+", "_", kind.strip()) for kind in re.split("[+,]", written.lower())]


Noise = Annotated[
    float, Field(ge=0, le=1, allow_inf_nan=False, description="The chance of a near-best move in place of the best")
]
Never = Annotated[frozenset[str], BeforeValidator(_kinds), Field(description="Kinds of move to give up, joined by +")]
Net = Annotated[
    InstanceOf[NetworkFile] | None,
    BeforeValidator(_network_file),
    Field(description="A file from `sim train --expert`, in place of the shipped network"),
]


def _bits_of(never: frozenset[str], heuristics: GameHeuristics) -> int:
    """Return the bit set of these kinds of move. Raise InputError if the game lacks one."""
    for kind in sorted(never - set(heuristics.kinds)):
        raise InputError(unknown(f"kind of {heuristics.game.title} move", kind, heuristics.kinds, "`sim strategies`"))
    return reduce(or_, (heuristics.kinds[kind] for kind in never), 0)


def _check_is_rated(heuristics: GameHeuristics) -> None:
    if heuristics.unrated:
        raise InputError(f"heuristic and casual play need {heuristics.unrated}. Until then, use random, mcts or uct.")


def _weights_without(never: frozenset[str], weights: Values, heuristics: GameHeuristics) -> Values:
    """Return the weights of a player who does not plan for these kinds of move."""
    for kind in sorted(never & set(heuristics.presets.never)):
        weights = heuristics.presets.never[kind].applied_to(weights)
    return weights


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
            self.weights.values_for(heuristics.game.name, heuristics.tuned("a file of weights").weights_type)

    def weights_in_force(self, heuristics: GameHeuristics, tables: Record) -> Values:
        return heuristics.weights(tables, self.weights)

    @property
    def files(self) -> Mapping[str, bytes]:
        return {self.weights.toml.path.name: self.weights.content} if self.weights else {}


class HeuristicSpec(WeightedSpec):
    """The spec of `heuristic`, with any noise, style and forbidden kinds of move."""

    summary = "Weighs each move by rules of thumb, without playing ahead. Fast enough for large batches."

    noise: Noise = 0.0
    style: Annotated[str | None, BeforeValidator(as_name), Field(description="A way to play, from the lists below")] = (
        None
    )
    never: Never = frozenset()

    def check(self, heuristics: GameHeuristics) -> None:
        super().check(heuristics)
        _check_is_rated(heuristics)
        if self.style is not None and self.style not in heuristics.presets.styles:
            raise InputError(unknown(f"{heuristics.game.title} style", self.style, heuristics.presets.styles))
        _bits_of(self.never, heuristics)

    def weights_in_force(self, heuristics: GameHeuristics, tables: Record) -> Values:
        weights = super().weights_in_force(heuristics, tables)
        if self.style:
            weights = heuristics.presets.styles[self.style].applied_to(weights)
        return _weights_without(self.never, weights, heuristics)

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        heuristic = new_heuristic(heuristics, heuristics.lookups(tables, self.weights_in_force(heuristics, tables)))
        return make_player(heuristics, heuristic, self.noise, _bits_of(self.never, heuristics))


class CasualSpec(HeuristicSpec):
    """The spec of `casual`, which is the heuristic with noise."""

    summary = f"Knows the game, but often settles for a move that is nearly the best: heuristic:noise={CASUAL_NOISE}."

    noise: Noise = CASUAL_NOISE


class UntrainedSpec(Spec):
    """The spec of `untrained`, which is the heuristic with hand-set weights."""

    summary = "The heuristic with weights that were reasoned from the rules, not fitted by play."

    def check(self, heuristics: GameHeuristics) -> None:
        heuristics.tuned('"untrained"')

    def weights_in_force(self, heuristics: GameHeuristics, tables: Record) -> Values:
        return {**heuristics.weights(tables), **shipped_values(heuristics.tuned().untrained_file)}

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        return make_heuristic(heuristics, heuristics.lookups(tables, self.weights_in_force(heuristics, tables)))


class ExpertSpec(Spec):
    """The spec of `expert`, with any noise and forbidden kinds of move."""

    summary = "A network, trained by self-play, corrects the heuristic. Far stronger, and fast enough for batches."

    net: Net = None
    noise: Noise = 0.0
    never: Never = frozenset()

    def check(self, heuristics: GameHeuristics) -> None:
        heuristics.tuned("the expert")
        _bits_of(self.never, heuristics)
        if self.net:
            self.net.network_for(heuristics)

    def weights_in_force(self, heuristics: GameHeuristics, tables: Record) -> Values:
        return _weights_without(self.never, heuristics.weights(tables), heuristics)

    def network_in_force(self, heuristics: GameHeuristics, tables: Record) -> NetworkFile:
        return self.net or shipped_network(heuristics.expert.network_file(tables))

    def new_expert(self, heuristics: GameHeuristics, tables: Record) -> Expert:
        """Return the network, with the heuristic that it corrects."""
        lookups = portable(heuristics.lookups(tables, self.weights_in_force(heuristics, tables)))
        network = self.network_in_force(heuristics, tables).network_for(heuristics)
        return new_expert(heuristics, tables, lookups, network, _bits_of(self.never, heuristics))

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        return make_player(heuristics, as_heuristic(self.new_expert(heuristics, tables)), self.noise)

    @property
    def effort(self) -> int:
        return EXPERT_EFFORT

    @property
    def files(self) -> Mapping[str, bytes]:
        return {self.net.path.name: self.net.content} if self.net else {}


Rollouts = Annotated[int, Field(ge=1, le=MAX_ROLLOUTS, description="The budget of play-outs for a decision")]
Exploration = Annotated[
    float, Field(ge=0, le=1000, allow_inf_nan=False, description="The pull of less tried moves in the tree, in points")
]


class SearchSpec(WeightedSpec):
    """The spec of `mcts`."""

    summary = "Plays each move out, on guesses at the hidden cards. Far slower. With policy=expert, the strongest."

    rollouts: Rollouts = 64
    policy: Annotated[
        Literal["heuristic", "expert", "random"],
        BeforeValidator(str.lower),
        Field(description="Who plays the play-outs: heuristic, expert or random"),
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
    net: Net = None

    def check(self, heuristics: GameHeuristics) -> None:
        super().check(heuristics)
        if self.net and self.policy != "expert":
            raise InputError("net is for policy=expert. Add that, or remove net.")
        if self.weights and self.policy == "expert":
            raise InputError("the expert was trained with the shipped weights. Remove weights, or policy=expert.")
        if self.policy == "expert":
            self._expert.check(heuristics)

    @property
    def _expert(self) -> ExpertSpec:
        return ExpertSpec.model_construct(net=self.net)

    def network_in_force(self, heuristics: GameHeuristics, tables: Record) -> NetworkFile | None:
        return self._expert.network_in_force(heuristics, tables) if self.policy == "expert" else None

    def make(self, heuristics: GameHeuristics, tables: Record) -> Strategy:
        search = new_search(heuristics, self.rollouts, self.exploration)
        search.prior_rollouts, noise = heuristics.prior_rollouts, heuristics.rival_noise
        search.horizon, search.td_lambda = self.horizon or heuristics.horizon(tables), td_lambda_for(self.rollouts)
        search.rival_visits = heuristics.rival_visits
        if self.policy == "expert":
            search.heuristic, search.evaluate = (
                as_heuristic(self._expert.new_expert(heuristics, tables)),
                cast(Any, evaluate_by_network),
            )
        else:
            lookups = heuristics.lookups(tables, self.weights_in_force(heuristics, tables))
            search.heuristic = new_heuristic(heuristics, lookups)
            if heuristics.tuning:
                search.evaluate = heuristics.tuning.evaluate
        if self.policy == "random" or heuristics.unrated:
            search.policy = search.rival_policy = make_random()
        else:
            search.policy = make_player(heuristics, search.heuristic)
            noise = noise if self.rival_noise is None else self.rival_noise
            search.rival_policy = make_player(heuristics, search.heuristic, noise)
        return strategy_of(choose_by_search, search)

    @property
    def effort(self) -> int:
        return 25 * self.rollouts * (EXPERT_EFFORT if self.policy == "expert" else 1)

    @property
    def files(self) -> Mapping[str, bytes]:
        return {**super().files, **self._expert.files}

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
    "expert": ExpertSpec,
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
