"""`sim replay`."""

from pathlib import Path

import click

from sim.cli.options import run_argument
from sim.core.errors import InputError

DIFFERS = 1


@click.command()
@run_argument
@click.option("--game", type=int, metavar="N", help="The game's number, as in the report and the logs.")
@click.option(
    "--study",
    type=click.Choice(["ladder", "probe", "cards"], case_sensitive=False),
    help="Take the game from this study.  [default: the line-up, or else the only study]",
)
@click.option("--rung", metavar="N", help="Take it from this rung of the ladder. In solo, a strategy names one too.")
@click.option("--match", metavar="N", help="Take it from this match of the probe.")
@click.option("--allow-plugins", is_flag=True, help="Run the plug-ins stored in a run of release 0.5.0, if needed.")
def replay(
    run: Path, game: int | None, study: str | None, rung: str | None, match: str | None, allow_plugins: bool
) -> None:
    """Tell a logged game of RUN move by move, and check its scores.

    It follows the logged choices, and runs no strategy. Only a run of release 0.5.0 may need its strategies again.
    """
    from analysis.format.logs import RunError
    from sim import __version__
    from sim.cli import screen
    from sim.commands.progress import announce_compiling
    from sim.studies.replay.logged import LoggedGame, listing
    from sim.studies.replay.saved import SavedRun
    from sim.studies.replay.series import choose_series

    try:
        saved = SavedRun(run)
        logged = LoggedGame(saved, choose_series(saved, study, rung, match), game)
        with announce_compiling(logged.heuristics.game.title):
            decisions = logged.find_decisions(allow_plugins)
        changes = saved.changes()
    except RunError as error:
        raise InputError(str(error)) from None
    telling, settings = logged.tell(decisions), logged.settings
    source = "by playing its strategies again" if logged.needs_strategies else "from its logged moves"
    title = f"{logged.heuristics.game.title}, game {game} of {logged.series.title}"
    screen.write(f"{title}: seed {settings.seed}, deal {logged.deal}. Told {source}.", bold=True)
    if saved.manifest["rules_version"] < logged.heuristics.game.rules_version:
        screen.write(f"Rules: those of Parkbench {saved.manifest['package_version']}, which played this run.")
    if settings.variants:
        screen.write(f"Variants: {', '.join(settings.variants)}.")
    if changes:
        screen.write(f"Changes: {', '.join(changes)}.", hanging=2)
    if telling.fault:
        screen.write("This replay differs from the logged game. Its last lines say how.", bold=True)
    screen.show(telling.lines)
    click.echo()
    if not telling.fault:
        screen.write(f"Checked: the replay reaches the logged scores ({listing(logged.scores)}).", bold=True)
        return
    causes = "The run's tables or logs have been changed since it was played."
    if logged.needs_strategies:
        release = saved.manifest["package_version"]
        causes = (
            f"Either the run's files have been changed, or a strategy no longer plays as it did (the run is from "
            f"Parkbench {release}, and this is {__version__})."
        )
    screen.write(f"This is NOT the logged game: {telling.fault}. {causes}", bold=True)
    raise click.exceptions.Exit(DIFFERS)
