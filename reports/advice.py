"""The command that tests a piece of advice."""

from collections.abc import Mapping

from analysis.format.run import Run
from reports.render.formatting import command


def compare_command(run: Run, changes: Mapping[str, object]) -> str | None:
    """Return the command that plays the run's game with and without these changes, or None if there are none."""
    options = [word for key, value in changes.items() for word in ("--change", f"{key}={value}")]
    return command("compare", *run.arguments, *options) if changes else None
