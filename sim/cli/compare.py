"""`sim compare`."""

import click


@click.command(hidden=True)
def compare() -> None:
    raise click.ClickException("This command is not built yet.")
