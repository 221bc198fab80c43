"""What `sim suggest` may change: a seat's head start, and the numbers on each kind of card."""

from collections.abc import Iterator

from sim.core.components import Components
from sim.core.contract.edits import EditableNumber, HeadStart
from sim.games.dogpark.model.vocabulary import RESOURCES
from sim.games.dogpark.tables import rows
from sim.games.dogpark.tables.ability_row import FACTS

HEAD_STARTS = (
    *(HeadStart(kind, kind.title(), f"{kind.title()}s") for kind in RESOURCES),
    HeadStart("reputation", "Reputation", "Reputation"),
    HeadStart("points", "point", "points"),
)


def of_dog(components: Components, dog: rows.DogRow) -> Iterator[EditableNumber]:
    """Yield the editable numbers of a dog and of its ability."""
    for kind in RESOURCES:
        yield EditableNumber(dog, [kind], f"{kind.title()} cost", helps=False)
    for ability in (row for row in components.rows(rows.AbilityRow) if row.id == dog.ability):
        yield EditableNumber(ability, ["amount"], f"{ability.name}'s amount", helps=True, least=1)
        if ability.per:
            yield EditableNumber(ability, ["cap"], f"{ability.name}'s cap", helps=True, least=1, is_cap=True)
        if ability.pay:
            yield EditableNumber(ability, ["pay_count"], f"{ability.name}'s price", helps=False, least=1)
        if ability.at_least and ability.needs not in FACTS:
            yield EditableNumber(ability, ["at_least"], f"the number that {ability.name} needs", helps=False, least=1)


def of_objective(components: Components, objective: rows.ObjectiveRow) -> Iterator[EditableNumber]:
    """Yield the editable numbers of an Objective."""
    yield EditableNumber(objective, ["points"], "Reputation", helps=True, least=1)
    need = "need_4p" if components.players >= 4 and objective.need_4p is not None else "need"
    yield EditableNumber(objective, [need], "number needed", helps=False, least=1)
