"""The arguments and options that several commands share."""

from collections.abc import Callable
from functools import reduce
from pathlib import Path

import click

from sim.commands.shared.limits import MAX_JOBS

Command = Callable[..., None]
Decorator = Callable[[Command], Command]

config_argument = click.argument("config", type=click.Path(path_type=Path))
run_argument = click.argument("run", type=click.Path(path_type=Path))
players_option = click.option("--players", type=int, metavar="N", help="Repeat or cut the line-up to N seats.")
set_option = click.option(
    "--set",
    multiple=True,
    metavar="KEY=VALUE",
    help="Change a card, a rule or a config key, as in dogs.beagle.treat=1 or add.dogs=new.csv. Repeatable.",
)
seed_option = click.option("--seed", type=int, metavar="N", help="Another seed gives other deals.")
jobs_option = click.option(
    "--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Cores to play on.  [default: all]"
)
out_option = click.option(
    "--out", type=click.Path(path_type=Path), metavar="DIR", help="A new folder.  [default: under runs/]"
)
resume_option = click.option(
    "--resume", is_flag=True, help="Go on with the run in --out, or else with this config's newest under runs/."
)
win_precision_option = click.option(
    "--precision",
    metavar="POINTS",
    help="How far the interval of a win rate may reach, in percentage points, in place of a number of games.",
)
cluster_option = click.option(
    "--cluster", metavar="ADDRESS", help="Play on the workers of the Dask scheduler at HOST:PORT, and not here."
)


def _stacked(*options: Decorator) -> Decorator:
    """Return one decorator that adds these options, which the help then lists in this order."""
    return lambda command: reduce(lambda inner, option: option(inner), reversed(options), command)


card_options = _stacked(
    click.option("--kind", multiple=True, metavar="KIND", help="Value one kind of card, such as dog. Repeatable."),
    click.option(
        "--only",
        multiple=True,
        metavar="NAME,...",
        help="Value just these cards, abilities, breeds, sets or other pools, or those `added` or `changed`.",
    ),
    click.option(
        "--precision", type=float, metavar="POINTS", help="How far an interval may reach.  [default: by kind]"
    ),
    click.option(
        "--strategy",
        metavar="STRATEGY",
        help="Who plays the forks.  [default: expert for a few named cards, else heuristic]",
    ),
)


def play_options(games: str, no_report: str = "Only write the logs.", cluster: bool = True) -> Decorator:
    """Return the options of every command that simulates games, with this help for `--games` and `--no-report`."""
    what = (click.option("--games", type=int, metavar="N", help=games), seed_option, players_option, set_option)
    how = (jobs_option, *[cluster_option] * cluster, out_option, resume_option)
    return _stacked(*what, *how, click.option("--no-report", is_flag=True, help=no_report))
