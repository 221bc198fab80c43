"""`sim rules`."""

import json
import textwrap
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from reports.render.text import printable
from sim.cli.options import config_argument, players_option, set_option
from sim.core.errors import InputError

if TYPE_CHECKING:
    from sim.run.plan import Plan

UNSET: dict[str, tuple[object, str]] = {
    "ladder.games": (100, "default: by the cost of each rung"),
    "cards.precision": (0.5, "default: half of each kind's tolerance"),
    "cards.games": (1000, "default: as many as the precision takes"),
    "cards.only": (["ID", "ID"], "default: every card"),
}
"""For each key whose default is no value: an example, and what happens without it."""


@click.command()
@config_argument
@players_option
@set_option
def rules(config: Path, players: int | None, assignments: tuple[str, ...]) -> None:
    """List every key with its value and source, and the rulings in force.

    A line can be copied into the config's [set] section, and changed there.
    """
    from sim.run.plan import load_plan

    click.echo(printable("\n".join(_lines(load_plan(config, assignments, players=players)))))


def _lines(plan: "Plan") -> Iterator[str]:
    config, game, components = plan.config, plan.game, plan.components
    yield f"# {game.title}, rules version {game.rules_version}\n"
    settings = config.settings.model_dump() | {"game": game.name, "players": plan.line_up}
    sources = {key: config.source_of(key) for key in settings}
    if config.seats:
        sources["players"] += f", resized by {config.seats.source}"
    yield from _aligned((f"{key} = {json.dumps(value)}", sources[key]) for key, value in settings.items())
    yield from _sheets(plan)
    yield from _studies(plan)

    yield "\n[set]"
    meanings = {f"rules.{name}": f": {row['meaning']}" for name, row in components.cells["rules"].items()}
    for _, keys in groupby(components.listing(), key=lambda entry: entry[0].partition(".")[0]):
        yield from _aligned(
            (f"{json.dumps(key, ensure_ascii=False)} = {_toml(value)}", source + meanings.get(key, ""))
            for key, value, source in keys
        )
        yield ""

    yield "# Variants"
    for name, variant in game.printed_tables.variants.items():
        yield f"#   {name} ({'on' if name in plan.variants else 'off'}): {variant.summary}"
    yield "\n# Rulings"
    for number, ruling in enumerate(game.printed_tables.rulings, start=1):
        yield textwrap.fill(ruling, 100, initial_indent=f"# {number:>2}. ", subsequent_indent="#     ")


def _sheets(plan: "Plan") -> Iterator[str]:
    from sim.run.config.sheet_files import short_path
    from sim.run.config.writing import sheet_sections, toml_value

    for name, keys in sheet_sections(plan.config, short_path).items():
        yield f"\n[{name}]"
        yield from _aligned(
            (f"{table} = {toml_value(files)}", plan.config.source_of(f"{name}.{table}"))
            for table, files in keys.items()
        )
    for rest in (sheet.not_read for sheet in plan.components.sheets):
        if rest.parts:
            yield f"\n# Not read in {' '.join(rest.place.splitlines())}:"
            yield from (f"#   {' '.join(part.splitlines())}" for part in rest.parts)


def _studies(plan: "Plan") -> Iterator[str]:
    from sim.studies.cards.plan import plan_cards
    from sim.studies.ladder.plan import plan_ladder
    from sim.studies.probe.plan import plan_probe

    ladder = plan_ladder(plan)
    yield from _section(plan, "ladder", {"strategies": list(ladder.specs), "games": ladder.games})
    for rung in ladder.rungs if plan.config.ladder else []:
        yield f"#   {rung.plan.games:>5,} games: {' '.join(rung.name.splitlines())}"
    yield from _section(plan, "probe", plan_probe(plan).keys)
    with suppress(*([] if plan.config.cards else [InputError])):  # a study that was not asked for need not be possible
        cards = plan_cards(plan)
        yield from _section(
            plan, "cards", cards.settings.model_dump() | {"kinds": [each.kind.name for each in cards.kinds]}
        )


def _section(plan: "Plan", name: str, keys: Mapping[str, object]) -> Iterator[str]:
    """What is not set is shown as a comment, so that the listing plays just what the config does."""
    section = getattr(plan.config, name)
    yield f"\n[{name}]" if section else f"\n# [{name}]  # not in this config, so only `sim {name}` plays it"
    lines = []
    for key, value in keys.items():
        example, source = UNSET[f"{name}.{key}"] if value is None else (value, plan.config.source_of(f"{name}.{key}"))
        mark = "" if section and key in section.model_fields_set and value is not None else "# "
        lines.append((f"{mark}{key} = {json.dumps(example, ensure_ascii=False)}", source))
    yield from _aligned(lines)


def _toml(cell: str) -> str:
    is_bare = cell in ("true", "false") or (cell.isascii() and cell.isdigit() and str(int(cell)) == cell)
    return cell if is_bare else json.dumps(cell, ensure_ascii=False)


def _aligned(entries: Iterable[tuple[str, str]]) -> Iterator[str]:
    lines = list(entries)
    width = min(60, max(len(assignment) for assignment, _ in lines))
    return (f"{assignment:<{width}}  # {comment}" for assignment, comment in lines)
