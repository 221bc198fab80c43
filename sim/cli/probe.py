"""`sim probe`."""

from pathlib import Path

import click

from sim.cli.options import config_argument, plan_from, play_options
from sim.cli.report import finish


@click.command()
@config_argument
@play_options(games="How many games each match plays.  [default: 2000]")
def probe(
    config: Path,
    games: int | None,
    seed: int | None,
    players: int | None,
    assignments: tuple[str, ...],
    jobs: int | None,
    out: Path | None,
    no_report: bool,
) -> None:
    """Look for dominant styles, mechanics that do not matter, and how much is luck.

    The styles meet at every number of players, unless --players or the config's [probe] says which.
    """
    from sim.cli.playing import play_probe
    from sim.core.components import Change
    from sim.run.folder import RunFolder
    from sim.studies.probe.plan import plan_probe
    from sim.studies.probe.play import Probe

    changes = [Change("probe.games", games, "--games")] if games is not None else []
    plan = plan_from(config, assignments, *changes, seed=seed, players=players)
    matches = Probe(plan_probe(plan, every_count=True), jobs)
    folder = RunFolder(plan, out, [matches.study], line_up=False)
    play_probe(folder, matches)
    finish(folder.path, no_report)
