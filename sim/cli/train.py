"""`sim train`."""

import shlex
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from reports.text import printable
from sim import __version__
from sim.cli.options import jobs_option, out_option, plan_from, players_option, seed_option, set_option
from sim.core.errors import InputError

if TYPE_CHECKING:
    from sim.studies.training.course import Course

DEFAULT_GAMES = 500_000
FILE_NAME = "weights.toml"


@click.command()
@click.argument("configs", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="CONFIG...")
@click.option("--weights", metavar="FILE", help="Start from these.  [default: the shipped weights]")
@click.option(
    "--games", type=int, default=DEFAULT_GAMES, metavar="N", help=f"How many to learn from.  [default: {DEFAULT_GAMES}]"
)
@seed_option
@players_option
@set_option
@jobs_option
@out_option
@click.option("--no-report", is_flag=True, help="Do not measure the gain.")
def train(
    configs: tuple[Path, ...],
    weights: str | None,
    games: int,
    seed: int | None,
    players: int | None,
    assignments: tuple[str, ...],
    jobs: int | None,
    out: Path | None,
    no_report: bool,
) -> None:
    """Fit the heuristic's weights to the game of CONFIG, and measure the gain on fresh deals.

    Do this after changing rules. Several configs of one game give one set of weights for them all.
    """
    from sim.cli.progress import announce_compiling
    from sim.run.folder import claim_folder
    from sim.run.settings import MAX_GAMES
    from sim.studies.training.course import Course
    from strategies.parameters import find_file
    from strategies.weights import WeightsFile

    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"--games: {games:,} is not allowed. Give a number from 1 to {MAX_GAMES:,}.")
    plans = [plan_from(config, assignments, seed=seed, players=players) for config in configs]
    course = Course(plans, WeightsFile.read(find_file(weights, [Path()])) if weights else None, games)
    folder = claim_folder(out, f"train-{plans[0].config.name}", "tables")
    with announce_compiling(plans[0].game.title):
        course.compile(jobs)

    options = {"--weights": weights, "--games": games, "--seed": plans[0].config.settings.seed, "--players": players}
    command = shlex.join(["sim", "train", *(config.as_posix() for config in configs), *_words(options, assignments)])
    try:
        _train(course, folder / FILE_NAME, printable(command).replace("\n", " "))
        if not no_report:
            _report(course, folder)
    except OSError as error:
        raise click.ClickException(
            f"{folder}: cannot save there ({error}). Free some disk space, and start again."
        ) from None
    click.echo(
        printable(f'Weights: {folder / FILE_NAME}\nPlay them as: "heuristic:weights={(folder / FILE_NAME).as_posix()}"')
    )


def _words(options: Mapping[str, object], assignments: tuple[str, ...]) -> Iterator[str]:
    for option, value in [*options.items(), *(("--set", text) for text in assignments)]:
        if value is not None:
            yield from (option, str(value))


def _train(course: "Course", path: Path, command: str) -> None:
    from sim.cli.progress import note, progress_bar

    heading = [f"Weights for {course.first.game.title}, from Parkbench {__version__}:", command]
    try:
        note(f"Training on {course.total_games:,} games.")
        with progress_bar("Training", course.total_games) as show_progress:
            course.evolve(show_progress)
        note("Choosing how much of the change to keep.")
        course.finish()
    except KeyboardInterrupt:
        course.save(path, [*heading, "That command was stopped before its end."])
        note(printable(f"The weights so far are saved, untested, in {path}. Go on from them with --weights."))
        raise
    course.save(path, heading)


def _report(course: "Course", folder: Path) -> None:
    from analysis.files import write_csv
    from reports.terminal import new_console, plain, print_sheets
    from reports.training import gain_sheets, gain_verdict
    from sim.cli.progress import note

    note("Measuring the gain on fresh deals.")
    gain, console = course.gain(), new_console()
    write_csv(gain, folder / "tables" / "gain.csv")
    print_sheets(console, gain_sheets(gain))
    console.print(plain(gain_verdict(gain)))
