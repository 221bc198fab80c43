"""`using_cluster` makes a cluster the active one. Dask is imported only then."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from importlib.util import find_spec

from sim.core.errors import InputError

ADDRESS = re.compile(r"(?P<scheme>tcp://|tls://)?(?P<host>[\w.-]+|\[[0-9a-f:.]+\]):(?P<port>[0-9]{1,5})/?", re.I)
LAST_PORT = 65535


@contextmanager
def using_cluster(written: str, say: Callable[[str], None]) -> Iterator[None]:
    """Play every pool that is made in this block on the cluster at this address. `say` shows notes to the user."""
    address = full_address(written)
    if find_spec("distributed") is None:
        raise InputError('--cluster: Dask is not installed. In the Parkbench checkout, run: pip install ".[cluster]"')
    from sim.run.execution.cluster.connection import connected
    from sim.run.execution.cluster.dispatcher import ClusterDispatcher
    from sim.run.execution.pool import active_cluster

    with connected(address, say) as connection:
        before = active_cluster.set(partial(ClusterDispatcher, connection))
        try:
            yield
        finally:
            active_cluster.reset(before)


def full_address(written: str) -> str:
    """Return a scheduler's address as scheme://host:port, or raise InputError."""
    found = ADDRESS.fullmatch(written.strip())
    if not found or not 0 < int(found["port"]) <= LAST_PORT:
        raise InputError(
            f'--cluster: "{written}" is not the address of a scheduler. Write HOST:PORT, tcp://HOST:PORT or '
            "tls://HOST:PORT, as in 127.0.0.1:8786."
        )
    return f"{(found['scheme'] or 'tcp://').lower()}{found['host']}:{found['port']}"
