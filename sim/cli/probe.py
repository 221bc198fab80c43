"""`sim probe`."""

from pathlib import Path

import click

from sim.cli.options import PlayOptions, config_argument, play_options


@click.command()
@config_argument
@play_options(games="How many games each match plays.  [default: 2000]")
def probe(config: Path, options: PlayOptions) -> None:
    """Look for dominant styles, mechanics that do not matter, and how much is luck.

    The styles meet at every number of players, unless --players or the config's [probe] says which.
    """
    from sim.commands.folders import finish, run_folder
    from sim.commands.playing import play_probe
    from sim.studies.probe.plan import plan_probe
    from sim.studies.probe.study import Probe

    plan = options.plan(config, games_key="probe.games")
    matches = Probe(plan_probe(plan, every_count=True), options.jobs)
    with run_folder("probe", options, plan, [matches.study]) as folder:
        play_probe(folder, matches)
        finish(folder, options)
