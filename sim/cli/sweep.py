"""`sim sweep`."""

from pathlib import Path

import click

from sim.cli.options import PlayOptions, config_argument, play_options


@click.command()
@config_argument
@click.argument("steps", nargs=-1, required=True, metavar="KEY=V1,V2,...")
@play_options(games="How many games CONFIG's own line-up would play. Every value plays those deals.")
def sweep(config: Path, steps: tuple[str, ...], options: PlayOptions) -> None:
    """Try several values of one key, all on the same deals.

    The key is any that --set takes, with 2 to 30 values: dogs.beagle.treat=0,1,2 or rules.start_reputation=3..7 or
    players=2,3,4 or variants=none,gentle-walk.
    """
    from sim.commands.playing import play_sides
    from sim.studies.compare.plan import plan_sweep
    from sim.studies.compare.study import Comparison

    plan = plan_sweep(config, options.overrides(), steps)
    play_sides(Comparison(plan, options.jobs), options)
