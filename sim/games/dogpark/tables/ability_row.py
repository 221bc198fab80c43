"""The columns of the `abilities` table, and which of their words go together. See docs/reference/abilities.md."""

import re
from collections.abc import Iterator
from typing import Annotated, ClassVar, Literal, Self, get_args

from pydantic import Field, field_validator, model_validator

from sim.core.components import Row
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.vocabulary import RESOURCES
from sim.games.dogpark.tables.cells import ACTIONS, Amount, Resource, Reward, check_actions
from sim.games.dogpark.tables.conditions import BREED_COLUMNS, CONDITION_COLUMNS, Need, all_needs, needs_of
from sim.games.dogpark.tables.words import (
    ASSIGNED,
    KNOWN_AT,
    OF_BREED,
    OTHER_SPACES,
    OWN_BREED,
    UNNUMBERED,
    WITH_LEAD,
    Assigned,
    Count,
    Fact,
    Moment,
    Unnumbered,
)

ONLY_AT = {"free_landing": ("occupied",), "next_dog_free": ("placed",)} | dict.fromkeys(
    OTHER_SPACES, ("landing", "occupied")
)
"""The moments at which each of these gains can be given."""


class AbilityRow(Row):
    """A dog's ability, or a further row of one.

    `card` stands for the dog's own `gain` column in `gives`, and for its `trigger` column anywhere else.
    """

    table = "abilities"
    refers_to: ClassVar = BREED_COLUMNS | {"part_of": "abilities"}
    other_words = (OWN_BREED,)
    rare_columns = (
        "when_2",
        "when_3",
        "every",
        "range",
        "part_of",
        *(name for name in CONDITION_COLUMNS if name[-1].isdigit()),
    )
    id: str
    name: str
    when: Moment
    trigger: Literal[Resource, "card", "any", "reputation"] = ""
    pay: Literal[Resource, "any", "reputation"] = ""
    pay_count: Amount = 0
    gives: Literal[Reward, "card", "walked", Unnumbered]
    amount: Amount = 0
    per: Literal["", Assigned, Count] = ""
    cap: Amount = 0
    breed: str = ""
    needs: Literal["", Fact, Count, Assigned] = ""
    at_least: Amount = 0
    at_most: Amount | None = None
    where: Literal["", "lead", "home", "anywhere"] = ""
    every: Amount = 0
    range: Annotated[int, Field(ge=0, le=limits.MAX_STEPS)] = 0
    part_of: str = ""
    when_2: Literal["", Moment] = ""
    when_3: Literal["", Moment] = ""
    needs_2: Literal["", Fact, Count, Assigned] = ""
    at_least_2: Amount = 0
    at_most_2: Amount | None = None
    breed_2: str = ""
    needs_3: Literal["", Fact, Count, Assigned] = ""
    at_least_3: Amount = 0
    at_most_3: Amount | None = None
    breed_3: str = ""

    @property
    def moments(self) -> list[str]:
        """The moments at which the row acts."""
        return [when for when in (self.when, self.when_2, self.when_3) if when]

    @property
    def place(self) -> str:
        """Where the dog must be for the row to act."""
        return self.where or ("lead" if self.when in WITH_LEAD else "anywhere")

    @property
    def most(self) -> int:
        """The most that one use gives."""
        return min(self.cap or limits.MAX_SCORE, limits.MAX_ACTIONS if self.gives in ACTIONS else limits.MAX_SCORE)

    @property
    def reads_trigger(self) -> bool:
        """Whether the row uses the resource in its dog's `trigger` column."""
        return "card" in (self.trigger, self.per, self.needs, self.needs_2, self.needs_3)

    @field_validator("when", "needs", mode="before")
    @classmethod
    def _check_one_word(cls, cell: object) -> object:
        words = re.split(r"\s*(?:[,;/+&]|\bor\b|\band\b)\s*|\s+", str(cell).lower())
        for column, known in (("when", get_args(Moment)), ("needs", (*get_args(Fact), *get_args(Count), *ASSIGNED))):
            if sum(word in known for word in words) > 1:
                raise ValueError(f"a cell holds one word. Put the others in columns `{column}_2` and `{column}_3`.")
        return cell

    @model_validator(mode="after")
    def _check_meaning(self) -> Self:
        for fault in (*self._faults_of_moments(), *self._faults_of_gain(), *self._faults_of_counts()):
            raise ValueError(fault)
        for need in all_needs(self):
            for fault in (*need.faults(None if need.suffix else self.per), *self._faults_of_need(need)):
                raise ValueError(fault)
        check_actions(self.gives, self.amount)
        return self

    def _faults_of_moments(self) -> Iterator[str]:
        moments = self.moments
        if ("gain" in moments) != bool(self.trigger):
            yield '`trigger` goes with when = "gain". Set both, or neither.'
        if len(set(moments)) < len(moments):
            yield "a moment is named twice. Clear `when_2` or `when_3`."
        if "end" in moments and len(moments) > 1:
            yield '"end" goes with no other moment. Give it a row of its own, and join the rows with `part_of`.'
        if not self.where and len({when in WITH_LEAD for when in moments}) > 1:
            yield (
                'there is no Lead at some of these moments. Set `where` to "anywhere", or give each moment a row of '
                "its own, and join the rows with `part_of`."
            )
        if "placed" in moments and (self.place == "home" or (self.place != "lead" and len(moments) == 1)):
            yield 'a dog that is "placed" is on the Lead. Clear `where`.'
        for when in moments:
            if when not in WITH_LEAD and self.place != "anywhere":
                yield f'the dog is never on the Lead when = "{when}". Clear `where`, or change `when`.'

    def _faults_of_gain(self) -> Iterator[str]:
        if bool(self.pay) != bool(self.pay_count):
            yield "`pay` goes with a `pay_count` of 1 or more. Set both, or neither."
        if self.gives in ONLY_AT and (self.when not in ONLY_AT[self.gives] or len(self.moments) > 1):
            moments = " or ".join(f'"{when}"' for when in ONLY_AT[self.gives])
            yield f'gives = "{self.gives}" needs when = {moments}, and no other moment. Change `gives` or `when`.'
        if self.gives == "free_landing" and (self.amount, self.per, self.cap, self.pay) != (1, "", 0, ""):
            yield '"free_landing" has no number or price. Make `amount` 1, and `per`, `cap` and `pay` blank.'
        if self.gives in UNNUMBERED and (self.amount, self.per, self.cap) != (1, "", 0):
            yield f'"{self.gives}" has no number. Make `amount` 1, and `per` and `cap` blank.'
        if (self.gives in OTHER_SPACES) != bool(self.range):
            yield '`range` goes with gives = "space_ahead" or "occupied_space_ahead". Set both, or neither.'
        if self.when == "end" and self.gives != "reputation":
            yield 'an ability with when = "end" can only give "reputation". Change `gives` or `when`.'
        if self.when == "end" and self.pay:
            yield (
                'nothing is decided when = "end", so it takes no `pay`. Name a resource in `per` to score for it, '
                'or use when = "home_time" with needs = "round" and `at_least` the last round.'
            )

    def _faults_of_counts(self) -> Iterator[str]:
        counts = {"per": self.per} | {f"needs{need.suffix}": need.needs for need in needs_of(self)}
        for column, word in counts.items():
            if word in ASSIGNED and self.when != "end":
                held = f"{word}s_held" if word in RESOURCES else "resources_held"
                yield (
                    f'{column} = "{word}" counts resources assigned to the dog, which needs when = "end". For those in '
                    f'the supply use "{held}", and for dogs of a breed use "dogs" with a `breed`.'
                )
            for when in self.moments:
                if word in KNOWN_AT and when not in KNOWN_AT[word]:
                    moments = ", ".join(KNOWN_AT[word])
                    yield f'"{word}" has no meaning when = "{when}". Change `{column}`, or use one of: {moments}.'
        if self.every > 1 and not self.per:
            yield "`every` is how many of the count in `per` earn the `amount`. Name a count there, or clear `every`."
        assigned = [need for need in needs_of(self) if need.needs in ASSIGNED]
        if len(assigned) > 1 or (assigned and (self.per or assigned[0].at_most is not None)):
            yield (
                "a condition on assigned resources earns the `amount` once, for at least so many of them. Keep one "
                f"such condition, and clear `per` and `at_most{assigned[0].suffix}`."
            )

    def _faults_of_need(self, need: Need) -> Iterator[str]:
        most, at_most = need.bounds[1], f"`at_most{need.suffix}`"
        is_on_lead = self.place == "lead"
        if is_on_lead and (need.needs, most > 0) in (("never_walked", True), ("walked", False)):
            yield (
                'a dog on the Lead has been walked, so it could never act. Set `where` to "home", or change '
                f"`needs{need.suffix}`."
            )
        elif most == 0 and self._always_counts_one(need):
            cure = f"Raise or clear {at_most}."
            if need.needs in ("dogs", "own_breed", "lead_dogs"):
                others = "other_lead_dogs" if need.needs == "lead_dogs" else "other_dogs"
                cure = f'To leave the dog out, use "{others}", with "own" in `breed{need.suffix}` for its own breed.'
            yield f'"{need.needs}" is at least 1 here, so with an {at_most} of 0 it could never act. {cure}'
        elif (self.moments, need.needs, most) == (["round_start"], "round", 1):
            yield f"nobody has a dog at the start of round 1, so it could never act. Raise {at_most}, or change `when`."

    def _always_counts_one(self, need: Need) -> bool:
        """Say whether a condition's count is always at least one, by the dog itself or by what its moment implies."""
        certain = {"dogs", "own_breed", "breeds", "round"}
        if self.place == "lead":
            certain |= {"lead_dogs", "lead_breeds", "walked_dogs", "kennel_walked"}
        if self.place == "home":
            certain |= {"home_dogs"}
        if self.moments == ["occupied"]:
            certain |= {"walkers_here", "walkers_in_park"}
        return need.needs in certain and (need.needs not in OF_BREED or need.breed in ("", OWN_BREED))
