"""Parkbench: Monte Carlo strategy and balance analysis for board game designers.

The public interface is the `sim` command, its config keys, the run folder and the names in `__all__`, which
docs/designers/python.md explains. Every module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sim import own_packages
from sim.core.errors import InputError, PlayError

if TYPE_CHECKING:
    from sim.commands.batch import batch, ladder, probe
    from sim.commands.cards import cards
    from sim.commands.compare import compare, sweep
    from sim.commands.results import Results, open_run
    from sim.commands.suggest import suggest

__version__ = "0.6.0"
__all__ = [
    "InputError",
    "PlayError",
    "Results",
    "batch",
    "cards",
    "compare",
    "ladder",
    "open_run",
    "probe",
    "suggest",
    "sweep",
]

own_packages.install()


def __getattr__(name: str) -> Any:
    """Import a public name on its first use, so that `import sim` and the command line start fast."""
    if name not in __all__:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    modules = {"Results": "results", "open_run": "results", "ladder": "batch", "probe": "batch", "sweep": "compare"}
    return getattr(import_module(f"sim.commands.{modules.get(name, name)}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
