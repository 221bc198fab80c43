"""The columns of the `abilities` table, and which of their words go together."""

from typing import Literal, Self

from pydantic import model_validator

from sim.core.components import Row
from sim.games.dogpark.cells import ACTIONS, Amount, Resource, Reward, check_actions
from sim.games.dogpark.words import RESOURCES


class AbilityRow(Row):
    """`card` in `trigger` or `gives` stands for the resource in the dog's own `trigger` or `gain` column."""

    table = "abilities"
    id: str
    name: str
    when: Literal["placed", "gain", "scout", "occupied", "end"]
    trigger: Literal[Resource, "card"] = ""
    pay: Literal["", "any"] = ""
    pay_count: Amount = 0
    gives: Literal[Reward, "card", "free_landing"]
    amount: Amount = 0
    per: Literal[Resource, "own_breed", "breeds", "walked"] = ""
    cap: Amount = 0

    @model_validator(mode="after")
    def _check_meaning(self) -> Self:
        walking = self.when in ("gain", "scout")
        faults = {
            '`trigger` goes with when = "gain". Set both, or neither.': (self.when == "gain") != bool(self.trigger),
            "`pay` goes with a `pay_count` of 1 or more. Set both, or neither.": bool(self.pay) != bool(self.pay_count),
            'only an ability with when = "placed" can have `pay`. Clear `pay` and `pay_count`.': (
                bool(self.pay) and self.when != "placed"
            ),
            'gives = "free_landing" goes with when = "occupied". Set both, or neither.': (
                (self.when == "occupied") != (self.gives == "free_landing")
            ),
            'an ability with when = "occupied" takes no number. Leave `amount` at 1, and `per` and `cap` blank.': (
                self.when == "occupied" and (self.amount, self.per, self.cap) != (1, "", 0)
            ),
            'an ability with when = "end" can only give "reputation". Change `gives` or `when`.': (
                self.when == "end" and self.gives != "reputation"
            ),
            'resources are assigned to dogs only when = "end". Change `per` or `when`.': (
                self.per in RESOURCES and self.when != "end"
            ),
            'a Swap or a Scout needs when = "gain" or "scout", and a blank `per`. Change those, or `gives`.': (
                self.gives in ACTIONS and (not walking or bool(self.per))
            ),
        }
        for fault, found in faults.items():
            if found:
                raise ValueError(fault)
        check_actions(self.gives, self.amount)
        return self
