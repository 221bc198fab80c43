"""Planning the sides of a comparison or a sweep, and listing what differs between them as they are played.

Every fault is found before any game is played.
"""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from analysis.format.compare import Difference
from analysis.format.layout import COMPARE, SWEEP
from sim.core.components import RULES, Change, Components, Row
from sim.core.components.seats import check_seats_are_taken
from sim.core.errors import InputError
from sim.run.config.loading import Config, load_config, parse_assignment, section_of
from sim.run.config.sheet_files import COMPONENTS
from sim.run.games import built_in_name
from sim.run.plan import Plan, make_plan
from sim.studies.compare.steps import change_for, read_steps
from sim.studies.matches import with_settings

NOT_THE_GAME = {
    "game": "two games have no deals in common. Run `sim batch` on each",
    "games": "every side plays the same deals. Give their number with --games",
    "seed": "every side plays the same deals. Choose them with --seed",
}
LONGEST_FOLDER = 40
ABSENT = "not there"


@dataclass(frozen=True)
class Side:
    """One of the games that are compared, and the name of its folder."""

    label: str
    folder: str
    plan: Plan


@dataclass(frozen=True)
class ComparePlan:
    """The sides of a comparison or a sweep. `key` is the config key that is swept, if any."""

    name: str
    sides: list[Side]
    reference: Side
    """Every change is measured from this side."""
    rotations: int
    """These are the rotations of the config whose games set the number of deals."""
    cards_from: Config
    """The `[cards]` section of this config applies to every side."""
    notes: list[str]
    command: list[str]
    """These words follow `sim` to play it again."""
    key: str | None = None


def plan_compare(path: Path, other: Path | None, overrides: Sequence[Change], texts: Sequence[str]) -> ComparePlan:
    """Return the plan of a comparison. `overrides` apply to both sides, and the changes in `texts` to the second."""
    changes = [parse_assignment(text, "--change") for text in texts]
    for change in changes:
        _check_key(change.key, change.source)
    first = make_plan(load_config(path, overrides), allow_empty_seats=True)
    notes = []
    if other or changes:
        config = load_config(other or path, [*overrides, *changes])
        if built_in_name(config.settings.game) != built_in_name(first.config.settings.game):
            raise InputError(f"{path} and {other} are of different games, and {NOT_THE_GAME['game']}.")
        before, after = first, make_plan(config, allow_empty_seats=True)
        notes += _deal_notes(before, after, after.config.arguments[0])
    else:
        with _naming_side("the printed game, which a config alone is compared with"):
            before, after = make_plan(_as_printed(first.config, overrides), allow_empty_seats=True), first
        notes.append(f"Before is the printed game, with the line-up and variants of {first.config.arguments[0]}.")
    _check_seats([before, after])
    sides = [Side("Before", "before", _on_deals_of(first, before)), Side("After", "after", _on_deals_of(first, after))]
    file, *options = _arguments(first.config, overrides)
    command = [COMPARE, file, *(after.config.arguments[:1] if other else []), *options]
    command += [word for text in texts for word in ("--change", text)]
    cards_from = first.config if first.config.cards else after.config
    return ComparePlan(COMPARE, sides, sides[0], first.rotations, cards_from, notes, command)


def plan_sweep(path: Path, overrides: Sequence[Change], words: Sequence[str]) -> ComparePlan:
    """Return the plan of a sweep, with a side for each value in the words KEY=V1,V2,..."""
    key, values = read_steps(words)
    _check_key(key, "sim sweep")
    own = make_plan(load_config(path, overrides), allow_empty_seats=True)
    sides: list[Side] = []
    for number, value in enumerate(values, start=1):
        with _naming_side(f"the sweep, at {key}={value}"):
            config = load_config(path, [*overrides, change_for(key, value, len(own.line_up))])
            plan = make_plan(config, allow_empty_seats=True)
        label = value or "blank"
        if twin := next((side for side in sides if side.label == label or not differences(side.plan, plan)), None):
            raise InputError(f'sim sweep, "{key}": "{twin.label}" and "{label}" give the same game. Keep one.')
        name = re.sub(r"[^A-Za-z0-9]+", "-", label)[-LONGEST_FOLDER:].strip("-")
        sides.append(Side(label, f"{number:02}-{name}".rstrip("-"), _on_deals_of(own, plan)))
    _check_seats([own, *(side.plan for side in sides)])
    reference = next((side for side in sides if not differences(own, side.plan)), None)
    why = "the config's own value" if reference else "the first value, as the config's own is not among them"
    reference = reference or sides[0]
    file, *options = _arguments(own.config, overrides)
    command = [SWEEP, file, f"{key}={','.join(values)}", *options]
    notes = [f"Changes are from {reference.label}, {why}."]
    return ComparePlan(SWEEP, sides, reference, own.rotations, own.config, notes, command, key)


def _check_key(key: str, source: str) -> None:
    if key in NOT_THE_GAME:
        raise InputError(f'{source}, "{key}": {NOT_THE_GAME[key]}.')
    if key == "log" or section_of(key):
        raise InputError(f'{source}, "{key}": this is no change to the game. Give it to every side, with --set.')


def _check_seats(plans: Sequence[Plan]) -> None:
    """Refuse extras for a seat that is empty even at the largest of these tables."""
    for plan in plans:
        check_seats_are_taken(plan.components, max(len(each.line_up) for each in plans))


def _as_printed(config: Config, overrides: Sequence[Change]) -> Config:
    """Return the config without its file's sheets and `[set]`. What the options give stays, as it is for both sides.

    A custom game has no printed tables but its `[components]`, so those stay too.
    """
    kept = () if built_in_name(config.settings.game) else (COMPONENTS,)
    return replace(
        config,
        changes=[change for change in config.changes if change in overrides],
        sheet_files={
            key: files
            for key, files in config.sheet_files.items()
            if config.source_of(key).startswith("--") or key.startswith(kept)
        },
        arguments=(),
    )


def _deal_notes(first: Plan, second: Plan, name: str) -> list[str]:
    one, other = first.config.settings, second.config.settings
    unlike = [
        f"{key} = {getattr(other, key):,}" for key in ("seed", "games") if getattr(one, key) != getattr(other, key)
    ]
    return [f"Both sides play the first config's deals, though {name} has {' and '.join(unlike)}."] if unlike else []


def _on_deals_of(first: Plan, plan: Plan) -> Plan:
    """Return the plan with the first plan's deals. A side with more rotations plays more games."""
    return with_settings(plan, seed=first.config.settings.seed, games=first.deals * plan.rotations)


def _arguments(config: Config, overrides: Sequence[Change]) -> list[str]:
    """Return the config's file and all options, apart from those that size the run."""
    kept = {change.key: change.value for change in overrides if change.key in ("seed", "cards.only", "cards.strategy")}
    texts = {key: ",".join(map(str, value)) if isinstance(value, list) else value for key, value in kept.items()}
    return [*config.arguments, *(word for key, text in texts.items() for word in ("--set", f"{key}={text}"))]


@contextmanager
def _naming_side(side: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"in {side}: {error}") from None


def plays_alike(one: Plan, other: Plan) -> bool:
    """Return whether every deal must give the same game under both plans."""
    seats, other_seats = ([plan.specs[text] for text in plan.line_up] for plan in (one, other))
    return seats == other_seats and bytes(one.tables) == bytes(other.tables)  # type: ignore[call-overload]


def differences(before: Plan, after: Plan) -> list[Difference]:
    """Return each setting, rule and cell that differs. The cells that a variant sets come after the variant itself."""
    return [*_in_settings(before, after), *table_differences(before.components, after.components)]


def table_differences(one: Components, other: Components) -> list[Difference]:
    """Return each rule and cell that differs."""
    names = dict.fromkeys(kind.table for each in (one, other) for kind in each.printed_tables.row_types)
    tables = [found for table in names for found in _in_table(table, one, other)]
    return [*_in_rules(one, other), *tables]


def _in_settings(before: Plan, after: Plan) -> Iterator[Difference]:
    if before.custom and after.custom and before.custom.code.content != after.custom.code.content:
        names = before.game.name, after.game.name
        yield Difference("game", *(names if names[0] != names[1] else ("one file", "another")))
    if before.line_up != after.line_up:
        yield Difference("players", line_up_words(before.line_up), line_up_words(after.line_up))
    for text in dict.fromkeys(before.line_up):
        if text in after.line_up and before.specs[text] != after.specs[text]:
            yield Difference(text, "one file", "another")
    if set(before.variants) != set(after.variants):
        yield Difference("variants", *(", ".join(plan.variants) or "none" for plan in (before, after)))
    if before.components.solo_objective != after.components.solo_objective:
        yield Difference("solo_objective", before.components.solo_objective, after.components.solo_objective)


def line_up_words(seats: Sequence[str]) -> str:
    """Return a line-up in words, as in "expert in 4 seats"."""
    if len(seats) == 1:
        return f"{seats[0]} alone"
    return f"{seats[0]} in {len(seats)} seats" if len(set(seats)) == 1 else f"[{', '.join(seats)}]"


def _in_rules(one: Components, other: Components) -> Iterator[Difference]:
    before, after = (components.rules(components.printed_tables.rules_type) for components in (one, other))
    for name in _changed_columns(before, after):
        yield Difference(f"{RULES}.{name}", *(_shown(getattr(rules, name, ABSENT)) for rules in (before, after)))


def _in_table(table: str, one: Components, other: Components) -> Iterator[Difference]:
    """Yield the differences in one table. Cells are compared by meaning, so a blank is no different from a 0."""
    before, after = ({row.key: row for row in components.rows_of(table)} for components in (one, other))
    for key in before | after:
        place = f"{table}.{key}"
        if key in before and key in after:
            for column in _changed_columns(before[key], after[key]):
                cells = (_shown(getattr(rows[key], column, ABSENT)) for rows in (before, after))
                yield Difference(f"{place}.{column}", *cells)
        else:
            yield Difference(place, *(("there", "removed") if key in before else (ABSENT, "added")))
    if [key for key in before if key in after] != [key for key in after if key in before]:
        yield Difference(table, "one order of rows", "another")


def _changed_columns(one: Row, other: Row) -> list[str]:
    before, after = dict(one), dict(other)
    return [column for column in before | after if before.get(column) != after.get(column)]


def _shown(value: object) -> str:
    if isinstance(value, list | tuple):
        return " ".join(map(_shown, value)) or "blank"
    return "blank" if value in (None, "") else str(value).lower() if isinstance(value, bool) else str(value)
