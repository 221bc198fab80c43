"""The built-in strategies and their parameters."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, InstanceOf, ValidationError, ValidationInfo

from sim.core.errors import InputError, unknown
from sim.core.records import Record
from sim.core.validation import as_name, explain
from strategies.contract import Knowledge, Strategy, strategy_of
from strategies.heuristic import make_heuristic, new_heuristic
from strategies.parameters import find_file, split_parameters
from strategies.quirks import make_quirky
from strategies.search.memory import new_search
from strategies.search.rollout import patience_for
from strategies.search.root import choose_by_search
from strategies.search.uct import make_uct
from strategies.spec import Spec
from strategies.uniform import make_random
from strategies.weights import Values, WeightsFile, shipped_values

MAX_ROLLOUTS = 1_000_000
MAX_HORIZON = 100
CASUAL_NOISE = 0.25


def _weights_file(written: str, info: ValidationInfo) -> WeightsFile:
    return WeightsFile.read(find_file(written, info.context or [Path()]))


def _kinds(written: str) -> list[str]:
    return [re.sub(r"[\s-]+", "_", kind.strip()) for kind in re.split("[+,]", written.lower())]


class RandomSpec(Spec):
    summary = "Picks any legal move. The floor that other strategies are measured from."

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        return make_random()


class WeighedSpec(Spec):
    """A strategy that plays by the heuristic's weights."""

    weights: Annotated[
        InstanceOf[WeightsFile] | None,
        BeforeValidator(_weights_file),
        Field(description="A file from `sim train`, in place of the shipped weights"),
    ] = None

    def check(self, knowledge: Knowledge) -> None:
        if self.weights:
            self.weights.values_for(knowledge.game.name, knowledge.weights_type)

    def weights_in_force(self, knowledge: Knowledge, parts: Record) -> Values:
        return knowledge.weights(parts, self.weights)

    @property
    def files(self) -> Mapping[str, bytes]:
        return {self.weights.toml.path.name: self.weights.content} if self.weights else {}


class HeuristicSpec(WeighedSpec):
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

    def check(self, knowledge: Knowledge) -> None:
        super().check(knowledge)
        if self.style is not None and self.style not in knowledge.habits.styles:
            raise InputError(unknown(f"{knowledge.game.title} style", self.style, knowledge.habits.styles))
        for kind in sorted(self.never - set(knowledge.kinds)):
            raise InputError(unknown(f"kind of {knowledge.game.title} move", kind, knowledge.kinds, "`sim strategies`"))

    def weights_in_force(self, knowledge: Knowledge, parts: Record) -> Values:
        weights, habits = super().weights_in_force(knowledge, parts), knowledge.habits
        if self.style:
            weights = habits.styles[self.style].applied_to(weights)
        for kind in sorted(self.never):
            weights = habits.never[kind].applied_to(weights) if kind in habits.never else weights
        return weights

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        never = 0
        for kind in self.never:
            never |= knowledge.kinds[kind]
        mind = knowledge.mind(parts, self.weights_in_force(knowledge, parts))
        return (
            make_quirky(knowledge, mind, self.noise, never) if self.noise or never else make_heuristic(knowledge, mind)
        )


class CasualSpec(HeuristicSpec):
    summary = f"Knows the game, but often settles for a move that is nearly the best: heuristic:noise={CASUAL_NOISE}."

    noise: Annotated[float, HeuristicSpec.model_fields["noise"]] = CASUAL_NOISE


class UntrainedSpec(Spec):
    summary = "The heuristic with weights that were reasoned from the rules, not fitted by play. A second opinion."

    def weights_in_force(self, knowledge: Knowledge, parts: Record) -> Values:
        return {**knowledge.weights(parts), **shipped_values(knowledge.untrained_file)}

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        return make_heuristic(knowledge, knowledge.mind(parts, self.weights_in_force(knowledge, parts)))


Rollouts = Annotated[int, Field(ge=1, le=MAX_ROLLOUTS, description="The budget of play-outs for a decision")]
Exploration = Annotated[
    float, Field(ge=0, le=1000, allow_inf_nan=False, description="The pull of less tried moves in the tree, in points")
]


class SearchSpec(WeighedSpec):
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

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        mind = knowledge.mind(parts, self.weights_in_force(knowledge, parts))
        search = new_search(knowledge, self.rollouts, self.exploration)
        search.guide, search.appraise = new_heuristic(knowledge, mind), knowledge.appraise
        search.prior_rollouts = knowledge.prior_rollouts
        search.horizon, search.patience = self.horizon or knowledge.horizon(parts), patience_for(self.rollouts)
        if self.policy == "random":
            search.policy = search.rival_policy = make_random()
        else:
            search.policy = make_heuristic(knowledge, mind)
            noise = knowledge.rival_noise if self.rival_noise is None else self.rival_noise
            search.rival_policy = make_quirky(knowledge, mind, noise, 0)
        return strategy_of(choose_by_search, search)

    @property
    def effort(self) -> int:
        return 25 * self.rollouts

    @property
    def budget(self) -> tuple[str, int]:
        return _family("mcts", self), self.rollouts


class UctSpec(Spec):
    summary = "Textbook tree search with random play-outs, and no knowledge of good play. A baseline for mcts."

    rollouts: Rollouts = 256
    exploration: Exploration = 10.0

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        return make_uct(knowledge, self.rollouts, self.exploration)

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


def parse_built_in(name: str, parameters: str, folders: Sequence[Path]) -> Spec:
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
