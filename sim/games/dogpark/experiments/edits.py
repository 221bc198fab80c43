"""What `sim suggest` may change: a seat's head start, and the numbers on each kind of card."""

from collections.abc import Iterator

from sim.core.components import Components
from sim.core.contract.edits import EditableNumber, HeadStart
from sim.games.dogpark.model.vocabulary import RESOURCES
from sim.games.dogpark.tables import in_play, rows
from sim.games.dogpark.tables.conditions import needs_of
from sim.games.dogpark.tables.words import FACTS, UNNUMBERED

HEAD_STARTS = (
    *(HeadStart(kind, kind.title(), f"{kind.title()}s") for kind in RESOURCES),
    HeadStart("reputation", "Reputation", "Reputation"),
    HeadStart("points", "point", "points"),
)


def of_dog(components: Components, dog: rows.DogRow) -> Iterator[EditableNumber]:
    """Yield the editable numbers of a dog and of its ability."""
    for kind in RESOURCES:
        yield EditableNumber(dog, [kind], f"{kind.title()} cost", helps=False)
    for row in in_play.ability_rows(components).get(dog.ability, []):
        if row.gives not in UNNUMBERED:
            yield EditableNumber(row, ["amount"], f"{row.name}'s amount", helps=True, least=1)
        if row.per:
            yield EditableNumber(row, ["cap"], f"{row.name}'s cap", helps=True, least=1, is_cap=True)
        if row.every > 1:
            yield EditableNumber(row, ["every"], f"the number that {row.name} counts at a time", helps=False, least=1)
        if row.range:
            yield EditableNumber(row, ["range"], f"{row.name}'s range", helps=True, least=1)
        if row.pay:
            yield EditableNumber(row, ["pay_count"], f"{row.name}'s price", helps=False, least=1)
        for need in needs_of(row):
            if need.at_least and need.needs not in FACTS:
                label = f"the number that {row.name} needs" + (f" in needs{need.suffix}" if need.suffix else "")
                yield EditableNumber(row, [f"at_least{need.suffix}"], label, helps=False, least=1)


def of_objective(components: Components, objective: rows.ObjectiveRow) -> Iterator[EditableNumber]:
    """Yield the editable numbers of an Objective."""
    yield EditableNumber(objective, ["points"], "Reputation", helps=True, least=1)
    need = "need_4p" if components.players >= 4 and objective.need_4p is not None else "need"
    yield EditableNumber(objective, [need], "number needed", helps=False, least=1)
