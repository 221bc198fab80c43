"""`sim replay`."""

import click


@click.command(hidden=True)
def replay() -> None:
    raise click.ClickException("This command is not built yet.")
