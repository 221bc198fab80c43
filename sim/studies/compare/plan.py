"""The sides of a comparison or a sweep. Every fault is found before any game is played."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from pathlib import Path

from analysis.format.layout import COMPARE, SWEEP
from sim.core.components import Change
from sim.core.errors import InputError
from sim.run.config.loading import STUDIES, Config, load_config, parse_assignment
from sim.run.plan import Plan, make_plan
from sim.studies.compare.differences import differences
from sim.studies.compare.steps import change_for, read_steps

NOT_THE_GAME = {
    "game": "two games have no deals in common. Run `sim batch` on each",
    "games": "every side plays the same deals. Give their number with --games",
    "seed": "every side plays the same deals. Choose them with --seed",
}
LONGEST_FOLDER = 40


@dataclass(frozen=True)
class Side:
    label: str
    folder: str
    plan: Plan


@dataclass(frozen=True)
class ComparePlan:
    name: str
    sides: list[Side]
    reference: Side
    """The one that every change is measured from."""
    rotations: int
    """Of the config whose games set the number of deals."""
    cards_from: Config
    """Whose `[cards]` section counts."""
    notes: list[str]
    command: list[str]
    """What follows `sim` to play it again."""
    key: str | None = None


def plan_compare(path: Path, other: Path | None, overrides: Sequence[Change], texts: Sequence[str]) -> ComparePlan:
    """`overrides` apply to both sides, and the changes that `texts` write to the second alone."""
    changes = [parse_assignment(text, "--change") for text in texts]
    for change in changes:
        _check_key(change.key, change.source)
    first = make_plan(load_config(path, overrides))
    notes = []
    if other or changes:
        config = load_config(other or path, [*overrides, *changes])
        if config.settings.game.replace("-", "") != first.game.name:
            raise InputError(f"{path} and {other} are of different games, and {NOT_THE_GAME['game']}.")
        before, after = first, make_plan(config)
        notes += _on_the_deals(before, after, after.config.arguments[0])
    else:
        with _in("the printed game, which a config alone is compared with"):
            before, after = make_plan(_as_printed(first.config, overrides)), first
        notes.append(f"Before is the printed game, with the line-up and variants of {first.config.arguments[0]}.")
    sides = [
        Side(name.title(), name, _on_deals_of(first, plan)) for name, plan in (("before", before), ("after", after))
    ]
    file, *options = _arguments(first.config, overrides)
    command = [COMPARE, file, *(after.config.arguments[:1] if other else []), *options]
    command += [word for text in texts for word in ("--change", text)]
    cards_from = first.config if first.config.cards else after.config
    return ComparePlan(COMPARE, sides, sides[0], first.rotations, cards_from, notes, command)


def plan_sweep(path: Path, overrides: Sequence[Change], words: Sequence[str]) -> ComparePlan:
    key, values = read_steps(words)
    _check_key(key, "sim sweep")
    own = make_plan(load_config(path, overrides))
    sides: list[Side] = []
    for number, value in enumerate(values, start=1):
        with _in(f"the sweep, at {key}={value}"):
            plan = make_plan(load_config(path, [*overrides, change_for(key, value, len(own.line_up))]))
        label = value or "blank"
        if twin := next((side for side in sides if side.label == label or not differences(side.plan, plan)), None):
            raise InputError(f'sim sweep, "{key}": "{twin.label}" and "{label}" give the same game. Keep one.')
        name = re.sub(r"[^A-Za-z0-9]+", "-", label)[-LONGEST_FOLDER:].strip("-")
        sides.append(Side(label, f"{number:02}-{name}".rstrip("-"), _on_deals_of(own, plan)))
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
    if key == "log" or key.partition(".")[0] in STUDIES:
        raise InputError(f'{source}, "{key}": this is no change to the game. Give it to every side, with --set.')


def _as_printed(config: Config, overrides: Sequence[Change]) -> Config:
    """Without the file's sheets and `[set]`. What the options give stays, as it is for both sides."""
    return replace(
        config,
        changes=[change for change in config.changes if change in overrides],
        sheet_files={key: files for key, files in config.sheet_files.items() if config.source_of(key).startswith("--")},
        arguments=(),
    )


def _on_the_deals(first: Plan, second: Plan, name: str) -> list[str]:
    one, other = first.config.settings, second.config.settings
    unlike = [
        f"{key} = {getattr(other, key):,}" for key in ("seed", "games") if getattr(one, key) != getattr(other, key)
    ]
    return [f"Both sides play the first config's deals, though {name} has {' and '.join(unlike)}."] if unlike else []


def _on_deals_of(first: Plan, plan: Plan) -> Plan:
    """A side with more rotations plays more games."""
    deals = {"seed": first.config.settings.seed, "games": first.deals * plan.rotations}
    settings = plan.config.settings.model_copy(update=deals)
    return replace(plan, config=replace(plan.config, settings=settings))


def _arguments(config: Config, overrides: Sequence[Change]) -> list[str]:
    """The file, and all options but those that size the run."""
    kept = {change.key: change.value for change in overrides if change.key in ("seed", "cards.only", "cards.strategy")}
    texts = {key: ",".join(map(str, value)) if isinstance(value, list) else value for key, value in kept.items()}
    return [*config.arguments, *(word for key, text in texts.items() for word in ("--set", f"{key}={text}"))]


@contextmanager
def _in(side: str) -> Iterator[None]:
    try:
        yield
    except InputError as error:
        raise InputError(f"in {side}: {error}") from None
