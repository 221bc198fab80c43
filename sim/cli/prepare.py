"""`sim init`, `sim check`, `sim rules` and `sim strategies`, which help to write a config."""

import textwrap
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import click

from analysis.shell import command, quoted
from reports.render.text import printable
from sim.cli.options import config_argument, players_option, set_option

WIDTH = 100


@click.command()
@click.argument("game")
@click.argument("folder", type=click.Path(path_type=Path), metavar="DIR")
def init(game: str, folder: Path) -> None:
    """Write a working folder for GAME, dogpark or parks: a config, the tables as sheets, and a strategy.

    GAME may also be custom, for an example of a game of your own in Python. DIR is made if need be.
    Nothing is overwritten.
    """
    from sim.run.config.starter import CONFIG, StarterFiles

    starter = StarterFiles(game)
    starter.write(folder)
    config, steps = Path(CONFIG), {}
    if set(folder.as_posix()) & set("[]`"):  # PowerShell's cd reads these as a pattern, even in quotes
        config = folder / CONFIG
    elif folder.resolve() != Path.cwd().resolve():
        steps["Go to the folder"] = f"cd {quoted(folder)}"
    steps |= {
        "Play, and write a report (the first start takes longer)": command("batch", config),
        "Find what a new or edited card is worth": command("cards", config, "--only", "NAME"),
        "Check the sheets, and list every value": command("rules", config),
    }
    lines = [f"Wrote a working folder for {starter.title} in {folder}:"]
    lines += [f"  {name:<20}{meaning}" for name, meaning in starter.contents.items()]
    lines += [f"\n{meaning}:\n  {step}" for meaning, step in steps.items()]
    click.echo(printable("\n".join(lines)))


@click.command()
@config_argument
@players_option
@set_option
def rules(**options: Any) -> None:
    """List every key with its value and source, and the rulings in force.

    A line can be copied into the config's [set] section, and changed there.
    """
    from sim.commands.rules import rules

    click.echo(printable(rules(**options)))


@click.command()
@config_argument
@players_option
@set_option
def check(**options: Any) -> None:
    """Play a game of your own at random, and look for the usual mistakes in its code."""
    from sim.commands.check import check

    click.echo(printable(check(**options)))


@click.command()
def strategies() -> None:
    """List what can take a seat, with parameters."""
    from sim.run.games import GAMES, load_game
    from strategies.built_in import STRATEGIES
    from strategies.catalog import installed_plugins

    for name, spec in STRATEGIES.items():
        parameters = {
            f"{key}={'...' if field.default in (None, frozenset()) else field.default}": field.description
            for key, field in spec.model_fields.items()
        }
        _section(name, spec.summary, parameters)
    for name, target in installed_plugins().items():
        _section(name, f"An installed plug-in: {target}", {})
    for heuristics in map(load_game, GAMES):
        presets = heuristics.presets
        entries = {f"style={name}": preset.summary for name, preset in presets.styles.items()}
        entries |= {f"never={name}": preset.summary for name, preset in presets.never.items()}
        others = ", ".join(kind for kind in heuristics.kinds if kind not in presets.never)
        summary = f"`never` also accepts the other kinds of move in the logs: {others}."
        _section(f"In {heuristics.game.title}", summary, entries)
    click.echo('In a config: players = ["mcts:rollouts=256,exploration=2", "casual", "my_bot.py:MyClass"]')


def _section(title: str, summary: str, entries: Mapping[str, str | None]) -> None:
    click.echo(click.style(printable(title), bold=True))
    click.echo(textwrap.fill(printable(summary), WIDTH, initial_indent="  ", subsequent_indent="  "))
    for entry, meaning in entries.items():
        click.echo(f"    {entry:<22}{meaning}")
    click.echo()
