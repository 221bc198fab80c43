"""`sim train`."""

from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import TYPE_CHECKING

import click

from analysis.format.shell import command, quoted
from reports.render.text import printable
from sim import __version__
from sim.cli.options import PlayOptions, play_options
from sim.core.errors import InputError

if TYPE_CHECKING:
    from sim.studies.training.study import Training

DEFAULT_GAMES = 500_000
FILE_NAME = "weights.toml"


@click.command()
@click.argument("configs", nargs=-1, required=True, type=click.Path(path_type=Path), metavar="CONFIG...")
@click.option("--weights", metavar="FILE", help="Start from these.  [default: the shipped weights]")
@play_options(
    games=f"How many to learn from.  [default: {DEFAULT_GAMES}]", no_report="Do not measure the gain.", cluster=False
)
def train(configs: tuple[Path, ...], weights: str | None, options: PlayOptions) -> None:
    """Fit the heuristic's weights to the game of CONFIG, and measure the gain on fresh deals.

    Do this after changing rules. Several configs of one game give one set of weights for them all.
    """
    from sim.commands.folders import claimed
    from sim.commands.progress import announce_compiling
    from sim.run.config.settings import MAX_GAMES
    from sim.run.storage.folder_lock import TRAIN, RunRequest
    from sim.studies.training.study import Training
    from strategies.parameters import find_file
    from strategies.weights import WeightsFile

    games = DEFAULT_GAMES if options.games is None else options.games
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"--games: {games:,} is not allowed. Give a number from 1 to {MAX_GAMES:,}.")
    plans = [options.plan(config, games_key=None) for config in configs]
    course = Training(plans, WeightsFile.read(find_file(weights, [Path()])) if weights else None, games)
    given = {
        "--weights": weights,
        "--games": games,
        "--seed": plans[0].config.settings.seed,
        "--players": options.players,
    }
    again = command(TRAIN, *configs, *_words(given, options.assignments))
    with claimed(RunRequest(TRAIN, plans[0].config.name, course.checkpoint.read), options) as folder:
        course.open(folder)
        with announce_compiling(plans[0].game.title):
            course.compile(options.jobs)
        _train(course, folder / FILE_NAME, printable(again).replace("\n", " "))
        if not options.no_report:
            _report(course, folder)
    strategy = quoted(f"heuristic:weights={(folder / FILE_NAME).as_posix()}")
    click.echo(printable(f"Weights: {folder / FILE_NAME}\nPlay them as: {strategy}"))


def _words(options: Mapping[str, object], assignments: tuple[str, ...]) -> Iterator[str]:
    for option, value in [*options.items(), *(("--set", text) for text in assignments)]:
        if value is not None:
            yield from (option, str(value))


def _train(course: "Training", path: Path, given_command: str) -> None:
    from sim.commands.progress import note, progress_bar

    heading = [f"Weights for {course.first.game.title}, from Parkbench {__version__}:", given_command]
    try:
        if not course.is_finished:
            note(f"Training on {course.total_games:,} games.")
            with progress_bar("Training", course.total_games) as show_progress:
                course.evolve(show_progress)
            note("Choosing how much of the change to keep.")
        course.finish()
    except KeyboardInterrupt:
        course.save(path, [*heading, "That command was stopped before its end."])
        note(printable(f"The weights so far are saved, untested, in {path}."))
        raise
    course.save(path, heading)


def _report(course: "Training", folder: Path) -> None:
    from analysis.format.files import csv_bytes
    from analysis.format.written import WrittenFiles
    from reports.terminal import new_console, plain, print_tables
    from reports.training import gain_tables, gain_verdict
    from sim.commands.progress import note

    note("Measuring the gain on fresh deals.")
    gain, console = course.gain(), new_console()
    WrittenFiles(folder).save({"tables/gain.csv": csv_bytes(gain)})
    print_tables(console, gain_tables(gain))
    console.print(plain(gain_verdict(gain)))
