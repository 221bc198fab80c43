"""The built-in strategies and their parameters."""

from collections.abc import Sequence
from pathlib import Path
from typing import Annotated, Literal

from pydantic import Field, ValidationError

from sim.core.errors import InputError, unknown
from sim.core.records import Record
from sim.core.validation import explain
from strategies.contract import Knowledge, Strategy
from strategies.heuristic import make_heuristic
from strategies.parameters import split_parameters
from strategies.search.root import make_search
from strategies.spec import Spec
from strategies.uniform import make_random

MAX_ROLLOUTS = 1_000_000


class RandomSpec(Spec):
    summary = "Picks any legal move. The floor that other strategies are measured from."

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        return make_random()


class HeuristicSpec(Spec):
    summary = "Weighs each move by rules of thumb, without playing ahead. Fast enough for large batches."

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        return make_heuristic(knowledge, parts)


class SearchSpec(Spec):
    summary = "Plays each move out, on guesses at the hidden cards. The strongest, and far slower."

    rollouts: Annotated[int, Field(ge=1, le=MAX_ROLLOUTS, description="Play-outs per decision")] = 64
    policy: Annotated[
        Literal["heuristic", "random"], Field(description="Who plays the play-outs: heuristic or random")
    ] = "heuristic"
    exploration: Annotated[
        float, Field(ge=0, le=1000, allow_inf_nan=False, description="The pull of less tried replies, in points")
    ] = 4.0

    def make(self, knowledge: Knowledge, parts: Record) -> Strategy:
        policy = (RandomSpec() if self.policy == "random" else HeuristicSpec()).make(knowledge, parts)
        return make_search(knowledge, parts, self.rollouts, self.exploration, policy)

    @property
    def effort(self) -> int:
        return 25 * self.rollouts

    @property
    def budget(self) -> tuple[str, int]:
        others = self.model_dump(exclude={"rollouts"}, exclude_defaults=True)
        return ":".join(["mcts", *(f"{key}={value}" for key, value in others.items())]), self.rollouts


STRATEGIES: dict[str, type[Spec]] = {"random": RandomSpec, "heuristic": HeuristicSpec, "mcts": SearchSpec}


def parse_built_in(name: str, parameters: str, folders: Sequence[Path]) -> Spec:
    kind = STRATEGIES[name]
    values = {key.lower(): value.lower() for key, value in split_parameters(parameters).items()}
    for key in values:
        if key not in kind.model_fields:
            raise InputError(unknown(f"parameter of {name}", key, kind.model_fields))
    try:
        return kind.model_validate(values, context=folders)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['loc'][0]}: {explain(fault)}") from None
