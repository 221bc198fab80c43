"""`sim compare`."""

from pathlib import Path

import click

from sim.cli.options import PlayOptions, config_argument, play_options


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
def compare(config: Path, other: Path | None, changes: tuple[str, ...], options: PlayOptions) -> None:
    """Show what a change does, by playing the same deals before and after it.

    Before is CONFIG. After is OTHER_CONFIG, or CONFIG again, with any --change. With neither, this compares the
    printed game with CONFIG. Every other option applies to both sides.
    """
    from sim.commands.playing import play_sides
    from sim.core.errors import InputError
    from sim.studies.compare.plan import plan_compare
    from sim.studies.compare.study import Comparison

    if other and "=" in str(other) and not other.exists():
        raise InputError(f'"{other}" is not a config. If it is a change, put --change before it.')
    plan = plan_compare(config, other, options.overrides(), changes)
    play_sides(Comparison(plan, options.jobs), options)
