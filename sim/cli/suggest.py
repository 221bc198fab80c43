"""`sim suggest`."""

import click


@click.command(hidden=True)
def suggest() -> None:
    raise click.ClickException("This command is not built yet.")
