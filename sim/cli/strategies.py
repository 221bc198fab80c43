"""`sim strategies`."""

import textwrap
from collections.abc import Mapping

import click

from reports.render.text import printable

WIDTH = 100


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
        habits = heuristics.presets
        entries = {f"style={name}": habit.summary for name, habit in habits.styles.items()}
        entries |= {f"never={name}": habit.summary for name, habit in habits.never.items()}
        others = ", ".join(kind for kind in heuristics.kinds if kind not in habits.never)
        _section(
            f"In {heuristics.game.title}",
            f"`never` also accepts the other kinds of move in the logs: {others}.",
            entries,
        )
    click.echo('In a config: players = ["mcts:rollouts=256,exploration=2", "casual", "my_bot.py:MyClass"]')


def _section(title: str, summary: str, entries: Mapping[str, str | None]) -> None:
    click.echo(click.style(printable(title), bold=True))
    click.echo(textwrap.fill(printable(summary), WIDTH, initial_indent="  ", subsequent_indent="  "))
    for entry, meaning in entries.items():
        click.echo(f"    {entry:<22}{meaning}")
    click.echo()
