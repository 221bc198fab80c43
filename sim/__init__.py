"""Parkbench: Monte Carlo strategy and balance analysis for board game designers.

The public interface is the `sim` command, its config keys and the run folder. Every module is internal.
"""

__version__ = "0.4.0"
