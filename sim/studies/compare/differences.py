"""Listing what differs between two plans, as they are played."""

from collections.abc import Iterator

from analysis.format.compare import Difference
from sim.core.components import RULES, Components, Row
from sim.run.plan import Plan

ABSENT = "not there"


def plays_alike(one: Plan, other: Plan) -> bool:
    """Return whether every deal must give the same game under both plans."""
    seats, other_seats = ([plan.specs[text] for text in plan.line_up] for plan in (one, other))
    return seats == other_seats and bytes(one.tables) == bytes(other.tables)  # type: ignore[call-overload]


def differences(before: Plan, after: Plan) -> list[Difference]:
    """Return each setting, rule and cell that differs. The cells that a variant sets come after the variant itself."""
    one, other = before.components, after.components
    tables = [found for kind in one.printed_tables.row_types for found in _in_table(kind, one, other)]
    return [*_in_settings(before, after), *_in_rules(one, other), *tables]


def _in_settings(before: Plan, after: Plan) -> Iterator[Difference]:
    if before.line_up != after.line_up:
        yield Difference("players", _line_up(before), _line_up(after))
    for text in dict.fromkeys(before.line_up):
        if text in after.line_up and before.specs[text] != after.specs[text]:
            yield Difference(text, "one file", "another")
    if set(before.variants) != set(after.variants):
        yield Difference("variants", *(", ".join(plan.variants) or "none" for plan in (before, after)))
    if before.components.solo_objective != after.components.solo_objective:
        yield Difference("solo_objective", before.components.solo_objective, after.components.solo_objective)


def _line_up(plan: Plan) -> str:
    seats = plan.line_up
    if len(seats) == 1:
        return f"{seats[0]} alone"
    return f"{seats[0]} in {len(seats)} seats" if len(set(seats)) == 1 else f"[{', '.join(seats)}]"


def _in_rules(one: Components, other: Components) -> Iterator[Difference]:
    before, after = (components.rules(components.printed_tables.rules_type) for components in (one, other))
    for name in _changed_columns(before, after):
        yield Difference(f"{RULES}.{name}", _shown(getattr(before, name)), _shown(getattr(after, name)))


def _in_table(kind: type[Row], one: Components, other: Components) -> Iterator[Difference]:
    """Yield the differences in one table. Cells are compared by meaning, so a blank is no different from a 0."""
    before, after = ({row.key: row for row in components.rows(kind)} for components in (one, other))
    for key in before | after:
        place = f"{kind.table}.{key}"
        if key in before and key in after:
            for column in _changed_columns(before[key], after[key]):
                yield Difference(f"{place}.{column}", *(_shown(getattr(rows[key], column)) for rows in (before, after)))
        else:
            yield Difference(place, *(("there", "removed") if key in before else (ABSENT, "added")))
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield Difference(kind.table, "one order of rows", "another")


def _changed_columns(one: Row, other: Row) -> list[str]:
    return [column for column in type(one).model_fields if getattr(one, column) != getattr(other, column)]


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_shown, value)) or "blank"
    return "blank" if value in (None, "") else str(value).lower() if isinstance(value, bool) else str(value)
