"""The cards furthest from fair, and the edits to try on each."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import polars as pl

from analysis.suggest import unfair_cards
from analysis.suggest_logs import group_of
from sim.core.components import Change, Components, Spare
from sim.core.edits import Edit, small_edits
from sim.core.errors import InputError
from sim.studies.cards.arms import Arm
from sim.studies.cards.plan import CardsPlan, KindPlan


@dataclass(eq=False)
class Candidate:
    edit: Edit
    arm: Arm
    """Its target, once edited."""
    changed: dict[str, Arm]
    """Every card that it changes, by id."""


@dataclass(eq=False)
class Target:
    """A card to repair, with any others that are identical in play."""

    kind: KindPlan
    cards: list[str]
    arm: Arm
    is_weak: bool
    early: bool = False
    """Whether it is judged by the first round alone."""
    candidates: list[Candidate] = field(default_factory=list)
    finalists: list[Candidate] = field(default_factory=list)
    decision: str | None = None
    edit: Candidate | None = None
    """The one that was chosen or, if none works, the nearest."""

    @property
    def group(self) -> str:
        return group_of(self.kind.kind.name, self.early)


def changes_of(edits: Sequence[Edit]) -> list[Change]:
    return [Change(key, value, "sim suggest") for edit in edits for key, value in edit.cells.items()]


def find_targets(plan: CardsPlan, tables: dict[str, pl.DataFrame], against: dict[str, str]) -> list[Target]:
    """From the tables of a card study. The designer's own cards come first, and then the furthest from fair.

    The strong and the weak of each kind take turns, or a deck that is all too dear would take every place.
    """
    kinds = {each.kind.name: each for each in plan.kinds}
    twins = unfair_cards(tables, against).group_by("kind", "same_as", "early", maintain_order=True)
    turns: Counter[tuple[str, bool]] = Counter()
    places = {}
    for kind, name, early, cards, value in twins.agg("card", pl.first("value")).rows():
        arm = next(arm for arm in kinds[kind].arms if arm.name == name)
        turns[kind, value < 0] += bool(arm.printed)
        places[Target(kinds[kind], cards, arm, value < 0, early)] = turns[kind, value < 0] if arm.printed else 0
    return sorted(places, key=places.__getitem__)


class Workshop:
    """Makes the edited forms of one kind's cards. Forms that are identical in play are one arm."""

    def __init__(self, plan: CardsPlan, kind_plan: KindPlan) -> None:
        self.plan, self.kind, self.arms = plan.plan, kind_plan.kind, list(kind_plan.arms)
        self.arm_of = {card: arm for arm in self.arms for card in arm.cards}
        """Each card as it is now."""
        self._by_likeness = {(arm.deck, self.kind.likeness(arm.record)): arm for arm in self.arms if arm.record}

    def candidates(self, target: Target) -> list[Candidate]:
        """Edits that the game would refuse are left out."""
        found = []
        for edit in self._edits(target):
            try:
                changed = self._changed_by(edit, self.plan.components.with_changes(changes_of([edit])))
            except InputError:
                continue
            if target.cards[0] in changed:
                found.append(Candidate(edit, changed[target.cards[0]], changed))
        return sorted(found, key=lambda candidate: candidate.edit.size)

    def _edits(self, target: Target) -> Iterator[Edit]:
        """Twins are edited alike."""
        components = self.plan.components
        rows = {row.key: row for row in self.kind.rows(components)}
        dials = [list(self.kind.dials(components, rows[card])) for card in target.cards]
        twins = [own for own in dials if [dial.label for dial in own] == [dial.label for dial in dials[0]]]
        for alike in zip(*(small_edits(own, target.is_weak) for own in twins), strict=False):
            cells = {key: value for edit in alike for key, value in edit.cells.items()}
            yield Edit(cells, alike[0].size, alike[0].text)

    def _changed_by(self, edit: Edit, components: Components) -> dict[str, Arm]:
        changed = {}
        shelf = self.kind.shelf(self.plan.game.build_parts(components))
        for row, record in zip(self.kind.rows(components), shelf, strict=False):
            deck = self.kind.deck(row)
            likeness = deck, self.kind.likeness(record)
            if likeness not in self._by_likeness:
                own = type(record).from_buffer_copy(record)  # or it would keep all the parts in memory
                self.arms.append(Arm(f"{row.key} ({edit.text})", deck, Spare(components, row), own))
                self._by_likeness[likeness] = self.arms[-1]
            if self._by_likeness[likeness] is not self.arm_of[row.key]:
                changed[row.key] = self._by_likeness[likeness]
        return changed
