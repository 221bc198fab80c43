"""The columns of the `abilities` table, and which of their words go together. See docs/reference/abilities.md."""

from collections.abc import Iterator
from typing import ClassVar, Literal, Self, get_args

from pydantic import model_validator

from sim.core.components import Row
from sim.games.dogpark.model import limits
from sim.games.dogpark.model.vocabulary import RESOURCES
from sim.games.dogpark.tables.cells import ACTIONS, Amount, Resource, Reward, check_actions

InPark = Literal["landing", "occupied", "gain", "scout", "swap"]
"""The moments that can come in every movement."""
WithLead = Literal["placed", "set_out", InPark, "leave", "home_time"]
Moment = Literal["round_start", "acquired", "selection", WithLead, "end"]

OfBreed = Literal[
    "dogs",
    "other_dogs",
    "lead_dogs",
    "other_lead_dogs",
    "home_dogs",
    "walked_dogs",
    "unwalked_dogs",
    "kennel_walked",
    "field_dogs",
]
"""The counts that `breed` narrows."""
Held = Literal["sticks_held", "balls_held", "treats_held", "toys_held", "resources_held", "reputation"]
Count = Literal[
    OfBreed, "own_breed", "breeds", "lead_breeds", "walked", Held, "awards", "walkers_in_park", "walkers_here", "round"
]
Fact = Literal["never_walked", "left_first", "left_last", "first_player"]

OWN_BREED = "own"
"""The word in `breed` that stands for the dog's own breed."""
IN_PARK, WITH_LEAD, OF_BREED, FACTS = get_args(InPark), get_args(WithLead), get_args(OfBreed), get_args(Fact)
KNOWN_AT: dict[str, tuple[str, ...]] = {
    **dict.fromkeys(("lead_dogs", "other_lead_dogs", "home_dogs", "lead_breeds"), ("acquired", *WITH_LEAD)),
    **dict.fromkeys(("left_first", "left_last"), ("leave", "home_time")),
    "walkers_in_park": (*IN_PARK, "leave"),
    "walkers_here": IN_PARK,
    "round": tuple(moment for moment in get_args(Moment) if moment != "end"),
}
"""The words that have a meaning at some moments only."""


class AbilityRow(Row):
    """A dog's ability. In `trigger` or `gives`, `card` stands for the dog's own `trigger` or `gain` column."""

    table = "abilities"
    refers_to: ClassVar = {"breed": "breeds"}
    other_words = (OWN_BREED,)
    id: str
    name: str
    when: Moment
    trigger: Literal[Resource, "card", "any", "reputation"] = ""
    pay: Literal[Resource, "any", "reputation"] = ""
    pay_count: Amount = 0
    gives: Literal[Reward, "card", "walked", "free_landing"]
    amount: Amount = 0
    per: Literal[Resource, Count] = ""
    cap: Amount = 0
    breed: str = ""
    needs: Literal["", Fact, Count] = ""
    at_least: Amount = 0
    at_most: Amount | None = None
    where: Literal["", "lead", "home", "anywhere"] = ""

    @property
    def place(self) -> str:
        """Where the dog must be for the ability to act."""
        return self.where or ("lead" if self.when in WITH_LEAD else "anywhere")

    @property
    def bounds(self) -> tuple[int, int]:
        """The least and the most that the count in `needs` may be. With neither given, it must be at least one."""
        return (self.at_least or 1, limits.MAX_AMOUNT) if self.at_most is None else (self.at_least, self.at_most)

    @property
    def most(self) -> int:
        """The most that one use gives."""
        return min(self.cap or limits.MAX_SCORE, limits.MAX_ACTIONS if self.gives in ACTIONS else limits.MAX_SCORE)

    @model_validator(mode="after")
    def _check_meaning(self) -> Self:
        for fault in (*self._faults_of_moment(), *self._faults_of_counts(), *self._faults_of_need()):
            raise ValueError(fault)
        check_actions(self.gives, self.amount)
        return self

    def _faults_of_moment(self) -> Iterator[str]:
        if (self.when == "gain") != bool(self.trigger):
            yield '`trigger` goes with when = "gain". Set both, or neither.'
        if bool(self.pay) != bool(self.pay_count):
            yield "`pay` goes with a `pay_count` of 1 or more. Set both, or neither."
        if self.gives == "free_landing" and self.when != "occupied":
            yield 'gives = "free_landing" needs when = "occupied". Change `gives` or `when`.'
        if self.gives == "free_landing" and (self.amount, self.per, self.cap, self.pay) != (1, "", 0, ""):
            yield '"free_landing" has no number or price. Make `amount` 1, and `per`, `cap` and `pay` blank.'
        if self.when == "end" and self.gives != "reputation":
            yield 'an ability with when = "end" can only give "reputation". Change `gives` or `when`.'
        if self.when == "end" and self.pay:
            yield (
                'nothing is decided when = "end", so it takes no `pay`. Name a resource in `per` to score for it, '
                'or use when = "home_time" with needs = "round" and `at_least` the last round.'
            )
        if self.when == "placed" and self.place != "lead":
            yield 'a dog that is "placed" is on the Lead. Clear `where`.'
        if self.when not in WITH_LEAD and self.place != "anywhere":
            yield f'the dog is never on the Lead when = "{self.when}". Clear `where`, or change `when`.'

    def _faults_of_counts(self) -> Iterator[str]:
        if self.per in RESOURCES and self.when != "end":
            yield (
                f'per = "{self.per}" counts resources assigned to the dog, which needs when = "end". For those in the '
                f'supply use "{self.per}s_held", and for dogs of a breed use "dogs" with a `breed`.'
            )
        for column, word in (("per", self.per), ("needs", self.needs)):
            if word in KNOWN_AT and self.when not in KNOWN_AT[word]:
                moments = ", ".join(KNOWN_AT[word])
                yield f'"{word}" has no meaning when = "{self.when}". Change `{column}`, or use one of: {moments}.'
        if self.breed and not {self.per, self.needs} & set(OF_BREED):
            yield f"`breed` narrows a count. Clear it, or put in `per` or `needs` one of: {', '.join(OF_BREED)}."

    def _faults_of_need(self) -> Iterator[str]:
        least, most = self.bounds
        if not self.needs and (self.at_least or self.at_most):
            yield "`at_least` and `at_most` bound the count in `needs`. Name one there, or limit a gift with `cap`."
        elif least > most:
            yield f"`at_least` ({least}) is above `at_most` ({most}). Change one, or clear `at_most` for no limit."
        elif self.needs in FACTS and (least > 1 or (least == 0 and most > 0)):
            yield f'"{self.needs}" is true or false. Clear `at_least` and `at_most`; an `at_most` of 0 means "unless".'
        elif self.place == "lead" and (self.needs, most > 0) in (("never_walked", True), ("walked", False)):
            yield 'a dog on the Lead has been walked, so it could never act. Set `where` to "home", or change `needs`.'
        elif most == 0 and self._always_counts_one():
            cure = "Raise or clear `at_most`."
            if self.needs in ("dogs", "own_breed", "lead_dogs"):
                others = "other_lead_dogs" if self.needs == "lead_dogs" else "other_dogs"
                cure = f'To leave the dog out, use "{others}", with "{OWN_BREED}" in `breed` for its own breed.'
            yield f'"{self.needs}" is at least 1 here, so with an `at_most` of 0 it could never act. {cure}'
        elif (self.when, self.needs, most) == ("round_start", "round", 1):
            yield "nobody has a dog at the start of round 1, so it could never act. Raise `at_most`, or change `when`."

    def _always_counts_one(self) -> bool:
        """Say whether the count in `needs` is always at least one, by the dog itself or by what its moment implies."""
        certain = {"dogs", "own_breed", "breeds", "round"}
        if self.place == "lead":
            certain |= {"lead_dogs", "lead_breeds", "walked_dogs", "kennel_walked"}
        if self.place == "home":
            certain |= {"home_dogs"}
        if self.when == "occupied":
            certain |= {"walkers_here", "walkers_in_park"}
        return self.needs in certain and (self.needs not in OF_BREED or self.breed in ("", OWN_BREED))
