"""`sim batch`."""

from pathlib import Path

import click

from sim.cli.options import config_argument, plan_from, play_options
from sim.cli.report import finish


@click.command()
@config_argument
@play_options(games="How many games the line-up plays, in place of the config's number.")
def batch(
    config: Path,
    games: int | None,
    seed: int | None,
    players: int | None,
    assignments: tuple[str, ...],
    jobs: int | None,
    out: Path | None,
    no_report: bool,
) -> None:
    """Play the games of CONFIG, print a summary and write a report.

    The line-up plays first, and then any [ladder].
    """
    from sim.cli.playing import play_ladder, play_line_up
    from sim.run.folder import RunFolder
    from sim.studies.ladder import Ladder
    from sim.studies.ladder_plan import plan_ladder

    plan = plan_from(config, assignments, games=games, seed=seed, players=players)
    ladder = Ladder(plan_ladder(plan), jobs) if plan.config.ladder else None
    folder = RunFolder(plan, out, [ladder.study] if ladder else [])
    play_line_up(folder, jobs)
    if ladder:
        play_ladder(folder, ladder)
    finish(folder.path, no_report)
