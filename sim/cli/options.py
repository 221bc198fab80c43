"""The arguments that several commands share."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, fields
from functools import wraps
from pathlib import Path
from typing import TYPE_CHECKING, Any

import click

from sim.cli.cluster import cluster_option
from sim.core.errors import InputError

if TYPE_CHECKING:
    from analysis.format.run import Run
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
resume_option = click.option(
    "--resume", is_flag=True, help="Go on with the run in --out, or else with this config's newest under runs/."
)


@dataclass(frozen=True)
class PlayOptions:
    """The options of every command that plays."""

    games: int | None
    seed: int | None
    players: int | None
    assignments: tuple[str, ...]
    jobs: int | None
    out: Path | None
    resume: bool
    no_report: bool

    def overrides(self, games_key: str | None = "games") -> list["Change"]:
        """`games_key` is the key of the config that --games stands for, if any."""
        from sim.core.components import Change
        from sim.run.config.loading import parse_overrides

        games = [Change(games_key, self.games, "--games")] if games_key and self.games is not None else []
        return parse_overrides(self.assignments, seed=self.seed, players=self.players) + games

    def plan(self, config: Path, *changes: "Change", games_key: str | None = "games") -> "Plan":
        from sim.run.plan import load_plan

        return load_plan(config, (), *self.overrides(games_key), *changes)


@dataclass(frozen=True)
class Caller:
    """Python code that calls a command. It is handed the run, while that is still locked, and no result is printed."""

    take: Callable[[Path], None]


def play_options(
    games: str, no_report: str = "Only write the logs.", cluster: bool = True
) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Hands the command its `options`. The texts are the help of two whose meaning varies."""
    what = (click.option("--games", type=int, metavar="N", help=games), seed_option, players_option, set_option)
    how = (jobs_option, *[cluster_option] * cluster, out_option, resume_option)
    options: tuple[Any, ...] = (*what, *how, click.option("--no-report", is_flag=True, help=no_report))

    def add_options(command: Callable[..., None]) -> Callable[..., None]:
        @wraps(command)
        def folded(**given: Any) -> None:
            shared = PlayOptions(**{field.name: given.pop(field.name) for field in fields(PlayOptions)})
            command(options=shared, **given)

        result: Callable[..., None] = folded
        for option in reversed(options):
            result = option(result)
        return result

    return add_options


@contextmanager
def opened(path: Path) -> Iterator["Run"]:
    """A run whose every log is sound."""
    from analysis.format.run import Run

    with as_bad_input(path):
        run = Run(path)
        run.check()
        yield run


@contextmanager
def as_bad_input(path: Path) -> Iterator[None]:
    """Any trouble in reading a run, or in saving its results."""
    from analysis.format.logs import RunError

    try:
        yield
    except RunError as error:
        raise InputError(str(error)) from None
    except OSError as error:
        reason = str(error.strerror).lower()
        raise InputError(
            f"{path}: cannot save results there ({reason}). Copy the run to where you can write."
        ) from None
