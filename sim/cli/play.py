"""`sim play`."""

import click


@click.command(hidden=True)
def play() -> None:
    raise click.ClickException("This command is not built yet.")
