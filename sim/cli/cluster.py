"""The `--cluster` option."""

from collections.abc import Callable
from functools import wraps

import click


def cluster_option(command: Callable[..., None]) -> Callable[..., None]:
    """The command knows nothing of it: its crews find the cluster in use."""

    @click.option(
        "--cluster", metavar="ADDRESS", help="Play on the workers of the Dask scheduler at HOST:PORT, and not here."
    )
    @wraps(command)
    def with_cluster(*arguments: object, cluster: str | None, **options: object) -> None:
        if cluster is None:
            return command(*arguments, **options)
        from sim.commands.progress import note
        from sim.run.execution.cluster.using import using_cluster

        with using_cluster(cluster, note):
            return command(*arguments, **options)

    return with_cluster
