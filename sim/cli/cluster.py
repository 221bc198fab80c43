"""The `--cluster` option."""

import click

cluster_option = click.option("--cluster", metavar="ADDRESS", expose_value=False, hidden=True)
