"""`sim compare`."""

from pathlib import Path

import click

from sim.cli.options import config_argument, overrides_from, play_options
from sim.cli.report import finish


@click.command()
@config_argument
@click.argument("other", required=False, type=click.Path(path_type=Path), metavar="[OTHER_CONFIG]")
@click.option(
    "--change",
    "changes",
    multiple=True,
    metavar="KEY=VALUE",
    help="Like --set, but for the second side alone, as in dogs.beagle.treat=1. Repeatable.",
)
@play_options(games="How many games CONFIG plays. The other side plays the same deals.")
def compare(
    config: Path,
    other: Path | None,
    changes: tuple[str, ...],
    games: int | None,
    seed: int | None,
    players: int | None,
    assignments: tuple[str, ...],
    jobs: int | None,
    out: Path | None,
    no_report: bool,
) -> None:
    """Show what a change does, by playing the same deals before and after it.

    Before is CONFIG. After is OTHER_CONFIG, or CONFIG again, with any --change. With neither, this compares the
    printed game with CONFIG. Every other option applies to both sides.
    """
    from sim.cli.playing import play_sides
    from sim.core.errors import InputError
    from sim.studies.compare.plan import plan_compare
    from sim.studies.compare.study import Comparison

    if other and "=" in str(other) and not other.exists():
        raise InputError(f'"{other}" is not a config. If it is a change, put --change before it.')
    plan = plan_compare(config, other, overrides_from(assignments, games=games, seed=seed, players=players), changes)
    finish(play_sides(Comparison(plan, jobs), out).path, no_report)
