"""The strategies by name, and the reading of `name:parameter=value,...`."""

import re
from abc import abstractmethod
from typing import Annotated, ClassVar, Literal

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from sim.core.errors import InputError, unknown
from sim.core.records import Record
from sim.core.validation import explain
from strategies.contract import Knowledge, Strategy
from strategies.heuristic import make_heuristic
from strategies.search.root import make_search
from strategies.uniform import make_random

MAX_ROLLOUTS = 1_000_000


class Spec(BaseModel):
    """A strategy with its parameters. Two equal specs play alike."""

    model_config = ConfigDict(frozen=True, extra="forbid", defer_build=True)
    summary: ClassVar[str]

    @abstractmethod
    def make(self, knowledge: Knowledge, parts: Record) -> Strategy: ...

    @property
    def effort(self) -> int:
        """Roughly how many quick games could be played in the time that this takes over one."""
        return 1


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
        policy = STRATEGIES[self.policy]().make(knowledge, parts)
        return make_search(knowledge, parts, self.rollouts, self.exploration, policy)

    @property
    def effort(self) -> int:
        return 25 * self.rollouts


STRATEGIES: dict[str, type[Spec]] = {"random": RandomSpec, "heuristic": HeuristicSpec, "mcts": SearchSpec}


def parse_strategy(text: str) -> Spec:
    name, *settings = (part.strip() for part in re.split("[:,]", text))
    kind = STRATEGIES.get(name.lower())
    if kind is None:
        raise InputError(unknown("strategy", name, STRATEGIES))
    values: dict[str, str] = {}
    for setting in filter(None, settings):
        key, equals, value = (part.strip().lower() for part in setting.partition("="))
        if not equals:
            raise InputError(f'"{setting}" has no value. Write parameters as in "mcts:rollouts=64".')
        if key not in kind.model_fields:
            raise InputError(unknown(f"parameter of {name}", key, kind.model_fields))
        if key in values:
            raise InputError(f'"{key}" is given twice. Keep one.')
        values[key] = value
    try:
        return kind(**values)
    except ValidationError as error:
        fault = error.errors()[0]
        raise InputError(f"{fault['loc'][0]}: {explain(fault)}") from None
