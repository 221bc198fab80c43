"""`sim sweep`."""

import click


@click.command(hidden=True)
def sweep() -> None:
    raise click.ClickException("This command is not built yet.")
