"""The changes of one step to each card, which a run records so that its report can advise them."""

from sim.core.components import Change, Components, Row
from sim.core.contract.edits import Edit
from sim.core.contract.forks import CardKind
from sim.core.errors import InputError


def first_steps(kind: CardKind, components: Components, row: Row) -> dict[str, list[dict[str, object]]]:
    """Return the smallest edit of each of a card's numbers, in both directions. Rewards come before costs."""
    numbers = [each for each in kind.editable_numbers(components, row) if not each.is_cap and each.helps is not None]
    numbers.sort(key=lambda number: not number.helps)
    found: dict[str, list[dict[str, object]]] = {}
    for way, stronger in (("stronger", True), ("weaker", False)):
        edits = [edit for number in numbers for edit in number.edits(stronger)[:1] if _is_allowed(edit, components)]
        found[way] = [{"text": edit.text, "set": edit.cells} for edit in edits]
    return found


def _is_allowed(edit: Edit, components: Components) -> bool:
    try:
        components.with_changes([Change(key, value, "advice") for key, value in edit.cells.items()])
    except InputError:
        return False
    return True
