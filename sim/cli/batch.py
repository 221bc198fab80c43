"""`sim batch`."""

import time
from pathlib import Path
from typing import TYPE_CHECKING

import click

from sim.cli.options import config_argument, plan_from, players_option, set_option
from sim.cli.report import summarize

if TYPE_CHECKING:
    from sim.run.plan import Plan

MAX_JOBS = 1024


@click.command()
@config_argument
@click.option("--games", type=int, metavar="N", help="How many games to play, in place of the config's number.")
@click.option("--seed", type=int, metavar="N", help="Another seed gives other deals.")
@players_option
@set_option
@click.option("--jobs", type=click.IntRange(1, MAX_JOBS), metavar="N", help="Cores to use.  [default: all]")
@click.option("--out", type=click.Path(path_type=Path), metavar="DIR", help="A new folder.  [default: under runs/]")
@click.option("--no-report", is_flag=True, help="Only write the logs.")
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
    """Play the games of CONFIG, print a summary and write a report."""
    plan = plan_from(config, assignments, games=games, seed=seed, players=players)
    path = _play(plan, jobs, out)
    if no_report:
        click.echo(f"Run: {path}")
    else:
        summarize(path)


def _play(plan: "Plan", jobs: int | None, out: Path | None) -> Path:
    from reports.figures import counted
    from sim.cli.progress import announce_compiling, note, progress_bar
    from sim.run.batch import Batch
    from sim.run.folder import RunFolder

    folder = RunFolder(plan, out)
    if plan.games != plan.config.settings.games:
        note(f"Playing {plan.games:,} games, so that each deal is played in all {plan.rotations} seat rotations.")
    with announce_compiling(plan.game.title):
        games = Batch(plan, jobs)
    start = time.perf_counter()
    try:
        with progress_bar(plan.game.title, plan.games) as show_progress:
            games.play(folder, show_progress)
    except KeyboardInterrupt:
        note(f"{games.saved:,} finished games are saved in {folder.path}.")
        raise
    except (OSError, OverflowError) as error:
        cure = "Free some disk space" if isinstance(error, OSError) else "Use smaller numbers in [set]"
        raise click.ClickException(
            f"{folder.path}: play stopped after {games.saved:,} saved games ({error}). {cure}, and start again."
        ) from None
    seconds = time.perf_counter() - start
    note(f"Played {counted(plan.games, 'game')} in {seconds:.1f} s.")
    return folder.path
