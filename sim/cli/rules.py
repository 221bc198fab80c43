"""`sim rules`."""

import json
import textwrap
from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

import click

from reports.text import printable
from sim.cli.options import config_argument, plan_from, players_option, set_option

if TYPE_CHECKING:
    from sim.run.plan import Plan


@click.command()
@config_argument
@players_option
@set_option
def rules(config: Path, players: int | None, assignments: tuple[str, ...]) -> None:
    """List every key with its value and source, and the rulings in force.

    A line can be copied into the config's [set] section, and changed there.
    """
    click.echo(printable("\n".join(_lines(plan_from(config, assignments, players=players)))))


def _lines(plan: "Plan") -> Iterator[str]:
    config, game, components = plan.config, plan.game, plan.components
    yield f"# {game.title}, rules version {game.rules_version}\n"
    settings = config.settings.model_dump() | {"game": game.name, "players": plan.line_up}
    sources = {key: config.source_of(key) for key in settings}
    if config.seats:
        sources["players"] += f", resized by {config.seats.source}"
    yield from _aligned((f"{key} = {json.dumps(value)}", sources[key]) for key, value in settings.items())
    yield from _ladder(plan)

    yield "\n[set]"
    meanings = {f"rules.{name}": f": {row['meaning']}" for name, row in components.cells["rules"].items()}
    for _, keys in groupby(components.listing(), key=lambda entry: entry[0].partition(".")[0]):
        yield from _aligned(
            (f'"{key}" = {_toml(value)}', source + meanings.get(key, "")) for key, value, source in keys
        )
        yield ""

    yield "# Variants"
    for name, variant in game.box.variants.items():
        yield f"#   {name} ({'on' if name in plan.variants else 'off'}): {variant.summary}"
    yield "\n# Rulings"
    for number, ruling in enumerate(game.box.rulings, start=1):
        yield textwrap.fill(ruling, 100, initial_indent=f"# {number:>2}. ", subsequent_indent="#     ")


def _ladder(plan: "Plan") -> Iterator[str]:
    """What is not set is shown as a comment, so that the listing plays just what the config does."""
    from sim.studies.ladder_plan import plan_ladder

    config, ladder = plan.config, plan_ladder(plan)
    keys = [
        (f"strategies = {json.dumps(list(ladder.specs), ensure_ascii=False)}", config.source_of("ladder.strategies")),
        (f"games = {ladder.games}", config.source_of("ladder.games"))
        if ladder.games
        else ("# games = 100", "default: by the cost of each rung"),
    ]
    if config.ladder is None:
        yield "\n# [ladder]  # not in this config, so only `sim ladder` plays it"
        yield from _aligned((f"# {line.removeprefix('# ')}", source) for line, source in keys)
        return
    yield "\n[ladder]"
    yield from _aligned(keys)
    for rung in ladder.rungs:
        yield f"#   {rung.plan.games:>5,} games: {' '.join(rung.name.splitlines())}"


def _toml(cell: str) -> str:
    is_bare = cell in ("true", "false") or (cell.isascii() and cell.isdigit() and str(int(cell)) == cell)
    return cell if is_bare else json.dumps(cell, ensure_ascii=False)


def _aligned(entries: Iterable[tuple[str, str]]) -> Iterator[str]:
    lines = list(entries)
    width = min(60, max(len(assignment) for assignment, _ in lines))
    return (f"{assignment:<{width}}  # {comment}" for assignment, comment in lines)
