"""A trial plays the arms of one design from a position in each of a range of games."""

import copy
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from sim.core.contract.forks import NO_CARD, CardKind, Forks, Pairing
from sim.core.datatypes.records import Record
from sim.run.loops.forks import ARM_CAPACITY
from sim.run.plan import Plan
from sim.studies.cards.arms import Arm, CardSource, Design
from strategies.plugins.spec import PluginSpec
from strategies.spec import Spec


@dataclass(frozen=True)
class ArmGroup:
    """Some of a trial's arms, and the packed tables in whose free places their cards are laid out."""

    tables: Record
    arms: slice
    cards: list[int]


@dataclass(frozen=True)
class Trial:
    """All that a worker needs to value one kind of card: the game, the arms and the strategies."""

    plan: Plan
    printed: CardSource
    forks: Forks
    kind: CardKind
    design: Design
    spec: Spec
    holder: Spec | None = None
    """If given, this strategy plays the forked seat from the fork on."""
    first_deal: int = 0

    @property
    def effort(self) -> int:
        """Return a rough measure of the work in one source game and its forks."""
        others = self.spec.effort * (len(self.plan.line_up) - 1)
        return others + self.spec.effort + (others + (self.holder or self.spec).effort) * self.design.arms_per_position

    @cached_property
    def arm_groups(self) -> list[ArmGroup]:
        """Return the arms in as few groups as the tables have room for."""
        in_play = len(self.kind.rows(self.plan.components))
        capacity = min(ARM_CAPACITY, len(self.kind.records(self.plan.tables)) - in_play)
        parts = (slice(first, first + capacity) for first in range(0, len(self.design.arms), capacity))
        return [self._arm_group(part, self.design.arms[part]) for part in parts]

    @property
    def pairing(self) -> Pairing | None:
        """Return how two cards are put in, if the arms are pairs."""
        return None

    def cards_of(self, group: ArmGroup, deals: range) -> NDArray[np.int64]:
        """Return the two cards that each arm of a group puts into each of these deals. A lone card has no second."""
        return np.tile([[card, NO_CARD] for card in group.cards], (len(deals), 1, 1))

    @property
    def plugins(self) -> list[PluginSpec]:
        """Return those of its strategies that are written in Python."""
        return [spec for spec in (self.spec, self.holder) if isinstance(spec, PluginSpec)]

    @property
    def runs_python(self) -> bool:
        """Return whether a user's code plays, as a strategy or as the game."""
        return bool(self.plugins or self.plan.custom)

    def __getstate__(self) -> dict[str, Any]:
        """A kind holds functions, so it is pickled as its name and its rounds, which a study may have narrowed."""
        state = {field.name: getattr(self, field.name) for field in fields(self)}
        return state | {"kind": (self.kind.name, self.kind.rounds(self.plan.tables))}

    def __setstate__(self, state: dict[str, Any]) -> None:
        name, rounds = state["kind"]
        kind = next(kind for kind in state["forks"].kinds if kind.name == name)
        vars(self).update(state, kind=replace(kind, rounds=lambda _tables: rounds))

    def _arm_group(self, which: slice, arms: Sequence[Arm]) -> ArmGroup:
        components = copy.copy(self.plan.components)
        in_play = len(self.kind.rows(components))
        extra_cards = [arm for arm in arms if arm.spare]
        components.extra_cards = [arm.spare for arm in extra_cards if arm.spare]
        tables = self.plan.game.pack_tables(components)
        number = {arm: in_play + place for place, arm in enumerate(extra_cards)}
        for arm in extra_cards:
            self.kind.records(tables)[number[arm]] = arm.record
        self.forks.declare_extra_cards(tables, len(extra_cards), self.printed.tables)
        return ArmGroup(tables, which, [number.get(arm, NO_CARD) for arm in arms])
