"""The arguments that several commands share."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sim.cli.cluster import cluster_option
from sim.core.errors import InputError

if TYPE_CHECKING:
    from analysis.run import Run
    from sim.core.components import Change
    from sim.run.plan import Plan

MAX_JOBS = 1024

config_argument = click.argument("config", type=click.Path(path_type=Path))
run_argument = click.argument("run", type=click.Path(path_type=Path))
players_option = click.option("--players", type=int, metavar="N", help="Repeat or cut the line-up to N seats.")
set_option = click.option(
    "--set",
    "assignments",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a card, a rule or a config key, as in dogs.beagle.treat=1 or add.dogs=new.csv. Repeatable.",
)
seed_option = click.option("--seed", type=int, metavar="N", help="Another seed gives other deals.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Cores to use.  [default: all]"
)
out_option = click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="A new folder.  [default: under runs/]"
)
no_report_option = click.option("--no-report", is_flag=True, help="Only write the logs.")


def play_options(games: str) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """The options of every command that plays a run. `games` is the help of --games, whose meaning varies."""
    games_option = click.option("--games", type=int, metavar="N", help=games)
    what = (games_option, seed_option, players_option, set_option)
    options = (*what, jobs_option, cluster_option, out_option, no_report_option)

    def add_options(command: Callable[..., None]) -> Callable[..., None]:
        for option in reversed(options):
            command = option(command)
        return command

    return add_options


def plan_from(config: Path, assignments: Sequence[str], *changes: "Change", **options: int | None) -> "Plan":
    """Each option that was given overrides the config key of its name, as does each further change."""
    from sim.run.config import load_config
    from sim.run.plan import make_plan

    return make_plan(load_config(config, [*overrides_from(assignments, **options), *changes]))


def overrides_from(assignments: Sequence[str], **options: int | None) -> list["Change"]:
    from sim.core.components import Change
    from sim.run.config import parse_assignment

    overrides = [parse_assignment(text, "--set") for text in assignments]
    return overrides + [Change(key, value, f"--{key}") for key, value in options.items() if value is not None]


@contextmanager
def opened(path: Path) -> Iterator["Run"]:
    """A run whose every log is sound."""
    from analysis.run import Run

    with as_bad_input(path):
        run = Run(path)
        run.check()
        yield run


@contextmanager
def as_bad_input(path: Path) -> Iterator[None]:
    """Any trouble in reading a run, or in saving its results."""
    from analysis.logs import RunError

    try:
        yield
    except RunError as error:
        raise InputError(str(error)) from None
    except OSError as error:
        reason = str(error.strerror).lower()
        raise InputError(
            f"{path}: cannot save results there ({reason}). Copy the run to where you can write."
        ) from None
