"""The built-in strategies and their parameters."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import BeforeValidator, Field, InstanceOf, ValidationError, ValidationInfo

from sim.core.errors import InputError, unknown
from sim.core.records import Record
from sim.core.validation import explain
from strategies.contract import Knowledge, Strategy
from strategies.heuristic import make_heuristic
from strategies.parameters import find_file, split_parameters
from strategies.quirks import make_quirky
from strategies.search.root import make_search
from strategies.spec import Spec
from strategies.uniform import make_random
from strategies.weights import WeightsFile

MAX_ROLLOUTS = 1_000_000
CASUAL_NOISE = 0.25


def _weights_file(written: str, info: ValidationInfo) -> WeightsFile:
    return WeightsFile.read(find_file(written, info.context or [Path()]))


def _style(written: str) -> str:
    """Reads Award Hunter as award-hunter."""
    return re.sub(r"[\s_]+", "-", written.lower())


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

    @property
    def files(self) -> Mapping[str, bytes]:
        return {self.weights.toml.path.name: self.weights.content} if self.weights else {}


class HeuristicSpec(WeighedSpec):
    summary = "Weighs each move by rules of thumb, without playing ahead. Fast enough for large batches."

    noise: Annotated[
        float, Field(ge=0, le=1, allow_inf_nan=False, description="The chance of a near-best move in place of the best")
    ] = 0.0
    style: Annotated[str | None, BeforeValidator(_style), Field(description="A way to play, from the lists below")] = (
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
            problem = unknown(f"kind of {knowledge.game.title} move", kind, knowledge.kinds).partition(" `sim rules")[0]
            raise InputError(f"{problem} `sim strategies` lists them all.")

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        weights, habits, never = knowledge.weights(parts, self.weights), knowledge.habits, 0
        if self.style:
            weights = habits.styles[self.style].applied_to(weights)
        for kind in sorted(self.never):
            never |= knowledge.kinds[kind]
            weights = habits.never[kind].applied_to(weights) if kind in habits.never else weights
        mind = knowledge.mind(parts, weights)
        return (
            make_quirky(knowledge, mind, self.noise, never) if self.noise or never else make_heuristic(knowledge, mind)
        )


class CasualSpec(HeuristicSpec):
    summary = f"Knows the game, but often settles for a move that is nearly the best: heuristic:noise={CASUAL_NOISE}."

    noise: Annotated[float, HeuristicSpec.model_fields["noise"]] = CASUAL_NOISE


class SearchSpec(WeighedSpec):
    summary = "Plays each move out, on guesses at the hidden cards. The strongest, and far slower."

    rollouts: Annotated[int, Field(ge=1, le=MAX_ROLLOUTS, description="Play-outs per decision")] = 64
    policy: Annotated[
        Literal["heuristic", "random"],
        BeforeValidator(str.lower),
        Field(description="Who plays the play-outs: heuristic or random"),
    ] = "heuristic"
    exploration: Annotated[
        float, Field(ge=0, le=1000, allow_inf_nan=False, description="The pull of less tried replies, in points")
    ] = 4.0

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        mind = knowledge.mind(parts, knowledge.weights(parts, self.weights))
        policy = make_random() if self.policy == "random" else make_heuristic(knowledge, mind)
        return make_search(knowledge, mind, self.rollouts, self.exploration, policy)

    @property
    def effort(self) -> int:
        return 25 * self.rollouts

    @property
    def budget(self) -> tuple[str, int]:
        others = self.model_dump(exclude={"rollouts", "weights"}, exclude_defaults=True)
        others |= {"weights": self.weights.toml.path} if self.weights else {}
        return ":".join(["mcts", *(f"{key}={value}" for key, value in others.items())]), self.rollouts


STRATEGIES: dict[str, type[Spec]] = {
    "random": RandomSpec,
    "casual": CasualSpec,
    "heuristic": HeuristicSpec,
    "mcts": SearchSpec,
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
