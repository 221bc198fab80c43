"""`sim rules`."""

import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import AbstractContextManager, suppress
from itertools import groupby
from pathlib import Path

from sim.commands.shared.arguments import Assignments, File, as_assignments
from sim.core.components.printed import COPIES
from sim.core.components.toml_file import toml_value
from sim.core.errors import InputError
from sim.run.config.settings import ReportSettings
from sim.run.config.sheet_files import short_path
from sim.run.config.writing import cell_value, sheet_sections
from sim.run.plan import Plan, load_plan
from sim.studies.cards.plan import plan_cards
from sim.studies.ladder.plan import plan_ladder
from sim.studies.probe.plan import plan_probe
from sim.studies.skill.plan import plan_skill

UNSET: dict[str, tuple[object, str]] = {
    "ladder.games": (100, "default: by the cost of each rung"),
    "cards.precision": (0.5, "default: half of each kind's tolerance"),
    "cards.games": (1000, "default: as many as the precision takes"),
    "cards.only": (["ID", "ID"], "default: every card"),
}
"""This gives an example of each key that has no default value, and says what happens without it."""
WITHOUT = {"skill": "`sim batch` plays the line-up's level alone", "report": "the report takes the game's name"}
"""This says what happens without a section that has no command of its own."""


def rules(config: File, *, players: int | None = None, set: Assignments | None = None) -> str:
    """Return a config that lists every key with its value and its source, then the cards, variants and rulings."""
    return "\n".join(_lines(load_plan(Path(config), as_assignments(set), players=players)))


def _lines(plan: Plan) -> Iterator[str]:
    config, game, components = plan.config, plan.game, plan.components
    yield f"# {game.title}{'' if plan.custom else f', rules version {game.rules_version}'}\n"
    settings = config.settings.model_dump() | {"players": plan.line_up}
    if plan.custom:
        settings = {key: value for key, value in settings.items() if key not in ("variants", "solo_objective")}
    sources = {key: config.source_of(key) for key in settings}
    if config.seats:
        sources["players"] += f", resized by {config.seats.source}"
    yield from _aligned((f"{key} = {toml_value(value)}", sources[key]) for key, value in settings.items())
    yield from _sheets(plan)
    yield from _studies(plan)
    yield from _section(plan, "report", (config.report or ReportSettings()).model_dump())

    yield "\n[set]"
    meanings = {f"rules.{name}": f": {row['meaning']}" for name, row in components.cells["rules"].items()}
    for _, keys in groupby(components.listing(), key=lambda entry: entry[0].partition(".")[0]):
        yield from _aligned(
            (f"{toml_value(key)} = {toml_value(cell_value(value))}", source + meanings.get(key, ""))
            for key, value, source in keys
        )
        yield ""

    yield from _cards_in_words(plan)
    if plan.custom:
        return
    yield "# Variants"
    for name, variant in game.printed_tables.variants.items():
        yield f"#   {name} ({'on' if name in plan.variants else 'off'}): {variant.summary}"
    yield "\n# Rulings"
    for number, ruling in enumerate(game.printed_tables.rulings, start=1):
        yield textwrap.fill(ruling, 100, initial_indent=f"# {number:>2}. ", subsequent_indent="#     ")


def _cards_in_words(plan: Plan) -> Iterator[str]:
    about = plan.game.about(plan.components)
    for table, columns in about.get("custom", {}).get("columns", {}).items():
        types = ", ".join(f"{name} ({holds})" for name, holds in columns.items() if name != COPIES)
        yield f'# The game gets tables["{table}"], with: {types}\n'
    yield "# The cards in words"
    for kind in about["card_kinds"]:
        for key, card in kind["cards"].items():
            yield "#   " + " ".join(f"{kind['kind']} {key}: {card['text']}".split())
    yield ""


def _sheets(plan: Plan) -> Iterator[str]:
    for name, keys in sheet_sections(plan.config, short_path).items():
        yield f"\n[{name}]"
        sources = {table: plan.config.source_of(f"{name}.{table}") for table in keys}
        yield from _aligned((f"{table} = {toml_value(files)}", sources[table]) for table, files in keys.items())
    for not_read in (sheet.not_read for sheet in plan.components.sheets):
        if not_read.parts:
            yield f"\n# Not read in {' '.join(not_read.place.splitlines())}:"
            yield from (f"#   {' '.join(part.splitlines())}" for part in not_read.parts)


def _studies(plan: Plan) -> Iterator[str]:
    def if_possible(name: str) -> AbstractContextManager[None]:
        """A study that was not asked for need not be possible."""
        return suppress(*([] if getattr(plan.config, name) else [InputError]))

    with if_possible("skill"):
        yield from _section(plan, "skill", plan_skill(plan).keys)
    ladder = plan_ladder(plan)
    yield from _section(plan, "ladder", {"strategies": list(ladder.specs), "games": ladder.games})
    for rung in ladder.rungs if plan.config.ladder else []:
        yield f"#   {rung.plan.games:>5,} games: {' '.join(rung.name.splitlines())}"
    with if_possible("probe"):
        yield from _section(plan, "probe", plan_probe(plan).keys)
    with if_possible("cards"):
        cards = plan_cards(plan, with_pairs=True)
        kinds = [each.kind.name for each in cards.kinds]
        yield from _section(plan, "cards", cards.settings.model_dump() | {"kinds": kinds})


def _section(plan: Plan, name: str, keys: Mapping[str, object]) -> Iterator[str]:
    """Yield a section. What is not set is a comment, so that the listing plays just what the config does."""
    section = getattr(plan.config, name)
    without = WITHOUT.get(name, f"only `sim {name}` plays it")
    yield f"\n[{name}]" if section else f"\n# [{name}]  # not in this config, so {without}"
    lines = []
    for key, value in keys.items():
        example, source = UNSET[f"{name}.{key}"] if value is None else (value, plan.config.source_of(f"{name}.{key}"))
        mark = "" if section and key in section.model_fields_set and value is not None else "# "
        lines.append((f"{mark}{key} = {toml_value(example)}", source))
    yield from _aligned(lines)


def _aligned(entries: Iterable[tuple[str, str]]) -> Iterator[str]:
    lines = list(entries)
    width = min(60, max(len(assignment) for assignment, _ in lines))
    return (f"{assignment:<{width}}  # {comment}" for assignment, comment in lines)
