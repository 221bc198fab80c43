"""The arguments that several commands share."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sim.core.errors import InputError

if TYPE_CHECKING:
    from analysis.run import Run
    from sim.run.plan import Plan

config_argument = click.argument("config", type=click.Path(path_type=Path))
run_argument = click.argument("run", type=click.Path(path_type=Path))
players_option = click.option("--players", type=int, metavar="N", help="Repeat or cut the line-up to N seats.")
set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a card, a rule or a config key, as in dogs.beagle.treat=1. Repeatable.",
)


def plan_from(config: Path, assignments: Sequence[str], **options: int | None) -> "Plan":
    """Each option that was given overrides the config key of its name."""
    from sim.core.components import Change
    from sim.run.config import load_config, parse_assignment
    from sim.run.plan import make_plan

    overrides = [parse_assignment(text, "--set") for text in assignments]
    overrides += [Change(key, value, f"--{key}") for key, value in options.items() if value is not None]
    return make_plan(load_config(config, overrides))


@contextmanager
def opened(path: Path) -> Iterator["Run"]:
    """A run, with any trouble in reading it or in saving its results reported as bad input."""
    from analysis.run import Run, RunError

    try:
        yield Run(path)
    except RunError as error:
        raise InputError(str(error)) from None
    except OSError as error:
        reason = str(error.strerror).lower()
        raise InputError(
            f"{path}: cannot save results there ({reason}). Copy the run to where you can write."
        ) from None
