"""`sim strategies`."""

import textwrap

import click


@click.command()
def strategies() -> None:
    """List what can take a seat, with parameters."""
    from strategies.built_in import STRATEGIES

    for name, spec in STRATEGIES.items():
        click.echo(click.style(name, bold=True))
        click.echo(textwrap.fill(spec.summary, 79, initial_indent="  ", subsequent_indent="  "))
        for parameter, field in spec.model_fields.items():
            click.echo(f"    {f'{parameter}={field.default}':<18}{field.description}")
        click.echo()
    click.echo('In a config: players = ["mcts:rollouts=256,exploration=2", "heuristic", "random"]')
