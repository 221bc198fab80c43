"""`sim probe`."""

import click


@click.command()
def probe() -> None:
    """Look for dominant styles, mechanics that do not matter, and how much is luck."""
