"""Parkbench: Monte Carlo strategy and balance analysis for board game designers.

The public interface is the `sim` command, its config keys, the run folder and the names in `__all__`, which
docs/designers/python.md explains. Every module is internal.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

from sim import own_packages
from sim.core.errors import InputError, PlayError

if TYPE_CHECKING:
    from sim.api import batch, cards, compare, ladder, open_run, probe, suggest, sweep
    from sim.commands.results import Results

__version__ = "0.5.0"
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
    """They are imported on first use, so that a command starts fast."""
    if name not in __all__:
        raise AttributeError(f"module 'sim' has no attribute {name!r}")
    return getattr(import_module("sim.api"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
