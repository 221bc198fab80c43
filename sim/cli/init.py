"""`sim init`."""

import click


@click.command(hidden=True)
def init() -> None:
    raise click.ClickException("This command is not built yet.")
