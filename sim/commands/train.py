"""`sim train`."""

from dataclasses import dataclass
from pathlib import Path

import polars as pl

from analysis.format.files import csv_bytes
from analysis.format.written import WrittenFiles
from analysis.shell import command
from reports.render.text import printable
from sim import __version__
from sim.commands.shared.arguments import Assignments, File, option_words, set_words
from sim.commands.shared.folders import locked_folder
from sim.commands.shared.limits import DEFAULT_TRAINING_GAMES
from sim.commands.shared.options import PlayOptions, play_options
from sim.commands.shared.progress import announce_compiling, note, progress_bar
from sim.core.errors import InputError
from sim.run.config.settings import MAX_GAMES
from sim.run.storage.folder_lock import TRAIN, RunRequest
from sim.studies.training.study import Training
from strategies.parameters import find_file
from strategies.weights import WeightsFile

FILE_NAME = "weights.toml"


@dataclass(frozen=True)
class TrainedWeights:
    """The file that training wrote, and the table of its gain on fresh deals if that was measured."""

    path: Path
    gain: pl.DataFrame | None


def train(
    *configs: File,
    weights: str | None = None,
    games: int | None = None,
    seed: int | None = None,
    players: int | None = None,
    set: Assignments | None = None,
    jobs: int | None = None,
    out: File | None = None,
    resume: bool = False,
    no_report: bool = False,
) -> TrainedWeights:
    """Fit one set of the heuristic's weights to the configs, starting from the file `weights` or the shipped ones."""
    with play_options(games, seed, players, set, jobs, None, out, resume, no_report) as options:
        return _train(list(map(Path, configs)), weights, options)


def _train(configs: list[Path], weights: str | None, options: PlayOptions) -> TrainedWeights:
    games = DEFAULT_TRAINING_GAMES if options.games is None else options.games
    if not 1 <= games <= MAX_GAMES:
        raise InputError(f"--games: {games:,} is not allowed. Give a number from 1 to {MAX_GAMES:,}.")
    plans = [options.plan(config, games_key=None) for config in configs]
    training = Training(plans, WeightsFile.read(find_file(weights, [Path()])) if weights else None, games)
    seed = plans[0].config.settings.seed
    given = {"--weights": weights, "--games": games, "--seed": seed, "--players": options.players}
    again = command(TRAIN, *configs, *option_words(given), *set_words(options.assignments))
    with locked_folder(RunRequest(TRAIN, plans[0].config.name, training.checkpoint.read), options) as folder:
        training.open(folder)
        with announce_compiling(plans[0].game.title):
            training.compile(options.jobs)
        _evolve(training, folder / FILE_NAME, printable(again).replace("\n", " "))
        return TrainedWeights(folder / FILE_NAME, None if options.no_report else _measure_gain(training, folder))


def _evolve(training: Training, path: Path, given_command: str) -> None:
    """Train and save the weights. After Ctrl-C, the weights so far are saved."""
    heading = [f"Weights for {training.first.game.title}, from Parkbench {__version__}:", given_command]
    try:
        if not training.is_finished:
            note(f"Training on {training.total_games:,} games.")
            with progress_bar("Training", training.total_games) as show_progress:
                training.evolve(show_progress)
            note("Choosing how much of the change to keep.")
        training.finish()
    except KeyboardInterrupt:
        training.save(path, [*heading, "That command was stopped before its end."])
        note(printable(f"The weights so far are saved, untested, in {path}."))
        raise
    training.save(path, heading)


def _measure_gain(training: Training, folder: Path) -> pl.DataFrame:
    note("Measuring the gain on fresh deals.")
    gain = training.gain()
    WrittenFiles(folder).save({"tables/gain.csv": csv_bytes(gain)})
    return gain
