"""Finding the cards that are furthest from fair, and the edits to try on each."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import polars as pl

from analysis.format.suggest import EDIT, Decision, group_of
from analysis.suggest.tables import unfair_cards
from sim.core.components import Change, Components, ExtraCard
from sim.core.components.fault_sources import cell_key
from sim.core.contract.edits import Edit, EditableNumber, single_edits, small_edits
from sim.core.contract.forks import CardKind
from sim.core.errors import InputError
from sim.studies.cards.arms import Arm
from sim.studies.cards.plan import CardsPlan, KindPlan


@dataclass(eq=False)
class Candidate:
    """An edit that may repair a target."""

    edit: Edit
    arm: Arm
    """This is the target's arm once it is edited."""
    changed: dict[str, Arm]
    """This gives the new arm of every card that the edit changes, by id."""


@dataclass(eq=False)
class Target:
    """A card to repair, with any others that are identical in play."""

    kind: KindPlan
    cards: list[str]
    arm: Arm
    is_weak: bool
    early: bool = False
    """This says whether it is judged by the first round alone."""
    candidates: list[Candidate] = field(default_factory=list)
    finalists: list[Candidate] = field(default_factory=list)
    decision: Decision | None = None
    edit: Candidate | None = None
    """This is the edit that was chosen or, if none works, the nearest."""

    @property
    def group(self) -> str:
        """Return the name of the group whose trials the target shares."""
        return group_of(self.kind.kind.name, self.early)

    @property
    def fix(self) -> Candidate | None:
        """Return the edit that was chosen for this target's own sake, if any."""
        return self.edit if self.decision == EDIT else None

    def alone_is_changed_by(self, candidate: Candidate) -> bool:
        """Return whether the edit changes no card but the target's."""
        return set(candidate.changed) <= set(self.cards)


def changes_of(edits: Sequence[Edit]) -> list[Change]:
    """Return the edits as changes to a config."""
    return [Change(key, value, "sim suggest") for edit in edits for key, value in edit.cells.items()]


def find_targets(plan: CardsPlan, tables: dict[str, pl.DataFrame], against: dict[str, str]) -> list[Target]:
    """Return the unfair cards in a card study's tables: the designer's own first, and then the furthest from fair.

    The strong and the weak of each kind take turns, or a deck that is all too dear would take every place.
    """
    kinds = {each.kind.name: each for each in plan.kinds}
    twins = unfair_cards(tables, against).group_by("kind", "same_as", "early", maintain_order=True)
    turns: Counter[tuple[str, bool]] = Counter()
    places = {}
    for kind, name, early, cards, value in twins.agg("card", pl.first("value")).rows():
        arm = next(arm for arm in kinds[kind].arms if arm.name == name)
        is_own = _is_the_designers(plan.plan.components, kinds[kind].kind, cards)
        turns[kind, value < 0] += not is_own
        places[Target(kinds[kind], cards, arm, value < 0, early)] = 0 if is_own else turns[kind, value < 0]
    return sorted(places, key=places.__getitem__)


def _is_the_designers(components: Components, kind: CardKind, cards: Sequence[str]) -> bool:
    """Return whether a sheet or `[set]` made or changed one of these cards, or a row that holds its numbers."""
    own = [row for row in kind.rows(components) if row.key in cards]
    rows = [*own, *(number.row for row in own for number in kind.editable_numbers(components, row))]
    by_variant = {key for key, change in components.changes.items() if change.by_variant}
    keys = {cell_key(row.table, row.key, column) for row in rows for column in type(row).model_fields}
    return any(map(components.is_edited, keys - by_variant))


class CandidateMaker:
    """Makes the edited forms of one kind's cards. Forms that are identical in play are one arm."""

    def __init__(self, plan: CardsPlan, kind_plan: KindPlan) -> None:
        self.plan, self.kind, self.arms = plan.plan, kind_plan.kind, list(kind_plan.arms)
        self.arm_of = {card: arm for arm in self.arms for card in arm.cards}
        """This gives each card's arm before any edit."""
        self._by_identity = {(arm.deck, self.kind.identity(arm.record)): arm for arm in self.arms if arm.record}

    def candidates(self, target: Target) -> list[Candidate]:
        """Return the small edits that move a target towards fair."""
        return self._candidates_for(target, self._edits(target, small_edits, target.is_weak))

    def building_on(self, target: Target, starts: Mapping[Candidate, bool]) -> list[Candidate]:
        """Return each start with a second number moved, to make it stronger or weaker. None changes another card."""
        singles = {stronger: self._edits(target, single_edits, stronger) for stronger in (True, False)}
        edits = {
            frozenset({**start.edit.cells, **second.cells}.items()): start.edit.combined_with(second)
            for start, stronger in starts.items()
            if start.edit in singles[target.is_weak]
            for second in singles[stronger]
            if second.cells.keys().isdisjoint(start.edit.cells)
        }
        tried = {frozenset(each.edit.cells.items()) for each in target.candidates}
        made = self._candidates_for(target, [edit for cells, edit in edits.items() if cells not in tried])
        return [each for each in made if target.alone_is_changed_by(each)]

    def _candidates_for(self, target: Target, edits: Sequence[Edit]) -> list[Candidate]:
        """Return the edits as candidates, smallest first. Those that the game would refuse are left out."""
        found = []
        for edit in edits:
            try:
                changed = self._changed_by(edit, self.plan.components.with_changes(changes_of([edit])))
            except InputError:
                continue
            if target.cards[0] in changed:
                found.append(Candidate(edit, changed[target.cards[0]], changed))
        return sorted(found, key=lambda candidate: candidate.edit.size)

    def _edits(
        self, target: Target, edits_of: Callable[[list[EditableNumber], bool], Iterable[Edit]], stronger: bool
    ) -> list[Edit]:
        """Return the edits that `edits_of` makes of the target's numbers. Identical cards are edited alike."""
        components = self.plan.components
        rows = {row.key: row for row in self.kind.rows(components)}
        numbers = [list(self.kind.editable_numbers(components, rows[card])) for card in target.cards]
        twins = [own for own in numbers if [number.label for number in own] == [number.label for number in numbers[0]]]
        return [
            replace(alike[0], cells={key: value for edit in alike for key, value in edit.cells.items()})
            for alike in zip(*(edits_of(own, stronger) for own in twins), strict=False)
        ]

    def _changed_by(self, edit: Edit, components: Components) -> dict[str, Arm]:
        changed = {}
        records = self.kind.records(self.plan.game.pack_tables(components))
        for row, record in zip(self.kind.rows(components), records, strict=False):
            deck = self.kind.deck(row)
            identity = deck, self.kind.identity(record)
            if identity not in self._by_identity:
                own = type(record).from_buffer_copy(record)  # or it would keep all the packed tables in memory
                self.arms.append(Arm(f"{row.key} ({edit.text})", deck, ExtraCard(components, row), own))
                self._by_identity[identity] = self.arms[-1]
            if self._by_identity[identity] is not self.arm_of[row.key]:
                changed[row.key] = self._by_identity[identity]
        return changed
